import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  assertSameTable,
  client,
  inTurn,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
} from './measure.js';

async function serving(work) {
  const server = spawn(process.execPath, [path.join(import.meta.dirname, 'serve.js')], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    work(String(await once(server.stdout, 'data')).trim());
  } finally {
    server.kill();
  }
}

export function http() {
  return serving((url) => {
    const [ours, peer] = inTurn(7, rowmill('copy', `${url}/orders.csv`, 'ours.parquet'), () => {
      const { seconds } = client(
        'curl',
        '--silent',
        '--fail',
        '--noproxy',
        '*',
        '--output',
        'fetched.csv',
        `${url}/orders.csv`,
      );
      const copy = measure(rowmill('copy', 'fetched.csv', 'peer.parquet'));
      rmSync('fetched.csv');
      return { ...copy, seconds: seconds + copy.seconds };
    });
    assertSameTable("'ours.parquet'", "'peer.parquet'");
    reportTime('CSV by HTTP, time against curl then copy', ours, peer, 1.15);
    report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
  });
}

/** Each run checks its own rows against the API's total. */
export function rest() {
  return serving((url) => {
    const [fewer, more] = [10_000, 30_000].map((pages) => {
      const paginate = { type: 'cursor', from: 'next', param: 'after' };
      const source = {
        type: 'rest',
        url: `${url}/api`,
        query: { pages },
        records: 'data',
        paginate,
        total: 'total',
      };
      writeFileSync(
        'rest.yaml',
        JSON.stringify({ version: 1, source, sink: { type: 'file', path: 'ours.parquet' } }),
      );
      return measure(rowmill('run', 'rest.yaml'));
    });
    report(
      '10,000 API pages of 100 rows, peak MiB',
      fewer.mebibytes,
      MOST_MEBIBYTES,
      `${fewer.seconds.toFixed(1)} s`,
    );
    report(
      '  three times the pages, memory against that',
      more.mebibytes / fewer.mebibytes,
      1.25,
      `${more.mebibytes.toFixed(0)} MiB`,
    );
  });
}

// Usage: npm run bench [-- JOB...]. docs/performance.md has the method.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { mariadb, postgres, sqlite } from './databases.js';
import { json, spellings, workbook } from './formats.js';
import {
  allMet,
  assertSameTable,
  duckdb,
  inTurn,
  makeOrders,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
  ROWS,
} from './measure.js';
import { relations } from './relations.js';
import { checkpoint, keys, rejects, rules } from './rules.js';

const ROUNDS = 7;

const exactCsv = (file) => `read_csv('${file}', sample_size = -1)`;
const toParquet = (file) => [
  rowmill('copy', file, 'ours.parquet'),
  duckdb(`copy (from ${exactCsv(file)}) to 'peer.parquet'`),
];
const peak = ({ mebibytes }) => `${mebibytes.toFixed(0)} MiB`;

const JOBS = {
  files() {
    const [ours, peer] = inTurn(ROUNDS, ...toParquet('orders.csv'));
    assertSameTable("'ours.parquet'", "'peer.parquet'");
    reportTime('CSV to Parquet, time against DuckDB', ours, peer, 1.3);
    const sizes = ['ours.parquet', 'peer.parquet'].map((file) => statSync(file).size / 2 ** 20);
    report(
      '  size against DuckDB',
      sizes[0] / sizes[1],
      1.15,
      sizes.map((size) => `${size.toFixed(1)} MiB`).join(' against '),
    );
    report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, `DuckDB ${peak(peer)}`);

    const [back, peerBack] = inTurn(
      ROUNDS,
      rowmill('copy', 'peer.parquet', 'ours.csv'),
      duckdb("copy (from 'peer.parquet') to 'peer.csv'"),
    );
    assertSameTable(exactCsv('ours.csv'), exactCsv('peer.csv'));
    reportTime('Parquet to CSV, time against DuckDB', back, peerBack, 2.5);
    report('  peak MiB', back.mebibytes, MOST_MEBIBYTES, `DuckDB ${peak(peerBack)}`);
  },

  small() {
    measure(makeOrders(10, 'ten.csv'));
    const [ours, peer] = inTurn(3 * ROUNDS, ...toParquet('ten.csv'));
    assertSameTable("'ours.parquet'", "'peer.parquet'");
    reportTime('Ten rows, time against DuckDB', ours, peer, 1.25);
  },

  memory() {
    measure(makeOrders(10 * ROWS, 'many.csv'));
    for (const [what, from, to] of [
      ['CSV to Parquet', 'csv', 'parquet'],
      ['Parquet to CSV', 'parquet', 'tsv'],
    ]) {
      const [few, many] = inTurn(
        3,
        ...['orders', 'many'].map((name) => rowmill('copy', `${name}.${from}`, `${name}.${to}`)),
      );
      const detail = `${peak(many)} against ${peak(few)}, in ${many.seconds.toFixed(1)} s`;
      report(`${what}, peak at 20M rows against 2M`, many.mebibytes / few.mebibytes, 1.15, detail);
    }
  },

  json,
  spellings,
  workbook,
  postgres,
  mariadb,
  sqlite,
  rules,
  keys,
  rejects,
  relations,
  checkpoint,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS);
if (!chosen.every((name) => Object.hasOwn(JOBS, name)))
  throw new Error(`the jobs are ${Object.keys(JOBS).join(', ')}`);

console.log(
  `Node ${process.versions.node}, ${os.availableParallelism()} cores, ${os.platform()} ${os.arch()}`,
);
const folder = mkdtempSync(path.join(os.tmpdir(), 'rowmill-bench-'));
try {
  process.chdir(folder);
  measure(makeOrders(ROWS, 'orders.csv'));
  for (const name of chosen) JOBS[name]();
} finally {
  process.chdir(os.tmpdir());
  rmSync(folder, { recursive: true });
}
process.exitCode = allMet() ? 0 : 1;

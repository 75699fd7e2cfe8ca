// Folders with thousands of partitions: writing one beside DuckDB, and how each job on one grows with its size.
import { rmSync } from 'node:fs';
import {
  assertSameTable,
  duckdb,
  inTurn,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
  ROWS,
} from './measure.js';

const PARTITIONS = 10_000;

const makeKeyed = (file, partitions) =>
  measure(
    duckdb(
      `copy (select customer_id % ${partitions} as k, * from 'orders.csv' limit ${(ROWS * partitions) / PARTITIONS}) to '${file}'`,
    ),
  );
const load = (file, folder, mode, format = 'parquet') =>
  rowmill('copy', file, folder, '--mode', mode, '--write', 'partition_by=k', '--to-format', format);

export function partitions() {
  makeKeyed('keyed.csv', PARTITIONS);
  // Each round has new folders, since a disk is slow for a while after so many files are deleted.
  let round = 0;
  const [ours, peer] = inTurn(
    3,
    () => measure(load('keyed.csv', `ours-${++round}/`, 'append')),
    () => measure(duckdb(`copy (from 'keyed.csv') to 'peer-${round}' (format parquet, partition_by k)`)),
  );
  assertSameTable("(from 'ours-1/*/*.parquet' order by id)", "(from 'peer-1/*/*.parquet' order by id)");
  reportTime('10,000 partitions, time against DuckDB', ours, peer, 1.5);
  report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, `DuckDB ${peer.mebibytes.toFixed(0)} MiB`);
  for (; round > 0; round--)
    for (const name of ['ours', 'peer']) rmSync(`${name}-${round}`, { recursive: true });
}

/** Ten times the rows in ten times the partitions may take ten times as long. */
export function folders() {
  for (const format of ['parquet', 'csv']) {
    const [few, many] = [PARTITIONS / 10, PARTITIONS].map((count) => {
      const folder = `${format}-${count}/`;
      makeKeyed('keyed.csv', count);
      const runs = {
        'first append': measure(load('keyed.csv', folder, 'append', format)),
        'second append': measure(load('keyed.csv', folder, 'append', format)),
        replace: measure(load('keyed.csv', folder, 'replace', format)),
        replace_partitions: measure(load('keyed.csv', folder, 'replace_partitions', format)),
        reading: measure(rowmill('copy', folder, 'back.parquet')),
      };
      const inOrder = (file) => `(select k, * exclude (k) from '${file}' order by id)`;
      assertSameTable(inOrder('back.parquet'), inOrder('keyed.csv'));
      return runs;
    });
    for (const [job, run] of Object.entries(many)) {
      reportTime(`10,000 ${format} parts against 1,000, ${job}`, run, few[job], 10);
      report('  peak MiB', run.mebibytes, MOST_MEBIBYTES, `${few[job].mebibytes.toFixed(0)} MiB for 1,000`);
    }
  }
}

// Small Parquet files whose one row group decodes to gigabytes.
import { rmSync, statSync } from 'node:fs';
import { assertSameTable, duckdb, measure, report, rowmill } from './measure.js';

const MOST_MEBIBYTES = 768;
const ROWS = 1_000_000;

const nulls = Array.from({ length: 100 }, (_, at) => `null::bigint c${at}`);
const FILES = {
  'Ten repeated long strings': `select i, ['${[...'abcdefghij'].map((letter) => letter.repeat(3000)).join("', '")}'][i % 10 + 1] s`,
  '100M nulls': `select ${nulls.join(', ')}`,
};

export function expanding() {
  for (const [what, select] of Object.entries(FILES)) {
    measure(
      duckdb(`copy (${select} from range(${ROWS}) t(i)) to 'small.parquet' (row_group_size ${2 * ROWS})`),
    );
    const size = `${(statSync('small.parquet').size / 1e6).toFixed(1)} MB`;
    for (const [label, ...args] of [
      [`${what} to CSV, peak MiB`, 'large.csv'],
      ['  with --limit 1', 'one.csv', '--limit', '1'],
      ['  to Parquet', 'ours.parquet'],
    ]) {
      const { mebibytes, seconds } = measure(rowmill('copy', 'small.parquet', ...args));
      report(label, mebibytes, MOST_MEBIBYTES, `${seconds.toFixed(2)} s, from ${size}`);
    }
    rmSync('large.csv');
    assertSameTable("'ours.parquet'", "'small.parquet'");
  }
}

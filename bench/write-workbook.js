import {
  assertSameTable,
  duckdb,
  inTurn,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
} from './measure.js';

const ROUNDS = 5;

export function writeWorkbook() {
  for (const rows of [200_000, 500_000]) {
    measure(duckdb(`copy (from read_csv('orders.csv', sample_size = -1) limit ${rows}) to 'some.parquet'`));
    const [ours, plain] = inTurn(
      ROUNDS,
      rowmill('copy', 'some.parquet', 'some.xlsx'),
      rowmill('copy', 'some.parquet', 'some.csv'),
    );
    measure(rowmill('copy', 'some.xlsx', 'back.parquet'));
    assertSameTable("'back.parquet'", "read_csv('some.csv', sample_size = -1)");
    reportTime(`${rows.toLocaleString('en')} rows to a workbook, against to CSV`, ours, plain, 6);
    report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
  }
}

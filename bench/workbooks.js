import path from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  assertSameTable,
  client,
  duckdb,
  inTurn,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
} from './measure.js';

const ROUNDS = 5;
const ROWS = 200_000;

const readxl = (file, then = '') =>
  client('Rscript', '-e', `table <- readxl::read_excel("${file}"); ${then}`);

/** It needs R's readxl, and LibreOffice to save a workbook with shared strings, as Excel does. */
export function readWorkbook() {
  measure(duckdb(`copy (from read_csv('orders.csv', sample_size = -1) limit ${ROWS}) to 'some.parquet'`));
  measure(rowmill('copy', 'some.parquet', 'some.xlsx'));
  const profile = `-env:UserInstallation=${pathToFileURL(path.resolve('profile'))}`;
  client('soffice', profile, '--headless', '--convert-to', 'xlsx', '--outdir', 'saved', 'some.xlsx');

  for (const [what, file] of [
    ['A workbook to Parquet, time against readxl', 'saved/some.xlsx'],
    ['  with inline strings', 'some.xlsx'],
  ]) {
    const [ours, peer] = inTurn(ROUNDS, rowmill('copy', file, 'ours.parquet'), () => readxl(file));
    assertSameTable("'ours.parquet'", "'some.parquet'");
    // readxl gives every number as a double, which R would write as 1e+05.
    readxl(
      file,
      'options(scipen = 99); write.csv(table, "peer.csv", row.names = FALSE, na = "", fileEncoding = "UTF-8")',
    );
    assertSameTable("read_csv('peer.csv', sample_size = -1)", "'some.parquet'");
    reportTime(what, ours, peer, 1);
    report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
  }
}

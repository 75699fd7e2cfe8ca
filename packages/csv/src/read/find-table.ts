import { CR, findHeader, headersOf, LF, type Utf8File } from '@rowmill/columns/internal';
import { type ReadContext, ReaderError } from '@rowmill/core';
import { type Dialect, dialectOf } from '../dialect.js';
import { guessDelimiter } from '../guess/delimiter.js';
import { type Sample, type SampledRow, sampleRows } from '../guess/sample.js';
import type { ReaderSettings } from '../options.js';
import type { SplitLimits } from '../split/records.js';
import { findFooter, readTop } from './margins.js';
import type { TextPlace } from './pass.js';

/**
 * A table's area says where in its file the table is, from its header to its last row, and in which dialect.
 */
export interface TableArea {
  readonly dialect: Dialect;
  readonly start: TextPlace;
  readonly end?: number;
  /** The first line of a title that was detected, rather than skipped with `skip_rows`. */
  readonly title?: string;
}

/**
 * Finds the table in a file, and returns its area and its first rows, from the header on.
 *
 * @param usualDelimiter The separator that the file's extension stands for. It wins where two fit.
 */
export async function findTable(
  file: Utf8File,
  settings: ReaderSettings,
  context: ReadContext,
  usualDelimiter?: string,
): Promise<{ area: TableArea; top: SampledRow[] }> {
  const [{ limits }, declared] = [context, headersOf(context)];
  const { header, headerRows, skipRows, skipFooter } = settings;
  const splitLimits = { ...limits, records: Infinity };
  const sample = await readTop(file, skipRows ?? 0, limits);
  const clues = { file: file.name, declared, usualDelimiter };
  const delimiter = settings.delimiter ?? sample.sep ?? guessDelimiter(sample, settings, splitLimits, clues);
  const dialect = settings.backslashEscapes
    ? dumpDialect(sample, dialectOf(delimiter, settings), splitLimits)
    : dialectOf(delimiter, settings);
  const end = skipFooter > 0 ? await findFooter(file, skipFooter, dialect) : undefined;
  const rows = sampleRows(sample, dialect, splitLimits).filter(
    ({ start }) => start.offset < (end ?? Infinity),
  );
  if (settings.backslashEscapes && settings.quote === undefined && delimiter !== '\t')
    refuseQuoted(rows, file.name);

  const { index, doubt } =
    skipRows === undefined ? findHeader(rows, header ? headerRows : 0, declared) : { index: 0 };
  if (doubt) throw new ReaderError(doubt.code, doubt.message, { file: file.name, line: doubt.line });
  const area =
    index === 0
      ? { dialect, start: sample.start, end }
      : { dialect, start: rows[index].start, end, title: rows[0].cells.find(Boolean) ?? '' };
  return { area, top: rows.slice(index) };
}

/**
 * Completes the dialect of a text dump, in which the meaning of a CR and of an empty line depends on the
 * file's other lines.
 */
function dumpDialect(sample: Sample, dialect: Dialect, limits: SplitLimits): Dialect {
  const { bytes } = sample;
  // The sample's very last LF may have been added to a file that lacks one.
  const isBare = (byte: number, at: number) => byte === LF && bytes[at - 1] !== CR && at < bytes.length - 1;
  const endsWithCrlf = bytes[bytes.indexOf(LF) - 1] === CR && !bytes.some(isBare);
  const rows = sampleRows(sample, { ...dialect, endsWithCrlf }, limits);
  return { ...dialect, endsWithCrlf, hasOneColumn: rows.every(({ cells }) => cells.length === 1) };
}

/**
 * Refuses a text dump in which a field starts with a quote. MySQL's `ENCLOSED BY '"'` writes quotes around
 * values, while PostgreSQL's quotes are part of them.
 */
function refuseQuoted(rows: readonly SampledRow[], file: string): void {
  const row = rows.find(({ cells }) => cells.some((cell) => cell?.startsWith('"')));
  if (!row) return;
  const message = `a field starts with a quote, which a text dump may or may not put around its values. Set quote to '"' or false.`;
  throw new ReaderError('AMBIGUOUS_VALUE', message, { file, line: row.line });
}

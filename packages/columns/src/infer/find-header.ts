import type { Problem, ReadContext } from '@rowmill/core';
import { type Cells, extentOf, filled, isWord, typedColumns } from './cell-family.js';
import { areDetails, sharedNames, tableAbove, type TopRow, twoTables } from './other-tables.js';

const LONGEST_TITLE = 50;
const ROWS_BELOW = 20;
/** How many rows from the top of a file `findHeader` should be given. */
export const TOP_ROWS = 100;

export interface FoundHeader {
  readonly index: number;
  /**
   * A doubt is set if the rows above the header may be more than a title. The file can't be read until
   * `skip_rows` settles it.
   */
  readonly doubt?: Problem;
}

interface Candidate {
  readonly index: number;
  /**
   * Whether this row is clearly the header. If not, the table starts about here, but the rows above may be
   * its header rather than a title.
   */
  readonly isPlain: boolean;
}

const FIRST_ROW: Candidate = { index: 0, isPlain: true };

/** Lists the headers that the declared columns may have: their names and their aliases. */
export function headersOf({ declared }: ReadContext): string[] {
  return [...(declared?.names ?? []), ...(declared?.aliases ?? [])];
}

/**
 * Finds the row where a table's header starts, below any title and export details.
 *
 * @param headerRows How many rows the header has. With none, a title can't be told from a short first row.
 * @param declared The names of the declared columns. The row that has most of them is the header.
 */
export function findHeader(
  rows: readonly TopRow[],
  headerRows = 1,
  declared: readonly string[] = [],
): FoundHeader {
  const fullest = findFullestRow(rows);
  const named = headerRows === 1 ? findNamedRow(rows, declared, fullest) : undefined;
  if (named !== undefined) {
    const rival = rows.slice(0, named).find(({ cells }) => sharedNames(cells, declared) > 1);
    const isSettled = sharedNames(rows[named].cells, declared) > 1;
    const table = rival ?? (isSettled ? undefined : tableAbove(rows.slice(0, named), rows[named]));
    return { index: named, doubt: table && twoTables(table.line, rows[named].line) };
  }

  // The upper rows of a header have gaps, and so look like a title.
  let { index } = fullest;
  const isHeaderAbove = () =>
    !rows[index].followsBlank && rows[index - 1].cells.length === rows[index].cells.length;
  while (index > 0 && fullest.index - index < headerRows - 1 && isHeaderAbove()) index--;
  if (index === 0) return { index };

  const { line } = rows[index];
  const table = tableAbove(rows.slice(0, index), rows[index]);
  if (table) return { index, doubt: twoTables(table.line, line) };
  if (fullest.isPlain && headerRows > 0) return { index };
  const message = `the table is wider than what is above it, which may be a title or a header. If the table starts on this line, set skip_rows to ${line - 1}; if it starts above, set it to ${rows[0].line - 1}.`;
  return { index, doubt: { code: 'AMBIGUOUS_VALUE', message, line } };
}

/**
 * Finds the row with the most declared names. A single name could be a value, so such a row must also stand
 * below a title or a gap.
 */
function findNamedRow(
  rows: readonly TopRow[],
  declared: readonly string[],
  fullest: Candidate,
): number | undefined {
  const counts = declared.length > 0 ? rows.map(({ cells }) => sharedNames(cells, declared)) : [];
  const most = Math.max(...counts, 0);
  if (most === 0) return undefined;
  if (counts[fullest.index] === most) return fullest.index;
  const index = counts.indexOf(most);
  const { cells, followsBlank } = rows[index];
  const isBelowTitle = followsBlank || rows.slice(0, index).every((row) => filled(row.cells).length === 1);
  const couldBeHeader = filled(cells).length > 1 && filled(cells).every(isWord);
  return most > 1 || (isBelowTitle && couldBeHeader) ? index : undefined;
}

/**
 * Finds the first row that has more cells than all the rows above it, and that the rows below it fit. That
 * row is clearly the header if a blank line sets it apart from a title, or if it has words over columns of
 * numbers or dates.
 */
function findFullestRow(rows: readonly TopRow[]): Candidate {
  let fullest = 0;
  for (let index = 1; index < Math.min(rows.length, LONGEST_TITLE + 1); index++) {
    if (!couldBeTitle(rows[index - 1].cells)) break;
    fullest = Math.max(fullest, filled(rows[index - 1].cells).length);
    const { cells, followsBlank } = rows[index];
    const names = filled(cells);
    if (names.length <= fullest && !isBelowDetails(rows, index)) continue;
    const below = rows.slice(index + 1, index + 1 + ROWS_BELOW).map((row) => row.cells);
    if (!isTopOfTable(rows[index], below) || isFullerBelow(names, below)) continue;

    const areWords = names.every(isWord);
    const mayBeHeaderAbove = fullest > 1 && index === 1 && filled(rows[0].cells).every(isWord);
    const neededColumns = mayBeHeaderAbove && !followsBlank ? 2 : 1;
    if (areWords && typedColumns(cells, below) >= neededColumns) return { index, isPlain: true };
    if (names.length <= fullest) continue;
    if (fullest === 1 && followsBlank && isWord(names[0])) return { index, isPlain: true };

    // Otherwise the first row is likelier a header with too few names, or with empty ones.
    const isPadded = rows[0].cells.length === cells.length;
    const isData = !areWords && (fullest > 1 || (index === 1 && (isPadded || !isWord(names[0]))));
    if (mayBeHeaderAbove || isData) return FIRST_ROW;
    return headerAfterDetails(rows, index) ?? { index, isPlain: false };
  }
  return FIRST_ROW;
}

/**
 * Finds a header after the gap below the export details that start at a row. Above a narrow table, such
 * details are as wide as the header, and so look like the top of the table themselves.
 */
function headerAfterDetails(rows: readonly TopRow[], start: number): Candidate | undefined {
  const index = rows.findIndex(({ followsBlank }, at) => at > start && followsBlank);
  if (index < 0 || index > LONGEST_TITLE) return undefined;
  const [header, ...below] = rows.slice(index, index + 1 + ROWS_BELOW).map(({ cells }) => cells);
  const isHeader = filled(header).every(isWord) && typedColumns(header, below) > 0;
  const areAllDetails = rows.slice(start, index).every(({ cells }) => areDetails([cells]));
  return isHeader && areAllDetails ? { index, isPlain: true } : undefined;
}

/**
 * Returns whether a row follows a gap below lines that can't be a header. A narrow table's header may have no
 * more cells than such lines.
 */
function isBelowDetails([first, ...rest]: readonly TopRow[], index: number): boolean {
  const [{ cells, followsBlank }, next] = rest.slice(index - 1) as [TopRow, TopRow?];
  const above = filled(first.cells);
  if (!followsBlank || next?.followsBlank || cells.length < 2) return false;
  return above.length === 1 || !above.every(isWord) || (index === 1 && first.cells.length > cells.length);
}

/**
 * Returns whether a much fuller row of words follows. A line of export details may have more cells than the
 * title, and still be above the header.
 */
function isFullerBelow(names: readonly string[], below: readonly Cells[]): boolean {
  const fuller = below.map(filled).find(({ length }) => length > names.length);
  return fuller !== undefined && fuller.every(isWord) && 2 * names.length <= fuller.length + 1;
}

/** Returns whether a row is one cell, or a label followed by its values. A header with gaps is neither. */
function couldBeTitle(cells: Cells): boolean {
  const values = filled(cells);
  const first = cells.findIndex(Boolean);
  return (
    values.length === 1 ||
    (cells.findLastIndex(Boolean) - first < values.length && first === 0 && isWord(values[0]))
  );
}

/** Returns whether most rows below this one are as wide as it is, give or take a trailing separator. */
function isTopOfTable({ cells, followsBlank }: TopRow, below: readonly Cells[]): boolean {
  if (below.length === 0) return followsBlank && filled(cells).length > 2;
  const extent = extentOf(cells);
  return (
    2 * below.filter(({ length }) => length >= extent && length <= cells.length + 1).length > below.length
  );
}

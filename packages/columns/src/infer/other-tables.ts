// A file may hold more than one table: two exports pasted together, or a summary above a statement. Reading either as
// the title or the rows of the other would lose rows or put values under the wrong names.
import type { Problem } from '@rowmill/core';
import { looseName } from '../arrow/names.js';
import { type Cells, evidenceOf, extentOf, familyOf, filled, isWord, typedColumns } from './cell-family.js';
import { countOf } from './evidence.js';
import { VALUE_KINDS } from './infer-field.js';

/**
 * A row that isn't blank, near the top of a file or after a gap in it. Such rows are searched for headers.
 */
export interface TopRow {
  readonly cells: Cells;
  readonly line: number;
  readonly followsBlank: boolean;
  /** Whether the row's separators have a space after them, as the commas of a sentence do. */
  readonly isSpaced?: boolean;
}

/** How the labels of an export's details start, in English, German, French and Spanish. */
const DETAIL_LABEL =
  /:$|^#|^(account|as of|author|balance|bank|by|client|company|created|currency|customer|date|description|export|filter|from|generated|holder|iban|last|note|owner|period|prepared|printed|query|report|run|source|start|end|title|to|unit|updated|user|version|bericht|bis|datum|erstellt|konto|quelle|saldo|stand|von|währung|zeitraum|compte|période|solde|cuenta|fecha|fuente)(e?d|s|inhaber|nummer|stand)?(?![\da-z\u00c0-\u024f])/i;

const LONGEST_TITLE = 2;
const ROWS_BELOW = 5;
/** How many rows after a gap `tableBelow` should be given. */
export const ROWS_AFTER_GAP = LONGEST_TITLE + 1 + ROWS_BELOW;

/**
 * Looks for another table among the rows above a header, which would otherwise be skipped as a title, and
 * returns its first row.
 */
export function tableAbove(above: readonly TopRow[], header: TopRow): TopRow | undefined {
  return above.find((first, at) => {
    const width = extentOf(first.cells);
    const fewest = Math.min(filled(first.cells).length, 2);
    const end = above.findIndex(
      ({ cells, followsBlank }, index) =>
        index > at && (followsBlank || extentOf(cells) > width || filled(cells).length < fewest),
    );
    const below = above.slice(at + 1, end < 0 ? undefined : end).map(({ cells }) => cells);
    if (below.length === 0 || (first.isSpaced && !header.isSpaced)) return false;
    // A single column that starts with one of the header's own names is a list, not a title.
    if (fewest === 1) return below.length > 1 && sharedNames(first.cells, header.cells) === 1;
    if (sharedNames(first.cells, header.cells) > 1) return true;
    if (areDetails(below)) return false;
    const isFirst = at === 0 || first.followsBlank || filled(above[at - 1].cells).length === 1;
    return isFirst && (filled(first.cells).every(isWord) || areAlike([first.cells, ...below]));
  });
}

/**
 * Returns the header of a second table, if these rows start one. The rows follow a gap in the table that is
 * being read, or a change of its width.
 *
 * @param header The header of the table that is being read.
 */
export function tableBelow(rows: readonly TopRow[], header: Cells): TopRow | undefined {
  const at = rows.findIndex(({ cells }) => filled(cells).length > 1);
  if (at < 0 || at > LONGEST_TITLE) return undefined;
  const { cells } = rows[at];
  const names = filled(cells);
  const below = rows.slice(at + 1, at + 1 + ROWS_BELOW).map((row) => row.cells);
  if (below.length === 0 || new Set(names).size < names.length || !names.every(isWord)) return undefined;
  if (isSameHeader(cells, header) || extentOf(below[0]) > cells.length) return undefined;

  const [shared, typed] = [sharedNames(cells, header), typedColumns(cells, below)];
  const isWider = [cells, ...below].every((row) => extentOf(row) > extentOf(header));
  const isOtherShape = cells.length !== header.length && below[0].length === cells.length;
  const isTable =
    shared > 1 ||
    typed + shared > 1 ||
    (isWider && (rows[0].followsBlank || typed > 0)) ||
    (isOtherShape && typed > 0 && !areDetails(below));
  return isTable ? rows[at] : undefined;
}

/**
 * Returns the indices of the top rows at which `tableBelow` should look: those that are wider than all above
 * them, or follow a blank row.
 */
export function breaksAmong(rows: readonly TopRow[], header: Cells): number[] {
  let widest = extentOf(header);
  return rows.flatMap(({ cells, followsBlank }, at) => {
    const isWider = extentOf(cells) > widest;
    widest = Math.max(widest, extentOf(cells));
    return at > 0 && (isWider || followsBlank) ? [at] : [];
  });
}

/**
 * Returns whether a row repeats a header, as where two exports were joined. The repeated header may still
 * have its byte order mark.
 */
export function isSameHeader(cells: Cells, header: Cells): boolean {
  return (
    extentOf(cells) === extentOf(header) && header.every((name, column) => bare(cells[column]) === bare(name))
  );
}

/** Counts the names of a header that a row has, spelled exactly and in any order. */
export function namesIn(cells: Cells, header: Cells): number {
  const values = new Set(cells.map(bare));
  return filled(header).filter((name) => values.delete(name)).length;
}

function bare(cell?: string | null): string {
  return cell?.replace(/^\ufeff"?(.*?)"?$/s, '$1') ?? '';
}

/**
 * Returns whether a header is distinctive enough that a row equal to it can't be data. A single name, single
 * letters and values are not.
 */
export function isDistinctHeader(header: Cells): boolean {
  const names = filled(header);
  return names.length > 1 && names.some(({ length }) => length > 1) && names.every(isWord);
}

/**
 * Describes a file that seems to hold two tables, which start on these lines, and says how to read either.
 */
export function twoTables(first: number, second: number): Problem {
  const message =
    `there seem to be two tables, one from line ${first} and one from line ${second}. To read the second, set skip_rows to ${second - 1}. ` +
    `To read from the first, set it to ${first - 1}, and skip_footer to the number of lines that are not its rows.`;
  return { code: 'AMBIGUOUS_VALUE', message, line: second };
}

/** The problem with which a reader rejects a row that repeats the header. */
export const REPEATED_HEADER: Problem = {
  code: 'AMBIGUOUS_VALUE',
  message:
    'this row repeats the header, as where two exports were joined. If it is data, set skip_rows to the number of lines above the header, even if that is 0.',
};

/**
 * Counts the cells of a row that are among these names, ignoring letter case and separators as `looseName`
 * does.
 */
export function sharedNames(cells: Cells, names: Cells): number {
  const wanted = new Set(filled(names).map(looseName));
  return filled(cells).filter((cell) => wanted.delete(looseName(cell))).length;
}

/**
 * Returns whether rows are export details such as `Exported,2031-04-01`, because at least half start with a
 * usual label.
 */
export function areDetails(rows: readonly Cells[]): boolean {
  return 2 * rows.filter((cells) => DETAIL_LABEL.test(filled(cells)[0] ?? '')).length >= rows.length;
}

/**
 * Returns whether three or more rows have a column that is all numbers or all dates, which makes them a table
 * even with no header.
 */
function areAlike(rows: readonly Cells[]): boolean {
  return (
    rows.length > 2 &&
    rows[0].some((_, column) => {
      const evidence = evidenceOf(rows.map((cells) => cells[column] ?? null));
      return familyOf(evidence)?.others === 0 && countOf(evidence, VALUE_KINDS) === rows.length;
    })
  );
}

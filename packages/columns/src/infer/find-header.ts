import { gatherEvidence } from '../text/decode.js';
import { gridOf } from '../text/text-grid.js';
import type { Header } from './column-names.js';
import { countOf } from './evidence.js';
import { VALUE_KINDS } from './infer-field.js';

/** One of a file's first rows that aren't blank. */
export interface TopRow {
  readonly cells: Header;
  readonly followsBlank: boolean;
}

const LONGEST_TITLE = 50;
const ROWS_BELOW = 20;
/** How many rows `findHeader` has a use for. */
export const TOP_ROWS = 100;

/** Whether a cell could be a name: it is no number, date, boolean or word for null. */
export function isWord(cell: string): boolean {
  const [{ kinds }] = gatherEvidence(gridOf([cell.slice(0, 100)]), {}, () => ({ row: 1 }));
  return kinds.text !== undefined;
}

export interface FoundHeader {
  readonly index: number;
  /** If not, the table starts about here, but what is above it may be its header as well as a title. */
  readonly isPlain: boolean;
}

const FIRST_ROW: FoundHeader = { index: 0, isPlain: true };

/**
 * Finds the header below any title and export details.
 * @param headerRows How many rows it has. With none, nothing tells a title from a short first row.
 */
export function findHeader(rows: readonly TopRow[], headerRows = 1): FoundHeader {
  const found = findFullestRow(rows);
  if (headerRows === 0) return { ...found, isPlain: found.index === 0 };
  // The upper rows of a header have gaps, and so look like a title.
  let { index } = found;
  const isHeaderAbove = () =>
    !rows[index].followsBlank && rows[index - 1].cells.length === rows[index].cells.length;
  while (index > 0 && found.index - index < headerRows - 1 && isHeaderAbove()) index--;
  return { index, isPlain: found.isPlain || index === 0 };
}

/**
 * The header is the first row that is fuller than all above it and that the rows below it fit. It is plain to
 * see if a blank line sets it apart from a title, or if it has words over columns of numbers or dates.
 */
function findFullestRow(rows: readonly TopRow[]): FoundHeader {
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
    return mayBeHeaderAbove || isData ? FIRST_ROW : { index, isPlain: false };
  }
  return FIRST_ROW;
}

/** A narrow table's header may be no fuller than what is above it, if that is set apart and can't be the header. */
function isBelowDetails([first, ...rest]: readonly TopRow[], index: number): boolean {
  const [{ cells, followsBlank }, next] = rest.slice(index - 1) as [TopRow, TopRow?];
  const above = filled(first.cells);
  if (!followsBlank || next?.followsBlank || cells.length < 2) return false;
  return above.length === 1 || !above.every(isWord) || (index === 1 && first.cells.length > cells.length);
}

/** A line of details may have more cells than the title, and still be above the header. */
function isFullerBelow(names: readonly string[], below: readonly Header[]): boolean {
  const fuller = below.map(filled).find(({ length }) => length > names.length);
  return fuller !== undefined && fuller.every(isWord) && 2 * names.length <= fuller.length + 1;
}

function filled(cells: Header): string[] {
  return cells.filter((cell): cell is string => Boolean(cell));
}

/** One cell, or a label and its value or values. A header with gaps is neither. */
function couldBeTitle(cells: Header): boolean {
  const values = filled(cells);
  const first = cells.findIndex(Boolean);
  return (
    values.length === 1 ||
    (cells.findLastIndex(Boolean) - first < values.length && first === 0 && isWord(values[0]))
  );
}

/** Most rows below it are as wide as it is, give or take a last separator. */
function isTopOfTable({ cells, followsBlank }: TopRow, below: readonly Header[]): boolean {
  if (below.length === 0) return followsBlank && filled(cells).length > 2;
  const extent = cells.findLastIndex(Boolean) + 1;
  return (
    2 * below.filter(({ length }) => length >= extent && length <= cells.length + 1).length > below.length
  );
}

function typedColumns(cells: Header, below: readonly Header[]): number {
  return cells.filter((name, column) => {
    const values = below.map((row) => row[column]?.slice(0, 100) ?? null);
    const [evidence] = name ? gatherEvidence(gridOf(values), {}, () => ({ row: 1 })) : [];
    return evidence && 2 * countOf(evidence, ['text']) < countOf(evidence, VALUE_KINDS);
  }).length;
}

import { CELL_WORDS, type SheetBlock } from './sheet-block.js';

/** The cells of one column of a block, from the top, and the index of each one's row. */
export interface ColumnCells {
  readonly cells: Int32Array;
  readonly rows: Int32Array;
}

/** Arranges a block's cells by column, without those of the rows at the indices in `leftOut`. */
export function columnsOf(block: SheetBlock, leftOut: readonly number[]): Map<number, ColumnCells> {
  const { firsts } = block.data;
  const [first, end] = [firsts[0], firsts[block.length]];
  let width = 0;
  for (let row = 0; row < block.length; row++)
    if (block.cellsIn(row) > 0) width = Math.max(width, block.column(firsts[row + 1] - CELL_WORDS) + 1);

  const starts = new Int32Array(width + 1);
  for (let cell = first; cell < end; cell += CELL_WORDS) starts[block.column(cell) + 1]++;
  for (let column = 0; column < width; column++) starts[column + 1] += starts[column];
  const ends = starts.slice();
  const [cells, rows] = [new Int32Array(starts[width]), new Int32Array(starts[width])];
  const skipped = new Set(leftOut);
  for (let row = 0; row < block.length; row++) {
    if (skipped.has(row)) continue;
    for (let cell = firsts[row]; cell < firsts[row + 1]; cell += CELL_WORDS) {
      const at = ends[block.column(cell)]++;
      cells[at] = cell;
      rows[at] = row;
    }
  }

  const columns = new Map<number, ColumnCells>();
  for (let column = 0; column < width; column++) {
    const [from, to] = [starts[column], ends[column]];
    if (to > from) columns.set(column, { cells: cells.subarray(from, to), rows: rows.subarray(from, to) });
  }
  return columns;
}

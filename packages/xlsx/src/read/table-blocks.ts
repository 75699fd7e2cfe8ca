import type { Context } from '@rowmill/core';
import type { TableArea } from './find-table.js';
import { rowsOf, type SheetRow } from './sheet-rows.js';
import type { Workbook } from './workbook.js';

/** Blocks are kept small, so that their cells are collected in V8's young generation. */
const BLOCK_CELLS = 2 ** 14;
const BLOCK_BYTES = 2 ** 21;

export interface Extent {
  readonly skipFooter: number;
  /** How many cells each row takes, filled or not. */
  readonly width: number;
  readonly onRead: (fraction: number) => void;
  /** Receives the last line above the footer that the sheet lists, blank or not. */
  readonly onEnd?: (line: number) => void;
}

/** Yields a table's rows, without its header and its footer, in blocks that each make one batch. */
export async function* blocksOf(
  workbook: Workbook,
  area: TableArea,
  extent: Extent,
  context: Context,
): AsyncGenerator<SheetRow[]> {
  let block: SheetRow[] = [];
  let [cells, bytes] = [0, 0];
  for await (const rows of tableRows(workbook, area, extent, context)) {
    for (const row of rows) {
      block.push(row);
      cells += Math.max(row.cells.length, extent.width / 32, 1);
      bytes += row.size;
      if (cells < BLOCK_CELLS && bytes < BLOCK_BYTES) continue;
      yield block;
      [block, cells, bytes] = [[], 0, 0];
    }
  }
  if (block.length > 0) yield block;
}

/** Returns a block in which the rows at these indices have no cells. */
export function withoutRows(block: readonly SheetRow[], indices: readonly number[]): readonly SheetRow[] {
  const emptied = new Set(indices);
  return emptied.size === 0 ? block : block.map((row, at) => (emptied.has(at) ? { ...row, cells: [] } : row));
}

async function* tableRows(
  workbook: Workbook,
  area: TableArea,
  { skipFooter, onRead, onEnd }: Extent,
  context: Context,
): AsyncGenerator<Iterable<SheetRow>> {
  const held: SheetRow[] = [];
  let [last, lastListed] = [area.after, area.after];
  function* withGaps(rows: readonly SheetRow[]): Generator<SheetRow> {
    for (const row of rows) {
      while (area.keepsGaps && ++last < row.line) yield { line: last, cells: [], size: 0 };
      last = row.line;
      yield row;
    }
  }
  // A row of spaces must not count as a line of the footer.
  const keepsSpaces = area.keepsLastBlanks && skipFooter === 0;
  for await (const rows of rowsOf(workbook, area.sheet, context, { onRead, keepsSpaces })) {
    lastListed = Math.max(lastListed, rows[rows.length - 1].line);
    for (const row of rows) if (row.line > area.after && row.cells.length > 0) held.push(row);
    yield withGaps(held.splice(0, held.length - skipFooter));
  }
  const end = skipFooter > 0 ? last : lastListed;
  if (area.keepsLastBlanks && end > last) yield withGaps([{ line: end, cells: [], size: 0 }]);
  onEnd?.(end);
}

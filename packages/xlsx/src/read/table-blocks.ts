import type { Context } from '@rowmill/core';
import type { TableArea } from './find-table.js';
import { rowsOf, type SheetRow } from './sheet-rows.js';
import type { Workbook } from './workbook.js';

/** Few enough that the cells' objects die young. */
const BLOCK_CELLS = 2 ** 14;
const BLOCK_BYTES = 2 ** 21;

export interface Extent {
  readonly skipFooter: number;
  /** How many cells each row takes, filled or not. */
  readonly width: number;
  readonly onRead: (fraction: number) => void;
}

/** A table's rows, without its header and its footer, in blocks that each make one batch. */
export async function* blocksOf(
  workbook: Workbook,
  area: TableArea,
  extent: Extent,
  context: Context,
): AsyncGenerator<SheetRow[]> {
  const held: SheetRow[] = [];
  let block: SheetRow[] = [];
  let [cells, bytes, last] = [0, 0, area.after];
  for await (const rows of rowsOf(workbook, area.sheet, context, extent.onRead)) {
    held.push(...rows.filter(({ line }) => line > area.after));
    for (const row of held.splice(0, held.length - extent.skipFooter)) {
      while (area.keepsGaps && ++last < row.line) block.push({ line: last, cells: [], size: 0 });
      block.push(row);
      cells += Math.max(row.cells.length, extent.width / 32);
      bytes += row.size;
      if (cells < BLOCK_CELLS && bytes < BLOCK_BYTES) continue;
      yield block;
      [block, cells, bytes] = [[], 0, 0];
    }
  }
  if (block.length > 0) yield block;
}

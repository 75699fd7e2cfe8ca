import type { Context } from '@rowmill/core';
import { columnLetters } from '../cell-names.js';
import type { PartReading } from '../package/zip.js';
import { BlockBuilder } from './block-builder.js';
import { scanPart } from './scan-part.js';
import type { SheetBlock, SheetRow } from './sheet-block.js';
import type { Sheet, Workbook } from './workbook.js';

export const BLOCK_CELLS = 2 ** 16;
/** A sheet's first rows are read in small steps, so that little is read beyond them. */
const SMALL_STEPS = { pieceBytes: 2 ** 14, blockCells: 2 ** 8 };

export interface SheetReading extends PartReading {
  readonly blockCells?: number;
  /** Without this, a row of white space has no cells. */
  readonly keepsSpaces?: boolean;
}

/** Yields the rows that a sheet lists, in blocks. */
export async function* rowsOf(
  workbook: Workbook,
  sheet: Sheet,
  context: Context,
  reading: SheetReading = {},
): AsyncGenerator<SheetBlock, void> {
  const { blockCells = BLOCK_CELLS, keepsSpaces = false } = reading;
  const builder = new BlockBuilder(workbook, context.limits, blockCells, keepsSpaces);
  for await (const entries of scanPart(workbook.zip, sheet.part, 'cells', context, reading))
    yield* builder.add(entries);
  const last = builder.take();
  if (last.length > 0) yield last;
}

/** The first rows that aren't blank, after `skip` lines. */
export async function topRows(
  workbook: Workbook,
  sheet: Sheet,
  skip: number,
  count: number,
  context: Context,
): Promise<SheetRow[]> {
  const top: SheetRow[] = [];
  for await (const block of rowsOf(workbook, sheet, context, SMALL_STEPS))
    for (const [index, line] of block.data.lines.entries())
      if (line > skip && block.cellsIn(index) > 0 && top.push(block.row(index)) === count) return top;
  return top;
}

/** Names a cell as `Orders!C4`, or a whole row as `Orders!4:4`, in the form that Excel's name box takes. */
export function cellName(sheet: string, line: number, column?: number): string {
  const letters = columnLetters(column ?? -1);
  return `${/^\w+$/.test(sheet) ? sheet : `'${sheet.replaceAll("'", "''")}'`}!${letters || `${line}:`}${line}`;
}

import { setImmediate } from 'node:timers/promises';
import type { ReadContext } from '@rowmill/core';
import type { SheetBlock } from './sheet-block.js';
import { rowsOf, type SheetReading } from './sheet-rows.js';
import type { Sheet, Workbook } from './workbook.js';

/** This is about five million cells. A larger sheet is scanned again instead. */
const MOST_BYTES = 2 ** 27;

interface KeptSheet {
  /** The shared strings stand for the workbook, since they are the same in each opening of an unchanged file. */
  readonly strings: Workbook['strings'];
  readonly part: string;
  readonly keepsSpaces?: boolean;
  readonly blocks: SheetBlock[];
}

/** The rows of the sheet that a run profiled last, which are kept so that decoding needn't scan it again. */
export class LastSheet {
  #kept?: KeptSheet;

  /** Yields a sheet's rows, and keeps them if they are few enough. */
  static async *scan(
    workbook: Workbook,
    sheet: Sheet,
    context: ReadContext,
    reading: SheetReading,
  ): AsyncGenerator<SheetBlock> {
    const shared = await LastSheet.#of(context);
    await shared.close();
    const blocks: SheetBlock[] = [];
    let size = 0;
    for await (const block of rowsOf(workbook, sheet, context, reading)) {
      const { lines, firsts, cells, bytes } = block.data;
      size += lines.byteLength + firsts.byteLength + cells.byteLength + bytes.byteLength;
      if (size <= MOST_BYTES) blocks.push(block);
      else blocks.length = 0;
      yield block;
    }
    if (size <= MOST_BYTES)
      shared.#kept = {
        strings: workbook.strings,
        part: sheet.part,
        keepsSpaces: reading.keepsSpaces,
        blocks,
      };
  }

  /** Yields the same rows as `scan`. Those that were kept are given up as they go. */
  static async *scanAgain(
    workbook: Workbook,
    sheet: Sheet,
    context: ReadContext,
    reading: SheetReading,
  ): AsyncGenerator<SheetBlock, void> {
    const shared = await LastSheet.#of(context);
    const kept = shared.#kept;
    if (
      kept?.strings !== workbook.strings ||
      kept.part !== sheet.part ||
      kept.keepsSpaces !== reading.keepsSpaces
    )
      return yield* rowsOf(workbook, sheet, context, reading);
    await shared.close();
    const { blocks } = kept;
    const count = blocks.length;
    for (let block = blocks.shift(); block; block = blocks.shift()) {
      // With no file to wait for, nothing else would let signals and the threads' results in.
      await setImmediate();
      context.signal.throwIfAborted();
      reading.onRead?.((count - blocks.length - 1) / count);
      yield block;
    }
  }

  static #of(context: ReadContext): Promise<LastSheet> {
    return context.share(LastSheet, () => Promise.resolve(new LastSheet()));
  }

  close(): Promise<void> {
    this.#kept = undefined;
    return Promise.resolve();
  }
}

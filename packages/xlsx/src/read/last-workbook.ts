import type { OpenFile, ReadContext } from '@rowmill/core';
import { openWorkbook, type Workbook } from './workbook.js';

/** The workbook that a run opened last. Each of its sheets would otherwise read the shared strings again. */
export class LastWorkbook {
  #last?: { identity: string; workbook: Workbook };

  /** Opens a workbook, with what an earlier table of the run has read of it, if the file is unchanged. */
  static async open(input: Omit<OpenFile, 'close'>, context: ReadContext): Promise<Workbook> {
    if (input.version === undefined) return openWorkbook(input, context);
    const shared = await context.share(LastWorkbook, () => Promise.resolve(new LastWorkbook()));
    const identity = JSON.stringify([input.name, input.size, input.version]);
    if (shared.#last?.identity === identity) {
      const { workbook } = shared.#last;
      return { ...workbook, zip: await workbook.zip.reopened(input) };
    }
    await shared.close();
    const workbook = await openWorkbook(input, context);
    shared.#last = { identity, workbook };
    return workbook;
  }

  close(): Promise<void> {
    this.#last = undefined;
    return Promise.resolve();
  }
}

import type { StateStore } from '@rowmill/core';
import type { Settings, Table } from '../options.js';
import { type Head, loadState } from './format.js';
import { StateWriter } from './state-writer.js';

export type Receipts = NonNullable<Head['receipts']>;

/** Publishes what an earlier run prepared. Resolves to whether all of it is now in place. */
export async function publish(receipts: Receipts, tables: readonly Table[]): Promise<boolean> {
  let isWhole = true;
  for (const [table, receipt] of receipts) {
    const sink = (tables.length === 1 ? tables[0] : tables.find(({ name }) => name === table))?.sink;
    if (!(await sink?.publish?.(receipt))) isWhole = false;
  }
  return isWhole;
}

/** Several files can't be renamed at one stroke, so they are listed first, for the next run to finish. */
export class Journal {
  readonly #store?: StateStore;

  constructor(
    private readonly tables: readonly Table[],
    private readonly settings: Settings,
  ) {
    const { name, workspace } = settings;
    if (name !== undefined) this.#store = workspace?.state({ name, purpose: 'journal' });
  }

  async finishEarlier(restart = false): Promise<void> {
    if (!this.#store) return;
    const saved = restart ? undefined : await loadState(this.#store);
    await publish(saved?.head.receipts ?? [], this.tables);
    if (saved || restart) await this.#store.clear();
  }

  /** A database may have committed by now, so the files are better published without a journal than not at all. */
  async write(run: string, receipts: Receipts): Promise<boolean> {
    if (!this.#store || receipts.length === 0) return false;
    try {
      await new StateWriter(this.#store, { name: this.settings.name ?? '', run }).save({ receipts });
      return true;
    } catch (error) {
      this.settings.logger?.log('warning', `publishing without a journal, since ${(error as Error).message}`);
      return false;
    }
  }

  async clear(): Promise<void> {
    await this.#store?.clear();
  }
}

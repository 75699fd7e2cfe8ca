import { chunksOf } from '@rowmill/columns';
import type { Batch, Origin } from '@rowmill/core';
import type { Spool, Workspace } from '@rowmill/core/advanced';
import type { Schema } from 'apache-arrow';
import { joined, sourceIndices, SpilledBatch } from './spilled-batch.js';

const IN_MEMORY: Spool = {
  put(bytes) {
    const copy = new Uint8Array(bytes);
    return Promise.resolve(() => Promise.resolve(copy));
  },
  close: () => Promise.resolve(),
};

/** The rows that a sink has put off until the source has ended, with all that their dead letters would need. */
export class PostponedRows {
  #parts: Batch[] = [];
  readonly #batches: [SpilledBatch, Schema][] = [];
  #spool?: Promise<Spool>;

  constructor(private readonly workspace?: Workspace) {}

  /** Takes some good rows of the batch that `spill` will get next. */
  add(good: Batch): void {
    if (good.numRows > 0) this.#parts.push(good);
  }

  /** @param schema The columns that the batch had when it was read. */
  async spill(read: Batch, schema: Schema): Promise<void> {
    const parts = this.#parts.splice(0);
    if (parts.length === 0) return;
    const good = joined(
      parts[0].schema,
      (read.origin as Origin).rows,
      parts.map((part) => ({ chunks: chunksOf(part.table), indices: sourceIndices(part) })),
    );
    const spool = (await (this.#spool ??= this.workspace?.spool())) ?? IN_MEMORY;
    this.#batches.push([await SpilledBatch.spill({ read, good, rejected: [] }, 0, true, spool), schema]);
  }

  async *release(): AsyncGenerator<{ read: Batch; good: Batch; schema: Schema }> {
    for (const [spilled, schema] of this.#batches.splice(0)) {
      const { read, good } = await spilled.load();
      yield { read, good: good as Batch, schema };
    }
  }

  async close(): Promise<void> {
    const spool = this.#spool;
    this.#spool = undefined;
    await (await spool?.catch(() => undefined))?.close();
  }
}

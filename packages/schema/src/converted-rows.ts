import type { Batch, Processor } from '@rowmill/core';

/**
 * The last step of the `columns` stage. It lets a later stage see the rows that this one rejected, so that such a row
 * gets its other problems too.
 */
export class ConvertedRows implements Processor {
  /** Batches are known by their source's rows, so runs that share these rules don't see each other's. */
  readonly #batches = new WeakMap<object, Batch>();

  process(batch: Batch): Batch {
    if (batch.origin) this.#batches.set(batch.origin.rows, batch);
    return batch;
  }

  /** Returns a batch with the rows that have been rejected since put back, and a 1 for each of those. */
  withRejected(good: Batch): { batch: Batch; rejected?: Uint8Array } {
    const batch = good.origin && this.#batches.get(good.origin.rows);
    if (!batch || batch.numRows === good.numRows) return { batch: good };
    const rejected = new Uint8Array(batch.numRows);
    for (let row = 0, kept = 0; row < batch.numRows; row++) {
      if (kept < good.numRows && good.origin?.sourceIndex(kept) === batch.origin?.sourceIndex(row)) kept++;
      else rejected[row] = 1;
    }
    return { batch, rejected };
  }
}

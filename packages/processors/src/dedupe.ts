import * as z from 'zod';
import { columnIndices, fieldsOf, filter, keysOf, NotedKeys, piecesOf } from '@rowmill/columns';
import { type Batch, checkOptions, type Context, type Processor } from '@rowmill/core';
import { columnNames } from './options.js';

export const dedupeOptions = z.strictObject({
  columns: columnNames.optional().describe('The columns that make a row a repeat. By default, all'),
});

/** Keeps the first row of each set that has the same values in the columns. Nulls are the same as each other. */
export class Dedupe implements Processor {
  readonly isPure = true;
  readonly needsWholeTable = 'dedupe';
  /** By run, for which its signal stands. */
  readonly #seen = new WeakMap<AbortSignal, NotedKeys>();

  constructor(private readonly columns?: readonly string[]) {
    checkOptions(dedupeOptions, { columns: columns as string[] });
  }

  process(batch: Batch, { signal, notes }: Context): Batch {
    const seen = this.#seen.get(signal) ?? new NotedKeys(notes?.('dedupe'));
    this.#seen.set(signal, seen);
    const fields = fieldsOf(batch.schema);
    const indices = this.columns ? columnIndices(batch.schema, this.columns) : [...fields.keys()];
    const keep = new Uint8Array(batch.numRows);
    for (const { first, length, columns } of piecesOf(batch.table, indices)) {
      const keys = keysOf(
        indices.map((index) => fields[index]),
        columns,
      );
      for (let row = 0; row < length; row++) keep[first + row] = Number(seen.add(keys, row));
    }
    seen.note();
    return filter(batch, keep);
  }
}

import type { Schema } from 'apache-arrow';
import * as z from 'zod';
import { columnIndices, fieldsOf, filter, piecesOf } from '@rowmill/columns';
import { keysOf, NotedKeys } from '@rowmill/columns/internal';
import type { Batch, Context, Operator, Processor } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';
import { columnNames } from './options.js';

export const dedupeOptions = z.strictObject({
  columns: columnNames.optional().describe('The columns that make a row a repeat. By default, all'),
});

/**
 * A processor that drops each row with the same values as an earlier row, in the given columns or by default in all.
 * Two nulls count as equal. It remembers every distinct key of the run, and can't be used in a distributed run.
 *
 * @example
 * new Dedupe(['email']);
 */
export class Dedupe implements Processor {
  readonly isPure = true;
  readonly needsWholeTable = 'dedupe';

  constructor(private readonly columns?: readonly string[]) {
    checkOptions(dedupeOptions, { columns: columns as string[] });
  }

  lineage(column: string): Lineage {
    return { column };
  }

  open(_: Schema, { notes }: Context): Operator {
    const seen = new NotedKeys(notes?.('dedupe'));
    return { process: (batch) => this.#withoutRepeats(batch, seen) };
  }

  #withoutRepeats(batch: Batch, seen: NotedKeys): Batch {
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

import * as z from 'zod';
import { columnIndices, filter } from '@rowmill/columns';
import { nullRows } from '@rowmill/columns/internal';
import type { Batch, Processor } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';
import { columnNames } from './options.js';

export const dropNullsOptions = z.strictObject({
  columns: columnNames.optional().describe('The columns that need values. By default, all'),
});

/**
 * A processor that drops each row with a null in any of the given columns, or by default in any column. The rows count
 * as filtered, not as rejected.
 *
 * @example
 * new DropNulls(['email']);
 */
export class DropNulls implements Processor {
  readonly isPure = true;

  constructor(private readonly columns?: readonly string[]) {
    checkOptions(dropNullsOptions, { columns: columns as string[] });
  }

  lineage(column: string): Lineage {
    return { column };
  }

  process(batch: Batch): Batch {
    const keep = new Uint8Array(batch.numRows).fill(1);
    for (const index of this.columns
      ? columnIndices(batch.schema, this.columns)
      : batch.schema.fields.keys()) {
      for (const row of nullRows(batch.table, index)) keep[row] = 0;
    }
    return filter(batch, keep);
  }
}

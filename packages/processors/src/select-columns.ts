import * as z from 'zod';
import { columnIndices, projectTable } from '@rowmill/columns';
import type { Batch, Processor } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';
import { columnNames } from './options.js';

export const selectColumnsOptions = z.strictObject({
  columns: columnNames.describe('The columns to keep, in the order wanted'),
});

/**
 * A processor that keeps only the named columns, in the order given. The run fails if one of them is missing.
 *
 * @example
 * new SelectColumns(['id', 'sku']);
 */
export class SelectColumns implements Processor {
  readonly isPure = true;
  readonly #columns: readonly string[];

  constructor(columns: readonly string[]) {
    this.#columns = checkOptions(selectColumnsOptions, { columns: columns as string[] }).columns;
  }

  lineage(column: string): Lineage | undefined {
    return this.#columns.includes(column) ? { column } : undefined;
  }

  process(batch: Batch): Batch {
    const indices = columnIndices(batch.schema, this.#columns);
    return batch.withTable(projectTable(batch.table, indices));
  }
}

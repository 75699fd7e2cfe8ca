import * as z from 'zod';
import { columnIndices, projectTable } from '@rowmill/columns';
import { type Batch, type Processor, RowmillError } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';
import { columnNames } from './options.js';

export const dropColumnsOptions = z.strictObject({
  columns: columnNames.describe('The columns to leave out'),
});

/**
 * A processor that removes the named columns and keeps the others. The run fails if one is missing, or if none would be
 * left.
 *
 * @example
 * new DropColumns(['card_number']);
 */
export class DropColumns implements Processor {
  readonly isPure = true;

  constructor(private readonly columns: readonly string[]) {
    checkOptions(dropColumnsOptions, { columns: columns as string[] });
  }

  lineage(column: string): Lineage | undefined {
    return this.columns.includes(column) ? undefined : { column };
  }

  process(batch: Batch): Batch {
    const { fields } = batch.schema;
    const dropped = new Set(columnIndices(batch.schema, this.columns));
    const kept = [...fields.keys()].filter((index) => !dropped.has(index));
    if (kept.length === 0) throw new RowmillError('SCHEMA_MISMATCH', 'drop_columns would leave no column');
    return batch.withTable(projectTable(batch.table, kept));
  }
}

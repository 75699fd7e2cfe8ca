import type { DataType } from 'apache-arrow';
import * as z from 'zod';
import { columnIndices, convertTable, type TypeName, typeNamed } from '@rowmill/columns';
import type { Batch, Context, Processor } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';
import { columnTypes } from './options.js';

export const castOptions = z.strictObject({ columns: columnTypes.describe('Each column with its new type') });

/**
 * A processor that converts columns to other types, exactly. A row whose value would change in the conversion is
 * rejected.
 *
 * @example
 * new Cast({ quantity: 'integer', price: 'decimal(12,2)' });
 */
export class Cast implements Processor {
  readonly isPure = true;

  constructor(private readonly columns: Readonly<Record<string, TypeName>>) {
    checkOptions(castOptions, { columns });
  }

  lineage(column: string): Lineage {
    return { column };
  }

  process(batch: Batch, context: Context): Batch {
    const names = Object.keys(this.columns);
    const types = new Map(
      columnIndices(batch.schema, names).map((index, at) => [
        index,
        typeNamed(this.columns[names[at]]) as DataType,
      ]),
    );
    return batch.withTable(
      convertTable(batch.table, types, (row, problem) => context.reject(batch, row, problem)),
    );
  }
}

import type { Schema } from 'apache-arrow';
import * as z from 'zod';
import type { Context, Operator, Processor } from '@rowmill/core';
import { checkOptions, type Lineage, type OptionsOf } from '@rowmill/core/advanced';
import { columnNames } from './options.js';

const pairs = z
  .record(z.string().min(1), z.string())
  .refine((given) => Object.keys(given).length > 0, 'is empty');

export const lookupOptions = z.strictObject({
  table: z.string().min(1).describe('The table of the pipeline to look in'),
  on: pairs.describe("Each of this table's key columns, with the other table's column that it must equal"),
  columns: z
    .union([columnNames, pairs])
    .describe("The other table's columns to add, or each new name with the other table's column"),
  missing: z
    .enum(['reject', 'keep'])
    .default('reject')
    .describe('Whether a row with no match is bad, or is kept with nulls'),
});

/** What `new Lookup` takes. */
export type LookupOptions = OptionsOf<typeof lookupOptions>;

/**
 * A processor that adds columns from the row of another table of the run that has the same key. The run fails if that
 * table has a key twice, so rows never multiply. The keys and the added columns are held in memory.
 *
 * @example
 * new Lookup({ table: 'regions', on: { zip: 'zip' }, columns: ['region'] });
 */
export class Lookup implements Processor {
  readonly isPure = true;
  readonly #options: z.output<typeof lookupOptions>;
  /** Each new column's name, with its name in the other table. */
  readonly #added: ReadonlyMap<string, string>;

  constructor(options: LookupOptions) {
    const { columns } = (this.#options = checkOptions(lookupOptions, options));
    this.#added = new Map(
      Array.isArray(columns) ? columns.map((name) => [name, name]) : Object.entries(columns),
    );
  }

  needs(): string[] {
    return [this.#options.table];
  }

  lineage(column: string): Lineage | undefined {
    return this.#added.has(column) ? undefined : { column };
  }

  async open(schema: Schema, context: Context): Promise<Operator> {
    const { LookupOperator } = await import('./lookup-operator.js');
    const { table, on, missing } = this.#options;
    return LookupOperator.open(
      { table, on, added: this.#added, keepsMissing: missing === 'keep' },
      schema,
      context,
    );
  }
}

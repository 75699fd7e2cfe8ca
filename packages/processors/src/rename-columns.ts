import * as z from 'zod';
import { columnIndices, projectTable } from '@rowmill/columns';
import { repeatedName } from '@rowmill/columns/internal';
import { type Batch, type Processor, quoted, RowmillError } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';

export const renameColumnsOptions = z.strictObject({
  mapping: z
    .record(z.string(), z.string().min(1))
    .refine(
      (mapping) => repeatedName(Object.values(mapping)) === undefined,
      'gives two columns the same name',
    )
    .describe('Each old name with its new one'),
});

/**
 * A processor that renames columns, given each old name with its new one. All are renamed at once, so two can swap
 * names.
 *
 * @example
 * new RenameColumns({ 'Order No': 'order_id' });
 */
export class RenameColumns implements Processor {
  readonly isPure = true;
  readonly #mapping: ReadonlyMap<string, string>;

  constructor(mapping: Readonly<Record<string, string>>) {
    checkOptions(renameColumnsOptions, { mapping });
    this.#mapping = new Map(Object.entries(mapping));
  }

  lineage(column: string): Lineage | undefined {
    const old = [...this.#mapping].find(([, name]) => name === column)?.[0];
    return old === undefined && this.#mapping.has(column) ? undefined : { column: old ?? column };
  }

  process(batch: Batch): Batch {
    columnIndices(batch.schema, [...this.#mapping.keys()]);
    const fields = batch.schema.fields.map((field) => field.clone({ name: this.#mapping.get(field.name) }));
    const column = repeatedName(fields.map((field) => field.name));
    if (column !== undefined) {
      const message = `renaming would leave two columns named ${quoted(column)}. Rename or drop the other one too.`;
      throw new RowmillError('SCHEMA_MISMATCH', message, { column });
    }
    return batch.withTable(projectTable(batch.table, [...fields.keys()], fields));
  }
}

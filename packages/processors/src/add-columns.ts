import { type DataType, type Field, Schema } from 'apache-arrow';
import * as z from 'zod';
import { fieldsOf, piecesOf, tableOf } from '@rowmill/columns';
import { hasTag, isTypeName, taggedKey, TYPE_ADVICE, withKeyPart, withTag } from '@rowmill/columns/internal';
import { type Context, type Operator, type Processor, quoted } from '@rowmill/core';
import { checkOptions, type Lineage } from '@rowmill/core/advanced';
import { type AddedColumn, fillerOf, problemWith, TYPES_OF } from './added-values.js';

const addedColumn = z
  .strictObject({
    value: z
      .union([z.string(), z.number(), z.bigint(), z.boolean(), z.null()])
      .optional()
      .describe('The value that every row gets'),
    from: z
      .enum(Object.keys(TYPES_OF) as (keyof typeof TYPES_OF)[])
      .optional()
      .describe("Takes the value from the row's place in its source, or from the run"),
    type: z.string().refine(isTypeName, TYPE_ADVICE).optional().describe("The column's type"),
  })
  .superRefine((column, context) => {
    const problem = problemWith(column as AddedColumn);
    if (problem) context.addIssue({ code: 'custom', ...problem });
  });

export const addColumnsOptions = z.strictObject({
  columns: z
    .record(z.string().min(1), addedColumn)
    .refine((columns) => Object.keys(columns).length > 0, 'needs at least one column')
    .describe('Each new column, with its value or where that comes from'),
});

/**
 * A processor that adds columns, each with a fixed value or with a fact about the row's place or the run. A column of
 * the same name is replaced, with a warning.
 *
 * @example
 * new AddColumns({ tenant: { value: 7 }, source_file: { from: 'file' } });
 */
export class AddColumns implements Processor {
  readonly isPure = true;
  readonly fixedValues?: string;
  readonly #columns: ReadonlyMap<string, AddedColumn>;

  constructor(columns: Readonly<Record<string, AddedColumn>>) {
    checkOptions(addColumnsOptions, { columns });
    this.#columns = new Map(Object.entries(columns));
    const fixed = [...this.#columns].flatMap(([name, { from, value }]) =>
      from ? [] : JSON.stringify([name, String(value)]),
    );
    if (fixed.length > 0) this.fixedValues = fixed.sort().join();
  }

  lineage(column: string): Lineage {
    const added = this.#columns.get(column);
    return added ? { from: added.from ?? 'value' } : { column };
  }

  open(schema: Schema, context: Context): Operator {
    const fields = [...fieldsOf(schema)];
    const fillers = Array.from(this.#columns, ([name, column]) => {
      const { field, fill } = fillerOf(name, column, context);
      const index = fields.findIndex((each) => each.name === name);
      if (index < 0) return { index: fields.push(field) - 1, fill };
      const message = `the source has a column ${quoted(name)}, whose values add_columns replaces`;
      context.report({ severity: 'warning', code: 'COLUMN_REPLACED', column: name, message });
      fields[index] = inKeyLike(field, fields[index], schema);
      return { index, fill };
    });
    const widened = new Schema(fields);
    return {
      process(batch) {
        const chunks = Array.from(piecesOf(batch.table), ({ first, length, columns: given }) => {
          const columns = [...given];
          for (const { index, fill } of fillers) columns[index] = fill(batch, first, length);
          return { length, columns };
        });
        return batch.withTable(tableOf(widened, chunks));
      },
    };
  }
}

/** A column that replaces a part of the primary key is that part. */
function inKeyLike(field: Field<DataType>, replaced: Field, schema: Schema): Field<DataType> {
  const part = withKeyPart(field, taggedKey(schema));
  return hasTag(replaced, 'declaredKey') ? withTag(part, 'declaredKey') : part;
}

import { type DataType, Field } from 'apache-arrow';
import * as z from 'zod';
import { fieldsOf, type RowRecord, take, toRecords, type TypeName, typeNamed } from '@rowmill/columns';
import { type Batch, type Context, type Operator, type Processor, quoted, RowmillError } from '@rowmill/core';
import { checkOptions, isStandardSchema, type StandardSchema, thrownBy } from '@rowmill/core/advanced';
import { mappedBatch, needsType } from './mapped-batch.js';
import { columnTypes } from './options.js';
import { SchemaOperator } from './schema-operator.js';

export const mapRowsSettings = z.strictObject({
  columns: columnTypes.default({}).describe('The types of the columns that the function adds or changes'),
});

/**
 * The function that `MapRows` calls for each row. It gets the row as a record, and returns the new record with all its
 * columns, or null to drop the row. It may be async.
 */
export type RowFunction = (record: RowRecord) => object | null | Promise<object | null>;

/**
 * A processor that changes or drops rows with a JavaScript function. Use it for what the other processors can't do,
 * since making a record of every row is slower than working on columns. A row for which the function throws is
 * rejected. The second argument gives the type of each column that the function adds or converts.
 *
 * A Standard Schema may take the function's place. Its issues reject the row, and otherwise its output is the new row.
 *
 * @example
 * new MapRows((row) => ({ ...row, is_bulk: Number(row.quantity) >= 100 }), { is_bulk: 'boolean' });
 */
export class MapRows implements Processor {
  /** Only a schema needs an operator for each run. */
  readonly open?: () => Operator;
  readonly #declared: Map<string, Field<DataType>>;

  constructor(
    private readonly map: RowFunction | StandardSchema,
    columns: Readonly<Record<string, TypeName>> = {},
  ) {
    checkOptions(mapRowsSettings, { columns });
    this.#declared = new Map(
      Object.entries(columns).map(([name, type]) => [
        name,
        new Field(name, typeNamed(type) as DataType, true),
      ]),
    );
    if (isStandardSchema(map)) this.open = () => new SchemaOperator(map, this.#declared);
  }

  async process(batch: Batch, context: Context): Promise<Batch> {
    const { map } = this;
    if (isStandardSchema(map)) return new SchemaOperator(map, this.#declared).process(batch, context);
    const rows: number[] = [];
    const results: RowRecord[] = [];
    for (const [row, record] of toRecords(batch.table).entries()) {
      try {
        const result: unknown = await map(record);
        if (result === null) continue;
        if (typeof result !== 'object' || Array.isArray(result))
          throw new TypeError('it must return a record, or null to drop the row');
        results.push({ ...result });
        rows.push(row);
      } catch (error) {
        context.reject(batch, row, thrownBy(map.name || 'the function', error));
      }
    }
    return this.#withResults(take(batch, Uint32Array.from(rows)), results, context);
  }

  #withResults(kept: Batch, results: RowRecord[], context: Context): Batch {
    const given = fieldsOf(kept.schema);
    const known = new Set([...given.map(({ name }) => name), ...this.#declared.keys()]);
    for (const result of results) {
      const added = Object.keys(result).find((name) => !known.has(name));
      if (added !== undefined) throw needsType(added, 'the function adds');
      // A missing key is refused rather than read as null, which would wipe the column if the function forgot
      // `...record`.
      const column = given.find(({ name }) => !Object.hasOwn(result, name))?.name;
      if (column !== undefined) {
        const message = `the function's record lacks ${quoted(column)}. Return it, even as null, and use drop_columns to remove it.`;
        throw new RowmillError('COLUMN_NOT_FOUND', message, { column });
      }
    }
    return mappedBatch({ kept, results }, [...known], this.#declared, 'the function', context);
  }
}

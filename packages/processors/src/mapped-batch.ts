import { isDeepStrictEqual } from 'node:util';
import { type DataType, type Field, Schema } from 'apache-arrow';
import {
  chunksOf,
  fieldsOf,
  fromRecords,
  nameOfType,
  piecesOf,
  type RowRecord,
  tableOf,
  toRecords,
  typeNamed,
} from '@rowmill/columns';
import { type Batch, type Context, quoted, RowmillError } from '@rowmill/core';

/** The rows of a batch that a function or a schema has kept, and the record that it gave for each. */
export interface Mapped {
  readonly kept: Batch;
  readonly results: readonly RowRecord[];
}

/**
 * Builds a batch of the named columns, each of them given or declared, from the new records.
 * A column that is unchanged keeps its buffers, so it may have
 * any type.
 * @param who What messages call the maker of the records.
 */
export function mappedBatch(
  { kept, results }: Mapped,
  names: readonly string[],
  declared: ReadonlyMap<string, Field<DataType>>,
  who: string,
  context: Context,
): Batch {
  const given = fieldsOf(kept.schema);
  const places = new Map(given.map(({ name }, index) => [name, index]));
  const placeOf = (name: string) => places.get(name) as number;
  const before = toRecords(kept.table);
  const isChanged = (name: string) =>
    results.some((result, row) => !isDeepStrictEqual(result[name] ?? null, before[row][name]));
  const fields = names.map((name) => declared.get(name) ?? given[placeOf(name)]);
  const rebuilt = fields.filter(({ name }) => declared.has(name) || isChanged(name));
  const untyped = rebuilt.find(({ type }) => !typeNamed(nameOfType(type)));
  if (untyped) throw needsType(untyped.name, `${who} changes`);

  const chunks = Array.from(piecesOf(kept.table), ({ first, length, columns }) => {
    const records = results
      .slice(first, first + length)
      .map((result) => Object.fromEntries(rebuilt.map(({ name }) => [name, result[name]])));
    const { table, failures } = fromRecords(records, new Schema(rebuilt));
    for (const { index, problem } of failures) context.reject(kept, first + index, problem);
    const [made] = chunksOf(table);
    return {
      length,
      columns: fields.map((field) =>
        rebuilt.includes(field) ? made.columns[rebuilt.indexOf(field)] : columns[placeOf(field.name)],
      ),
    };
  });
  return kept.withTable(tableOf(new Schema(fields), chunks));
}

export function needsType(column: string, what: string): RowmillError {
  const message = `${what} ${quoted(column)}. Give its type under the processor's columns.`;
  return new RowmillError('UNEXPECTED_COLUMN', message, { column });
}

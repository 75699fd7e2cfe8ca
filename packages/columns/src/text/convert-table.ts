import { type DataType, Schema, type Table } from 'apache-arrow';
import type { Rejection } from '@rowmill/core';
import { addedFrom, hasTag, withAddedFrom } from '../arrow/field-tags.js';
import { fieldsOf, tableOf } from '../arrow/tables.js';
import { nameOfType } from '../arrow/type-names.js';
import { piecesOf } from '../kernels/pieces.js';
import { convertColumn } from './convert.js';

/**
 * Returns a table in which the columns at the given indices have other types. A cell that can't be converted
 * exactly becomes null, and is passed to `fail`.
 *
 * @example
 * const types = new Map([[0, new Int64()]]);
 * const table = convertTable(batch.table, types, (row, problem) => context.reject(batch, row, problem));
 */
export function convertTable(
  table: Table,
  types: ReadonlyMap<number, DataType>,
  fail: (row: number, problem: Rejection) => void,
): Table {
  const fields = fieldsOf(table.schema);
  // Text with the `numeric` tag loses that tag when it is cast to string, so that it stays text.
  const typeAt = (index: number) =>
    types.has(index) &&
    (nameOfType(types.get(index) as DataType) !== nameOfType(fields[index].type) ||
      hasTag(fields[index], 'numeric'))
      ? types.get(index)
      : undefined;
  if (fields.every((_, index) => !typeAt(index))) return table;

  const chunks = Array.from(piecesOf(table), ({ first, length, columns }) => {
    const converted = columns.map((data, index) => {
      const type = typeAt(index);
      if (!type) return data;
      const { data: result, failures } = convertColumn(fields[index], data, type, { nullValues: [] });
      for (const failure of failures) fail(first + failure.index, failure.problem);
      return result;
    });
    return { length, columns: converted };
  });
  // The old metadata is dropped, because it describes the old type.
  const changed = fields.map((field, index) =>
    typeAt(index)
      ? withAddedFrom(field.clone({ type: typeAt(index), metadata: new Map() }), addedFrom(field))
      : field,
  );
  return tableOf(new Schema(changed), chunks);
}

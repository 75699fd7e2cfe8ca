import { type Data, DataType, type Field, type Table } from 'apache-arrow';
import { byteValuesOf, isBinary, offsetsOf } from '../arrow/byte-values.js';
import { cellsOf } from '../arrow/dictionaries.js';
import { hasTag } from '../arrow/field-tags.js';
import { printedFloatsOf } from '../arrow/floats.js';
import { chunksOf, fieldsOf } from '../arrow/tables.js';
import { bitAt } from '../arrow/validity.js';
import { integersOf } from '../arrow/wide-integers.js';
import { compact } from '../kernels/take.js';
import { isList } from '../text/format-json.js';
import { scalarText } from '../text/format-scalars.js';
import { stringsOf } from './strings-of.js';

/**
 * A row as a plain object, as `toRecords` returns it. An integer is a `number`, or a `bigint` where a number
 * would be inexact. Decimals, dates and times are strings, binary is a `Uint8Array`, lists are arrays and
 * maps are `Map`s.
 */
export type RowRecord = Record<string, unknown>;

type Reader = (index: number) => unknown;

/**
 * Converts a table to one plain object for each row, with no value rounded. It is the simplest way to read
 * rows, and slower than working on columns.
 *
 * @example
 * toRecords(tableFromArrays({ id: Int32Array.of(1, 2) })); // [{ id: 1 }, { id: 2 }]
 */
export function toRecords(table: Table): RowRecord[] {
  const records: RowRecord[] = [];
  for (const { length, columns } of chunksOf(table)) {
    const recordAt = recordReader(fieldsOf(table.schema), columns.map(compact));
    for (let index = 0; index < length; index++) records.push(recordAt(index));
  }
  return records;
}

function recordReader(fields: Field<DataType>[], columns: readonly Data[]): (index: number) => RowRecord {
  const readers = fields.map((field, at) => reader(field, columns[at]));
  // Each record is a copy of this object, which has every name as an own key, so that even `__proto__` is
  // assigned like any other.
  const blank: RowRecord = Object.fromEntries(fields.map(({ name }) => [name, null]));
  const names = fields.map(({ name }) => name);
  return (index) => {
    const record = { ...blank };
    for (let at = 0; at < names.length; at++) record[names[at]] = readers[at](index);
    return record;
  };
}

function reader(field: Field<DataType>, data: Data): Reader {
  return cellsOf<void, unknown>(field, data, valueReader, () => null);
}

function valueReader(field: Field<DataType>, data: Data): Reader {
  const { type } = field;
  const children = fieldsOf(type);
  if (DataType.isStruct(type)) return recordReader(children, data.children);
  if (isList(type)) return itemsReader(data, reader(children[0], data.children[0]));
  if (DataType.isMap(type)) {
    const [key, value] = fieldsOf(children[0].type).map((part, at) =>
      reader(part, data.children[0].children[at]),
    );
    const entriesAt = itemsReader(data, (at) => [key(at), value(at)] as const);
    return (index) => new Map(entriesAt(index));
  }
  if (DataType.isBool(type)) return (index) => bitAt(data.values as Uint8Array, data.offset + index);
  if (DataType.isFloat(type)) return printedFloatsOf(data);
  if (DataType.isInt(type)) {
    const integerAt = integersOf(data);
    return (index) => {
      const value = integerAt(index);
      return Number.isSafeInteger(Number(value)) ? Number(value) : value;
    };
  }
  if (isBinary(type) && !hasTag(field, 'uuid')) {
    const { bytes, offsets } = byteValuesOf(data);
    return (index) => new Uint8Array(bytes.subarray(offsets[index], offsets[index + 1]));
  }
  const texts = stringsOf(scalarText(field, data));
  return (index) => texts[index];
}

function itemsReader<Item>(data: Data, itemAt: (index: number) => Item): (index: number) => Item[] {
  const offsets = offsetsOf(data);
  return (index) =>
    Array.from({ length: offsets[index + 1] - offsets[index] }, (_, at) => itemAt(offsets[index] + at));
}

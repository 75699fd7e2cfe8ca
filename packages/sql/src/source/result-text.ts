import { type Data, DataType, Field, makeData, Schema, Utf8 } from 'apache-arrow';
import { fieldsOf, tableOf, textsOf } from '@rowmill/columns';
import { CellFailures, nullBitmapOf, repeatedName } from '@rowmill/columns/internal';
import { buildBytes, decodeGrid, failuresIn, type TextGrid } from '@rowmill/columns/text';
import { quoted, RowmillError } from '@rowmill/core';
import type { ResultPart } from '../contract/reading.js';
import { isZeroDate } from './zero-dates.js';

// What a driver gives as text is decoded by the same code as the text in files.

const AS_SERVERS_WRITE = { nullValues: [], isPlain: true };

const ZERO_DATE_ADVICE =
  'To read it as null, set zero_dates_as_null. To keep such values, cast the column to text in a query.';

export const PART_BYTES = 2 * 2 ** 20;

export function resultSchema(fields: Field[]): Schema {
  const column = repeatedName(fields.map(({ name }) => name));
  if (column === undefined) return new Schema(fields);
  throw new RowmillError(
    'SCHEMA_MISMATCH',
    `the result has two columns named ${quoted(column)}. Give one an alias.`,
    { column },
  );
}

/** @param binary How the grid has binary values: as they are, or as PostgreSQL spells them. */
export function decodeResult(
  grid: TextGrid,
  schema: Schema,
  binary: 'raw' | 'hex',
): ResultPart & { failures: CellFailures } {
  const { columns, failures } = decodeColumns(grid, fieldsOf(schema), binary);
  return { table: tableOf(schema, [{ length: grid.rows.length, columns }]), failures };
}

/** Decodes as `decodeResult` does, for a grid that has only some of a result's columns. */
export function decodeColumns(grid: TextGrid, fields: readonly Field<DataType>[], binary: 'raw' | 'hex') {
  const isBytes = ({ type }: Field) => DataType.isBinary(type) || DataType.isFixedSizeBinary(type);
  const asText = fields.map((field) =>
    isBytes(field) ? field.clone<DataType>({ type: new Utf8() }) : field,
  );
  const decoded = decodeGrid(grid, asText, AS_SERVERS_WRITE);
  const columns = decoded.columns.map((data, index) => {
    const { type } = fields[index];
    if (!isBytes(fields[index])) return data;
    return binary === 'raw' ? data.clone(type) : fromHex(data, type);
  });
  const failures = new CellFailures();
  for (const { index, problem } of failuresIn(grid, asText, decoded.failed, AS_SERVERS_WRITE)) {
    const advice = isZeroDate(problem)
      ? ZERO_DATE_ADVICE
      : 'To keep such values, cast the column to text in a query.';
    failures.add({ index, problem: Object.assign(problem, { message: `${problem.message}. ${advice}` }) });
  }
  return { columns, failures };
}

/** The `rows` of a grid whose spans are in order, row by row. */
export function evenRows(length: number, width: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = 2 * width * row;
  return rows;
}

function fromHex(spelled: Data, type: DataType): Data {
  const texts = textsOf(spelled);
  const bytesAt = (index: number) => Buffer.from((texts[index] ?? '').replace(/^\\x|-/g, ''), 'hex');
  if (DataType.isFixedSizeBinary(type)) {
    const data = new Uint8Array(type.byteWidth * texts.length);
    for (const index of texts.keys()) data.set(bytesAt(index), type.byteWidth * index);
    return makeData({ type, length: texts.length, nullBitmap: nullBitmapOf(spelled), data });
  }
  return buildBytes(type, texts.length, (index, out) => {
    const bytes = bytesAt(index);
    out.copy(bytes, 0, bytes.length);
    return texts[index] !== null;
  });
}

/** One value as a driver gives it. Give a decimal, a date or a time as its ISO text, since an object would round it. */
export type Cell = string | number | bigint | Uint8Array | null;

export function nullable(name: string, type: DataType): Field<DataType> {
  return new Field(name, type, true);
}

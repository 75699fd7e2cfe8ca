import assert from 'node:assert/strict';
import { type DataType, Field, Schema, type Table } from 'apache-arrow';
import {
  convertTable,
  fieldsOf,
  fromRecords,
  textsOf,
  toText,
  type TypeName,
  typeNamed,
  piecesOf,
} from '@rowmill/columns';

/** What a component can hold, if that is less than everything. */
export interface Holds {
  /** The types that it keeps exactly, as themselves or as text. By default, all. */
  readonly types?: readonly TypeName[];
  /** Whether it keeps this text. */
  readonly keepsText?: (text: string) => boolean;
}

const VALUES = {
  string: ['plain', '', '007', ' padded ', 'a,"b";\t\'c\'\\', 'two\nlines', 'é漢🙂', 'NULL'],
  integer: ['0', '-1', '9007199254740993', '-9223372036854775808', '9223372036854775807'],
  float: ['0.1', '-2.5', '1e-300', '1.7976931348623157e+308', '0.30000000000000004'],
  boolean: ['true', 'false'],
  'decimal(24,4)': ['0.0001', '-12.5000', '70000000000000000000.0003'],
  date: ['1970-01-01', '1969-12-31', '2032-02-29', '9999-12-31'],
  time: ['00:00:00', '23:59:59.999999'],
  timestamp: ['1969-12-31T23:59:59.000001', '2031-03-30T02:30:00'],
  timestamptz: ['2031-10-26T00:30:00.123456Z', '1971-01-01T00:00:00Z'],
  binary: ['AP8KDQ==', 'XCJ4'],
} satisfies Partial<Record<TypeName, string[]>>;

export const ROWS = 100;

/** A column `id` that counts from 1, and one for each type, named after it, in which every fifth value is null. */
export function sampleTable({ types, keepsText = () => true }: Holds, rows = ROWS): Table {
  const nameOf = (type: string) => type.replace(/\(.*/, '');
  const columns = Object.entries(VALUES)
    .filter(([type]) => !types || types.some((each) => nameOf(each) === nameOf(type)))
    .map(([type, values]) => ({
      name: nameOf(type),
      type,
      values: type === 'string' ? values.filter(keepsText) : values,
    }));
  const records = Array.from({ length: rows }, (_, row) => ({
    id: row + 1,
    ...Object.fromEntries(
      columns.map(({ name, values }, at) => [
        name,
        (row + at) % 5 === 4 ? null : values[(row + Math.floor(row / 5)) % values.length],
      ]),
    ),
  }));
  const fields = [{ name: 'id', type: 'integer' }, ...columns].map(
    ({ name, type }) => new Field(name, typeNamed(type) as DataType, true),
  );
  return fromRecords(records, new Schema(fields)).table;
}

/** The same names, and the same values in the same order. A column may have another type, if it converts exactly. */
export function assertSameRows(found: Table, expected: Table): void {
  assert.equal(found.numRows, expected.numRows, `there are ${found.numRows} rows, not ${expected.numRows}`);
  if (expected.numRows === 0) return;
  assert.equal(found.schema.names.join(), expected.schema.names.join());
  const types = new Map(fieldsOf(expected.schema).map(({ type }, index) => [index, type]));
  const converted = convertTable(found, types, (row, { column, message }) =>
    assert.fail(`row ${row + 1}, ${column}: ${message}`),
  );
  const [theirs, ours] = [converted, expected].map((table) =>
    fieldsOf(table.schema).map((field, index) =>
      [...piecesOf(table, [index])].flatMap(({ columns }) => textsOf(toText(field, columns[0]))),
    ),
  );
  for (const [index, { name }] of expected.schema.fields.entries()) {
    const row = ours[index].findIndex((text, at) => text !== theirs[index][at]);
    if (row >= 0)
      assert.fail(
        `row ${row + 1}, ${name}: ${JSON.stringify(theirs[index][row])} should be ${JSON.stringify(ours[index][row])}`,
      );
  }
}

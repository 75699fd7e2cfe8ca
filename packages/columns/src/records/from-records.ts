import { types } from 'node:util';
import { Binary, DataType, Field, Schema, type Table, Utf8 } from 'apache-arrow';
import { fieldsOf, tableOf } from '../arrow/tables.js';
import { inferField } from '../infer/infer-field.js';
import {
  type CellFailure,
  conversionFailed,
  decodeGrid,
  failuresIn,
  gatherEvidence,
} from '../text/decode.js';
import { floatText } from '../text/numbers.js';
import { gridOf } from '../text/text-grid.js';
import { type JsonForm, jsonOf } from './json-of.js';
import type { RowRecord } from './to-records.js';

// Values become text and go through the decoders that files use, so there is one idea of what is exact.

const ONLY_ABSENT_IS_NULL = { nullValues: [] };

/** A value nested deeper than this is taken to contain itself. */
const MAX_DEPTH = 64;

export interface ConvertedRecords {
  readonly table: Table;
  readonly failures: CellFailure[];
}

/**
 * Builds a table of the given schema from plain objects. A missing key is null. A value that can't be
 * converted exactly is null too, and is listed in `failures`, as is a key that the schema lacks.
 *
 * @example
 * const schema = new Schema([new Field('id', new Int64(), true)]);
 * const { table, failures } = fromRecords([{ id: 1 }, { id: 1.5 }], schema);
 * failures.map(({ index }) => index); // [1]
 */
export function fromRecords(records: readonly RowRecord[], schema: Schema): ConvertedRecords {
  const names = new Set(schema.names);
  const failures: CellFailure[] = records.flatMap((record, index) =>
    Object.keys(record)
      .filter((column) => !names.has(column))
      .map((column) => ({
        index,
        problem: {
          code: 'UNEXPECTED_COLUMN',
          column,
          message: 'this key is not among the columns',
          value: textOf(record[column] ?? null) ?? undefined,
        },
      })),
  );
  const columns = fieldsOf(schema).map((field) => {
    const { name, type } = field;
    const texts = valuesOf(records, name).map((value, index) => {
      const text = textOf(value, type);
      if (text === undefined) failures.push({ index, problem: conversionFailed(describe(value), field) });
      return text ?? null;
    });
    const grid = gridOf(texts);
    const decoded = decodeGrid(grid, [field], ONLY_ABSENT_IS_NULL);
    for (const failure of failuresIn(grid, [field], decoded.failed)) failures.push(failure);
    return decoded.columns[0];
  });
  return { table: tableOf(schema, [{ length: records.length, columns }]), failures };
}

/**
 * Infers a schema that holds all these records exactly, for `fromRecords`. Strings stay strings, and objects
 * become JSON text.
 */
export function schemaOfRecords(records: readonly RowRecord[]): Schema {
  const columns = new Map<string, unknown[]>();
  for (const record of records) {
    for (const name of Object.keys(record)) {
      if (!columns.has(name)) columns.set(name, []);
      columns.get(name)?.push(record[name]);
    }
  }
  return new Schema([...columns].map(([name, values]) => fieldOf(name, values)));
}

function fieldOf(name: string, values: unknown[]): Field {
  const present = values.filter((value) => value !== null && value !== undefined);
  if (present.some((value) => typeof value === 'string')) return new Field(name, new Utf8(), true);
  if (present.length > 0 && present.every(types.isUint8Array)) return new Field(name, new Binary(), true);
  const grid = gridOf(present.map((value) => textOf(value) ?? ''));
  const [evidence] = gatherEvidence(grid, { ...ONLY_ABSENT_IS_NULL, isPlain: true }, (index) => ({
    row: index + 1,
  }));
  return inferField(name, evidence, {}).field;
}

function valuesOf(records: readonly RowRecord[], name: string): unknown[] {
  return records.map((record) => (Object.hasOwn(record, name) ? (record[name] ?? null) : null));
}

/** Returns the text from which a value is decoded, or undefined if the value has no exact text. */
function textOf(value: unknown, type?: DataType): string | null | undefined {
  if (value === null) return null;
  // UTF-8 has no spelling for half of a surrogate pair.
  if (typeof value === 'string') return /\p{Surrogate}/u.test(value) ? undefined : value;
  if (typeof value === 'number') {
    const isForInteger = Number.isInteger(value) && (DataType.isInt(type) || DataType.isDecimal(type));
    return isForInteger ? BigInt(value).toString() : floatText(value);
  }
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (types.isDate(value)) return Number.isNaN(value.getTime()) ? undefined : value.toISOString();
  if (types.isUint8Array(value)) return Buffer.from(value).toString('base64');
  return jsonOf(value, exactForm);
}

/**
 * Chooses a value's JSON form. Numbers keep all their digits, and what JSON lacks, such as NaN or a date,
 * becomes the text that it is decoded from.
 */
function exactForm(value: unknown, depth: number): JsonForm {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'bigint' || typeof value === 'boolean' || Number.isFinite(value))
    return textOf(value) ?? undefined;
  if (typeof value === 'function' || typeof value === 'symbol' || depth > MAX_DEPTH) return undefined;
  if (typeof value !== 'object' || types.isDate(value)) {
    const text = textOf(value);
    return text === undefined ? undefined : JSON.stringify(text);
  }
  if (Array.isArray(value) || types.isSet(value)) return { items: value };
  return { members: types.isMap(value) ? value : Object.entries(value) };
}

function describe(value: unknown): string {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\\u????') : `[${typeof value}]`;
}

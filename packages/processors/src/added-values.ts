// The values of the columns that `add_columns` makes.
import { posix } from 'node:path';
import { type Data, type DataType, Field, Int64, makeData, Utf8 } from 'apache-arrow';
import { textColumnOf, type TypeName, typeNamed } from '@rowmill/columns';
import { bitmapFor, setBit, takeData, withAddedFrom, withTag } from '@rowmill/columns/internal';
import { convertColumn, floatText } from '@rowmill/columns/text';
import { type Batch, type Context, quoted } from '@rowmill/core';
import { type AddedFrom, startOfRun, withoutPasswords } from '@rowmill/core/advanced';

/** One column of `AddColumns`. It has either `value` or `from`. */
export interface AddedColumn {
  readonly value?: string | number | bigint | boolean | null;
  readonly from?: Exclude<AddedFrom, 'value'>;
  readonly type?: TypeName;
}

/** The types that each `from` can have. The first is its default. */
export const TYPES_OF = {
  file: ['string'],
  line: ['integer', 'string'],
  row: ['integer', 'string'],
  run_id: ['string'],
  run_started: ['timestamptz', 'timestamp', 'date', 'string'],
} as const;

/** Makes a column's values for `length` rows of a batch, from the row `first`. */
type Fill = (batch: Batch, first: number, length: number) => Data;

/** Says what is wrong with a column's options, and at which key, if anything is. */
export function problemWith(column: AddedColumn): { path: string[]; message: string } | undefined {
  const { value, from, type } = column;
  if ((value === undefined) === (from === undefined))
    return { path: [], message: 'needs either value or from' };
  if (type !== undefined && !typeNamed(type)) return undefined;
  if (from) {
    const types: readonly string[] = TYPES_OF[from];
    return types.includes(type ?? types[0])
      ? undefined
      : { path: ['type'], message: `must be ${types.join(' or ')} for a column from ${from}` };
  }
  if (type === 'string' && typeof value === 'number' && !Number.isInteger(value))
    return { path: ['value'], message: 'is a number, which keeps no zeros at its end. Put it in quotes.' };
  const [failure] = oneValue(textOf(value), typeOf(column)).failures;
  return failure && { path: ['value'], message: failure.problem.message };
}

/** Gives an added column's field, and the function that makes its values in this run. */
export function fillerOf(
  name: string,
  column: AddedColumn,
  context: Context,
): { field: Field<DataType>; fill: Fill } {
  const { value, from } = column;
  const type = typeOf(column);
  const field = withAddedFrom(new Field(name, typeNamed(type) as DataType, true), from ?? 'value');
  if (from === 'file' || from === 'line' || from === 'row')
    return { field, fill: fromPlaces(field, from, context) };
  const text = from === 'run_id' ? context.run.id : from ? startAs(type, context) : textOf(value);
  const { data } = oneValue(text, type);
  return {
    field: value === null && !column.type ? withTag(field, 'untyped') : field,
    fill: (_batch, _first, length) => takeData(data, new Uint32Array(length)),
  };
}

function typeOf({ value, from, type }: AddedColumn): TypeName {
  if (type ?? from) return type ?? TYPES_OF[from as keyof typeof TYPES_OF][0];
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'float';
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? 'integer' : 'decimal(38,0)';
  return 'string';
}

function textOf(value: AddedColumn['value'] = null): string | null {
  return typeof value === 'number' ? floatText(value) : value === null ? null : String(value);
}

function oneValue(text: string | null, type: TypeName) {
  const rules = { nullValues: [], isPlain: true };
  return convertColumn(
    new Field('value', new Utf8()),
    textColumnOf([text]),
    typeNamed(type) as DataType,
    rules,
  );
}

/** A type without an offset gets the day and the time in UTC. */
function startAs(type: TypeName, { run }: Context): string {
  const instant = startOfRun(run).toISOString();
  return type === 'date' ? instant.slice(0, 10) : type === 'timestamp' ? instant.slice(0, -1) : instant;
}

function fromPlaces(field: Field<DataType>, from: 'file' | 'line' | 'row', context: Context): Fill {
  let hasWarned = false;
  return (batch, first, length) => {
    const { origin } = batch;
    const facts = new Array<string | number | undefined>(length);
    for (let row = 0; row < length; row++) facts[row] = origin?.place(first + row)[from];
    if (!hasWarned && facts.includes(undefined)) {
      hasWarned = true;
      const message = `the source doesn't say which ${from} a row is from, so ${quoted(field.name)} is null`;
      context.report({ severity: 'warning', code: 'PLACE_UNKNOWN', column: field.name, message });
    }
    if (from === 'file' && facts.some(isPseudonym)) rejectPseudonyms(batch, first, facts, context);
    if (from === 'file') return pathColumn(facts as (string | undefined)[]);
    const numbers = integerColumn(facts as (number | undefined)[]);
    return convertColumn(new Field(from, numbers.type), numbers, field.type, {}).data;
  };
}

/** A dead letter hides a variable in a file's path, and a replay restores the path only if the variable is as it was. */
function isPseudonym(file: unknown): boolean {
  return typeof file === 'string' && file.at(-17) === '#' && file.includes('${');
}

function rejectPseudonyms(batch: Batch, first: number, files: readonly unknown[], context: Context): void {
  const message =
    "a variable in this row's path had another value when the row was read. Replay it with that value.";
  for (const [row, file] of files.entries())
    if (isPseudonym(file)) context.reject(batch, first + row, { code: 'PLACE_UNKNOWN', message });
}

function pathColumn(files: readonly (string | undefined)[]): Data {
  const paths: (string | null)[] = [];
  const indices = new Uint32Array(files.length);
  for (let row = 0; row < files.length; row++) {
    const file = files[row];
    if (row === 0 || file !== files[row - 1]) paths.push(file === undefined ? null : storedPath(file));
    indices[row] = paths.length - 1;
  }
  return takeData(textColumnOf(paths), indices);
}

/** A file has one value whether its pattern starts with `./` or not. */
function storedPath(file: string): string {
  return file.includes('://') ? withoutPasswords(file) : posix.normalize(file);
}

function integerColumn(numbers: readonly (number | undefined)[]): Data {
  const { length } = numbers;
  const [halves, nullBitmap] = [new Uint32Array(2 * length), bitmapFor(length)];
  for (let row = 0; row < length; row++) {
    const number = numbers[row];
    if (number === undefined) continue;
    halves[2 * row] = number;
    halves[2 * row + 1] = number / 2 ** 32;
    setBit(nullBitmap, row);
  }
  return makeData({ type: new Int64(), length, nullBitmap, data: new BigInt64Array(halves.buffer) });
}

// Each function gives a column as text in which one value has one spelling, whichever type it had. Text that can't be
// read as such a value stays as it is, and so equals only itself.
import {
  Bool,
  type Data,
  DataType,
  Field,
  Float64,
  Int64,
  TimeNanosecond,
  Timestamp,
  TimeUnit,
  Utf8,
} from 'apache-arrow';
import { textColumnOf, textsOf, toText } from '@rowmill/columns';
import { byteValuesOf, inTimeZone, isText, shortestSingle, validityOf } from '@rowmill/columns/internal';
import { buildBytes, convertColumn, floatText } from '@rowmill/columns/text';
import { valueTypeOf } from './kinds.js';
import { plainNumber } from './spellings.js';

/** A column and its field, whose metadata says how text spells numbers and dates. */
export interface Values {
  readonly field: Field<DataType>;
  readonly data: Data;
}

/** Text such as `0042`, `+7` or `12E3`, which a reader keeps as text because it may be a code. */
const CODE = /^\s*(\+|-?0\d|\d+e\d+\s*$)/i;
const UTC_MARK = /(Z|\+00(:?00)?)$/;
const MOMENTS = [null, 'UTC'].flatMap((zone) =>
  [TimeUnit.MICROSECOND, TimeUnit.NANOSECOND].map((unit) => new Timestamp(unit, zone)),
);
const [ZERO, POINT, MINUS, LOWER_E] = Buffer.from('0.-e');

/** Applies a function to each value of a text column. */
export function respelled(text: Data, change: (value: string) => string | null): Data {
  return textColumnOf(textsOf(text).map((value) => (value === null ? null : change(value))));
}

/** Gives each value in Rowmill's own spelling of the first of these types that holds it exactly. */
function readAs({ field, data }: Values, types: readonly DataType[], except?: RegExp): Data {
  const text = toText(field, data);
  if (!isText(valueTypeOf(field))) return text;
  const texts = textsOf(text);
  let unread = [...texts.keys()].filter((row) => texts[row] !== null && !except?.test(texts[row]));
  for (const type of types) {
    if (unread.length === 0) break;
    const given = textColumnOf(unread.map((row) => texts[row]));
    const typed = convertColumn(field.clone<DataType>({ type: new Utf8() }), given, type, { nullValues: [] });
    const read = textsOf(toText(new Field('', type, true), typed.data));
    for (const [at, row] of unread.entries()) texts[row] = read[at] ?? texts[row];
    unread = unread.filter((_, at) => read[at] === null);
  }
  return textColumnOf(texts);
}

/** @param isBesideSingle The other column has 32-bit floats, which equal both their exact and their shortest doubles. */
export function numbers(values: Values, isBesideSingle: boolean): Data {
  const type = valueTypeOf(values.field);
  const text = readAs(values, [new Float64(), new Int64()], CODE);
  if (DataType.isInt(type)) return text;
  if (DataType.isBool(type)) return respelled(text, (value) => (value === 'true' ? '1' : '0'));
  if (DataType.isDecimal(type) && type.scale >= 0) return type.scale === 0 ? text : withoutLastZeros(text);
  if (!DataType.isFloat(type))
    return respelled(text, (value) => (CODE.test(value) ? value : plainNumber(value)));
  if (isBesideSingle) return respelled(text, (value) => plainNumber(narrowed(value)));
  return hasOddFloat(text) ? respelled(text, plainNumber) : text;
}

function narrowed(text: string): string {
  const float = Number(text);
  return Math.fround(float) === float ? floatText(shortestSingle(float)) : text;
}

function withoutLastZeros(decimals: Data): Data {
  const { bytes, offsets } = byteValuesOf(decimals);
  const isValid = validityOf(decimals);
  return buildBytes(new Utf8(), decimals.length, (row, out) => {
    if (!isValid(row)) return false;
    let end = offsets[row + 1];
    while (bytes[end - 1] === ZERO) end--;
    out.copy(bytes, offsets[row], bytes[end - 1] === POINT ? end - 1 : end);
    return true;
  });
}

/** Whether any float is spelled with an exponent, or is a negative zero. */
function hasOddFloat(floats: Data): boolean {
  const { bytes, offsets } = byteValuesOf(floats);
  for (let row = 0; row < floats.length; row++) {
    const at = offsets[row];
    if (offsets[row + 1] === at + 2 && bytes[at] === MINUS && bytes[at + 1] === ZERO) return true;
  }
  return bytes.includes(LOWER_E);
}

export function booleans(values: Values): Data {
  return readAs(values, [new Bool()]);
}

/**
 * A date is its own midnight. A time with an offset equals none without, unless a zone is given.
 * @param zone Its `wantsOffset` says which of the two sorts is turned into the other.
 */
export function moments(values: Values, zone?: { name: string; wantsOffset: boolean }): Data {
  return respelled(readAs(values, MOMENTS), (value) => {
    const moved = (zone && inTimeZone(value, zone.name, zone.wantsOffset)) ?? value;
    return moved.replace(/(?<=^[+-]?\d{4,6}-\d\d-\d\d)T00:00:00$/, '');
  });
}

export function times({ field, data }: Values): Data {
  const text = toText(field, data);
  if (!isText(valueTypeOf(field))) return text;
  const given = textsOf(text);
  const clocks = respelled(text, (value) => value.replace(UTC_MARK, ''));
  const plain = textsOf(readAs({ field: new Field('', new Utf8()), data: clocks }, [new TimeNanosecond()]));
  // MySQL's times go past 24 hours, which no Arrow type reads.
  const trimmed = (clock: string) => clock.replace(/(?<=:\d\d)\.0{1,9}$|(?<=:\d\d\.\d{1,8})0{1,8}$/, '');
  return textColumnOf(
    plain.map((clock, row) =>
      clock === null ? null : trimmed(clock) + (UTC_MARK.test(given[row] ?? '') ? 'Z' : ''),
    ),
  );
}

import { type Data, DataType, Field, makeData, Precision, Utf8 } from 'apache-arrow';
import { fieldsOf, nameOfType, toText } from '@rowmill/columns';
import { hasTag, isText, leavesOf, nullBitmapOf, ownSpelling } from '@rowmill/columns/internal';
import { isList } from '@rowmill/columns/text';
import type { Origin } from '@rowmill/core';
import type { Both } from '../match-rows.js';
import { arrayAsJson, plainJson, unquoted } from './json.js';
import { type Kind, kindOf, sharedKind, sqlTypeOf, valueTypeOf } from './kinds.js';
import { booleans, moments, numbers, respelled, times, type Values } from './scalars.js';
import { plainInterval, plainUuid, unpadded } from './spellings.js';

const TYPED_IN_CSV: readonly Kind[] = ['number', 'boolean', 'moment', 'time'];
const NULL_WORD = /^(NA|N\/A|NULL)$/i;

/** One side's column. */
export interface Column {
  readonly field: Field<DataType>;
  /** Set if its file has only text, as CSV does, or only a few types. Its own type is then a reader's choice. */
  readonly format?: 'text' | 'json' | 'workbook';
}

/** @param first The index in its batch of the column's first row. */
type Convert = (values: Values, origin: Origin | undefined, first: number) => Data;

/** Gives two columns one type, in which equal values have the same bytes and all others have different bytes. */
export interface Comparable extends Both<Convert> {
  readonly type: DataType;
}

/** @param timeZone The zone of the times that have no offset. */
export function comparable(a: Column, b: Column, timeZone?: string): Comparable {
  const { type } = a.field;
  if ([a, b].every(({ field }) => isComparedAsStored(field) && nameOfType(field.type) === nameOfType(type))) {
    const convert: Convert = ({ data }) => (DataType.isFloat(type) ? withOneZeroAndNaN(data) : data);
    return { type, a: convert, b: convert };
  }
  const kind = sharedKind(kindOf(a.field), kindOf(b.field));
  const converter = (own: Column, other: Column): Convert => {
    const [prepare, spell] = [preparer(own, other, kind), speller(own, other, kind, timeZone)];
    return (...given) => spell(prepare(...given));
  };
  return { type: new Utf8(), a: converter(a, b), b: converter(b, a) };
}

function isComparedAsStored(field: Field<DataType>): boolean {
  const { type } = field;
  if (DataType.isFloat(type)) return type.precision === Precision.DOUBLE;
  if (DataType.isTime(type)) return !hasTag(field, 'utcTime');
  return (
    DataType.isInt(type) ||
    DataType.isDecimal(type) ||
    (kindOf(field) === 'moment' && !DataType.isDictionary(type))
  );
}

function withOneZeroAndNaN(data: Data): Data {
  const given = data.values as Float64Array;
  const values = new Float64Array(data.length);
  for (let row = 0; row < values.length; row++) values[row] = Number.isNaN(given[row]) ? NaN : given[row] + 0;
  return makeData({
    type: data.type,
    length: data.length,
    nullBitmap: nullBitmapOf(data),
    data: values,
  } as never) as Data;
}

/** Undoes what a file's format has done to its values, as far as the other column shows that it must be. */
function preparer(own: Column, other: Column, kind: Kind): (...given: Parameters<Convert>) => Values {
  const [ownKind, otherKind] = [kindOf(own.field), kindOf(other.field)];
  // Text that was copied to CSV may be read as numbers there, with `NA` as a null, so the file's own text is compared.
  const keepsSpelling =
    own.format !== undefined && other.format !== 'text' && (otherKind === 'text' || otherKind === 'binary');
  // `NA` is null in a typed column of CSV, and so in its copy in JSON or a workbook, where dates may be strings.
  const formats = [own.format, other.format];
  const hasNullWords =
    TYPED_IN_CSV.includes(kind) &&
    !hasTag(own.field, 'ownNulls') &&
    ((own.format === 'text' && ownKind === 'text') ||
      (formats.includes('text') && !formats.includes(undefined)));
  // A JSON file's reader takes the quotes off a string, and has one null for JSON's and SQL's.
  const isUnwrapped =
    hasTag(own.field, 'json') && (kind !== 'json' || (other.format === 'json' && otherKind === 'text'));
  const hasOneNull =
    hasTag(own.field, 'json') && (other.format === 'json' || !isText(valueTypeOf(other.field)));
  // Text that was loaded from a file is spelled as that file's column is.
  const isSpelledAsOther = ownKind === 'text' && own.format !== 'text' && other.format !== undefined;

  return (given, origin, first) => {
    const values = keepsSpelling ? ownSpelling(given, origin, first) : given;
    const { field } = values;
    const spelled = isSpelledAsOther ? field.clone<DataType>({ metadata: other.field.metadata }) : field;
    if (!isText(valueTypeOf(field))) return values;
    let data = toText(field, values.data);
    if (hasNullWords) data = respelled(data, (text) => (NULL_WORD.test(text) ? null : text));
    if (hasOneNull) data = respelled(data, (text) => (text.trim() === 'null' ? null : text));
    if (isUnwrapped) data = respelled(data, unquoted);
    return { field: spelled.clone<DataType>({ type: new Utf8() }), data };
  };
}

function speller(own: Column, other: Column, kind: Kind, timeZone?: string): (values: Values) => Data {
  const fields = [own.field, other.field];
  const each = (change: (text: string) => string) => (values: Values) =>
    respelled(toText(values.field, values.data), change);
  switch (kind) {
    case 'number':
      return (values) => numbers(values, nameOfType(valueTypeOf(other.field)) === 'float32');
    case 'boolean':
      return booleans;
    case 'time':
      return times;
    case 'interval':
      return each(plainInterval);
    case 'uuid':
      return each(plainUuid);
    case 'moment': {
      // Two instants can have one local time, so instants are made local only to meet a column that has no others.
      const wantsOffset = !fields.some((field) =>
        /^(date|timestamp(?!tz))/.test(nameOfType(valueTypeOf(field))),
      );
      return (values) =>
        moments(values, timeZone === undefined ? undefined : { name: timeZone, wantsOffset });
    }
    case 'json': {
      const dropsNulls = fields.some(({ type }) => hasStruct(type));
      const item =
        sqlTypeOf(own.field).endsWith('[]') && isList(other.field.type) && leavesOf(other.field)[0];
      return each((text) => plainJson(item ? arrayAsJson(text, item) : text, dropsNulls));
    }
    default:
      if (fields.some((field) => hasTag(field, 'padded'))) return each(unpadded);
      return ({ field, data }) => toText(field, data);
  }
}

function hasStruct(type: DataType): boolean {
  // A map's entries are structs too, but a map keeps its nulls.
  const parts = fieldsOf(DataType.isMap(type) ? fieldsOf(type)[0].type : type);
  return DataType.isStruct(type) || parts.some((part) => hasStruct(part.type));
}

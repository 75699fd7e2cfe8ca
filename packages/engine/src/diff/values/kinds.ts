import { DataType, type Field } from 'apache-arrow';
import { hasTag, isBinary, isNumeric, isText } from '@rowmill/columns/internal';

/** What a column's values are, whatever type stores them. `none` is a column that has no values to tell by. */
export type Kind =
  'number' | 'boolean' | 'moment' | 'time' | 'interval' | 'uuid' | 'json' | 'binary' | 'text' | 'none';

/** The databases' types that are read as text although they are something else. */
const KINDS_OF_SQL_TYPES: readonly (readonly [RegExp, Kind])[] = [
  [/^\w+:(decimal|numeric)[\d(,)-]*$/, 'number'],
  [/^\w+:time[\d()]*( with time zone)?$/, 'time'],
  [/^postgres:interval[^[]*$/, 'interval'],
];

/** The database type of a column that was read as text, as `dialect:type`. */
export function sqlTypeOf(field: Field): string {
  return field.metadata.get('rowmill.sql_type') ?? '';
}

/** A column's type, or for a dictionary that of its values. */
export function valueTypeOf({ type }: Field<DataType>): DataType {
  return DataType.isDictionary(type) ? (type.dictionary as DataType) : type;
}

export function kindOf(field: Field<DataType>): Kind {
  const type = valueTypeOf(field);
  if (DataType.isNull(type) || (isText(type) && hasTag(field, 'untyped'))) return 'none';
  if (hasTag(field, 'uuid')) return 'uuid';
  if (hasTag(field, 'json') || type.children) return 'json';
  if (isNumeric(type) || hasTag(field, 'numeric')) return 'number';
  if (DataType.isBool(type)) return 'boolean';
  if (DataType.isDate(type) || DataType.isTimestamp(type)) return 'moment';
  if (DataType.isTime(type)) return 'time';
  if (DataType.isInterval(type) || DataType.isDuration(type)) return 'interval';
  if (isBinary(type)) return 'binary';
  return KINDS_OF_SQL_TYPES.find(([pattern]) => pattern.test(sqlTypeOf(field)))?.[1] ?? 'text';
}

/** The kind as which two columns are compared. Those that have nothing in common are compared as Rowmill writes them. */
export function sharedKind(one: Kind, other: Kind): Kind {
  const has = (kind: Kind) => one === kind || other === kind;
  if (has('none') || has('binary')) return 'text';
  if (has('number') && has('boolean')) return 'number';
  // Text can spell any kind, and JSON any but text.
  for (const carrier of ['text', 'json'])
    if (one === carrier || other === carrier) return one === carrier ? other : one;
  return one === other ? one : 'text';
}

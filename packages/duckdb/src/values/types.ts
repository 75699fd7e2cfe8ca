// How Arrow's types and DuckDB's correspond. Values cross as raw vectors, so each pair must hold the same values.
import duckdb from '@duckdb/node-bindings';
import * as arrow from 'apache-arrow';
import { DataType, Field, TimeUnit } from 'apache-arrow';
import { fieldsOf, nameOfType } from '@rowmill/columns';
import {
  type FieldTag,
  hasTag,
  isBinary,
  isText,
  MAX_DECIMAL_DIGITS,
  withTag,
} from '@rowmill/columns/internal';
import { quoted, RowmillError } from '@rowmill/core';
import { identifier } from '../session.js';

const { Type } = duckdb;

/** A value that has no exact counterpart on the other side. */
export class UnfitValue extends Error {}

const INTEGERS: Record<number, string> = { 8: 'TINYINT', 16: 'SMALLINT', 32: 'INTEGER', 64: 'BIGINT' };
const TIMESTAMPS = ['TIMESTAMP_S', 'TIMESTAMP_MS', 'TIMESTAMP', 'TIMESTAMP_NS'];

/** Names the DuckDB type for a field, which must have no dictionary. A column with no type yet compares with any. */
export function sqlTypeOf(field: Field<DataType>, column = field.name): string {
  const { type } = field;
  const inner = (child: Field<DataType>) => sqlTypeOf(child, column);
  const children = fieldsOf(type);
  if (DataType.isNull(type) || hasTag(field, 'untyped')) return '"NULL"';
  if (DataType.isBool(type)) return 'BOOLEAN';
  if (DataType.isInt(type)) return `${type.isSigned ? '' : 'U'}${INTEGERS[type.bitWidth]}`;
  if (DataType.isFloat(type)) return type.precision === arrow.Precision.DOUBLE ? 'DOUBLE' : 'FLOAT';
  if (
    DataType.isDecimal(type) &&
    type.precision <= MAX_DECIMAL_DIGITS &&
    type.scale >= 0 &&
    type.scale <= type.precision
  )
    return `DECIMAL(${type.precision},${type.scale})`;
  if (isText(type)) return hasTag(field, 'json') ? 'JSON' : 'VARCHAR';
  if (isBinary(type)) return hasTag(field, 'uuid') ? 'UUID' : 'BLOB';
  if (DataType.isDate(type)) return 'DATE';
  if (DataType.isTime(type)) return type.unit === TimeUnit.NANOSECOND ? 'TIME_NS' : 'TIME';
  if (DataType.isTimestamp(type) && !type.timezone) return TIMESTAMPS[type.unit];
  if (DataType.isTimestamp(type)) return type.unit === TimeUnit.NANOSECOND ? 'TIMESTAMPTZ_NS' : 'TIMESTAMPTZ';
  if (DataType.isInterval(type) || DataType.isDuration(type)) return 'INTERVAL';
  if (DataType.isMap(type)) return `MAP(${fieldsOf(children[0].type).map(inner).join()})`;
  if (DataType.isStruct(type) && children.length > 0)
    return `STRUCT(${children.map((child) => `${identifier(child.name)} ${inner(child)}`).join()})`;
  if (children.length === 1 && !DataType.isUnion(type)) return `${inner(children[0])}[]`;
  const message = `DuckDB has no type for ${nameOfType(type)}, which ${quoted(column)} has. Cast it to string first.`;
  throw new RowmillError('DTYPE_MISMATCH', message, { column });
}

const FLAT_TYPES = new Map<duckdb.Type, [type: DataType, tag?: FieldTag]>([
  [Type.SQLNULL, [new arrow.Utf8(), 'untyped']],
  [Type.BOOLEAN, [new arrow.Bool()]],
  [Type.TINYINT, [new arrow.Int8()]],
  [Type.SMALLINT, [new arrow.Int16()]],
  [Type.INTEGER, [new arrow.Int32()]],
  [Type.BIGINT, [new arrow.Int64()]],
  [Type.UTINYINT, [new arrow.Uint8()]],
  [Type.USMALLINT, [new arrow.Uint16()]],
  [Type.UINTEGER, [new arrow.Uint32()]],
  [Type.UBIGINT, [new arrow.Uint64()]],
  [Type.HUGEINT, [new arrow.Decimal(0, MAX_DECIMAL_DIGITS)]],
  [Type.UHUGEINT, [new arrow.Decimal(0, MAX_DECIMAL_DIGITS)]],
  [Type.FLOAT, [new arrow.Float32()]],
  [Type.DOUBLE, [new arrow.Float64()]],
  [Type.VARCHAR, [new arrow.Utf8()]],
  [Type.BLOB, [new arrow.Binary()]],
  [Type.UUID, [new arrow.FixedSizeBinary(16), 'uuid']],
  [Type.DATE, [new arrow.DateDay()]],
  [Type.TIME, [new arrow.TimeMicrosecond()]],
  [Type.TIME_NS, [new arrow.TimeNanosecond()]],
  [Type.TIMESTAMP_S, [new arrow.TimestampSecond()]],
  [Type.TIMESTAMP_MS, [new arrow.TimestampMillisecond()]],
  [Type.TIMESTAMP, [new arrow.TimestampMicrosecond()]],
  [Type.TIMESTAMP_NS, [new arrow.TimestampNanosecond()]],
  [Type.TIMESTAMP_TZ, [new arrow.TimestampMicrosecond('UTC')]],
  [Type.TIMESTAMP_TZ_NS, [new arrow.TimestampNanosecond('UTC')]],
  [Type.INTERVAL, [new arrow.IntervalMonthDayNano()]],
]);

/** Gives the field for a column of a result. */
export function fieldOf(name: string, logical: duckdb.LogicalType, column = name): Field<DataType> {
  const id = duckdb.get_type_id(logical);
  const of = (type: DataType) => new Field(name, type, true);
  const inner = (child: string, type: duckdb.LogicalType) => fieldOf(child, type, column);
  const [flat, tag] = FLAT_TYPES.get(id) ?? [];
  if (flat && duckdb.logical_type_get_alias(logical) === 'JSON') return withTag(of(flat), 'json');
  if (flat) return tag ? withTag(of(flat), tag) : of(flat);
  if (id === Type.DECIMAL)
    return of(new arrow.Decimal(duckdb.decimal_scale(logical), duckdb.decimal_width(logical)));
  if (id === Type.LIST) return of(new arrow.List(inner('item', duckdb.list_type_child_type(logical))));
  if (id === Type.ARRAY) return of(new arrow.List(inner('item', duckdb.array_type_child_type(logical))));
  if (id === Type.MAP) {
    const key = inner('key', duckdb.map_type_key_type(logical)).clone({ nullable: false });
    const entries = new arrow.Struct<{ key: DataType; value: DataType }>([
      key,
      inner('value', duckdb.map_type_value_type(logical)),
    ]);
    return of(new arrow.Map_(new Field('entries', entries, false)));
  }
  const names = Array.from(
    { length: id === Type.STRUCT ? duckdb.struct_type_child_count(logical) : 0 },
    (_, index) => duckdb.struct_type_child_name(logical, index),
  );
  if (names.length > 0 && !names.includes(''))
    return of(
      new arrow.Struct(
        names.map((child, index) => inner(child, duckdb.struct_type_child_type(logical, index))),
      ),
    );
  const kind = id === Type.STRUCT ? 'TUPLE' : (Type[id] ?? 'an unknown one');
  const message = `${quoted(column)} would have DuckDB's type ${kind}, which Rowmill has none for. Cast it, as with ::varchar.`;
  throw new RowmillError('DTYPE_MISMATCH', message, { column });
}

/** How many bytes DuckDB stores a decimal of this precision in. */
export function decimalBytes(precision: number): number {
  if (precision <= 4) return 2;
  if (precision <= 9) return 4;
  return precision <= 18 ? 8 : 16;
}

/** DuckDB's string has 16 bytes: its length, and then either its text or its first four bytes and a pointer. */
export const LONGEST_INLINE = 12;

/** Turns UUIDs between Arrow's bytes and DuckDB's signed little-endian integers. `signByte` is the result's. */
export function turnedUuids(bytes: Uint8Array, count: number, signByte: 0 | 15): Uint8Array {
  const turned = new Uint8Array(16 * count);
  for (let at = 0; at < turned.length; at++)
    turned[at] = bytes[at ^ 15] ^ ((at & 15) === signByte ? 0x80 : 0);
  return turned;
}

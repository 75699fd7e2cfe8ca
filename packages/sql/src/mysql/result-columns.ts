import {
  Binary,
  Bool,
  type DataType,
  DateDay,
  Decimal,
  type Field,
  Float64,
  Int64,
  TimestampMicrosecond,
  Utf8,
} from 'apache-arrow';
import type { FieldPacket } from 'mysql2';
import { MAX_DECIMAL_DIGITS, withTag } from '@rowmill/columns/internal';
import type { Capacity } from '../contract/catalog.js';
import { withSqlType } from '../tags.js';
import { nullable } from '../source/result-text.js';

/** The protocol's type numbers. */
const TYPES = {
  decimals: [0, 246],
  float: 4,
  double: 5,
  null: 6,
  timestamp: 7,
  bigint: 8,
  date: 10,
  time: 11,
  datetime: 12,
  bit: 16,
  json: 245,
};
/** The bytes of TINY, SHORT, LONG, LONGLONG, INT24 and YEAR, by their type numbers. */
const INTEGER_BYTES: Partial<Record<number, number>> = { 1: 1, 2: 2, 3: 4, 8: 8, 9: 4, 13: 2 };
const UNSIGNED = 32;
const BINARY_CHARSET = 63;

/** The ways in which the binary protocol sends a value. `bytes` has a length, and then text or binary data. */
export const WIRES = [
  'bytes',
  'nothing',
  'signed',
  'unsigned',
  'bits',
  'single',
  'double',
  'date',
  'datetime',
  'instant',
  'time',
] as const;

export interface ResultColumn {
  readonly field: Field<DataType>;
  readonly wire: (typeof WIRES)[number];
  /** A number's bytes, or the places of a time's seconds. */
  readonly detail: number;
  /** Whether each value fits the field's 64 bits as it is sent. Other values are decoded from text. */
  readonly isNumber: boolean;
}

/** @param stored What the table's column holds, where the result's column comes straight from one. */
export function resultColumn(packet: FieldPacket, name: string, stored?: Capacity['kind']): ResultColumn {
  const { columnType: type = -1, columnLength = 0, decimals } = packet;
  const isUnsigned = (Number(packet.flags) & UNSIGNED) !== 0;
  const sent = (field: Field<DataType>, wire: ResultColumn['wire'] = 'bytes', detail = decimals) => ({
    field,
    wire,
    detail,
    isNumber: field.type instanceof Int64 || field.type instanceof Float64,
  });
  const as = (arrow: DataType) => nullable(name, arrow);
  const asText = (sqlType: string) => withSqlType(as(new Utf8()), 'mysql', sqlType);

  if (type === TYPES.json || packet.extendedFormat === 'json') return sent(withTag(as(new Utf8()), 'json'));
  if (INTEGER_BYTES[type]) {
    const whole = type === TYPES.bigint && isUnsigned ? new Decimal(0, 20) : new Int64();
    return sent(
      as(stored === 'boolean' ? new Bool() : whole),
      isUnsigned ? 'unsigned' : 'signed',
      INTEGER_BYTES[type],
    );
  }
  if (TYPES.decimals.includes(type)) {
    // The length has room for a sign and a point.
    const precision = Math.max(columnLength - Number(!isUnsigned) - Number(decimals > 0), decimals, 1);
    return sent(
      precision <= MAX_DECIMAL_DIGITS
        ? as(new Decimal(decimals, precision))
        : asText(`decimal(${Math.min(precision, 65)},${decimals})`),
    );
  }
  if (type === TYPES.timestamp || (type === TYPES.datetime && stored === 'timestamptz'))
    return sent(as(new TimestampMicrosecond('UTC')), 'instant');
  switch (type) {
    case TYPES.float:
      return sent(as(new Float64()), 'single', 4);
    case TYPES.double:
      return sent(as(new Float64()), 'double', 8);
    case TYPES.date:
      return sent(as(new DateDay()), 'date');
    case TYPES.datetime:
      return sent(as(new TimestampMicrosecond()), 'datetime');
    case TYPES.time:
      // It runs from -838 to 838 hours, so it is no time of day.
      return sent(asText(`time(${Math.min(decimals, 6)})`), 'time');
    case TYPES.bit:
      return sent(as(columnLength < 64 ? new Int64() : new Decimal(0, 20)), 'bits');
    case TYPES.null:
      return sent(withTag(as(new Utf8()), 'untyped'), 'nothing');
    default:
      return sent(as(packet.characterSet === BINARY_CHARSET ? new Binary() : new Utf8()));
  }
}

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
import { MAX_DECIMAL_DIGITS, shortestSingle, withTag } from '@rowmill/columns/internal';
import type { Capacity } from '../contract/catalog.js';
import { withSqlType } from '../tags.js';
import { type Cell, nullable } from '../source/result-text.js';

/** The protocol's type numbers. */
const TYPES = {
  integers: [1, 2, 3, 8, 9, 13],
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
const UNSIGNED = 32;
const BINARY_CHARSET = 63;

export interface ResultColumn {
  readonly field: Field<DataType>;
  /** Turns what the driver gives into what the decoders read. */
  readonly spell?: (cell: Cell) => Cell;
}

/** @param stored What the table's column holds, where the result's column comes straight from one. */
export function resultColumn(packet: FieldPacket, stored?: Capacity['kind']): ResultColumn {
  const { name, columnType: type = -1, columnLength = 0, decimals } = packet;
  const isUnsigned = (Number(packet.flags) & UNSIGNED) !== 0;
  const as = (arrow: DataType, spell?: ResultColumn['spell']) => ({ field: nullable(name, arrow), spell });
  const asText = (sqlType: string) => ({ field: withSqlType(nullable(name, new Utf8()), 'mysql', sqlType) });

  if (type === TYPES.json || packet.extendedFormat === 'json')
    return { field: withTag(nullable(name, new Utf8()), 'json') };
  if (TYPES.integers.includes(type)) {
    if (stored === 'boolean') return as(new Bool());
    return as(type === TYPES.bigint && isUnsigned ? new Decimal(0, 20) : new Int64());
  }
  if (TYPES.decimals.includes(type)) {
    // The length has room for a sign and a point.
    const precision = Math.max(columnLength - Number(!isUnsigned) - Number(decimals > 0), decimals, 1);
    return precision <= MAX_DECIMAL_DIGITS
      ? as(new Decimal(decimals, precision))
      : asText(`decimal(${Math.min(precision, 65)},${decimals})`);
  }
  if (type === TYPES.timestamp || stored === 'timestamptz')
    return as(new TimestampMicrosecond('UTC'), (cell) => `${cell as string}Z`);
  switch (type) {
    case TYPES.float:
      return as(new Float64(), (cell) => shortestSingle(cell as number));
    case TYPES.double:
      return as(new Float64());
    case TYPES.date:
      return as(new DateDay());
    case TYPES.datetime:
      return as(new TimestampMicrosecond());
    case TYPES.time:
      // It runs from -838 to 838 hours, so it is no time of day.
      return asText(`time(${Math.min(decimals, 6)})`);
    case TYPES.bit:
      return as(columnLength < 64 ? new Int64() : new Decimal(0, 20), (cell) =>
        BigInt(`0x0${(cell as Buffer).toString('hex')}`),
      );
    case TYPES.null:
      return { field: withTag(nullable(name, new Utf8()), 'untyped') };
    default:
      return as(packet.characterSet === BINARY_CHARSET ? new Binary() : new Utf8());
  }
}

import type { DataType, Field } from 'apache-arrow';
import type { Connection } from 'mysql2';
import type { Capacity } from '../contract/catalog.js';
import type { DialectSession } from '../dialect.js';
import { sqlTypeOf } from '../tags.js';
import { integerCapacity, kindOf } from '../sink/column-kinds.js';
import { otherCapacity } from './other-types.js';

/** MySQL has no boolean, and its TIMESTAMP ends in 2038, so the columns that stand for them say so in their comments. */
const COMMENTS = { boolean: 'rowmill: boolean', timestamptz: 'rowmill: UTC' };

const INTEGER_BITS: Record<string, number | undefined> = {
  tinyint: 8,
  smallint: 16,
  mediumint: 24,
  int: 32,
  bigint: 64,
};
const TEXT_BYTES: Record<string, number | undefined> = {
  tinytext: 255,
  text: 65_535,
  mediumtext: 2 ** 24 - 1,
};
const TRAVELS_AS_TEXT = /^(time\(\d\)|decimal\(\d+,\d+\))$/;
/** An InnoDB key has 3,072 bytes, and each character takes four. */
export const KEY_CHARACTERS = 760;

/** Reads a type as `information_schema.columns.column_type` spells it. */
export function capacityOf(type: string, comment: string): Capacity {
  const [, name, first, second] = /^(\w+)(?:\((\d+)(?:,(\d+))?\))?/.exec(type) ?? [];
  const size = first === undefined ? undefined : Number(first);
  const bits = INTEGER_BITS[name];
  if (bits)
    return comment === COMMENTS.boolean
      ? { kind: 'boolean' }
      : integerCapacity(bits, !type.includes('unsigned'));
  if (name === 'bit') return integerCapacity(size ?? 1, false);
  // It would read 1 to 99 as years of this century or the last.
  if (name === 'year') return { kind: 'integer', least: 1901n, most: 2155n };
  if (name === 'decimal' || second !== undefined) {
    const precision = name === 'float' ? Math.min(Number(size), 6) : size;
    return { kind: 'decimal', precision, scale: Number(second ?? 0), viaFloat: name !== 'decimal' };
  }
  if (name === 'float' || name === 'double') return { kind: 'float', bits: name === 'float' ? 32 : 64 };
  if (name === 'date') return { kind: 'date' };
  if (name === 'datetime' || name === 'timestamp') {
    return {
      kind: name === 'timestamp' || comment === COMMENTS.timestamptz ? 'timestamptz' : 'timestamp',
      places: size ?? 0,
    };
  }
  if (/binary|blob|geom|point|line|polygon|vector/.test(name))
    return { kind: 'binary', bytes: name === 'binary' ? size : undefined };
  if (name === 'char') return { kind: 'text', characters: size, keeps: (text) => !text.endsWith(' ') };
  if (name === 'enum' || name === 'set') {
    // Either would take `1` for its first member, and `A` for `a`.
    const members = new Set(
      Array.from(type.matchAll(/'((?:[^']|'')*)'/g), ([, member]) => member.replace(/'(')|\\(\\)/g, '$1$2')),
    );
    const isMember = (text: string) => members.has(text);
    return {
      kind: 'text',
      keeps: name === 'enum' ? isMember : (text) => text === '' || text.split(',').every(isMember),
    };
  }
  return /char|text/.test(name)
    ? { kind: 'text', characters: size, bytes: TEXT_BYTES[name] }
    : otherCapacity(name, size);
}

export function isMariaDb({ connection }: DialectSession<Connection>): boolean {
  const { _handshakePacket: handshake } = connection as { _handshakePacket?: { serverVersion: string } };
  return /mariadb/i.test(handshake?.serverVersion ?? '');
}

export function typeFor(
  field: Field<DataType>,
  keyColumns: number,
  session: DialectSession<Connection>,
): string {
  const held = kindOf(field);
  const keySize = Math.floor(KEY_CHARACTERS / keyColumns);
  // The default collations take `a`, `A` and `a ` for one key.
  const text =
    keyColumns > 0
      ? `varchar(${keySize}) collate ${isMariaDb(session) ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin'}`
      : 'longtext';
  switch (held.kind) {
    case 'boolean':
      return `tinyint(1) comment '${COMMENTS.boolean}'`;
    case 'decimal':
      return held.precision <= 65 && held.scale <= (isMariaDb(session) ? 38 : 30)
        ? `decimal(${held.precision},${held.scale})`
        : text;
    case 'time':
      return held.hasNanoseconds ? text : 'time(6)';
    case 'timestamp':
      return held.hasNanoseconds ? text : 'datetime(6)';
    case 'timestamptz':
      return held.hasNanoseconds ? text : `datetime(6) comment '${COMMENTS.timestamptz}'`;
    case 'binary':
      return keyColumns > 0 ? `varbinary(${keySize})` : 'longblob';
    case 'text':
      return sqlTypeOf(field, 'mysql', TRAVELS_AS_TEXT) ?? text;
    default:
      return (
        { integer: 'bigint', float: 'double', date: 'date', uuid: 'char(36)' }[held.kind as string] ?? text
      );
  }
}

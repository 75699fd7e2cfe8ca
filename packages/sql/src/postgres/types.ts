import { type DataType, type Field, FixedSizeBinary, Utf8 } from 'apache-arrow';
import { withTag } from '@rowmill/columns/internal';
import { arrowTypeOf } from '../arrow-types.js';
import type { Capacity } from '../contract/catalog.js';
import { sqlTypeOf, withSqlType } from '../tags.js';
import { integerCapacity, kindOf } from '../sink/column-kinds.js';
import { nullable } from '../source/result-text.js';

/** The built-in types, as `format_type` spells them. */
export const BUILT_IN = new RegExp(
  '^(smallint|integer|bigint|real|double precision|numeric|money|boolean|text|character( varying)?|bytea|uuid|jsonb?|xml|' +
    'date|time|timestamp|interval|inet|cidr|macaddr8?|bit( varying)?|point|line|lseg|box|path|polygon|circle|' +
    'ts(vector|query)|(int[48]|num|ts|tstz|date)(multi)?range)(\\(\\d+(,-?\\d+)?\\))?( with(out)? time zone)?(\\[\\])?$',
);

/** Reads a type as `format_type` spells it. For those of the kind `other`, `capacitiesOf` adds the checks. */
export function capacityOf(type: string): Capacity {
  const [first, second] = (/\((\d+)(?:,(-?\d+))?\)/.exec(type) ?? []).slice(1).map(Number) as (
    number | undefined
  )[];
  if (type.endsWith('[]')) return { kind: 'other' };
  const places = first ?? 6;
  const bare = type.replace(/\(.*\)/, '');
  const capacities: Record<string, Capacity | undefined> = {
    boolean: { kind: 'boolean' },
    smallint: integerCapacity(16),
    integer: integerCapacity(32),
    bigint: integerCapacity(64),
    oid: integerCapacity(32, false),
    numeric: { kind: 'decimal', precision: first, scale: second },
    real: { kind: 'float', bits: 32 },
    'double precision': { kind: 'float', bits: 64 },
    date: { kind: 'date' },
    'time without time zone': { kind: 'time', places },
    'timestamp without time zone': { kind: 'timestamp', places },
    'timestamp with time zone': { kind: 'timestamptz', places },
    bytea: { kind: 'binary' },
    text: { kind: 'text' },
    citext: { kind: 'text' },
    character: { kind: 'text', characters: first },
    'character varying': { kind: 'text', characters: first },
  };
  return (Object.hasOwn(capacities, bare) && capacities[bare]) || { kind: 'other' };
}

export function fieldFor(name: string, type: string): Field<DataType> {
  if (type === 'uuid') return withTag(nullable(name, new FixedSizeBinary(16)), 'uuid');
  if (/^character\(\d+\)$/.test(type)) return withTag(nullable(name, new Utf8()), 'padded');
  const counterpart = arrowTypeOf(capacityOf(type));
  if (counterpart) return nullable(name, counterpart);
  const text = withSqlType(nullable(name, new Utf8()), 'postgres', type);
  if (type === 'numeric') return withTag(text, 'numeric');
  return /^jsonb?$/.test(type) ? withTag(text, 'json') : text;
}

export function typeFor(field: Field<DataType>): string {
  const held = kindOf(field);
  switch (held.kind) {
    case 'text':
    case 'json':
      return sqlTypeOf(field, 'postgres', BUILT_IN) ?? held.kind;
    case 'decimal':
      return `numeric(${held.precision},${held.scale})`;
    case 'time':
    case 'timestamp':
    case 'timestamptz':
      return held.hasNanoseconds ? 'text' : held.kind;
    default:
      return (
        { integer: 'bigint', float: 'double precision', binary: 'bytea', nested: 'jsonb' }[
          held.kind as string
        ] ?? held.kind
      );
  }
}

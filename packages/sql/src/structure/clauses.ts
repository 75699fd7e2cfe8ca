// The SQL and the words that all dialects have in common.
import { quoted } from '@rowmill/core';
import { type Dialect, quoteTable } from '../dialect.js';
import { kindOf } from '../sink/column-kinds.js';
import type { Check, ForeignKey, Index, IntegerRange, NewColumn } from './contract.js';

type Quoting = Pick<Dialect, 'quote'>;

export function listOf(dialect: Quoting, columns: readonly string[]): string {
  return `(${columns.map((name) => dialect.quote(name)).join(', ')})`;
}

export function partsOf(dialect: Quoting, parts: Index['parts']): string {
  const each = parts.map(
    ({ column, prefix, isDescending }) =>
      `${dialect.quote(column)}${prefix ? `(${prefix})` : ''}${isDescending ? ' desc' : ''}`,
  );
  return `(${each.join(', ')})`;
}

export function checkClause(dialect: Quoting, { name, sql }: Check): string {
  return `${named(dialect, name)}check (${sql})`;
}

export function keyClause(
  dialect: Quoting,
  key: ForeignKey,
  parent = quoteTable(dialect, key.parent),
): string {
  return [
    `${named(dialect, key.name)}foreign key ${listOf(dialect, key.columns)} references ${parent}`,
    key.references.length > 0 && listOf(dialect, key.references),
    key.isMatchFull && 'match full',
    key.onDelete !== 'no action' && `on delete ${key.onDelete}`,
    key.onUpdate !== 'no action' && `on update ${key.onUpdate}`,
    key.timing && `deferrable initially ${key.timing}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function named(dialect: Quoting, name?: string): string {
  return name === undefined ? '' : `constraint ${dialect.quote(name)} `;
}

/** A literal default as SQL. `escape` quotes a text. */
export function literalOf({ field }: NewColumn, text: string, escape: (text: string) => string): string {
  const { kind } = kindOf(field);
  if (['integer', 'decimal', 'float', 'boolean'].includes(kind)) return text;
  return escape(kind.startsWith('timestamp') ? text.replace('T', ' ') : text);
}

/** The first of some integer types, by their names, that holds a whole range. */
export function narrowest(
  types: Readonly<Record<string, IntegerRange>>,
  range: IntegerRange,
): string | undefined {
  return Object.keys(types).find(
    (name) => types[name].least <= range.least && range.most <= types[name].most,
  );
}

/** What a message calls an index, a check or a foreign key, which may have no name. */
export function called(kind: string, name: string | undefined, columns: readonly string[]): string {
  return `the ${kind} ${name === undefined ? `on ${columns.map(quoted).join(', ')}` : quoted(name)}`;
}

export function calledIndex({ name, isUnique, parts }: Index): string {
  return called(
    isUnique ? 'unique index' : 'index',
    name,
    parts.map(({ column }) => column),
  );
}

export function calledKey({ name, columns }: Pick<ForeignKey, 'name' | 'columns'>): string {
  return called('foreign key', name, columns);
}

/** Groups a catalog's rows, such as the parts of indexes, and keeps their order. */
export function groupsOf<Row>(rows: readonly Row[], keyOf: (row: Row) => unknown): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = JSON.stringify(keyOf(row));
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups.values()];
}

import { type DataType, Field, type Schema } from 'apache-arrow';
import { columnIndices, fieldsOf, nameOfType } from '@rowmill/columns';
import { declaredKey, isBookkeeping, matchName, taggedKey } from '@rowmill/columns/internal';
import { quoted, RowmillError } from '@rowmill/core';
import type { Both } from './match-rows.js';
import { type Column, type Comparable, comparable } from './values/comparable.js';

/** One side's columns. */
export interface Shape extends Pick<Column, 'format'> {
  readonly schema: Schema;
}

/** How a table's two sides are to be compared. */
export interface Terms {
  readonly key?: readonly string[];
  readonly timeZone?: string;
  /** B is a sink that A's rows were written to, so A's stamps are not expected to be the same there. */
  readonly isSink?: boolean;
  /** B may have columns of its own, as a table does that has defaults. */
  readonly allowsOwnColumns?: boolean;
  readonly allowsExtra?: boolean;
  /** The sink removes the rows that the source lacks, but keeps the old row of a key that was rejected. */
  readonly removesAbsent?: boolean;
  /** Only A's last row of each key counts. */
  readonly isKeyed?: boolean;
  /** B's rows count as extra only if some row of A has their values in these columns. */
  readonly partitionBy?: readonly string[];
}

export interface ColumnPair {
  /** Has A's name, and the type in which the values are compared. */
  readonly field: Field<DataType>;
  readonly indices: Both<number>;
  readonly types: Both<string>;
  readonly convert: Comparable;
}

export interface ColumnPairs {
  /** The key's columns come first. */
  readonly pairs: readonly ColumnPair[];
  readonly keyCount: number;
  readonly onlyIn: Both<readonly string[]>;
  readonly leftOut: readonly string[];
}

/** Pairs two sides' columns by name, and chooses the key. It fails if a side lacks a column of the key that was asked for. */
export function pairColumns(shapes: Both<Shape>, terms: Terms): ColumnPairs {
  const fields = { a: fieldsOf(shapes.a.schema), b: fieldsOf(shapes.b.schema) };
  const partners = partnersOf(fields, terms);
  const isStamp = (field: Field) => terms.isSink === true && isBookkeeping(field);
  const pairs = [...partners]
    .filter(([a]) => !isStamp(fields.a[a]))
    .map(([a, b]): ColumnPair => {
      const [ours, theirs] = [fields.a[a], fields.b[b]];
      const convert = comparable(
        { ...shapes.a, field: ours },
        { ...shapes.b, field: theirs },
        terms.timeZone,
      );
      const types = { a: nameOfType(ours.type), b: nameOfType(theirs.type) };
      return { field: new Field(ours.name, convert.type, true), indices: { a, b }, types, convert };
    });
  const key = keyOf(pairs, shapes, terms, isStamp);
  const taken = new Set(partners.values());
  const ownOfB = fields.b.filter((_, at) => !taken.has(at));
  const names = (some: readonly Field[]) => some.map(({ name }) => name);
  return {
    pairs: [...new Set([...key, ...pairs])],
    keyCount: key.length,
    onlyIn: {
      a: names(fields.a.filter((field, at) => !partners.has(at) && !isStamp(field))),
      b: terms.allowsOwnColumns ? [] : names(ownOfB),
    },
    leftOut: names([...fields.a.filter(isStamp), ...(terms.allowsOwnColumns ? ownOfB : [])]),
  };
}

/** Gives the index in B of each column of A that has a partner: one of the same name, or else the only one in another case. */
function partnersOf(
  fields: Both<readonly Field[]>,
  { isSink, allowsOwnColumns }: Terms,
): Map<number, number> {
  const partners = new Map<number, number>();
  for (const spell of [(name: string) => name, (name: string) => name.toLowerCase()]) {
    const taken = new Set(partners.values());
    const ours = uniqueNames(fields.a, spell, partners);
    const theirs = uniqueNames(fields.b, spell, taken);
    for (const [name, index] of ours) if (theirs.has(name)) partners.set(index, theirs.get(name) as number);
  }
  // A file that was written without a header is read back with numbered names.
  const hasNoHeader = fields.b.every(({ name }, at) => name === `column_${at + 1}`);
  if (
    isSink &&
    !allowsOwnColumns &&
    hasNoHeader &&
    partners.size === 0 &&
    fields.a.length === fields.b.length
  )
    return new Map(fields.a.map((_, at) => [at, at]));
  return new Map([...partners].sort(([one], [other]) => one - other));
}

function uniqueNames(
  fields: readonly Field[],
  spell: (name: string) => string,
  taken: { has(index: number): boolean },
): Map<string, number> {
  const indices = new Map<string, number>();
  for (const [at, { name }] of fields.entries())
    if (!taken.has(at)) indices.set(spell(name), indices.has(spell(name)) ? -1 : at);
  return new Map([...indices].filter(([, at]) => at >= 0));
}

function keyOf(
  pairs: readonly ColumnPair[],
  shapes: Both<Shape>,
  { key }: Terms,
  isStamp: (field: Field) => boolean,
): ColumnPair[] {
  const pairOf = (name: string, side: 'a' | 'b') => {
    const { fields } = shapes[side].schema;
    const index = fields.indexOf(matchName(name, fields) as Field);
    return pairs.find(({ indices }) => indices[side] === index);
  };
  const candidates = key?.length
    ? [key.map((name) => pairOf(name, 'a'))]
    : [
        declaredKey(shapes.a.schema).map((name) => pairOf(name, 'a')),
        taggedKey(shapes.b.schema).map((name) => pairOf(name, 'b')),
        taggedKey(shapes.a.schema).map((name) => pairOf(name, 'a')),
      ];
  const found = candidates.find((parts) => parts.length > 0 && parts.every(Boolean));
  if (found || !key || shapes.a.schema.fields.length === 0)
    return [...new Set(found as ColumnPair[] | undefined)];
  for (const column of key.filter((name) => !pairOf(name, 'a'))) {
    const field = matchName(column, shapes.a.schema.fields);
    if (!field) columnIndices(shapes.a.schema, [column]);
    else if (!isStamp(field))
      throw new RowmillError('COLUMN_NOT_FOUND', `the key's column ${quoted(column)} is only in A`, {
        column,
      });
  }
  // A key with a stamp in it, such as a line's number, can't pair rows, since stamps are not compared.
  return [];
}

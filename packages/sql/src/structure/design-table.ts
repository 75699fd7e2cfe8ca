import type { Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { quoted } from '@rowmill/core';
import { keyOfNewTable } from '../sink/new-columns.js';
import { called, calledIndex } from './clauses.js';
import type { Check, Index, NewColumn, NewTable } from './contract.js';
import { type CopiedTable, placeAll } from './copied-table.js';
import { designColumns } from './design-columns.js';
import type { Names } from './names.js';
import { omittedIdentity } from './omissions.js';

const HAS_VERSIONS = 'a history has several rows for each key';

/** A table before its foreign keys. */
export type TableDesign = Omit<NewTable, 'foreignKeys' | 'laterKeys'>;

/**
 * Designs the table for these rows after its source and its rules, and reports what it leaves out.
 * @param key The primary key that the user named.
 * @param dialect The name of the destination's dialect.
 */
export async function designTable(
  table: CopiedTable,
  schema: Schema,
  key: readonly string[] | undefined,
  { names, dialect }: { names: Names; dialect: string },
): Promise<TableDesign> {
  const { original, location, target } = table;
  const place = table.placer(schema.fields.map(({ name }) => name));
  const sourceNames = new Set(original?.info.columns.map(({ name }) => name));
  for (const { column, ...omission } of original?.structure.omitted ?? []) {
    const isLeftOut = column !== undefined && sourceNames.has(column) && place(column) === undefined;
    if (!isLeftOut) table.omit({ ...omission, column: column && place(column) });
  }
  for (const option of (original?.dialect === dialect && original.structure.options) || [])
    table.omit({ what: `the option ${option}`, why: 'a plain table is created' });

  const declared = table.surveyed.rules?.constraints;
  const keys = [table.surveyed.rules?.primaryKey ?? [], original?.info.primaryKey ?? []].filter(
    ({ length }) => length > 0,
  );
  const placedKeys = keys.flatMap((columns) => {
    const placed = placeAll(columns, place);
    if ('why' in placed) table.omit({ what: called('primary key', undefined, columns), ...placed });
    return 'why' in placed ? [] : [placed];
  });
  const primaryKey =
    (key || target.keepsHistory ? undefined : placedKeys.at(0)) ??
    keyOfNewTable(schema, { key: key && [...key] });

  const columns = designColumns(table, fieldsOf(schema), dialect).map((column) => {
    if (column.identity && target.keepsHistory) table.omit(omittedIdentity(column.name, HAS_VERSIONS));
    const identity = target.keepsHistory ? undefined : column.identity;
    return { ...column, identity, isRequired: column.isRequired || primaryKey.includes(column.name) };
  });

  const indexes: NewTable['indexes'][number][] = [];
  const isKnown = (some: readonly string[]) =>
    [primaryKey, ...indexes.filter(({ isUnique }) => isUnique).map(columnsOf)].some(
      (other) => other.length === some.length && other.every((name) => some.includes(name)),
    );
  const add = async (index: Index) => {
    if (index.isUnique && target.keepsHistory)
      return table.omit({ what: calledIndex(index), why: HAS_VERSIONS });
    const name = await names.take(
      index.isUnique ? 'unique' : 'index',
      location,
      index.name,
      columnsOf(index),
    );
    indexes.push({ ...index, name });
  };
  for (const index of original?.structure.indexes ?? []) {
    const placed = placeIndex(index, place, columns);
    if ('why' in placed) table.omit({ what: calledIndex(index), ...placed });
    else await add(placed);
  }
  // A primary key that another has taken the place of stays unique.
  const uniques = (declared?.unique ?? []).flatMap((column) => place(column) ?? []).map((name) => [name]);
  for (const some of [...placedKeys, ...uniques])
    if (!isKnown(some))
      await add({ parts: some.map((column) => ({ column })), isUnique: true, isConstraint: true });

  const checks: Check[] = [];
  for (const check of original?.structure.checks ?? []) {
    const why =
      original?.dialect === dialect
        ? problemWithCheck(check, place, columns)
        : 'its SQL is for another kind of database';
    if (why) table.omit({ what: called('check', check.name, check.columns), why });
    else checks.push({ ...check, name: check.name && (await names.take('check', location, check.name, [])) });
  }
  const { sink, rules, hasProcessors } = table.surveyed;
  const isAsRead = original !== undefined && !key && !rules?.names.length && !hasProcessors;
  const mayDelayKey = isAsRead && sink.mode !== 'upsert' && !sink.partitionBy;
  return { schema: location.schema, name: location.name, columns, primaryKey, mayDelayKey, indexes, checks };
}

export function columnsOf({ parts }: Index): string[] {
  return parts.map(({ column }) => column);
}

function placeIndex(
  index: Index,
  place: (column: string) => string | undefined,
  columns: readonly NewColumn[],
): Index | { why: string } {
  const placed = placeAll(columnsOf(index), place);
  if ('why' in placed) return placed;
  const parts = index.parts.map((part, at) => {
    const isOwn = columns.find(({ name }) => name === placed[at])?.own !== undefined;
    return { ...part, column: placed[at], prefix: isOwn ? part.prefix : undefined };
  });
  // An index on whole values finds the same rows as one on their starts, but it refuses fewer.
  if (index.isUnique && parts.some(({ prefix }, at) => prefix !== index.parts[at].prefix))
    return { why: 'it covers only the start of a column' };
  return { ...index, parts };
}

function problemWithCheck(
  check: Check,
  place: (column: string) => string | undefined,
  columns: readonly NewColumn[],
): string | undefined {
  const placed = placeAll(check.columns, place);
  if ('why' in placed) return placed.why;
  const changed = check.columns.find(
    (column, at) => placed[at] !== column || !columns.find(({ name }) => name === column)?.own,
  );
  return changed && `the column ${quoted(changed)} has another name or type now`;
}

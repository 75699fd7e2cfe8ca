import type { DataType, Field, Schema } from 'apache-arrow';
import { matchName, taggedKey } from '@rowmill/columns/internal';
import { quoted, RowmillError } from '@rowmill/core';
import type { Dialect, DialectSession } from '../dialect.js';
import type { SinkSettings } from '../options.js';

/** The primary key of a table that is created for these rows. */
export function keyOfNewTable(schema: Schema, { key }: Pick<SinkSettings, 'key'>): string[] {
  return key?.map((name) => keyPart(name, schema.fields).name) ?? taggedKey(schema);
}

/** Each field's quoted name and type, as CREATE TABLE and ADD COLUMN take them. */
export function defineColumns(
  session: DialectSession,
  fields: readonly Field<DataType>[],
  key: readonly string[],
): string[] {
  const { dialect } = session;
  if (dialect.foldName) refuseAlikeNames(fields, dialect.foldName);
  return fields.map((field) => {
    const type = dialect.typeFor(field, key.includes(field.name) ? key.length : 0, session);
    return `${quoteColumn(dialect, field.name)} ${type}`;
  });
}

function quoteColumn(dialect: Dialect, column: string): string {
  try {
    return dialect.quote(column);
  } catch (error) {
    const { code, message } = error as RowmillError;
    throw new RowmillError(code, message, { column });
  }
}

function refuseAlikeNames(fields: readonly Field[], fold: (name: string) => string): void {
  const seen = new Map<string, string>();
  for (const { name } of fields) {
    const alike = seen.get(fold(name));
    if (alike !== undefined) {
      const message = `the columns ${quoted(alike)} and ${quoted(name)} differ only in letter case, so the database takes them for one. Rename one.`;
      throw new RowmillError('SCHEMA_MISMATCH', message, { column: name });
    }
    seen.set(fold(name), name);
  }
}

/** Finds one of a key's columns, and fails if it is missing. */
export function keyPart<Named extends { name: string }>(column: string, candidates: readonly Named[]): Named {
  const found = matchName(column, candidates);
  if (found) return found;
  throw new RowmillError(
    'COLUMN_NOT_FOUND',
    `the rows have no column ${quoted(column)}, which is part of the key`,
    { column },
  );
}

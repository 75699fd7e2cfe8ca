import type { DataType, Field, Schema } from 'apache-arrow';
import { declaredKey, fieldsOf, markedKey, matchName, nearestName, repeatedName } from '@rowmill/columns';
import { quoted, RowmillError } from '@rowmill/core';
import { type LoadPlan, quoteTable, type TableColumn, type TableInfo, type TableName } from '../dialect.js';
import type { SinkSettings } from '../options.js';
import type { Session } from '../session.js';

/**
 * Creates or widens the table as the settings allow, and matches each field with its column.
 * @param undo Gets the statements that would take the changes back.
 */
export async function shapeTable(
  session: Session,
  table: TableName,
  schema: Schema,
  settings: SinkSettings,
  undo: (sql: string) => void,
): Promise<LoadPlan> {
  const { dialect } = session;
  const target = quoteTable(dialect, table);
  const existing = await dialect.describe(session, table);
  const { missing, definitions, primaryKey } = changesFor(session, table, existing, schema, settings);
  if (existing) {
    for (const [at, { name }] of missing.entries()) {
      await session.execute(`alter table ${target} add column ${definitions[at]}`);
      undo(`alter table ${target} drop column ${dialect.quote(name)}`);
    }
  } else {
    // SQLite would let a key be null.
    const parts = missing.map(
      ({ name }, at) => definitions[at] + (primaryKey.includes(name) ? ' not null' : ''),
    );
    if (primaryKey.length > 0)
      parts.push(`primary key (${primaryKey.map((name) => dialect.quote(name)).join(', ')})`);
    await session.execute(`create table ${target} (${parts.join(', ')})${dialect.tableOptions ?? ''}`);
    undo(`drop table ${target}`);
  }
  const info = existing && missing.length === 0 ? existing : await dialect.describe(session, table);
  return planLoad(table, info as TableInfo, schema, settings);
}

/** Which fields a table has columns for, and how to define the others. It fails unless the settings allow those. */
export function changesFor(
  session: Session,
  table: TableName,
  existing: TableInfo | undefined,
  schema: Schema,
  settings: SinkSettings,
) {
  const { dialect } = session;
  const fields = fieldsOf(schema);
  if (!existing && !settings.createTable) {
    const message = `there is no such table as ${quoted(table.name)}. Check its name, or set create_table: true.`;
    throw new RowmillError('TABLE_NOT_FOUND', message);
  }
  if (existing?.hasTransactions === false)
    throw new RowmillError(
      'SINK_REJECTED',
      "the table's storage engine can't roll back a failed run. Convert it to InnoDB.",
    );
  const columns = existing?.columns ?? [];
  const missing = fields.filter(({ name }) => !matchName(name, columns));
  if (existing && missing.length > 0 && !settings.addColumns) throw unexpected(missing[0].name, columns);

  const newKey = existing
    ? []
    : (settings.key?.map((name) => keyPart(name, fields).name) ?? markedKey(schema));
  const typeOf = (field: Field<DataType>) =>
    dialect.typeFor(field, newKey.includes(field.name) ? newKey.length : 0, session);
  return {
    kept: [...new Set(fields.flatMap(({ name }) => matchName(name, columns) ?? []))],
    missing,
    definitions: missing.map((field) => `${dialect.quote(field.name)} ${typeOf(field)}`),
    primaryKey: existing?.primaryKey ?? newKey,
  };
}

/** The table must have a column for each field. */
export function planLoad(
  table: TableName,
  { columns: all, primaryKey }: TableInfo,
  schema: Schema,
  settings: SinkSettings,
): LoadPlan {
  const columns = schema.fields.map(({ name }) => matchName(name, all) as TableColumn);
  const twice = repeatedName(columns.map(({ name }) => name));
  if (twice !== undefined) {
    throw new RowmillError(
      'SCHEMA_MISMATCH',
      `two columns would both go into ${quoted(twice)}. Rename one.`,
      { column: twice },
    );
  }
  if (settings.mode !== 'upsert') return { table, columns };
  const declared = declaredKey(schema);
  const key = settings.key ?? (declared.length > 0 ? declared : primaryKey);
  if (key.length === 0)
    throw new RowmillError('SINK_REJECTED', 'the table has no primary key, so mode upsert needs key');
  return { table, columns, key: key.map((name) => keyPart(name, columns)) };
}

function keyPart<Named extends { name: string }>(column: string, candidates: readonly Named[]): Named {
  const found = matchName(column, candidates);
  if (found) return found;
  throw new RowmillError(
    'COLUMN_NOT_FOUND',
    `the rows have no column ${quoted(column)}, which is part of the key`,
    { column },
  );
}

function unexpected(column: string, columns: readonly TableColumn[]): RowmillError {
  const nearest = nearestName(
    column,
    columns.map(({ name }) => name),
  );
  const hint = nearest === undefined ? '' : ` It has ${quoted(nearest)}.`;
  const message = `the table has no column ${quoted(column)}.${hint} Rename it, leave it out, or set add_columns: true.`;
  return new RowmillError('UNEXPECTED_COLUMN', message, { column });
}

import type { DataType, Field, Schema } from 'apache-arrow';
import { declaredKey, fieldsOf, markedKey, nearestName, repeatedName } from '@rowmill/columns';
import { quoted, RowmillError } from '@rowmill/core';
import {
  type LoadPlan,
  quoteAll,
  quoteTable,
  type TableColumn,
  type TableInfo,
  type TableName,
} from '../dialect.js';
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
  const fields = fieldsOf(schema);
  const target = quoteTable(dialect, table);
  const describe = () => dialect.describe(session, table) as Promise<TableInfo>;
  const definition = (field: Field<DataType>, key: readonly string[] = []) =>
    `${dialect.quote(field.name)} ${dialect.typeFor(field, key.includes(field.name) ? key.length : 0, session)}`;

  let info = await dialect.describe(session, table);
  if (!info) {
    if (!settings.createTable) {
      const message = `there is no such table as ${quoted(table.name)}. Check its name, or set create_table: true.`;
      throw new RowmillError('TABLE_NOT_FOUND', message);
    }
    const key = settings.key?.map((name) => keyPart(name, fields).name) ?? markedKey(schema);
    // SQLite would let a key be null.
    const parts = fields.map(
      (field) => definition(field, key) + (key.includes(field.name) ? ' not null' : ''),
    );
    if (key.length > 0)
      parts.push(
        `primary key (${quoteAll(
          dialect,
          key.map((name) => ({ name })),
        )})`,
      );
    await session.execute(`create table ${target} (${parts.join(', ')})${dialect.tableOptions ?? ''}`);
    undo(`drop table ${target}`);
    info = await describe();
  }
  if (!info.hasTransactions) {
    throw new RowmillError(
      'SINK_REJECTED',
      "the table's storage engine can't roll back a failed run. Convert it to InnoDB.",
    );
  }

  const { columns: existing } = info;
  const missing = fields.filter(({ name }) => !match(name, existing));
  if (missing.length > 0 && !settings.addColumns) throw unexpected(missing[0].name, existing);
  for (const field of missing) {
    await session.execute(`alter table ${target} add column ${definition(field)}`);
    undo(`alter table ${target} drop column ${dialect.quote(field.name)}`);
  }
  if (missing.length > 0) info = await describe();

  const { columns: all, primaryKey } = info;
  const columns = fields.map(({ name }) => match(name, all) as TableColumn);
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

/** The one of that very name, or else the only one that differs just in letter case. */
function match<Named extends { name: string }>(
  name: string,
  candidates: readonly Named[],
): Named | undefined {
  const exact = candidates.find((candidate) => candidate.name === name);
  const alike = exact
    ? [exact]
    : candidates.filter((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

function keyPart<Named extends { name: string }>(column: string, candidates: readonly Named[]): Named {
  const found = match(column, candidates);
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

import { Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { declaredKey, matchName, nearestName, repeatedName, withKeyPart } from '@rowmill/columns/internal';
import { quoted, RowmillError, type SinkContext } from '@rowmill/core';
import type { TableColumn, TableInfo } from '../contract/catalog.js';
import type { LoadPlan } from '../contract/loading.js';
import type { TableName } from '../contract/queries.js';
import type { SinkSettings } from '../options.js';
import type { Session } from '../session.js';
import { addColumn } from './add-column.js';
import { createTable } from './create-table.js';
import { defineColumns, keyOfNewTable, keyPart } from './new-columns.js';
import type { RunTransaction } from './run-transaction.js';
import { reportUnsent } from './unsent-columns.js';
import { widenColumns } from './widen-columns.js';

/** A table is shaped again after a batch has widened it, and its warnings are then not repeated. */
const hasLooked = new WeakSet<SinkContext>();

/** Creates or widens the table as the settings allow, and matches each field with its column. */
export async function shapeTable(
  transaction: RunTransaction,
  table: TableName,
  schema: Schema,
  settings: SinkSettings,
  context: SinkContext,
): Promise<LoadPlan> {
  const { session } = transaction;
  const { dialect } = session;
  if (!dialect.ddl) await transaction.begin();
  let info = await dialect.describe(session, table);
  if (!info && settings.createTable) {
    // Another run may be creating it.
    await transaction.takeTurn(table);
    info = await dialect.describe(session, table);
  }
  const changes = changesFor(session, table, info, schema, settings);
  if (!info) await createTable(transaction, table, ...withoutRepeatedKey(schema, settings, context), context);
  else {
    const load = { table, columns: changes.kept, batches: context.rowsAhead?.() ?? [], isBegun: false };
    if (settings.widenColumns) await widenColumns(transaction, load, context);
    for (const [at, { name }] of changes.missing.entries())
      await addColumn(transaction, table, name, changes.definitions[at], context);
    if (!hasLooked.has(context))
      await reportUnsent(
        session,
        table,
        info.columns.filter((column) => !changes.kept.includes(column)),
        context,
      );
    hasLooked.add(context);
  }
  if (changes.missing.length > 0 || settings.widenColumns) info = await dialect.describe(session, table);
  return planLoad(table, info as TableInfo, schema, settings);
}

/** A table of versions has a row's key many times, so it gets no primary key unless that has the cursor too. */
function withoutRepeatedKey(
  schema: Schema,
  settings: SinkSettings,
  { versionCursor }: SinkContext,
): [Schema, SinkSettings] {
  if (versionCursor === undefined || keyOfNewTable(schema, settings).includes(versionCursor))
    return [schema, settings];
  const fields = fieldsOf(schema).map((field) => withKeyPart(field, []));
  return [new Schema(fields, schema.metadata), { ...settings, key: undefined }];
}

/** Which fields a table has columns for, and how to define the others. It fails unless the settings allow those. */
export function changesFor(
  session: Session,
  table: TableName,
  existing: TableInfo | undefined,
  schema: Schema,
  settings: SinkSettings,
) {
  const fields = fieldsOf(schema);
  if (!existing && !settings.createTable) {
    const message = `there is no such table as ${quoted(table.name)}. Check its name, or set create_table: true.`;
    throw new RowmillError('TABLE_NOT_FOUND', message);
  }
  if (existing?.hasTransactions === false)
    throw new RowmillError(
      'SINK_REJECTED',
      "the storage engine of the table, or of one beneath the view, can't roll back a failed run. Convert it to InnoDB.",
    );
  const columns = existing?.columns ?? [];
  const missing = fields.filter(({ name }) => !matchName(name, columns));
  if (existing && missing.length > 0 && !settings.addColumns) throw unexpected(missing[0].name, columns);

  const newKey = existing ? [] : keyOfNewTable(schema, settings);
  return {
    kept: [...new Set(fields.flatMap(({ name }) => matchName(name, columns) ?? []))],
    missing,
    definitions: defineColumns(session, missing, newKey),
    primaryKey: existing?.primaryKey ?? newKey,
  };
}

/** Matches each field with its column, which the table must have, and finds an upsert's key. */
export function planLoad(
  table: TableName,
  { columns: all, primaryKey, uniqueKeys }: TableInfo,
  schema: Schema,
  settings: SinkSettings,
): LoadPlan {
  const columns = schema.fields.map(({ name }) => matchName(name, all) as TableColumn);
  const twice = repeatedName(columns.map(({ name }) => name));
  if (twice !== undefined) {
    const [first, second] = schema.fields.filter((_, at) => columns[at].name === twice);
    const message = `the columns ${quoted(first.name)} and ${quoted(second.name)} would both go into ${quoted(twice)}. Rename one.`;
    throw new RowmillError('SCHEMA_MISMATCH', message, { column: twice });
  }
  const generated = columns.find(({ isGenerated }) => isGenerated)?.name;
  if (generated !== undefined) {
    const message = `the column ${quoted(generated)} is generated by the database, and takes no values. Leave it out, as with drop_columns.`;
    throw new RowmillError('SINK_REJECTED', message, { column: generated });
  }
  // A key that only a new table or a replay would use must still name columns.
  for (const name of settings.key ?? []) keyPart(name, columns);
  if (settings.mode !== 'upsert') return { table, columns, uniqueKeys };
  const declared = declaredKey(schema);
  const key = settings.key ?? (declared.length > 0 ? declared : primaryKey);
  if (key.length === 0)
    throw new RowmillError(
      'SINK_REJECTED',
      'the table has no primary key, so mode upsert needs key. Set key, or give this table mode replace.',
    );
  return { table, columns, uniqueKeys, key: key.map((name) => keyPart(name, columns)) };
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

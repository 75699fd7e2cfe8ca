import type { Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import type { SinkContext } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';
import { quoteTable } from '../dialect.js';
import type { SinkSettings } from '../options.js';
import { Session } from '../session.js';
import { defineColumns, keyOfNewTable } from './new-columns.js';
import type { RunTransaction } from './run-transaction.js';
import { unlessUsed } from './undo.js';

/** Creates the table for these rows. The run must have the table's turn. */
export async function createTable(
  transaction: RunTransaction,
  table: TableName,
  schema: Schema,
  settings: SinkSettings,
  context: SinkContext,
): Promise<void> {
  if (await transaction.structure?.create(table, schema, settings.key)) return;
  if (settings.constraints) {
    const message =
      "the source's structure is not copied, because the sink is wrapped in one without `survey` and `target`.";
    context.report({ severity: 'warning', code: 'NOT_COPIED', message });
  }
  const { session } = transaction;
  const { dialect } = session;
  const target = quoteTable(dialect, table);
  const [fields, primaryKey] = [fieldsOf(schema), keyOfNewTable(schema, settings)];
  // SQLite would let a key be null.
  const parts = defineColumns(session, fields, primaryKey).map(
    (definition, at) => definition + (primaryKey.includes(fields[at].name) ? ' not null' : ''),
  );
  if (primaryKey.length > 0)
    parts.push(`primary key (${primaryKey.map((name) => dialect.quote(name)).join(', ')})`);
  const create = (own: Session) =>
    own.execute(`create table ${target} (${parts.join(', ')})${dialect.tableOptions ?? ''}`);
  // On the run's own connection, it would commit the rows of the earlier tables.
  const isAside = dialect.commitsDdl && session.isInTransaction;
  await (isAside ? Session.during(session.database, create, session.surroundings) : create(session));
  if (dialect.commitsDdl) transaction.onFailure(unlessUsed(table, undefined));
}

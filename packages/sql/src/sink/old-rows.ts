import { quoted, RowmillError } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';
import { type DialectSession, quoteTable } from '../dialect.js';

/** Another session may commit an append during a delete, so rows that are left get further tries. */
const DELETES = 3;

/** Deletes a table's rows, and fails if some can still be seen, as when a trigger or a policy keeps them. */
export async function deleteEveryRow(session: DialectSession, table: TableName): Promise<void> {
  for (let tries = 0; tries < DELETES; tries++) {
    await session.execute(`delete from ${quoteTable(session.dialect, table)}`);
    if ((await session.rows(`select 1 from ${session.nameOf(table)} limit 1`)).length === 0) return;
  }
  const message = `the table ${quoted(table.name)} still has old rows after they were deleted, so it can't be replaced. A trigger, a rule or a row-level security policy keeps them. Allow the delete, or use mode upsert.`;
  throw new RowmillError('SINK_REJECTED', message);
}

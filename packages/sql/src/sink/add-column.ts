import { setTimeout } from 'node:timers/promises';
import { matchName } from '@rowmill/columns/internal';
import { type Context, quoted } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';
import { quoteTable } from '../dialect.js';
import { type DatabaseError, despite } from '../failures.js';
import { Session } from '../session.js';
import { releaseReads } from '../source/open-reads.js';
import type { RunTransaction } from './run-transaction.js';
import { unlessUsed } from './undo.js';

/** The sessions that queued behind a failed try get this long to run. */
const PAUSE_MS = 1000;

/**
 * Adds a column. On a server that takes a lock which shuts out every reader, so it is committed at once, apart from
 * the rows, and is dropped again if the run fails.
 */
export async function addColumn(
  transaction: RunTransaction,
  table: TableName,
  name: string,
  definition: string,
  context: Context,
): Promise<void> {
  const { session } = transaction;
  const { dialect } = session;
  const sql = `alter table ${quoteTable(dialect, table)} add column ${definition}`;
  const message = `the column ${quoted(name)} was added to the table`;
  const report = () => context.report({ severity: 'warning', code: 'SCHEMA_CHANGED', column: name, message });
  if (!dialect.ddl || (session.knex.isTransaction && !dialect.commitsDdl)) {
    await transaction.begin();
    return session.execute(sql).then(report);
  }

  const add = (own: Session) =>
    whenFree(own, table, 'a new column', context, async () => dialect.ddl?.impatiently(own, sql));
  try {
    await (session.isInTransaction ? Session.during(session.database, add, context) : add(session));
    transaction.onFailure(unlessUsed(table, name));
    report();
  } catch (error) {
    // Another run may have added it first.
    const isThere =
      (error as DatabaseError).reason === 'badName' &&
      matchName(name, (await dialect.describe(session, table))?.columns ?? []);
    if (!isThere) throw error;
  }
}

/** Tries to alter a table until it gets the lock. `alter` must give up on that soon, so that others don't queue behind it. */
export async function whenFree(
  session: Session,
  table: TableName,
  purpose: string,
  { run }: Context,
  alter: () => Promise<void>,
): Promise<void> {
  const tryOnce = () => alter().then(() => true, despite('locked'));
  if (await tryOnce()) return;
  // The run's own source may be reading this table, and would never finish while the sink waits.
  await releaseReads(run);
  await session.awaiting(`a lock on the table ${quoted(table.name)}, which ${purpose} needs`, () =>
    session.whileWaiting(async (isAwaited) => {
      while (isAwaited() && !(await tryOnce())) await setTimeout(PAUSE_MS);
    }),
  );
}

import { setTimeout } from 'node:timers/promises';
import type { Client } from 'pg';
import type { TableName } from '../contract/queries.js';
import { type CommitInquiry, type Dialect, type DialectSession, quoteTable } from '../dialect.js';
import { Session } from '../session.js';
import { beneath } from './catalog.js';
import { quote } from './quote.js';

// Nothing here outlives its transaction where a pooler may give the next one another server connection.

const INQUIRY_WAITS_MS = [0, 100, 400, 1500, 500, 1000, 2000];
/** After this many tries, a transaction that is still open is ended, since its client has gone. */
const TRIES_BEFORE_ENDING = 3;
/** Both change when the server restarts, after which a transaction's id may have been given out again. */
const SERVER_LIFE = `concat(extract(epoch from pg_postmaster_start_time()), ' ', extract(epoch from pg_stat_get_bgwriter_stat_reset_time()))`;

function processOf(client: Client): number {
  return Number((client as Client & { processID: number }).processID);
}

/**
 * After waiting for its turn, a run must see what the run before it committed. Compiling is off because the server
 * overrates the recursive queries on its catalog, and would take far longer to compile them than to run them.
 */
export function startWriting(session: DialectSession<Client>): Promise<void> {
  return session.execute('set transaction isolation level read committed; set local jit = off');
}

export async function tryLock(session: DialectSession<Client>, id: number): Promise<boolean> {
  const take = async (holder: DialectSession<Client>, how: string) =>
    (await holder.rows<{ taken: boolean }>(`select ${how}(${id}) as taken`))[0].taken;
  if (session.knex.isTransaction) return take(session, 'pg_try_advisory_xact_lock');

  // A pooler makes up the process id that it gives its clients.
  const [{ pid }] = await session.rows<{ pid: number }>('select pg_backend_pid() as pid');
  if (Number(pid) === processOf(session.connection)) {
    const taken = await take(session, 'pg_try_advisory_lock');
    if (taken) session.atClose(`select pg_advisory_unlock(${id})`);
    return taken;
  }
  // Behind a pooler, only a transaction that stays open keeps a server connection, and so a lock.
  const holder = await Session.open(session.database, 'writing', session.surroundings);
  let taken = false;
  try {
    await holder.begin();
    await startWriting(holder);
    await holder.execute('set local idle_in_transaction_session_timeout = 0');
    return (taken = await take(holder, 'pg_try_advisory_xact_lock'));
  } finally {
    if (taken) session.atClose(() => holder.close());
    else await holder.close();
  }
}

/** The lock goes by name, since the table may not exist yet. A view or a partition takes that of the table it writes to. */
export async function takeTurn(session: DialectSession<Client>, table: TableName): Promise<void> {
  const sql = `
    with recursive ${beneath('given', 'select to_regclass(?)::oid')},
    names as (
      select nspname::text as schema, relname::text as name
      from given join pg_class on pg_class.oid = coalesce(pg_partition_root(id)::oid, id)
      join pg_namespace on pg_namespace.oid = relnamespace
      union select coalesce(?::text, current_schema()), ?::text from given where id is null)
    select pg_advisory_xact_lock(key)
    from (select hashtextextended(concat('rowmill ', schema, '.', name), 0) as key from names order by 1) keys`;
  await session.rows(sql, [quoteTable({ quote }, table), table.schema ?? null, table.name]);
}

export async function describeLockWait(
  session: DialectSession<Client>,
  waiter: Client,
): Promise<string | undefined> {
  const sql = `select array_to_string(pg_blocking_pids(${processOf(waiter)}), ', ') as holders`;
  const [{ holders }] = await session.rows<{ holders: string }>(sql);
  return holders ? `a lock that the server process ${holders} holds` : undefined;
}

export const ddl: Dialect<Client>['ddl'] = {
  // Statements that are sent together are one transaction.
  impatiently: (session, sql) => session.execute(`set local lock_timeout = '250ms'; ${sql}`),
  async exclusively(session, table, work) {
    await session.begin();
    try {
      await startWriting(session);
      // With row security off, a query that a policy would narrow fails instead.
      await session.execute(
        `set local lock_timeout = '2s'; set local row_security = off; lock table ${quoteTable({ quote }, table)}`,
      );
      await work();
      await session.commit();
    } finally {
      await session.rollBack();
    }
  },
};

/** The `txid` functions are `pg_current_xact_id_if_assigned` and `pg_xact_status` under the names that every version has. */
export async function prepareInquiry(session: DialectSession<Client>): Promise<CommitInquiry> {
  const [{ id, life }] = await session.rows<{ id: string | null; life: string }>(
    `select txid_current_if_assigned()::text as id, ${SERVER_LIFE} as life`,
  );
  return async (other) => {
    // A transaction that has no id wrote nothing.
    if (id === null) return true;
    for (const [tries, wait] of INQUIRY_WAITS_MS.entries()) {
      await setTimeout(wait);
      const [{ status }] = await other.rows<{ status: string | null }>(
        `select case when ${SERVER_LIFE} = ? then txid_status(?::bigint) end as status`,
        [life, id],
      );
      if (status !== 'in progress') return status === null ? undefined : status === 'committed';
      if (tries === TRIES_BEFORE_ENDING)
        await other.rows(
          'select pg_terminate_backend(pid) from pg_stat_activity where backend_xid::text = (?::bigint % 4294967296)::text',
          [id],
        );
    }
    return undefined;
  };
}

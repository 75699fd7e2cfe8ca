import { createHash } from 'node:crypto';
import type { Connection } from 'mysql2';
import type { TableName } from '../contract/queries.js';
import { type Dialect, type DialectSession, quoteTable } from '../dialect.js';
import { DatabaseError } from '../failures.js';
import { quote } from './driver.js';

const YEAR_SECONDS = 31_536_000;

/** The locks that each session has. A named lock is counted, so it must be taken only as often as it is released. */
const held = new WeakMap<DialectSession, Set<string>>();

/** A named lock is the whole server's, so its name has the database's in it. */
async function lock(
  session: DialectSession,
  schema: string | undefined,
  subject: string,
  seconds: number,
): Promise<boolean> {
  const [{ current }] = await session.rows<{ current: string | null }>('select database() as `current`');
  const hash = createHash('sha256').update(JSON.stringify([schema ?? current, subject]).toLowerCase());
  const name = `'rowmill ${hash.digest('hex').slice(0, 40)}'`;
  const own = held.get(session) ?? new Set();
  if (own.has(name)) return true;
  const [{ taken }] = await session.rows<{ taken: unknown }>(`select get_lock(${name}, ${seconds}) as taken`);
  if (Number(taken) !== 1) return false;
  held.set(session, own.add(name));
  session.atClose(`do release_lock(${name})`);
  return true;
}

export function tryLock(session: DialectSession, id: number): Promise<boolean> {
  return lock(session, undefined, `state ${id}`, 0);
}

export async function takeTurn(session: DialectSession, { schema, name }: TableName): Promise<void> {
  if (!(await lock(session, schema, `table ${name}`, YEAR_SECONDS)))
    throw new DatabaseError({ reason: 'locked' });
}

/** An account sees its own connections there. A wait for a row's lock is not shown, but the server ends that itself. */
export async function describeLockWait(
  session: DialectSession,
  { threadId }: Connection,
): Promise<string | undefined> {
  const sql = `select state as state from information_schema.processlist where id = ${Number(threadId)}`;
  const state = (await session.rows<{ state: string | null }>(sql)).at(0)?.state ?? '';
  return /\block\b/i.test(state) ? 'a lock that another session holds' : undefined;
}

async function waitingAtMost(seconds: number, session: DialectSession, sql: string): Promise<void> {
  await session.execute(
    `set @rowmill_wait = @@session.lock_wait_timeout, @@session.lock_wait_timeout = ${seconds}`,
  );
  await session
    .execute(sql)
    .finally(() => session.execute('set @@session.lock_wait_timeout = @rowmill_wait'));
}

export const ddl: Dialect<Connection>['ddl'] = {
  impatiently: (session, sql) => waitingAtMost(1, session, sql),
  async exclusively(session, table, work) {
    await waitingAtMost(2, session, `lock tables ${quoteTable({ quote }, table)} write`);
    await work().finally(() => session.execute('unlock tables'));
  },
};

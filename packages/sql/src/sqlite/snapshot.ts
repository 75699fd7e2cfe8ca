import type { Database as Connection } from 'better-sqlite3';
import type { Knex } from 'knex';
import type { Database } from '../database.js';
import type { ReadTransaction } from '../contract/reading.js';
import type { DialectSession, Surroundings } from '../dialect.js';
import { snapshotLost } from '../failures.js';
import { Session } from '../session.js';
import { quote } from './quote.js';

// A source and a sink share one connection, which has one transaction at a time. In WAL mode, a snapshot that must
// last gets a connection of its own. In any other mode that would block the sink's commits, so the snapshot gives way
// to the sink, whose write lock then keeps others out. Each later table checks that nobody got in between.

/** The connections whose open transaction is a snapshot's. */
const reading = new WeakSet<Connection>();

export async function beginReading(session: DialectSession<Connection>): Promise<ReadTransaction> {
  const { connection } = session;
  const lock = () =>
    session.guard(() => {
      if (!connection.inTransaction) reading.add(connection.exec('begin'));
      // Asking takes the read lock. The answer changes only when another connection commits.
      return schemasOf(connection)
        .map((name) => connection.pragma(`${quote(name)}.data_version`, { simple: true }))
        .join();
    });
  session.atClose(() => session.guard(() => suspendReading(connection)));
  const version = await lock();
  return {
    async resume() {
      if ((await lock()) === version) return;
      throw snapshotLost(
        "another connection wrote to the SQLite file, which is also this run's sink. In WAL mode it can do so safely.",
        { retryable: true },
      );
    },
  };
}

/** It commits, because a rollback would drop the temporary table that has the result. */
export function suspendReading(connection: Connection): void {
  if (reading.delete(connection) && connection.inTransaction) connection.exec('commit');
}

export async function connectApart(
  database: Database<Connection>,
  surroundings: Surroundings,
): Promise<Knex | undefined> {
  const session = await Session.open(database, 'reading', surroundings);
  const { connection } = session;
  // A second connection would not see what the caller has attached, or the caller's temporary tables.
  const isSuitable = await session
    .guard(
      () =>
        connection.pragma('journal_mode', { simple: true }) === 'wal' &&
        schemasOf(connection).length === 1 &&
        !connection.prepare('select 1 from temp.sqlite_schema').get(),
    )
    .finally(() => session.close());
  if (!isSuitable) return undefined;
  const { config } = database.knex.client as Knex.Client;
  return (await import('knex')).default({ ...config, pool: { ...config.pool, min: 0, max: 1 } });
}

/** A file has no identifier that survives a copy of the project, so it goes by its path as the user gave it. */
export function identify({ knex, connection }: DialectSession<Connection>): Promise<string[]> {
  const { config } = knex.client as Knex.Client;
  const { pathInProject } = ((config as { userParams?: object }).userParams ?? {}) as {
    pathInProject?: string;
  };
  return Promise.resolve([pathInProject ?? connection.name]);
}

function schemasOf(connection: Connection): string[] {
  const schemas = connection.pragma('database_list') as { name: string }[];
  return schemas.map(({ name }) => name).filter((name) => name !== 'temp');
}

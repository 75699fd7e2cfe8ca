import type { Connection } from 'mysql2';
import type { TableName } from '../contract/queries.js';
import type { ReadTransaction } from '../contract/reading.js';
import type { DialectSession } from '../dialect.js';
import { pin } from './driver.js';

/** The server drops a reader that keeps it waiting longer than these, as a slow sink can. */
const LONGEST_PAUSES = { net_write_timeout: '31536000', wait_timeout: '2147483' };

export async function beginReading(session: DialectSession<Connection>): Promise<ReadTransaction> {
  await pin(session, { time_zone: "'+00:00'", ...LONGEST_PAUSES });
  if (session.knex.isTransaction) return {};
  await session.execute('set transaction isolation level repeatable read, read only');
  session.atClose('rollback');
  // After a plain BEGIN, rolling back to a savepoint that came before the first read would drop the snapshot.
  await session.execute('start transaction with consistent snapshot');
  return {};
}

/** MySQL has `server_uuid`, and MariaDB `server_uid`. An old MariaDB has neither, and goes by its own host name and port. */
export async function identify(
  session: DialectSession<Connection>,
  table?: TableName,
): Promise<(string | null)[]> {
  const variables = await session.rows<{ Variable_name: string; Value: string }>(
    "show variables where variable_name in ('server_uuid', 'server_uid', 'hostname', 'port')",
  );
  const valueOf = (name: string) => variables.find((each) => each.Variable_name === name)?.Value;
  const server = valueOf('server_uuid') ?? valueOf('server_uid') ?? null;
  const [{ name }] = await session.rows<{ name: string | null }>('select database() as name');
  return [
    table?.schema ?? name,
    server,
    server === null ? `${valueOf('hostname')}:${valueOf('port')}` : null,
  ];
}

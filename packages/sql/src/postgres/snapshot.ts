import type { Client, QueryResult } from 'pg';
import { quoted } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';
import type { ReadTransaction } from '../contract/reading.js';
import { type DialectSession, quoteTable } from '../dialect.js';
import { type DatabaseError, snapshotLost } from '../failures.js';

/** Whatever the server's, the role's or the pool's settings, values are spelled as the decoders read them. */
const SETTINGS = `
  set local time zone 'UTC'; set local datestyle = 'ISO'; set local intervalstyle = 'postgres';
  set local extra_float_digits = 3; set local bytea_output = 'hex'; set local client_encoding = 'UTF8';
  set local idle_in_transaction_session_timeout = 0; set transaction read only`;

const ISOLATION = 'set transaction isolation level repeatable read';

/**
 * The tables that this transaction has just read, and that were emptied, rewritten or replaced since its snapshot.
 * PostgreSQL shows such a table as empty. The rows of `pg_class` are the snapshot's, and the functions see the present.
 */
const REWRITTEN = `
  select relation::regclass::text as name from pg_locks left join pg_class on pg_class.oid = relation
  where pid = pg_backend_pid() and locktype = 'relation' and case
    when pg_class.oid is not null
      then relkind in ('r', 'm') and relfilenode <> 0 and relfilenode <> pg_relation_filenode(relation)
    else pg_partition_root(relation) is null
      and (pg_identify_object('pg_class'::regclass, relation, 0)).type in ('table', 'materialized view') end`;

export async function beginReading(
  session: DialectSession<Client>,
  token?: string,
): Promise<ReadTransaction> {
  await session.begin();
  // Inside the caller's own transaction, the caller has chosen the isolation level.
  if (session.knex.isTransaction) await session.execute(SETTINGS);
  else if (token === undefined) await session.execute(`${ISOLATION}; ${SETTINGS}`);
  else await importSnapshot(session, token);
  return {
    async export() {
      const sql = `select pg_export_snapshot() || ' ' || txid_current_snapshot() as token`;
      return (await session.rows<{ token: string }>(sql))[0].token;
    },
    async verify() {
      const table = (await session.rows<{ name: string }>(REWRITTEN)).at(0);
      if (table) throw snapshotLost(`the table ${quoted(table.name)} was truncated, rewritten or replaced.`);
    },
  };
}

/** A restarted server gives out old ids again, so a token also lists the transactions that its snapshot sees. */
async function importSnapshot(session: DialectSession<Client>, token: string): Promise<void> {
  const [id, visible] = token.split(' ');
  const gone = () =>
    snapshotLost(
      'the process that started the run has stopped or lost its connection, or this worker reaches another server.',
    );
  const { connection } = session;
  const sql = `${ISOLATION}; set transaction snapshot ${connection.escapeLiteral(id)}; ${SETTINGS};
    select txid_current_snapshot()::text as visible`;
  const results: unknown = await session
    .guard(() => connection.query(sql))
    .catch((error: DatabaseError) => {
      throw error.code === 'QUERY_FAILED' ? gone() : error;
    });
  if ((results as QueryResult<{ visible: string }>[]).at(-1)?.rows[0].visible !== visible) throw gone();
}

/** A replica has its primary's identifier. Some hosted servers keep that from ordinary accounts. */
export async function identify(
  session: DialectSession<Client>,
  table?: TableName,
): Promise<(string | null)[]> {
  // The URL's or the role's search path may lead a table's name to another schema.
  const [{ id, mayAsk, schema }] = await session.rows<{ id: string; mayAsk: boolean; schema: string | null }>(
    `select oid::text as id, has_function_privilege('pg_control_system()', 'execute') as "mayAsk",
      (select relnamespace::regnamespace::text from pg_class where oid = to_regclass(?)) as schema
    from pg_database where datname = current_database()`,
    [table ? quoteTable(session.dialect, table) : null],
  );
  const sql = 'select system_identifier::text as cluster from pg_control_system()';
  return [id, mayAsk ? (await session.rows<{ cluster: string }>(sql))[0].cluster : null, schema];
}

import { Readable } from 'node:stream';
import type { Connection, ResultSetHeader } from 'mysql2';
import { textsOf } from '@rowmill/columns';
import type { TableColumn } from '../contract/catalog.js';
import type { Loader, LoadPlan, RowSet } from '../contract/loading.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import type { DatabaseError } from '../failures.js';
import { bulkLines, wireText } from '../sink/wire-text.js';
import { pin, query, quote } from './driver.js';
import { explain } from './errors.js';

const STYLE = { hexPrefix: '', isBare: true };
const DIALECT = { quote };
/** Without the last of these, an id of 0 would be replaced by the next one. */
const SQL_MODE =
  "'STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO'";
/** Well below the least `max_allowed_packet` in use, even if each character takes three bytes. */
const PACKET_BYTES = 2 ** 20;
/** The note that a statement is unsafe for replication says nothing about the rows. */
const UNSAFE_FOR_BINLOG = 1592;
const BAD_VALUE = 1366;

type Send = (
  session: DialectSession<Connection>,
  table: string,
  columns: readonly TableColumn[],
  sets: readonly RowSet[],
) => Promise<void>;

export async function openLoader(session: DialectSession<Connection>, plan: LoadPlan): Promise<Loader> {
  const table = quoteTable(DIALECT, plan.table);
  const send = await openSender(session);
  return {
    load: (sets) => send(table, plan.columns, sets),
    loadResult: (rows) =>
      checked(session, `insert into ${table} (${quoteAll(DIALECT, plan.columns)}) ${rows}`),
  };
}

/** Makes the session strict, and gives a function that loads rows into a table, and counts them. */
export async function openSender(session: DialectSession<Connection>) {
  await pin(session, { time_zone: "'+00:00'", sql_mode: SQL_MODE, sql_notes: '1' });
  const send = (await takesLocalFiles(session)) ? loadData : insertRows;
  return async (table: string, columns: readonly TableColumn[], sets: readonly RowSet[]) => {
    await send(session, table, columns, sets);
    return countOf(sets);
  };
}

function countOf(sets: readonly RowSet[]): number {
  return sets.reduce((sum, { rows }) => sum + rows.length, 0);
}

async function takesLocalFiles(session: DialectSession<Connection>): Promise<boolean> {
  const LOCAL_FILES = 0x80;
  const [{ isOn }] = await session.rows<{ isOn: unknown }>('select @@local_infile as isOn');
  return (
    Number(isOn) === 1 &&
    ((session.connection.config as { clientFlags: number }).clientFlags & LOCAL_FILES) !== 0
  );
}

/** How a column gets its value from its text. */
function valueOf({ type, capacity }: TableColumn, text: string): string {
  if (capacity.kind === 'binary') return `unhex(${text})`;
  return type.startsWith('bit') ? `cast(${text} as unsigned)` : text;
}

const loadData: Send = async (session, table, columns, sets) => {
  const lines = Buffer.concat([...bulkLines(sets, STYLE)]);
  const sources = columns.map((column, index) => ({
    name: quote(column.name),
    variable: `@c${index}`,
    value: valueOf(column, `@c${index}`),
  }));
  const list = sources.map(({ name, variable, value }) => (value === variable ? name : variable));
  const assignments = sources
    .filter(({ variable, value }) => value !== variable)
    .map(({ name, value }) => `${name} = ${value}`);
  const sql = `load data local infile 'rows' into table ${table} character set utf8mb4 (${list.join()})${assignments.length > 0 ? ` set ${assignments.join()}` : ''}`;
  const packets = Array.from({ length: Math.ceil(lines.length / PACKET_BYTES) }, (_, at) =>
    lines.subarray(at * PACKET_BYTES, (at + 1) * PACKET_BYTES),
  );
  await checked(session, sql, countOf(sets), () => Readable.from(packets));
};

const insertRows: Send = async (session, table, columns, sets) => {
  let tuples: string[] = [];
  let length = 0;
  const flush = async () => {
    await checked(
      session,
      `insert into ${table} (${quoteAll(DIALECT, columns)}) values ${tuples.join()}`,
      tuples.length,
    );
    [tuples, length] = [[], 0];
  };
  for (const set of sets) {
    const texts = set.columns.map((values) => textsOf(wireText(values, STYLE), set.rows));
    for (const at of set.rows.keys()) {
      const tuple = `(${columns.map((column, index) => valueOf(column, session.connection.escape(texts[index][at]))).join()})`;
      if (tuples.length > 0 && length + tuple.length > PACKET_BYTES) await flush();
      tuples.push(tuple);
      length += tuple.length;
    }
  }
  await flush();
};

/**
 * Runs a statement, and resolves to the number of rows that it stored. LOAD DATA LOCAL cuts, clamps and skips with only
 * a warning, whatever the mode, so each warning is a refusal.
 */
async function checked(
  session: DialectSession<Connection>,
  sql: string,
  rows?: number,
  infileStreamFactory?: () => Readable,
): Promise<number> {
  const { connection } = session;
  const { affectedRows, warningStatus } = await session.guard(() =>
    query<ResultSetHeader>(connection, sql, { infileStreamFactory }),
  );
  const warnings =
    warningStatus > 0
      ? await session.guard(() =>
          query<[string, unknown, string][]>(connection, 'show warnings', { rowsAsArray: true }),
        )
      : [];
  const aboutRows = warnings.filter(([, code]) => Number(code) !== UNSAFE_FOR_BINLOG);
  const warning =
    aboutRows.find(
      ([, code, sqlMessage]) => explain({ errno: Number(code), sqlMessage }).reason !== 'unknown',
    ) ?? aboutRows.at(0);
  // The server lists at most `max_error_count` warnings, which only an administrator may raise.
  const areAllListed = warnings.length >= warningStatus;
  if (!warning && areAllListed && affectedRows === (rows ?? affectedRows)) return affectedRows;
  const refusal = session.worded({
    errno: Number(warning?.[1] ?? BAD_VALUE),
    sqlMessage: warning?.[2] ?? '',
  });
  throw (refusal as DatabaseError).with(({ reason, code }) => ({
    reason: reason === 'unknown' ? 'badValue' : reason,
    code: warning && code,
  }));
}

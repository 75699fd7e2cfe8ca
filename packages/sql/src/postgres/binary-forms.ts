import type { Client } from 'pg';
import type { TableColumn } from '../contract/catalog.js';
import { type DialectSession, quoteAll } from '../dialect.js';
import type { BinaryForm } from './binary-rows.js';
import { resultTypes } from './copy.js';
import { quote } from './quote.js';

/** By the server's function that reads a type's binary form. Each refuses what the type's function for text would. */
const FORMS = new Map<string, BinaryForm>([
  ['boolrecv', 'bool'],
  ['int2recv', 'int2'],
  ['int4recv', 'int4'],
  ['int8recv', 'int8'],
  ['float4recv', 'float4'],
  ['float8recv', 'float8'],
  ['numeric_recv', 'numeric'],
  ['date_recv', 'date'],
  ['time_recv', 'time'],
  ['timestamp_recv', 'timestamp'],
  ['timestamptz_recv', 'timestamp'],
  ['uuid_recv', 'uuid'],
  ['jsonb_recv', 'jsonb'],
  ['bytearecv', 'bytes'],
  ['textrecv', 'bytes'],
  ['varcharrecv', 'bytes'],
  ['bpcharrecv', 'bytes'],
  ['citextrecv', 'bytes'],
  ['enum_recv', 'bytes'],
  ['json_recv', 'bytes'],
]);

const RECEIVERS = `
  select pg_type.oid::text as id, proname::text as receiver from pg_type join pg_proc on pg_proc.oid = typreceive
  where pg_type.oid = any (?::oid[])`;

/** The forms for some described columns, or null if one of them has none. */
const known = new WeakMap<readonly TableColumn[], BinaryForm[] | null>();

/**
 * Gives each column's form, or undefined if the table must be loaded as text. The answer holds until the transaction
 * ends or is rolled back to an earlier savepoint.
 */
export async function binaryForms(
  session: DialectSession<Client>,
  table: string,
  columns: readonly TableColumn[],
): Promise<BinaryForm[] | undefined> {
  if (!known.has(columns)) known.set(columns, await lookUp(session, columns));
  const forms = known.get(columns);
  if (!forms) return undefined;
  // A `before` statement or another session may have altered the table. The server would then take the bytes of one
  // type for those of another, and say nothing if their lengths agree.
  const sql = `select ${quoteAll({ quote }, columns)} from ${table}`;
  const types = await session.guard(() => resultTypes(session.connection, sql));
  return columns.every(({ typeId }, index) => typeId === String(types[index])) ? forms : undefined;
}

async function lookUp(
  session: DialectSession<Client>,
  columns: readonly TableColumn[],
): Promise<BinaryForm[] | null> {
  const ids = columns.map(({ typeId }) => typeId ?? '0');
  const rows = await session.rows<{ id: string; receiver: string }>(RECEIVERS, [`{${ids.join()}}`]);
  const byId = new Map(rows.map(({ id, receiver }) => [id, FORMS.get(receiver)]));
  const forms = ids.map((id) => byId.get(id));
  return forms.every((form) => form !== undefined) ? forms : null;
}

import type { Client } from 'pg';
import type { Capacity, TableColumn } from '../contract/catalog.js';
import { type DialectSession, quoteAll } from '../dialect.js';
import type { BinaryForm } from './binary-rows.js';
import { resultTypes } from './copy.js';
import { quote } from './quote.js';

/**
 * By the server's function that reads a type's binary form, which refuses what its function for text would. Each form
 * needs the Arrow type that values are fitted to for one kind of capacity.
 */
const FORMS = new Map<string, [BinaryForm, Capacity['kind']]>([
  ['boolrecv', ['bool', 'boolean']],
  ['int2recv', ['int2', 'integer']],
  ['int4recv', ['int4', 'integer']],
  ['int8recv', ['int8', 'integer']],
  ['float4recv', ['float4', 'float']],
  ['float8recv', ['float8', 'float']],
  ['numeric_recv', ['numeric', 'decimal']],
  ['date_recv', ['date', 'date']],
  ['time_recv', ['time', 'time']],
  ['timestamp_recv', ['timestamp', 'timestamp']],
  ['timestamptz_recv', ['timestamp', 'timestamptz']],
  ['bytearecv', ['bytes', 'binary']],
  ['textrecv', ['bytes', 'text']],
  ['varcharrecv', ['bytes', 'text']],
  ['bpcharrecv', ['bytes', 'text']],
  ['citextrecv', ['bytes', 'text']],
  ['enum_recv', ['bytes', 'other']],
  ['json_recv', ['bytes', 'other']],
  ['jsonb_recv', ['jsonb', 'other']],
  ['uuid_recv', ['uuid', 'other']],
]);

const RECEIVERS = `
  select pg_type.oid::text as id, proname::text as receiver from pg_type join pg_proc on pg_proc.oid = typreceive
  where pg_type.oid = any (?::oid[]) and (pronamespace = 'pg_catalog'::regnamespace or proname = 'citextrecv')`;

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
  const forms = columns.map(({ capacity }, index) => {
    const [form, kind] = byId.get(ids[index]) ?? [];
    return kind === capacity.kind ? form : undefined;
  });
  return forms.every((form) => form !== undefined) ? forms : null;
}

import type { Database } from 'better-sqlite3';
import type { TableInfo } from '../contract/catalog.js';
import type { TableName } from '../contract/queries.js';
import { type DialectSession, quoteTable } from '../dialect.js';
import { quote } from './quote.js';
import { capacityOf } from './types.js';

export async function describe(
  session: DialectSession,
  { schema = 'main', name: table }: TableName,
): Promise<TableInfo | undefined> {
  // Only a STRICT table leaves a value in a column of the type ANY as it is.
  const sql = `
    select name, type, pk as position, "notnull" as required, hidden, dflt_value is not null as filled,
      (select strict from pragma_table_list(?) where schema = ? collate nocase) as "isStrict"
    from pragma_table_xinfo(?, ?)`;
  type Row = {
    name: string;
    type: string;
    position: number;
    required: number;
    hidden: number;
    filled: number;
    isStrict: number;
  };
  const rows = await session.rows<Row>(sql, [table, schema, table, schema]);
  if (rows.length === 0) return undefined;
  const key = rows
    .filter(({ position }) => position > 0)
    .sort((a, b) => Number(a.position) - Number(b.position));
  return {
    columns: rows.map(({ name, type, required, hidden, filled, isStrict }) => ({
      name,
      type,
      capacity: capacityOf(type, isStrict > 0),
      refusesNull: required > 0,
      isGenerated: hidden > 1,
      // A lone key of the type INTEGER is the rowid.
      hasDefault: filled > 0 || (key.length === 1 && key[0].name === name && /^integer$/i.test(type)),
    })),
    primaryKey: key.map(({ name }) => name),
    hasTransactions: true,
  };
}

/** The tables that a statement would write to, itself or by triggers and foreign keys, as its compiled program shows. */
export async function tablesWrittenBy(
  session: DialectSession,
  statement: string,
  schema = 'main',
): Promise<string[]> {
  const database = session.connection as Database;
  type Step = { opcode: string; p2: number; p3: number };
  const steps = await session.guard(() => database.prepare<[], Step>(`explain ${statement}`).all());
  const opened = steps.filter(({ opcode }) => opcode === 'OpenWrite').map(({ p2, p3 }) => `${p3}.${p2}`);
  const sql = `
    select distinct tbl_name as name from ${session.nameOf({ schema, name: 'sqlite_master' })}, pragma_database_list d
    where d.name = ? collate nocase and d.seq || '.' || rootpage in (select value from json_each(?))`;
  return (await session.rows<{ name: string }>(sql, [schema, JSON.stringify(opened)])).map(
    ({ name }) => name,
  );
}

/** A view's triggers decide which tables a delete changes. A cascade is then one of those that refers to another. */
export async function cascades(
  session: DialectSession,
  { schema = 'main', name: table }: TableName,
  replaced: readonly TableName[],
): Promise<string[]> {
  const sql = `
    select t.name as child, f."table" as parent from pragma_table_list t, pragma_foreign_key_list(t.name, t.schema) f
    where t.schema = ? collate nocase and t.type = 'table' and t.name <> f."table" collate nocase
      and f.on_delete not in ('RESTRICT', 'NO ACTION')`;
  const keys = await session.rows<{ child: string; parent: string }>(sql, [schema]);
  if (keys.length === 0) return [];
  const views = `select 1 from pragma_table_list(?) where schema = ? collate nocase and type = 'view'`;
  const isView = (await session.rows(views, [table, schema])).length > 0;
  const written = isView
    ? await tablesWrittenBy(session, `delete from ${quoteTable({ quote }, { schema, name: table })}`, schema)
    : [table];
  const others = replaced.filter((each) => (each.schema ?? 'main') === schema).map(({ name }) => name);
  const has = (names: string[], name: string) =>
    names.some((each) => each.toLowerCase() === name.toLowerCase());
  return keys
    .filter(
      ({ child, parent }) => has(written, parent) && (!isView || has(written, child)) && !has(others, child),
    )
    .map(({ child }) => child);
}

import { quoteTable, type TableInfo, type TableName } from '../dialect.js';
import type { Session } from '../session.js';
import { quote } from './quote.js';
import { capacityOf } from './types.js';

/** Each column with the type beneath its domains. */
const COLUMNS = `
  with recursive typed as (
    select attname, attnum, attnotnull, attrelid, atttypid as type, atttypmod as modifier
    from pg_attribute where attrelid = to_regclass(?) and attnum > 0 and not attisdropped
    union all
    select attname, attnum, attnotnull, attrelid, typbasetype, typtypmod
    from typed join pg_type on pg_type.oid = type where typtype = 'd'
  )
  select attname::text as name, format_type(type, modifier) as type, attnotnull as required,
    (select array_position(conkey, attnum) from pg_constraint where conrelid = attrelid and contype = 'p') as position
  from typed join pg_type on pg_type.oid = type where typtype <> 'd' order by attnum`;

export async function describe(session: Session, table: TableName): Promise<TableInfo | undefined> {
  type Row = { name: string; type: string; required: boolean; position: number | null };
  const rows = await session.rows<Row>(COLUMNS, [quoteTable({ quote }, table)]);
  if (rows.length === 0) return undefined;
  const key = rows
    .filter(({ position }) => position !== null)
    .sort((a, b) => Number(a.position) - Number(b.position));
  return {
    // PostgreSQL refuses a null itself, after any trigger has had the chance to fill it.
    columns: rows.map(({ name, type }) => ({ name, type, capacity: capacityOf(type), refusesNull: false })),
    primaryKey: key.map(({ name }) => name),
    hasTransactions: true,
  };
}

export async function cascades(session: Session, table: TableName): Promise<string[]> {
  const sql = `
    select relname::text as name from pg_constraint join pg_class on pg_class.oid = conrelid
    where contype = 'f' and confrelid = to_regclass(?) and conrelid <> confrelid and confdeltype in ('c', 'n', 'd')`;
  return (await session.rows<{ name: string }>(sql, [quoteTable({ quote }, table)])).map(({ name }) => name);
}

/** Each sequence that a column's default draws from and that counts up, quoted. */
export function sequences(session: Session, table: TableName): Promise<{ name: string; sequence: string }[]> {
  const sql = `
    select attname::text as name, seqrelid::regclass::text as sequence
    from pg_attribute, pg_sequence
    where attrelid = to_regclass(?) and attnum > 0 and not attisdropped and seqincrement > 0
      and atttypid in ('int2'::regtype, 'int4'::regtype, 'int8'::regtype)
      and (seqrelid = pg_get_serial_sequence(attrelid::regclass::text, attname)::regclass or exists (
        select from pg_attrdef join pg_depend on classid = 'pg_attrdef'::regclass and objid = pg_attrdef.oid
        where adrelid = attrelid and adnum = attnum and refclassid = 'pg_class'::regclass and refobjid = seqrelid))`;
  return session.rows(sql, [quoteTable({ quote }, table)]);
}

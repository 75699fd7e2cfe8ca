import type { TableInfo } from '../contract/catalog.js';
import type { TableName } from '../contract/queries.js';
import { type DialectSession, quoteTable } from '../dialect.js';
import { capacitiesOf } from './other-types.js';
import { quote } from './quote.js';

/** Each column with the type beneath its domains. */
const COLUMNS = `
  with recursive typed as (
    select attname, attnum, attgenerated, attrelid, atthasdef or attidentity <> '' as filled, atttypid as type, atttypmod as modifier
    from pg_attribute where attrelid = to_regclass(?) and attnum > 0 and not attisdropped
    union all
    select attname, attnum, attgenerated, attrelid, filled or typdefault is not null, typbasetype, typtypmod
    from typed join pg_type on pg_type.oid = type where typtype = 'd'
  )
  select attname::text as name, format_type(type, modifier) as type, type::text as id, modifier,
    attgenerated <> '' as "isGenerated", filled as "hasDefault",
    (select array_position(conkey, attnum) from pg_constraint where conrelid = attrelid and contype = 'p') as position
  from typed join pg_type on pg_type.oid = type where typtype <> 'd' order by attnum`;

export async function describe(session: DialectSession, table: TableName): Promise<TableInfo | undefined> {
  type Row = {
    name: string;
    type: string;
    id: string;
    modifier: number;
    isGenerated: boolean;
    hasDefault: boolean;
    position: number | null;
  };
  const rows = await session.rows<Row>(COLUMNS, [quoteTable({ quote }, table)]);
  if (rows.length === 0) return undefined;
  const key = rows
    .filter(({ position }) => position !== null)
    .sort((a, b) => Number(a.position) - Number(b.position));
  const capacities = await capacitiesOf(session, rows);
  return {
    // PostgreSQL refuses a null itself, after any trigger has had the chance to fill it.
    columns: rows.map(({ name, type, id, isGenerated, hasDefault }, at) => ({
      name,
      type,
      typeId: id,
      capacity: capacities[at],
      refusesNull: false,
      isGenerated,
      hasDefault,
    })),
    primaryKey: key.map(({ name }) => name),
    hasTransactions: true,
  };
}

/**
 * A recursive query of one column, `id`, for some relations and the tables beneath those that are views.
 * @param withPartitions Whether it also has each table's partitions.
 */
export function beneath(name: string, start: string, withPartitions = false): string {
  const partitions = `union all select inhrelid from pg_inherits join pg_class on pg_class.oid = inhrelid
    where inhparent = ${name}.id and relispartition`;
  return `${name}(id) as (${start} union select next from ${name}, lateral (
    select refobjid from pg_class join pg_rewrite on ev_class = pg_class.oid and ev_type = '1'
    join pg_depend on classid = 'pg_rewrite'::regclass and objid = pg_rewrite.oid and refclassid = 'pg_class'::regclass
    where pg_class.oid = ${name}.id and relkind = 'v' ${withPartitions ? partitions : ''}) step(next))`;
}

/** A delete reaches the tables that inherit from its own, and those whose foreign keys refer to any of its partitions. */
export async function cascades(
  session: DialectSession,
  table: TableName,
  replaced: readonly TableName[],
): Promise<string[]> {
  const sql = `
    with recursive ${beneath('emptied', 'select to_regclass(?)::oid', true)},
    ${beneath('replaced', 'select to_regclass(name)::oid from json_array_elements_text(?::json) name', true)},
    reached(id) as (
      select conrelid from pg_constraint join emptied on confrelid = emptied.id
      where contype = 'f' and confdeltype in ('c', 'n', 'd')
      union select inhrelid from pg_inherits join emptied on inhparent = emptied.id)
    select relname::text as name from reached join pg_class on pg_class.oid = reached.id
    where not exists (select from replaced where replaced.id = reached.id) order by relispartition, relname`;
  const names = JSON.stringify(replaced.map((each) => quoteTable({ quote }, each)));
  return (await session.rows<{ name: string }>(sql, [quoteTable({ quote }, table), names])).map(
    ({ name }) => name,
  );
}

/** COPY refuses a view, and a table whose row-level security applies to this role. It ignores rules on INSERT. */
export async function takesCopy(session: DialectSession, table: TableName): Promise<boolean> {
  const sql = `
    select relkind <> 'v' and not row_security_active(oid)
      and not exists (select from pg_rewrite where ev_class = pg_class.oid and ev_type = '3') as "takesCopy"
    from pg_class where oid = to_regclass(?)`;
  return (await session.rows<{ takesCopy: boolean }>(sql, [quoteTable({ quote }, table)]))[0].takesCopy;
}

/** Each sequence that a column's default draws from and that counts up, quoted. A view of one table has that table's. */
export function sequences(
  session: DialectSession,
  table: TableName,
): Promise<{ name: string; sequence: string }[]> {
  const sql = `
    with recursive ${beneath('given', 'select to_regclass(?)::oid')},
    tables as (select id from given join pg_class on pg_class.oid = id where relkind <> 'v')
    select attname::text as name, seqrelid::regclass::text as sequence
    from pg_attribute, pg_sequence
    where attrelid = (select min(id::bigint)::oid from tables having count(*) = 1) and attnum > 0 and not attisdropped
      and seqincrement > 0 and atttypid in ('int2'::regtype, 'int4'::regtype, 'int8'::regtype)
      and (exists (
        select from pg_depend where classid = 'pg_class'::regclass and objid = seqrelid
          and refclassid = 'pg_class'::regclass and refobjid = attrelid and refobjsubid = attnum) or exists (
        select from pg_attrdef join pg_depend on classid = 'pg_attrdef'::regclass and objid = pg_attrdef.oid
        where adrelid = attrelid and adnum = attnum and refclassid = 'pg_class'::regclass and refobjid = seqrelid))`;
  return session.rows(sql, [quoteTable({ quote }, table)]);
}

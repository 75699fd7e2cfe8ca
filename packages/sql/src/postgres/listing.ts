import type { SchemaObject } from '../contract/catalog.js';
import type { DialectSession } from '../dialect.js';

/**
 * Without a schema, this lists what a bare name finds on the search path. What an extension owns comes with the extension,
 * and a sequence that a column owns comes with its table.
 *
 * A query of a parent table gives its children's rows too. A child therefore counts as a table only if it has more
 * columns than its parent, or if the parent is not listed.
 */
const OBJECTS = `
  with asked as (select cast(? as text) as name),
  spaces as (
    select oid, nspname, coalesce(nspname = asked.name, nspname = any(current_schemas(false))) as "isListed"
    from pg_namespace, asked where nspname !~ '^pg_' and nspname <> 'information_schema'
  ),
  owned as (select classid, objid, deptype from pg_depend where deptype in ('e', 'a', 'i')),
  relations as (
    select c.oid, relname, relkind, relispartition, nspname,
      "isListed" and (asked.name is not null or pg_table_is_visible(c.oid)) as "isListed"
    from pg_class c join spaces s on s.oid = relnamespace, asked
    where relkind in ('r', 'p', 'v', 'm', 'f', 'S') and c.oid not in (
      select objid from owned where classid = 'pg_class'::regclass and deptype = 'e'
    ) and (relkind <> 'S' or c.oid not in (select objid from owned where classid = 'pg_class'::regclass))
  ),
  parents as (
    select inhrelid as child, min(p.relname::text) as parent from pg_inherits join relations p on p.oid = inhparent
    where p."isListed" and not exists (
      select from pg_attribute own where own.attrelid = inhrelid and own.attnum > 0 and not own.attisdropped
        and not exists (select from pg_attribute where attrelid = inhparent and attname = own.attname)
    )
    group by inhrelid
  )
  select relname::text as name, relkind <> 'S' as "hasRows", parent,
    case
      when parent is not null then case when relispartition then 'partition' else 'inheriting table' end
      when relkind = 'v' then 'view' when relkind = 'm' then 'materialized view'
      when relkind = 'f' then 'foreign table' when relkind = 'S' then 'sequence' else 'table'
    end as kind
  from relations left join parents on child = oid where "isListed"
  union
  select nspname::text, false, null, 'schema' from relations, asked
  where asked.name is null and not "isListed" and relkind in ('r', 'p') and relname !~ '^rowmill_'
  union
  select proname::text, false, null, case prokind when 'p' then 'procedure' else 'function' end
  from pg_proc p join spaces s on s.oid = pronamespace
  where "isListed" and p.oid not in (
    select objid from owned where classid = 'pg_proc'::regclass and deptype <> 'a'
  )
  union
  select extname::text, false, null, 'extension' from pg_extension join spaces s on s.oid = extnamespace where "isListed"`;

export async function listObjects(session: DialectSession, schema?: string): Promise<SchemaObject[]> {
  type Row = Omit<SchemaObject, 'parent'> & { parent: string | null };
  const rows = await session.rows<Row>(OBJECTS, [schema ?? null]);
  return rows.map(({ parent, ...object }) => ({ ...object, parent: parent ?? undefined }));
}

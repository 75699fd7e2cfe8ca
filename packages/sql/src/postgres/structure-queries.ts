// The catalog queries for a table's structure. Each takes the table's quoted name.
import type { Index } from '../structure/contract.js';

export interface ColumnRow {
  name: string;
  type: string;
  /** The name of the type, or of its elements. */
  typeName: string;
  isBuiltIn: boolean;
  labels: string[] | null;
  isRequired: boolean;
  isGenerated: boolean;
  isAlways: boolean;
  hasComment: boolean;
  expression: string | null;
  collation: string | null;
  /** The quoted name of a sequence that counts up, and that no other column draws from. */
  sequence: string | null;
  step: string;
  mayRead: boolean;
}

export const COLUMNS = `
  select attname::text as name, format_type(atttypid, atttypmod) as type, e.typname::text as "typeName",
    e.typnamespace = 'pg_catalog'::regnamespace as "isBuiltIn",
    (select json_agg(enumlabel order by enumsortorder) from pg_enum where enumtypid = e.oid) as labels,
    attnotnull or t.typnotnull as "isRequired", attgenerated <> '' as "isGenerated", attidentity = 'a' as "isAlways",
    col_description(attrelid, attnum) is not null as "hasComment", pg_get_expr(adbin, adrelid) as expression,
    (select collname::text from pg_collation where oid = attcollation and attcollation <> t.typcollation) as collation,
    seqrelid::regclass::text as sequence, seqincrement::text as step,
    has_sequence_privilege(seqrelid, 'select') as "mayRead"
  from pg_attribute join pg_type t on t.oid = atttypid
  join pg_type e on e.oid = case when t.typcategory = 'A' and t.typtype = 'b' then t.typelem else t.oid end
  left join pg_attrdef d on adrelid = attrelid and adnum = attnum
  left join pg_sequence on seqincrement > 0 and atttypid in ('int2'::regtype, 'int4'::regtype, 'int8'::regtype)
    and seqrelid = coalesce(
      (select objid from pg_depend where classid = 'pg_class'::regclass and refclassid = 'pg_class'::regclass
        and refobjid = attrelid and refobjsubid = attnum and deptype = 'i' limit 1),
      (select refobjid from pg_depend own where classid = 'pg_attrdef'::regclass and objid = d.oid
        and refclassid = 'pg_class'::regclass and refobjid <> attrelid and not exists (
          select from pg_depend other join pg_attrdef on pg_attrdef.oid = other.objid
          where other.classid = own.classid and other.refclassid = own.refclassid and other.refobjid = own.refobjid
            and other.objid <> own.objid and not exists (select from pg_inherits where inhrelid = adrelid)) limit 1))
  where attrelid = to_regclass(?) and attnum > 0 and not attisdropped order by attnum`;

export interface IndexRow {
  name: string;
  method: string;
  parts: Index['parts'];
  isPrimary: boolean;
  isUnique: boolean;
  isConstraint: boolean;
  isExclusion: boolean;
  isValid: boolean;
  isImmediate: boolean;
  isPlain: boolean;
  hasIncludes: boolean;
  hasEqualNulls: boolean | null;
  hasOwnOrder: boolean;
  hasNullsOrder: boolean;
}

/** Bit 1 of `indoption` is DESC, and bit 2 NULLS FIRST. `indnullsnotdistinct` came with version 15. */
export const INDEXES = `
  select relname::text as name, amname::text as method, indisprimary as "isPrimary", indisunique as "isUnique",
    exists (select from pg_constraint where conrelid = indrelid and conindid = indexrelid and contype = 'u') as "isConstraint",
    indisexclusion as "isExclusion", indisvalid as "isValid", indimmediate as "isImmediate",
    indexprs is null and indpred is null as "isPlain", indnatts > indnkeyatts as "hasIncludes",
    (to_jsonb(pg_index) ->> 'indnullsnotdistinct')::boolean as "hasEqualNulls", each.*
  from pg_index join pg_class on pg_class.oid = indexrelid join pg_am on pg_am.oid = relam, lateral (
    select json_agg(json_build_object('column', attname, 'isDescending', indoption[n] & 1 = 1) order by n) as parts,
      bool_or(not opcdefault or indcollation[n] <> attcollation) as "hasOwnOrder",
      bool_or(indoption[n] in (1, 2)) as "hasNullsOrder"
    from generate_series(0, indnkeyatts - 1) n join pg_opclass on pg_opclass.oid = indclass[n]
    left join pg_attribute on attrelid = indrelid and attnum = indkey[n]) each
  where indrelid = to_regclass(?) order by relname`;

/** The catalog lists no dependency on what is built in. */
export const CHECKS = `
  select conname::text as name, pg_get_expr(conbin, conrelid) as sql,
    array(select attname::text from pg_attribute where attrelid = conrelid and attnum = any(conkey)) as columns,
    case when not convalidated then 'it is NOT VALID, so the rows may break it'
      when exists (select from pg_depend where classid = 'pg_constraint'::regclass and objid = pg_constraint.oid
        and refclassid in ('pg_proc'::regclass, 'pg_operator'::regclass)) then 'it calls a function that is not built in'
    end as problem
  from pg_constraint where conrelid = to_regclass(?) and contype = 'c' order by conname`;

export const OTHERS = `
  select kind, name::text from pg_class, lateral (
    select 'trigger', tgname from pg_trigger where tgrelid = pg_class.oid and not tgisinternal
    union all select 'row-level security policy', polname from pg_policy where polrelid = pg_class.oid
    union all select 'rule', rulename from pg_rewrite where ev_class = pg_class.oid and ev_type <> '1'
    union all select 'statistics object', stxname from pg_statistic_ext where stxrelid = pg_class.oid
    union all select 'inheritance from', (select relname from pg_class p where p.oid = inhparent) from pg_inherits
      where inhrelid = pg_class.oid and not relispartition
    union all select 'list of columns to set null of the foreign key', conname from pg_constraint
      where conrelid = pg_class.oid and to_jsonb(pg_constraint) ->> 'confdelsetcols' is not null
    union all select 'partitioning', relname where relkind = 'p'
    union all select 'comment', relname where obj_description(pg_class.oid, 'pg_class') is not null) others(kind, name)
  where pg_class.oid = to_regclass(?) order by 1, 2`;

const namesOf = (table: string, numbers: string) => `array(
  select attname::text from unnest(${numbers}) with ordinality part(number, at)
  join pg_attribute on attrelid = ${table} and attnum = number order by at)`;
const actionOf = (code: string) => `case ${code} when 'r' then 'restrict' when 'c' then 'cascade'
  when 'n' then 'set null' when 'd' then 'set default' else 'no action' end`;

/** It takes a schema's name. An action that sets only some columns to null is left out, as `OTHERS` reports. */
export const FOREIGN_KEYS = `
  select json_strip_nulls(json_build_object(
    'name', conname, 'table', json_build_object('schema', cs.nspname, 'name', c.relname),
    'parent', json_build_object('schema', ps.nspname, 'name', p.relname),
    'columns', ${namesOf('conrelid', 'conkey')}, 'references', ${namesOf('confrelid', 'confkey')},
    'onDelete', ${actionOf("case when to_jsonb(k) ->> 'confdelsetcols' is null then confdeltype end")},
    'onUpdate', ${actionOf('confupdtype')}, 'isMatchFull', confmatchtype = 'f',
    'timing', case when condeferred then 'deferred' when condeferrable then 'immediate' end,
    'isSlowToCheck', not exists (select from pg_index where indrelid = conrelid and indkey[0] = any(conkey))
      and pg_relation_size(conrelid) > 1048576)) as key
  from pg_constraint k join pg_class c on c.oid = conrelid join pg_namespace cs on cs.oid = c.relnamespace
  join pg_class p on p.oid = confrelid join pg_namespace ps on ps.oid = p.relnamespace
  where contype = 'f' and conparentid = 0 and cs.nspname = ? order by c.relname, conname`;

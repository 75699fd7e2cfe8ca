import type { Client } from 'pg';
import type { TableColumn } from '../contract/catalog.js';
import type { Assignments, Editor, LoadPlan } from '../contract/loading.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import { sameColumns, temporaryName } from '../sink/modes/temporary.js';
import { beneath } from './catalog.js';
import { copyInto } from './copy-rows.js';
import { change, insertion, settling } from './load.js';
import { quote } from './quote.js';
import { rehearse } from './rehearsal.js';
import { shortlist } from './shortlist.js';

const DIALECT = { quote };
/** Without statistics, the planner takes few versions to be current, and would materialize them to scan for each new row. */
const WHOLE_TABLE_JOINS = ['enable_hashjoin', 'enable_mergejoin', 'enable_material'];

export async function openEditor(session: DialectSession<Client>, plan: LoadPlan): Promise<Editor> {
  const target = quoteTable(DIALECT, plan.table);
  const { isIndexed, isLoose } = await aboutKey(session, plan);
  const setJoins = (value: string) =>
    session.execute(WHOLE_TABLE_JOINS.map((name) => `set local ${name} to ${value}`).join('; '));
  const updating = (assignments: Assignments, condition: string, from?: string) => {
    const sets = assignments.map(([{ name }, value]) => `${quote(name)} = ${value}`).join(', ');
    return `update ${target} t set ${sets}${from ? ` from ${from}` : ''} where ${condition}`;
  };
  return {
    utcMark: 'Z',
    exact,
    distinct: (a, b) => `${a} is distinct from ${b}`,
    run: (sql) => change(session, sql),
    insert: (columns, query) => change(session, insertion(target, columns, query)),
    update: (assignments, condition, from) => change(session, updating(assignments, condition, from?.rows)),
    findRefusals: (sets, { assignments, isCurrent, hasChanged }) =>
      rehearse(session, plan, sets, (rows) => [
        ...(assignments.length > 0
          ? [updating(assignments, `${isCurrent} and (${hasChanged})`, `${rows} s`)]
          : []),
        insertion(
          target,
          plan.columns,
          `select * from ${rows} s where not exists (select from ${target} t where ${isCurrent})`,
        ),
      ]),
    remove: (condition) => change(session, `delete from ${target} t where ${condition}`),
    shortlist: (condition) => shortlist(session, plan, condition),
    // The planner would read the whole table for each batch, which is cheaper once but not fifty times. After a failure,
    // the rollback restores the settings.
    async byKey(work) {
      if (!isIndexed) return work();
      await setJoins('off');
      const result = await work();
      await setJoins('default');
      return result;
    },
    temporary(wanted) {
      const name = temporaryName();
      // It ends with its transaction, since a pooler may give the next one another server connection.
      const statements = [
        `create temporary table if not exists ${name} on commit drop as ${sameColumns(DIALECT, plan.table, wanted)}`,
      ];
      if (wanted.unique && isLoose)
        statements.push(
          `create unique index if not exists ${name}_key on ${name} (${quoteAll(DIALECT, wanted.unique)})`,
        );
      return {
        name,
        create: () => session.execute(statements.join('; ')),
        load: (sets) => copyInto(session, name, wanted.columns, sets),
        clear: () => session.execute(`truncate ${name}`),
        analyze: () => session.execute(`analyze ${name}`),
      };
    },
    async cascadesWithin() {
      const sql = `
        with recursive ${beneath('own', 'select to_regclass(?)::oid', true)}
        select from pg_constraint where contype = 'f' and confdeltype in ('c', 'n', 'd')
          and conrelid in (select id from own) and confrelid in (select id from own)`;
      return (await session.rows(sql, [target])).length > 0;
    },
    async uniqueColumns() {
      const sql = `
        select array(
          select attname::text from pg_attribute where attrelid = indrelid and (
            attnum = any((indkey::int2[])[0:indnkeyatts - 1]) or position(':varattno ' || attnum || ' ' in indexprs::text) > 0)
          order by array_position(indkey::int2[], attnum)) as names
        from pg_index where indrelid = to_regclass(?) and indisunique`;
      return (await session.rows<{ names: string[] }>(sql, [target])).map(({ names }) => names);
    },
    settle: await settling(session, plan),
  };
}

/** Many types have no equality, and some call different values equal, as `1.0` and `1.00`, or `1 day` and `24 hours`. */
function exact(value: string, { capacity }: TableColumn): string {
  if (capacity.kind === 'float') return `float8send(${value})`;
  const hasOneSpelling =
    capacity.kind === 'decimal'
      ? capacity.precision !== undefined
      : !['text', 'other'].includes(capacity.kind);
  return hasOneSpelling ? value : `${value}::text collate "C"`;
}

/** Whether an index finds a row by its key, and whether keys that differ as text may be equal to the server. */
async function aboutKey(session: DialectSession<Client>, { table, key = [] }: LoadPlan) {
  const sql = `
    with key as (
      select attrelid, attnum, attcollation from pg_attribute
      where attrelid = to_regclass(?) and attname in (select json_array_elements_text(?::json))),
    parts as (select array_agg(attnum) as numbers, min(attrelid::bigint)::oid as id from key)
    select
      exists (select from key join pg_collation on pg_collation.oid = attcollation where not collisdeterministic) as "isLoose",
      exists (
        select from pg_index, parts where indrelid = id and indisvalid and indpred is null
          and ((indkey::int2[])[0:cardinality(numbers) - 1] @> numbers or (indisunique and indkey::int2[] <@ numbers))
      ) as "isIndexed"`;
  const [{ isIndexed, isLoose }] = await session.rows<{ isIndexed: boolean; isLoose: boolean }>(sql, [
    quoteTable(DIALECT, table),
    JSON.stringify(key.map(({ name }) => name)),
  ]);
  const isPlain = ({ type }: TableColumn) =>
    /^(smallint|integer|bigint|date|timestamp|text$|character varying)/.test(type) && !type.endsWith('[]');
  return { isIndexed, isLoose: isLoose || !key.every(isPlain) };
}

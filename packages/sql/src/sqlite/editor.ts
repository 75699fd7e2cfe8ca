import type { Database } from 'better-sqlite3';
import type { TableColumn } from '../contract/catalog.js';
import type { Assignments, Editor, LoadPlan, Temporary } from '../contract/loading.js';
import type { Parameter } from '../contract/queries.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import { sameColumns, temporaryName } from '../sink/modes/temporary.js';
import { writesTo } from './conflicts.js';
import { inserting } from './load.js';
import { quote } from './quote.js';
import { bindable } from './read.js';
import { rehearse } from './rehearsal.js';

const DIALECT = { quote };

export async function openEditor(session: DialectSession<Database>, plan: LoadPlan): Promise<Editor> {
  const database = session.connection;
  const { table, columns, key = [] } = plan;
  const target = quoteTable(DIALECT, table);
  const others = columns.filter((column) => !key.includes(column));
  const writes = await writesTo(session, table, [
    `insert into ${target} (${quoteAll(DIALECT, columns)}) values (${columns.map(() => 'null').join()})`,
    ...(key.length > 0 && others.length > 0
      ? [`update ${target} set ${others.map(({ name }) => `${quote(name)} = null`).join()}`]
      : []),
  ]);
  const collated = new Map<TableColumn, string>();
  for (const column of key) collated.set(column, await collatedName(session, target, column));
  const run = (sql: string) => change(session, sql, []);
  const updating = (assignments: Assignments, condition: string, from?: string) => {
    const sets = assignments.map(([{ name }, value]) => `${quote(name)} = ${value}`).join(', ');
    return `${target} as t set ${sets}${from ? ` from ${from}` : ''} where ${condition}`;
  };
  let rehearsed: Temporary | undefined;
  const editor: Editor = {
    utcMark: 'Z',
    // A column with no type would call the integer 1 equal to the float 1.0.
    exact: (value, { capacity }) => (capacity.kind === 'any' ? `quote(${value})` : `${value} collate binary`),
    distinct: (a, b) => `${a} is not ${b}`,
    run,
    insert: (filled, query, rows) =>
      session.guard(() =>
        writes.prepare('insert', `into ${target} (${quoteAll(DIALECT, filled)}) ${query}`, rows)([]),
      ),
    update(assignments, condition, from) {
      const rest = updating(assignments, condition, from?.rows);
      return session.guard(() => writes.prepare('update', rest, from?.count ?? 1)([]));
    },
    async findRefusals(sets, { assignments, isCurrent, hasChanged }) {
      const stage = (rehearsed ??= editor.temporary({ columns }));
      await stage.create();
      const count = await stage.load(sets);
      const row = `(select * from ${stage.name} where _rowid_ = ?) s`;
      const refused = await session.guard(() => {
        const isNew = `not exists (select 1 from ${target} t where ${isCurrent})`;
        const insertion = `into ${target} (${quoteAll(DIALECT, columns)}) select * from ${row} where ${isNew}`;
        const steps = [writes.prepare('insert', insertion, 1)];
        if (assignments.length > 0)
          steps.unshift(
            writes.prepare('update', updating(assignments, `${isCurrent} and (${hasChanged})`, row), 1),
          );
        return rehearse(database, count, (index) => steps.forEach((step) => step([index + 1])));
      });
      await stage.clear();
      return refused;
    },
    remove: (condition) => run(`delete from ${target} as t where ${condition}`),
    byKey: (work) => work(),
    temporary(wanted) {
      const name = temporaryName();
      const indexed = wanted.unique ?? wanted.index;
      const statements = [
        `create temp table if not exists ${name} as ${sameColumns(DIALECT, table, wanted)}`,
      ];
      if (indexed)
        statements.push(
          `create ${wanted.unique ? 'unique ' : ''}index if not exists temp.${name}_key on ${name} (${indexed.map((column) => collated.get(column)).join()})`,
        );
      session.atClose(`drop table if exists temp.${name}`);
      const prepare = (rest: string) => {
        const statement = database.prepare(`insert ${rest}`);
        return (cells: unknown[]) => statement.run(...cells).changes;
      };
      return {
        name,
        create: () => session.execute(statements.join('; ')),
        load: (sets) => session.guard(() => inserting(name, wanted.columns, prepare)(sets)),
        clear: () => session.execute(`delete from ${name}`),
      };
    },
    async uniqueColumns() {
      const schema = table.schema ?? 'main';
      const sql = `
        select (select json_group_array(name) from pragma_index_info(i.name, ?)) as parts, sql
        from pragma_index_list(?, ?) i left join ${session.nameOf({ schema, name: 'sqlite_master' })} m on m.name = i.name
        where "unique"`;
      const indexes = await session.rows<{ parts: string; sql: string | null }>(sql, [
        schema,
        table.name,
        schema,
      ]);
      return indexes.flatMap(({ parts, sql: definition }) => {
        const names = JSON.parse(parts) as (string | null)[];
        if (!names.includes(null)) return [names as string[]];
        // Only its definition tells the columns of an expression.
        const words = (definition ?? '').toLowerCase().replace(/^[^(]*|\bwhere\b.*/gs, '');
        return columns.flatMap(({ name }) => (words.includes(name.toLowerCase()) ? [[name]] : []));
      });
    },
    async cascadesWithin() {
      const sql = `
        select 1 from pragma_foreign_key_list(?, ?)
        where "table" = ? collate nocase and on_delete not in ('RESTRICT', 'NO ACTION')`;
      return (await session.rows(sql, [table.name, table.schema ?? 'main', table.name])).length > 0;
    },
  };
  return editor;
}

export function change(
  session: DialectSession<Database>,
  sql: string,
  values: readonly Parameter[],
): Promise<number> {
  return session.guard(() => session.connection.prepare(sql).run(values.map(bindable)).changes);
}

/** A column's name with its collation, which a copy of the column lacks. No pragma tells it, so this tries it out. */
async function collatedName(session: DialectSession, target: string, { name }: TableColumn): Promise<string> {
  const sql = `
    select case when k = 'A' then 'nocase' when k = 'a ' then 'rtrim' else 'binary' end as collation
    from (select ${quote(name)} as k from ${target} where 0 union all select 'a' limit 1)`;
  const [{ collation }] = await session.guard(() =>
    (session.connection as Database).prepare<[], { collation: string }>(sql).all(),
  );
  return `${quote(name)} collate ${collation}`;
}

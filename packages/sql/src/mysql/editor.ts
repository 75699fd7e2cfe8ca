import type { Connection, ResultSetHeader } from 'mysql2';
import type { TableColumn } from '../contract/catalog.js';
import type { Editor, LoadPlan } from '../contract/loading.js';
import type { Parameter } from '../contract/queries.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import { type DatabaseError } from '../failures.js';
import { sameColumns, temporaryName } from '../sink/modes/temporary.js';
import { deleteRows } from './delete-rows.js';
import { pin, query, quote } from './driver.js';
import { openSender } from './load.js';
import { KEY_CHARACTERS } from './types.js';

const DIALECT = { quote };

export async function openEditor(
  session: DialectSession<Connection>,
  { table, uniqueKeys }: LoadPlan,
): Promise<Editor> {
  const target = quoteTable(DIALECT, table);
  const send = await openSender(session);
  // MariaDB caches a subquery's result by its outer values as their collation compares them, so `A` would get that of `a`.
  await pin(session, {
    optimizer_switch: "replace(@@session.optimizer_switch, 'subquery_cache=on', 'subquery_cache=off')",
  });
  const run = async (sql: string) =>
    (await session.guard(() => query<ResultSetHeader>(session.connection, sql))).affectedRows;
  return {
    utcMark: '',
    // Only a query that takes locks sees the rows that a write will see, rather than the transaction's snapshot.
    latest: ' lock in share mode',
    exact: (value, { capacity }) =>
      ['text', 'other'].includes(capacity.kind) ? `cast(${value} as binary)` : value,
    distinct: (a, b) => `(not (${a} <=> ${b}))`,
    run,
    insert: (columns, rows) => run(`insert into ${target} (${quoteAll(DIALECT, columns)}) ${rows}`),
    update(assignments, condition, from) {
      const sets = assignments.map(([{ name }, value]) => `t.${quote(name)} = ${value}`).join(', ');
      return run(`update ${from ? `${from.rows}, ` : ''}${target} t set ${sets} where ${condition}`);
    },
    async remove(condition, { isContained = false } = {}) {
      if (isContained) return deleteRows(session, table, [], condition);
      const rows = `t from ${target} t where ${condition}`;
      await run(`delete ${rows}`).catch(async (error: DatabaseError) => {
        if (error.reason !== 'foreignKey') throw error;
        // InnoDB checks row by row, so in a table that refers to itself the children must go first.
        while ((await run(`delete ignore ${rows}`)) > 0);
        await run(`delete ${rows}`);
      });
    },
    byKey: (work) => work(),
    uniqueColumns: () => Promise.resolve([...(uniqueKeys?.values() ?? [])]),
    temporary(wanted) {
      const name = temporaryName();
      const { unique, index } = wanted;
      // The server may require a primary key even of a temporary table.
      const parts = [`${name}_row bigint auto_increment primary key`];
      if (unique) parts.push(`unique (${indexOn(unique)})`);
      if (index) parts.push(`index (${indexOn(index)})`);
      let exists = false;
      session.atClose(`drop temporary table if exists ${name}`);
      return {
        name,
        async create() {
          if (exists) return;
          await session.execute(
            `create temporary table ${name} (${parts.join(', ')}) engine = InnoDB ${sameColumns(DIALECT, table, wanted)}`,
          );
          exists = true;
        },
        load: (sets) => send(name, wanted.columns, sets),
        // Deleted rows would stay until the commit, and each later batch would have to pass over them.
        async clear() {
          await session.execute(`drop temporary table ${name}`);
          exists = false;
        },
      };
    },
  };
}

/** Runs one of the user's statements. The server binds the values, since mysql2 would take any `?` for a placeholder. */
export function change(
  session: DialectSession<Connection>,
  sql: string,
  values: readonly Parameter[],
): Promise<unknown> {
  const { connection } = session;
  if (values.length === 0) return session.execute(sql);
  return session.guard(
    () =>
      new Promise((resolve, reject) => {
        const options = { sql, namedPlaceholders: false };
        connection.execute(options, [...values], (error, result) => {
          connection.unprepare(options as never);
          return error ? reject(error) : resolve(result);
        });
      }),
  );
}

/** A key's columns as those of an index, which takes only the start of a long text. */
function indexOn(key: readonly TableColumn[]): string {
  const most = Math.floor(KEY_CHARACTERS / key.length);
  const parts = key.map(({ name, type }) => {
    const size = /^tiny(text|blob)/.test(type)
      ? 63
      : Number(/^var(?:char|binary)\((\d+)/.exec(type)?.[1] ?? most);
    return quote(name) + (/text|blob/.test(type) || size > most ? `(${Math.min(size, most)})` : '');
  });
  return parts.join(', ');
}

import { execFileSync } from 'node:child_process';
import { expect } from '@jest/globals';
import { Pipeline } from '@rowmill/engine';
import { LocalWorkspace } from '@rowmill/files';
import { SqlSink, SqlSource } from '@rowmill/sql';

/**
 * Copies tables with their constraints.
 * @param tables Their names, or each name with its `processors`, `rules`, `source` and `sink` options.
 */
export async function copy(scratch, from, to, tables, { prefix = '', pipeline, onWorkers, ...options } = {}) {
  const entries = Array.isArray(tables) ? tables.map((name) => [name, {}]) : Object.entries(tables);
  const built = new Pipeline({
    name: 'copy',
    workspace: new LocalWorkspace(scratch.at('work')),
    tables: entries.map(([tableName, { sink, ...table }]) => [
      tableName,
      {
        source: from && new SqlSource(from.knex, { tableName }, { unchanging: onWorkers }),
        sink: new SqlSink(to.knex, prefix + tableName, {
          createTable: true,
          constraints: true,
          ...options,
          ...sink,
        }),
        ...table,
      },
    ]),
    ...pipeline,
  });
  const result = await (onWorkers ? distribute(built) : built.run());
  const { messages } = result.validation;
  return Object.assign(result, {
    failure: result.raised?.message,
    omitted: messages
      .filter(({ code }) => code === 'NOT_COPIED')
      .map(({ message }) => message.split(' is not copied')[0]),
  });
}

async function distribute(pipeline) {
  const worker = await pipeline.openWorker();
  const dispatcher = {
    async *dispatch(jobs) {
      for (const job of jobs) yield (await worker.work(job), job);
    },
  };
  return pipeline.distribute(dispatcher).finally(() => worker.close());
}

/** Runs statements with the database's own client, and gives the rows as `a|b`. It throws what the client says. */
export function client({ dialect, url }, sql) {
  const { hostname, port, username, password, pathname } = new URL(url);
  const [program, ...args] = {
    postgres: ['psql', url, '-XqAt', '-vON_ERROR_STOP=1'],
    sqlite: ['sqlite3', '-bail', '-cmd', 'pragma foreign_keys = on', pathname],
    mysql: [
      ...['mariadb', '--no-defaults', '--default-character-set=utf8mb4', '--ssl', '-Nr'],
      ...[`-h${hostname}`, `-P${port}`, `-u${username}`, `-p${password}`, pathname.slice(1)],
    ],
  }[dialect];
  const output = execFileSync(program, args, { input: `${sql};`, encoding: 'utf8', stdio: 'pipe' });
  return output.replaceAll('\t', '|').split('\n').slice(0, -1);
}

/** The names of a database's tables, but for Rowmill's own. */
export async function tablesOf({ dialect, sql }) {
  const names = await sql(
    {
      postgres: "select tablename from pg_tables where schemaname = 'public'",
      mysql: 'show tables',
      sqlite: "select name from sqlite_master where type = 'table'",
    }[dialect],
  );
  return names.filter((name) => !/^(rowmill|sqlite)_/.test(name)).sort();
}

/** Each foreign key as `child>parent`. */
export async function keysOf({ dialect, sql }) {
  const keys = await sql(
    {
      postgres: "select conrelid::regclass, confrelid::regclass from pg_constraint where contype = 'f'",
      mysql:
        'select table_name, referenced_table_name from information_schema.referential_constraints where constraint_schema = database()',
      sqlite:
        'select t.name, f."table" from sqlite_master t, pragma_foreign_key_list(t.name) f where seq = 0',
    }[dialect],
  );
  return keys.map((key) => key.replace('|', '>')).sort();
}

/** Departments and employees that refer to each other, and employees that refer to later ones. */
export async function makeCircle(db) {
  const boss = 'foreign key (boss) references emp (id)';
  await db.sql(
    `create table dept (id integer primary key, boss integer${db.dialect === 'sqlite' ? `, ${boss}` : ''})`,
    `create table emp (id integer primary key, dept integer not null, mentor integer,
      foreign key (dept) references dept (id) on delete cascade, foreign key (mentor) references emp (id))`,
    'create table badge (id integer primary key, emp integer, foreign key (emp) references emp (id))',
    ...(db.dialect === 'sqlite' ? [] : [`alter table dept add ${boss} on delete restrict`]),
    'insert into dept values (1, null), (2, null)',
    'insert into emp values (1, 1, null), (2, 2, null), (3, 2, null)',
    'insert into badge values (1, 3)',
    'update dept set boss = id + 1',
    'update emp set mentor = 3 where id < 3',
  );
}

/** Matches any driver's error for a row that breaks a constraint. */
export const BROKEN_RULE = {
  message: expect.stringMatching(/constraint|duplicate|invalid input|truncated|have a default|be null/i),
};

export const CIRCLE = ['badge', 'dept', 'emp'];
export const CIRCLE_KEYS = ['badge>emp', 'dept>emp', 'emp>dept', 'emp>emp'];

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { BIN, commandIn } from '../../../test/support/command';
import { describeOn, DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { runCommandLine } from '../dist/command-line.js';
import { progressLine } from '../dist/output/progress-line.js';

const scratch = useScratch();
const { at } = scratch;
afterEach(() => void jest.restoreAllMocks());

/** Runs the command in this process, so its paths must be absolute. */
async function rowmill(...args) {
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    jest.spyOn(process[stream], 'write').mockImplementation((text) => Boolean((printed[stream] += text)));
  jest.spyOn(console, 'error').mockImplementation((text) => void (printed.stderr += text));
  const status = await runCommandLine(args).finally(() => jest.restoreAllMocks());
  return { status, ...printed };
}

async function ok(...args) {
  const { status, stdout, stderr } = await rowmill(...args, '--json');
  expect({ status, stderr: status === 0 ? '' : stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

async function fails(status, message, ...args) {
  expect(await rowmill(...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
}

const pipeline = (keys) => scratch.write('p.yaml', JSON.stringify({ version: 1, ...keys }));
const namesIn = (result) => Object.keys(result.tables);
const leftBehind = ({ messages }) =>
  messages.filter(({ code }) => code === 'NOT_COPIED').map(({ message }) => message.split(/[,.] /)[0]);
const toCsv = { type: 'file', path: 'out/${table}.csv' };

function sqlOf(db, variable) {
  process.env[variable] = db.url;
  return { type: 'sql', connection_url_env: variable };
}

describe.each(DIALECTS)('from %s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test('patterns take tables, and only a name takes a view', async () => {
    await db.sql(
      ...['a', 'tmp_b', 'rowmill_own', 'vacant'].map((name) => `create table ${name} (n int)`),
      'insert into a values (1)',
      'create view av as select * from a',
    );
    const copy = ['copy', db.url, at('out/'), '--to-format', 'csv'];
    const all = await ok(...copy, '--all-tables', '--exclude', 'tmp_*', '--exclude', 'gone_*');
    expect(scratch.list('out').map((name) => [name, scratch.read(`out/${name}`)])).toEqual([
      ['a.csv', 'n\n1\n'],
      ['vacant.csv', 'n\n'],
    ]);
    expect(leftBehind(all)).toEqual(['"av" is a view']);
    const named = await ok(...copy, '--table', 'av', '--table', 't?p*');
    expect([namesIn(named), leftBehind(named)]).toEqual([['av', 'tmp_b'], []]);
    await fails(4, /no table matches "x\*"/, ...copy, '--table', 'a', '--table', 'x*');
    await fails(4, /"av" is read only if it is named/, ...copy, '--table', 'av*');
  });
});

describeOn('postgres')('from %s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test('a partitioned table is copied once, and what is no table is listed', async () => {
    await db.asAdmin('create schema other', 'create table other.t (n int)');
    await db.sql(
      'create table e (id serial, n int) partition by range (n)',
      'create table e1 partition of e for values from (0) to (10) partition by range (n)',
      'create table e11 partition of e1 default',
      'insert into e (n) values (1), (2)',
      'create table p (n int); create table same () inherits (p); create table wider (m int) inherits (p)',
      'create sequence free; create materialized view m as select 1 n',
      "create function f() returns int language sql as 'select 1'",
    );
    const result = await ok('copy', db.url, at('out/'), '--all-tables');
    expect([namesIn(result), result.rows.written]).toEqual([['e', 'p', 'wider'], 2]);
    expect(leftBehind(result)).toEqual([
      '"m" is a materialized view',
      '"same" is an inheriting table',
      '"f" is a function',
      '"free" is a sequence',
      '"other" is another schema with tables',
    ]);
  });
});

describe.each(DIALECTS)('into %s', (dialect) => {
  const [from, to] = [useDatabase('sqlite', scratch), useDatabase(dialect, scratch)];

  test('a second copy is refused unless it has a mode, even if both start at once', async () => {
    await from.sql('create table log (n int)', 'insert into log values (1)', 'create table vacant (n int)');
    const copy = ['copy', from.url, to.url, '--all-tables'];
    const start = async () =>
      (await once(spawn(process.execPath, [BIN, ...copy], { stdio: 'ignore' }), 'exit'))[0];
    expect((await Promise.all([start(), start()])).sort()).toEqual([0, 4]);
    await fails(4, /TABLE_NOT_EMPTY.*"log".*--mode/, ...copy);
    await ok(...copy, '--mode', 'replace');
    expect(await to.sql('select * from log union all select * from vacant')).toEqual(['1']);
    await ok(...copy, '--mode', 'append');
    expect(await to.sql('select * from log')).toEqual(['1', '1']);
  });

  test('a nightly upsert goes on while tables appear and go', async () => {
    await from.sql(
      'create table people (id integer primary key, name text)',
      'create table orders (id integer primary key, who integer references people, updated_at integer)',
      'create table tmp_x (n int)',
      "insert into people values (1, 'a')",
      'insert into orders values (1, 1, 10), (2, 1, 20)',
    );
    const file = pipeline({
      name: 'nightly',
      each_table: {
        exclude: ['tmp_*'],
        source: sqlOf(from, 'APP'),
        sink: { ...sqlOf(to, 'REPORTS'), table_name: 'app_${table}', mode: 'upsert', create_table: true },
      },
      tables: { orders: { source: { incremental: { cursor: 'updated_at' } } } },
    });
    expect((await ok('run', file)).rows.written).toBe(3);
    await from.sql(
      "update people set name = 'b'",
      'insert into orders values (3, 1, 30)',
      'drop table tmp_x',
      'create table added (k text primary key)',
    );
    const second = await ok('run', file);
    expect([namesIn(second), second.tables.orders.rows.read]).toEqual([['added', 'orders', 'people'], 2]);
    await from.sql('drop table added');
    expect(namesIn(await ok('run', file))).toEqual(['orders', 'people']);
    expect(
      await to.sql('select count(*), min(name) from app_orders join app_people p on who = p.id'),
    ).toEqual(['3|b']);
    expect(Object.keys((await ok('state', file)).state.tables)).toEqual(['orders']);
  });
});

describe('with SQLite', () => {
  const [db, other] = [useDatabase('sqlite', scratch), useDatabase('sqlite', scratch)];
  const create = (names) =>
    db.sql(...names.map((name, n) => `create table "${name.replaceAll('"', '""')}" as select ${n} n`));
  const ODD = [
    '../up',
    '/abs',
    '${env:HOME}',
    '${table}',
    '$&',
    'a*',
    'ab',
    'a.b',
    'a"b',
    '.',
    '%2F',
    '_x',
    'É',
    'é',
    '__proto__',
    '7',
  ];

  test.each([
    ['flags', () => ['copy', db.url, at('out/'), '--all-tables']],
    [
      'a file',
      () => [
        'run',
        pipeline({
          each_table: { source: sqlOf(db, 'APP'), sink: { type: 'file', path: 'out/${table}.parquet' } },
        }),
      ],
    ],
  ])('odd names stay text, and come back from a folder: %s', async (_, command) => {
    await create(ODD);
    await ok(...command());
    expect(new Set(scratch.list('out').map((name) => name.toLowerCase())).size).toBe(ODD.length);
    await ok(
      'run',
      pipeline({
        each_table: {
          source: { type: 'file', path: 'out/' },
          sink: { ...sqlOf(other, 'REPORTS'), create_table: true },
        },
      }),
    );
    for (const [n, name] of ODD.entries())
      expect(await other.sql(`select n from "${name.replaceAll('"', '""')}"`)).toEqual([String(n)]);
  });

  test('--table still takes a table whose own name has a wildcard', async () => {
    await create(['a*', 'ab']);
    await ok('copy', db.url, at('one.csv'), '--table', 'a*');
    expect(scratch.read('one.csv')).toBe('n\n0\n');
    expect(namesIn(await ok('copy', db.url, at('out/'), '--all-tables', '--exclude', 'a\\*'))).toEqual([
      'ab',
    ]);
  });

  test('two tables that SQLite would take for one are refused', async () => {
    scratch.write('in/orders.csv', 'n\n1\n');
    scratch.write('in/Orders.tsv', 'n\n2\n');
    await fails(
      3,
      /"orders" is also the sink of "Orders"/,
      'copy',
      at('in/'),
      db.url,
      '--all-tables',
      '--mode',
      'append',
    );
  });

  test('a workbook gets a sheet for each table, and gives them back', async () => {
    const long = 'x'.repeat(31);
    await create(['a/b', 'a_b', `${long}1`, `${long}2`, 'history', 'R&D <1>']);
    const result = await ok('copy', db.url, at('all.xlsx'), '--all-tables');
    expect(result.messages.filter(({ code }) => code === 'SHEET_RENAMED')).toHaveLength(4);
    await ok('copy', at('all.xlsx'), at('out/'), '--all-tables', '--to-format', 'csv');
    expect(
      Object.fromEntries(scratch.list('out').map((name) => [name, scratch.read(`out/${name}`)])),
    ).toEqual({
      'R&D %3C1%3E.csv': 'n\n5\n',
      'a_b.csv': 'n\n1\n',
      'a_b~2.csv': 'n\n0\n',
      'history~2.csv': 'n\n4\n',
      [`${long}.csv`]: 'n\n2\n',
      [`${long.slice(2)}~2.csv`]: 'n\n3\n',
    });
  });

  test('init prints a file that does what copy would', async () => {
    await create(['a', 'b', 'tmp_c']);
    for (const to of [at('out/'), other.url]) {
      const { pipeline: text } = await ok('init', db.url, to, '--all-tables', '--exclude', 'tmp_*');
      expect(namesIn(await ok('run', scratch.write('p.yaml', text)))).toEqual(['a', 'b']);
    }
    expect(scratch.list('out')).toEqual(['a.parquet', 'b.parquet']);
    await fails(4, /TABLE_NOT_EMPTY/, 'run', at('p.yaml'));
  });

  test('check, preview, a checkpoint and a replay see each table', async () => {
    scratch.write('in/a.csv', 'n\n1\nx\n');
    scratch.write('in/b.csv', 'n\n2\n');
    const each = {
      source: { type: 'file', path: 'in/' },
      columns: { n: 'integer' },
      sink: { ...sqlOf(db, 'APP'), create_table: true },
    };
    const file = pipeline({ name: 'p', checkpoint: true, dead_letter: 'bad.jsonl', each_table: each });
    expect((await ok('check', file)).rows).toMatchObject({ read: 3, rejected: 1 });
    expect(Object.keys((await ok('preview', file)).preview)).toEqual(['a', 'b']);
    await ok('run', file);
    scratch.write('in/c.csv', 'n\n3\n');
    expect((await ok('run', file)).rows.written).toBe(1);
    scratch.write('bad.jsonl', scratch.read('bad.jsonl').replaceAll('"x"', '"9"'));
    await ok('replay', file);
    expect(await db.sql('select * from a union all select * from b union all select * from c')).toEqual([
      '1',
      '9',
      '2',
      '3',
    ]);
  });

  test.each([
    [{ sink: { type: 'file', path: 'one.csv' } }, {}, /each_table.sink.path: must have \$\{table\}/],
    [{ sink: { type: 'sql', connection_url_env: 'B', table_name: 't' } }, {}, /sink.table_name: must have/],
    [
      { source: { type: 'sql', connection_url_env: 'A', table_name: 't' } },
      {},
      /table_name: is set by each_table/,
    ],
    [{ source: { type: 'sql', connection_url_env: 'A', query: 'select 1' } }, {}, /is set by each_table/],
    [{ source: { type: 'file', path: '${table}.csv' } }, {}, /source.path: can only have/],
    [{ include: [] }, {}, /each_table.include: must not be empty/],
    [{ sinks: 1 }, {}, /^[^\n]*each_table.sinks: is not a known key[^\n]*\n$/],
    [{ exclude: 'a*' }, { tables: { ab: {} } }, /tables.ab: is also excluded/],
    [{}, { tables: { a: { source: { cursor: 1 } } } }, /tables.a.source.cursor: is not a known key/],
    [{}, { name: 'n', tables: { a: { source: { incremental: { cursor: 'n' } } } } }, /incremental/],
    [{}, { params: { table: 'x' } }, /params.table/],
  ])('validate refuses %j with %j', async (each, others, message) => {
    const source = { type: 'sql', connection_url_env: 'A' };
    await fails(
      3,
      message,
      'validate',
      pipeline({ each_table: { source, sink: toCsv, ...each }, ...others }),
    );
  });

  test('an entry under tables may refer to a listed table, have its own query, or be a mistake', async () => {
    await create(['a', 'b']);
    const each_table = { source: sqlOf(db, 'APP'), sink: toCsv };
    const tables = {
      b: { columns: { n: { type: 'integer', foreign_key: 'a.n' } } },
      own: { source: { query: 'select 5 n' } },
    };
    const file = pipeline({ each_table, tables, cascade: true });
    await ok('validate', file);
    await ok('run', file);
    expect([scratch.read('out/b.csv'), scratch.read('out/own.csv')]).toEqual(['n\n', 'n\n5\n']);
    await fails(4, /no such table as "bb"/, 'run', pipeline({ each_table, tables: { bb: {} } }));
  });

  test('a query over listed tables is valid before they are listed', async () => {
    await create(['a', 'b']);
    const tables = { sum: { source: { type: 'duckdb', query: 'select a.n + b.n + 1 as n from a, b' } } };
    const file = pipeline({ each_table: { source: sqlOf(db, 'APP'), sink: toCsv }, tables });
    await ok('validate', file);
    await ok('run', file);
    expect(scratch.read('out/sum.csv')).toBe('n\n2\n');
  });

  test('halt_on stops at what is left behind, before anything is written', async () => {
    await db.sql('create table a (n int)', 'create view v as select 1');
    const file = pipeline({ halt_on: 'warning', each_table: { source: sqlOf(db, 'APP'), sink: toCsv } });
    await fails(4, /NOT_COPIED.*"v"/, 'run', file);
    expect(fs.existsSync(at('out'))).toBe(false);
  });

  test.each([
    [['one.csv', '--all-tables'], /a database, a workbook or a folder/],
    [['out/', '--table', 'a', '--exclude', 'b'], /--exclude needs/],
    [['out/', '--all-tables', '--query', 'select 1'], /--query gives one table/],
    [['env:B', '--all-tables', '--to-table', 't'], /--to-table needs \$\{table\}/],
  ])('copy refuses %j', (args, message) => fails(2, message, 'copy', 'env:A', ...args));
});

describe('files', () => {
  const csv = (name) => ({ type: 'file', path: `in/${name}.csv` });
  const book = (format) => ({ type: 'file', path: 'all.xlsx', format });

  test("a folder's files and subfolders are tables, and a table may have options of its own", async () => {
    scratch.write('in/a.csv', '1,2\n');
    scratch.write('in/b.jsonl', '{"n":1}\n');
    scratch.write('in/parts/k=1/x.csv', 'n\n1\n');
    scratch.write('in/notes.txt', 'hello');
    const tables = { a: { source: { format: { header: false } } } };
    const result = await ok(
      'run',
      pipeline({ each_table: { source: { type: 'file', path: 'in/' }, sink: toCsv }, tables }),
    );
    expect([namesIn(result), result.rows.written]).toEqual([['a', 'b', 'parts'], 3]);
    expect(leftBehind(result)).toEqual([expect.stringContaining('notes.txt')]);
    scratch.write('in/b.csv', 'n\n1\n');
    await fails(4, /several tables named "b"/, 'run', at('p.yaml'));
  });

  test("a variable in a folder's path stays out of the messages", async () => {
    process.env.FOLDER = 'hush-hush';
    scratch.write('hush-hush/a.csv', 'n\nx\n');
    const each_table = {
      source: { type: 'file', path: '${env:FOLDER}/' },
      columns: { n: 'integer' },
      sink: toCsv,
    };
    await fails(4, /^\$\{env:FOLDER\}\/a.csv:2/, 'run', pipeline({ each_table }));
    process.env.FOLDER = 'hush-gone';
    await fails(4, /^\$\{env:FOLDER\}\/: .*no such folder/, 'run', at('p.yaml'));
  });

  test('tables that name one workbook write it together, or not at all', async () => {
    for (const [name, text] of Object.entries({ a: 'n\n1\n', b: 'n\nx\n' }))
      scratch.write(`in/${name}.csv`, text);
    scratch.write('in/blank.json', '[]');
    const tables = {
      a: { source: csv('a'), sink: book() },
      b: { source: csv('b'), sink: book({ sheet: 'Bees' }) },
      blank: { source: { type: 'file', path: 'in/blank.json' }, sink: book() },
    };
    await fails(
      4,
      /b.csv/,
      'run',
      pipeline({ tables: { ...tables, b: { ...tables.b, columns: { n: 'integer' } } } }),
    );
    expect(scratch.list().filter((name) => name.includes('xlsx'))).toEqual([]);
    await ok('run', pipeline({ tables }));
    expect(namesIn(await ok('copy', at('all.xlsx'), at('out/'), '--all-tables'))).toEqual(['a', 'Bees']);
    const twice = { ...tables, blank: { source: csv('a'), sink: book({ sheet: 'BEES' }) } };
    await fails(3, /is also the sink/, 'validate', pipeline({ tables: twice }));
  });

  test("a plugin's source lists its tables", async () => {
    scratch.write(
      'plugin.mjs',
      `export default { name: 'p', version: '1.0.0', apiVersion: 1, sources: { two: { create: () => ({
        tables: async () => ({ tables: [{ name: 'x' }, { name: 'y' }] }), async *read() {} }) },
        plain: { create: () => ({ async *read() {} }) } } };`,
    );
    const using = (type) =>
      pipeline({ plugins: ['./plugin.mjs'], each_table: { source: { type }, sink: toCsv } });
    const { stdout, stderr } = commandIn(scratch)('run', using('two'), '--json');
    expect([namesIn(JSON.parse(stdout)), stderr]).toEqual([['x', 'y'], expect.stringContaining('Done')]);
    expect(commandIn(scratch)('validate', using('plain')).stderr).toMatch(/can't list its tables/);
  });

  (process.env.TEST_REDIS_URL ? test : test.skip)('a worker follows when a table appears', async () => {
    scratch.write('in/a.csv', 'n\n1\n');
    const sink = { type: 'file', path: 'out/${table}/', mode: 'replace' };
    const file = pipeline({
      name: randomUUID(),
      each_table: { source: { type: 'file', path: 'in/' }, sink },
    });
    const queue = ['--queue', 'env:TEST_REDIS_URL'];
    const worker = spawn(process.execPath, [BIN, 'worker', file, ...queue]);
    try {
      await once(worker.stderr, 'data');
      scratch.write('in/b.csv', 'n\n2\n');
      const { stdout } = commandIn(scratch)('run', file, ...queue, '--json');
      expect(JSON.parse(stdout)).toMatchObject({ rows: { written: 2 } });
    } finally {
      worker.kill();
      await once(worker, 'exit');
    }
  });
});

test('progress names the table, if there are several', () => {
  const progress = { phase: 'reading', table: 'a\x1b', rows: { read: 5 } };
  expect(progressLine({ ...progress, tables: 1 }, 1, 80)).toBe('reading  5 rows');
  expect(progressLine({ ...progress, tables: 9 }, 2, 80)).toBe('2/9 a\\u001b  reading  5 rows');
});

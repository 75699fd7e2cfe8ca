// Several tables from a pipeline file, into real databases.
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { commandIn } from '../../../test/support/command';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const file = (path) => ({ type: 'file', path });
const table = (name, keys) => ({ type: 'sql', connection_url_env: 'DB', table_name: name, ...keys });
const pipeline = (keys) => scratch.write('p.yaml', JSON.stringify({ version: 1, ...keys }, null, 1));
const copyExample = () =>
  fs.cpSync(new URL('../../../examples/shop', import.meta.url), scratch.folder, {
    recursive: true,
    filter: (path) => !path.endsWith('/out'),
  });

describe.each(DIALECTS)('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);
  const rowmill = commandIn(scratch, () => ({ DB: database.url }));
  const run = () => JSON.parse(rowmill('run', 'p.yaml', '--json').stdout);
  const create = (onDelete = '') =>
    database.sql(
      'create table a (id integer primary key, n integer check (n > 0))',
      `create table b (id integer primary key, a integer, price varchar(9), foreign key (a) references a (id) ${onDelete})`,
    );
  test("JSON's lists and objects load into new and into text columns", async () => {
    scratch.write('in.jsonl', '{"list":[9007199254740993],"object":{"a":1.5}}\n');
    await database.sql('create table old (list text, object text)');
    for (const name of ['old', 'new']) {
      pipeline({ source: file('in.jsonl'), sink: table(name, { create_table: true }) });
      expect(run().rows.written).toBe(1);
    }
    expect(await database.sql('select * from old')).toEqual(['[9007199254740993]|{"a":1.5}']);
  });

  function family(keys, parentKeys = keys, settings = {}) {
    scratch.write('b.csv', 'id,a,price\n1,2,1.10\n');
    const b = {
      source: file('b.csv'),
      columns: { a: { type: 'integer', foreign_key: 'a.id' } },
      sink: table('b', keys),
    };
    pipeline({ tables: { b, a: { source: file('a.csv'), sink: table('a', parentKeys) } }, ...settings });
  }

  test.each([
    ['replace', ''],
    ['replace', 'on delete cascade'],
    ['upsert', ''],
  ])('%s loads twice over a foreign key %s', async (mode, onDelete) => {
    await create(onDelete);
    scratch.write('a.csv', 'id,n\n1,1\n2,1\n');
    family({ mode });
    expect([run().status, run().status]).toEqual(['success', 'success']);
    expect(await database.sql('select b.*, (select count(*) from a) as parents from b')).toEqual([
      '1|2|1.10|2',
    ]);
  });

  test("replace doesn't cascade into a table that is only added to", async () => {
    await create('on delete cascade');
    scratch.write('a.csv', 'id,n\n2,1\n');
    family({}, { mode: 'replace' });
    expect(run().messages).toMatchObject([{ code: 'SINK_REJECTED', table: 'a' }]);
  });

  test('a refused parent fails the run, dead letter or not', async () => {
    await create();
    scratch.write('a.csv', 'id,n\n1,1\n2,0\n');
    family({}, {}, { dead_letter: 'bad.jsonl' });
    expect(run().messages).toMatchObject([
      { severity: 'critical', code: 'SINK_REJECTED', table: 'a', line: 3 },
    ]);
    expect([await database.sql('select * from a'), scratch.list().includes('bad.jsonl')]).toEqual([
      [],
      false,
    ]);
  });

  test('a failure leaves none of the tables that the run made', async () => {
    scratch.write('a.csv', 'id,n\n1,1\n');
    family({ create_table: true });
    expect(run().messages).toMatchObject([{ code: 'FK_VIOLATION' }]);
    await expect(database.sql('select * from a')).rejects.toMatchObject({
      message: expect.stringMatching(/no such table|exist/),
    });
  });

  test('new rows may refer to those that their table has', async () => {
    await database.sql('create table staff (id integer, boss integer)', 'insert into staff values (1, null)');
    scratch.write('in.csv', 'id,boss\n2,1\n3,9\n');
    const hired = {
      source: file('in.csv'),
      columns: { boss: { type: 'integer', foreign_key: 'known.id' } },
      sink: table('staff'),
    };
    pipeline({ cascade: true, tables: { known: { source: table('staff') }, hired } });
    expect([run().status, await database.sql('select id from staff order by id')]).toEqual([
      'success',
      ['1', '2'],
    ]);
  });

  test('a table that refers to itself is loaded from its root, and replaced', async () => {
    await database.sql(
      'create table staff (id integer primary key, boss integer, memo text, foreign key (boss) references staff (id))',
    );
    scratch.write(
      'staff.csv',
      `id,boss,memo\n${lines(5000, (row) => `${row},${row === 2500 ? '' : row < 2500 ? row + 1 : row - 1},${'x'.repeat(1000)}`)}`,
    );
    pipeline({
      source: file('staff.csv'),
      columns: { boss: { type: 'integer', foreign_key: 'staff.id' } },
      sink: table('staff', { mode: 'replace' }),
    });
    expect([run().messages, run().rows.written]).toEqual([[], 5000]);
  });
});

const rowmill = commandIn(scratch);

test('the example accounts for each table, and for each rule and relation', () => {
  copyExample();
  const { status, stderr } = rowmill('run', 'pipeline.yaml');
  expect(status).toBe(0);
  expect(stderr).toContain(
    'CASCADE_ORPHAN_DROP (lines, row 3, lines.order_id → orders.id), the first of 2: Lines!A4: its parent in orders',
  );
  expect(stderr).toContain('  orders: 4 rows read, 2 written, 0 filtered, 2 rejected (2 inserted, ');
  expect(rowmill('preview', 'pipeline.yaml').stdout.match(/^\w+: \d rows/gm)).toEqual([
    'products: 2 rows',
    'orders: 2 rows',
    'lines: 3 rows',
  ]);
});

test.each([
  ['shop.xlsx', 'sqlite:shop.db', ['products', 'orders', 'lines']],
  ['shop.json', 'out.csv', ['a', 'b_c']],
])('init on %s writes a table for each part', (from, to, names) => {
  copyExample();
  scratch.write('shop.json', '{"a":[{"n":1}],"B c":[{"m":2}]}');
  scratch.write('p.yaml', rowmill('init', from, to).stdout);
  expect(JSON.parse(rowmill('run', 'p.yaml', '--json').stdout)).toMatchObject({
    status: 'success',
    tables: Object.fromEntries(names.map((name) => [name, {}])),
  });
});

test.each([
  [
    { columns: { a: { type: 'integer', foreign_key: 'c.id' } } },
    {},
    'tables.b.columns.a.foreign_key: it refers to "c"',
  ],
  [
    { foreign_keys: [{ columns: ['x', 'y'], table: 'a', references: ['x'] }] },
    {},
    'tables.b.foreign_keys[0].references: must have as many',
  ],
  [{ sink: file('a.parquet') }, {}, 'tables.b.sink: the sink of "b" is also the sink of "a"'],
  [
    { sink: { type: 'sql', connection_url: 'sqlite:x.db', table_name: 'b', commit: 'batch' } },
    {},
    'commit must be run',
  ],
  [{}, { source: file('a.csv') }, 'source: belongs to one table'],
])('validate refuses %j %j', (b, keys, why) => {
  pipeline({
    tables: { a: { source: file('a.csv'), sink: file('a.parquet') }, b: { source: file('b.csv'), ...b } },
    ...keys,
  });
  expect(rowmill('validate', 'p.yaml')).toMatchObject({ status: 3, stderr: expect.stringContaining(why) });
});

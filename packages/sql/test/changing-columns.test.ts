// Columns that are added, widened or no longer sent.
import { describe, expect, test } from '@jest/globals';
import { describeOn, DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { into, usePipelines } from './sources';

const scratch = useScratch();
const WIDEN = { widen_columns: true };
const said = ({ validation }) => validation.messages.map(({ code, column }) => `${code} ${column}`);

function useLoads(dialect) {
  const db = useDatabase(dialect, scratch);
  const pipelines = usePipelines(scratch);
  const job = (text, keys, more) => ({
    source: { type: 'file', path: scratch.write('in.csv', text) },
    sink: into('t', keys),
    batch_size: 1,
    ...more,
  });
  const load = (text, keys = {}, more = {}) => pipelines.run(job(text, keys, more), { TO: db.url });
  return { db, load, distribute: (text, keys) => pipelines.distribute(job(text, keys, {}), { TO: db.url }) };
}

describe.each(DIALECTS)('%s', (dialect) => {
  const { db, load } = useLoads(dialect);
  const textOf = (column) => (dialect === 'mysql' ? `cast(${column} as char)` : `cast(${column} as text)`);

  test('a new column is reported, and so is one that is no longer sent', async () => {
    await db.sql('create table t (a integer, never integer, own integer default 1)');
    expect(said(await load('a,b\n1,2\n', { add_columns: true }))).toEqual(['SCHEMA_CHANGED b']);
    expect(said(await load('a,b\n1,2\n'))).toEqual([]);
    expect(said(await load('a\n1\n'))).toEqual(['SCHEMA_CHANGED b']);
  });

  test.each([{}, { name: 'job', checkpoint: true }])(
    'numbers and dates are widened for a late row, with %j',
    async (more) => {
      await db.sql(
        'create table t (id integer primary key, n smallint, p decimal(4,1), d date, same smallint)',
        "insert into t values (1, 5, 1.5, '2024-01-02', 1), (2, 5, 1.5, '2024-01-02', 1)",
      );
      const rows = 'id,n,p,d,same\n2,6,2.5,2024-01-03 00:00:00,1\n3,7.25,12345.67,2024-01-04 05:06:07,2\n';
      const result = await load(rows, { ...WIDEN, mode: 'upsert' }, more);
      expect(said(result)).toEqual(['SCHEMA_CHANGED n', 'SCHEMA_CHANGED p', 'SCHEMA_CHANGED d']);
      expect(result.toJSON().tables.in.changes).toMatchObject({ inserted: 1, updated: 1, unchanged: 0 });
      const found = await db.sql(`select n, p, ${textOf('d')} from t order by id`);
      expect(found.map((row) => row.replace(/\.0+\b/g, '').replace(/\.50/, '.5'))).toEqual([
        '5|1.5|2024-01-02 00:00:00',
        '6|2.5|2024-01-03 00:00:00',
        '7.25|12345.67|2024-01-04 05:06:07',
      ]);
      expect(said(await load(rows, { mode: 'upsert' }))).toEqual([]);
    },
  );

  test.each(['sync', 'history'])('%s widens before it compares', async (mode) => {
    const keys = { ...WIDEN, mode, key: ['id'] };
    await load('id,p\n1,1.5\n2,2.5\n', keys, { columns: { p: 'decimal(2,1)' } });
    const result = await load('id,p\n1,1.5\n2,22.55\n', keys, { columns: { p: 'decimal(4,2)' } });
    expect([said(result), result.toJSON().tables.in.changes]).toMatchObject([
      ['SCHEMA_CHANGED p'],
      { updated: 1, unchanged: 1 },
    ]);
  });

  test('without the option, the message names it, and no widening takes what is not a number', async () => {
    await db.sql('create table t (p decimal(4,1))');
    expect((await load('p\n1.25\n')).raised.message).toMatch(
      /exactly\. To have the column widened, set widen_columns: true\.$/,
    );
    for (const text of ['p\nmany\n', 'p\n0012345\n'])
      expect((await load(text, WIDEN)).validation.messages).toMatchObject([
        { message: expect.stringMatching(/set dead_letter/) },
      ]);
  });
});

describeOn('postgres', 'mysql')('%s', (dialect) => {
  const { db, load, distribute } = useLoads(dialect);
  const types = () =>
    db.sql(`select concat(data_type, ' ', character_maximum_length, ''), is_nullable, column_default, collation_name${dialect === 'mysql' ? ', column_comment, extra' : ''}
      from information_schema.columns where table_name = 't' and table_schema = ${dialect === 'mysql' ? 'database()' : "'public'"} order by ordinal_position`);

  test('all else about a column is kept', async () => {
    await db.sql(
      dialect === 'mysql'
        ? "create table t (id smallint auto_increment primary key, s varchar(3) collate utf8mb4_bin not null default 'a,b' comment 'it''s\\nso', u tinyint unsigned, l tinytext)"
        : `create table t (id smallserial primary key, s varchar(3) collate "C" not null default 'a,b', u smallint, l char(2))`,
    );
    const rest = async () => (await types()).map((row) => row.replace(/^[^|]*/, ''));
    const before = await rest();
    const result = await load(`id,s,u,l\n70000,åäöåäöå,-40000,${'x'.repeat(300)}\n`, WIDEN);
    expect([said(result), await rest()]).toEqual([
      ['id', 's', 'u', 'l'].map((name) => `SCHEMA_CHANGED ${name}`),
      before,
    ]);
    await db.sql('insert into t (u) values (1)');
    expect(await db.sql('select id, s, u, length(l) from t order by id')).toEqual([
      '70000|åäöåäöå|-40000|300',
      '70001|a,b|1|null',
    ]);
  });

  test('a time gets more places, and a run on workers widens too', async () => {
    await db.sql(
      `create table t (at ${dialect === 'mysql' ? 'datetime' : 'timestamp(0)'} not null default current_timestamp)`,
    );
    expect(said(await distribute('at\n2024-01-02 03:04:05.25\n', WIDEN))).toEqual(['SCHEMA_CHANGED at']);
    expect(await db.sql("select count(*) from t where at = '2024-01-02 03:04:05.25'")).toEqual(['1']);
  });

  test('it waits for a reader without keeping other readers out', async () => {
    await db.sql('create table t (s varchar(1))');
    const reader = await db.knex.transaction();
    await reader.raw('select * from t');
    const loading = load('s\nlong\n', WIDEN);
    await new Promise((resolve) => setTimeout(resolve, 500));
    expect(await db.sql('select count(*) from t')).toEqual(['0']);
    await reader.commit();
    expect(said(await loading)).toEqual(['SCHEMA_CHANGED s']);
  });
});

describeOn('postgres')('%s', (dialect) => {
  const { db, load } = useLoads(dialect);
  test.each([
    [['create domain code as varchar(2)', 'create table t (s code)'], /domain/],
    [['create table t (s varchar(2))', 'create view v as select * from t'], /can't be widened/],
  ])('%j is left as it is', async (statements, why) => {
    await db.sql(...statements);
    expect((await load('s\nlong\n', WIDEN)).raised.message).toMatch(why);
  });
});

describe('sqlite', () => {
  const { db, load } = useLoads('sqlite');
  const created = `CREATE TABLE t ( -- p, first\n "a,(p" text default ',p x', [p] DECIMAL_TEXT(3,1) not null primary key check (p <> '9'))`;

  test('a widened key still finds its row, no trigger fires, and a failure takes it all back', async () => {
    await db.sql(created, "insert into t values ('a', '1.5')", 'create table log (n)');
    await db.sql(
      'create trigger noted after update of p on t when old.p <> new.p begin insert into log values (1); end',
    );
    const definition = () => db.sql("select sql from sqlite_master where name = 't'");
    await load('p\n1.25\n1.5\n', WIDEN);
    expect(await definition()).toEqual([created]);
    await load('p,"a,(p"\n1.25,b\n1.5,c\n', { ...WIDEN, mode: 'upsert' }, { columns: { p: 'decimal(4,2)' } });
    expect(await definition()).toEqual([created.replace('(3,1)', '(4,2)')]);
    expect(await db.sql('select * from t order by p')).toEqual(['b|1.25', 'c|1.50']);
    expect(
      await db.sql("select count(*), (select count(*) from log) from sqlite_master where type = 'trigger'"),
    ).toEqual(['1|0']);
    expect(await db.sql('pragma integrity_check')).toEqual(['ok']);
  });
});

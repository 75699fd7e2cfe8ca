// A sync in which a row takes a unique value from a row that the same run deletes.
import { describe, expect, test } from '@jest/globals';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { load } from './runs';
import { into, usePipelines } from './sources';

const scratch = useScratch();
const SYNC = { mode: 'sync', key: ['id'] };
const LETTERS = { dead_letter: { path: 'bad.jsonl', max_percent: 100 } };
const lines = (text) => `${text.replaceAll(' ', '\n')}\n`;

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const pipelines = usePipelines(scratch);
  const table = (name, text, keys) => {
    scratch.write(`${name}.csv`, lines(text));
    return { source: { type: 'file', path: `${name}.csv` }, sink: into(name, { ...SYNC, ...keys }) };
  };
  const run = (content) => pipelines.run(content, { TO: db.url });
  const rows = async (from = 't') => (await db.sql(`select * from ${from} order by id`)).join(' ');
  const create = async (...more) => {
    await db.sql(
      'create table t (id integer primary key, email varchar(20) not null unique, n integer not null unique)',
    );
    await db.sql("insert into t values (1, 'a', 1), (2, 'b', 2), (3, 'c', 3), (4, 'd', 4)");
    for (const sql of more) await db.sql(sql);
  };

  test.each([1, 2, undefined])(
    'new and changed rows take the values, in batches of %s',
    async (batchSize) => {
      await create();
      const result = await load(db, lines('id,email,n 6,f,6 5,a,5 2,b,1 3,c,3 5,a,7 4,d,4'), {
        ...SYNC,
        batchSize,
      });
      expect(result.raised).toBeUndefined();
      expect(await rows()).toBe('2|b|1 3|c|3 4|d|4 5|a|7 6|f|6');
      expect([...result.changes.values()][0]).toMatchObject({ inserted: 2, deleted: 1 });
      expect(result.toJSON().rows).toMatchObject({ read: 6, written: 6, rejected: 0 });
    },
  );

  test('a row that comes later, or is rejected, keeps its value', async () => {
    await create();
    const text = 'id,email,n 5,a,5 6,b,6 7,c,7 8,h,x 2,b,2 3,c,x 4,d,4';
    const result = await run({ ...table('t', text), columns: { n: 'integer' }, batch_size: 2, ...LETTERS });
    expect(await rows()).toBe('2|b|2 3|c|3 4|d|4 5|a|5');
    expect(result.toJSON().rows).toMatchObject({ read: 7, written: 3, rejected: 4 });
    const letters = scratch.read('bad.jsonl').trim().split('\n').map(JSON.parse);
    expect(letters.map(({ line, record }) => `${line}:${record.email}`).sort()).toEqual([
      '3:b',
      '4:c',
      '5:h',
      '7:c',
    ]);
  });

  test('the guard counts the rows that went early', async () => {
    await create();
    const { raised } = await run(table('t', 'id,email,n 5,a,5 6,b,6 7,c,7 4,d,4'));
    expect(raised.message).toMatch(/lacks 3 of the 4 rows/);
    expect(await rows()).toBe('1|a|1 2|b|2 3|c|3 4|d|4');
  });

  test.each([
    ['', undefined],
    ['on delete cascade', undefined],
    ['', { t_id: { type: 'integer', foreign_key: 't.id' } }],
  ])(
    'children move to the row that takes the values, with a key %j and the columns %j',
    async (action, columns) => {
      await create(
        `create table c (id integer primary key, t_id integer, note varchar(9), foreign key (t_id) references t (id) ${action})`,
        "insert into c values (1, 1, 'kept'), (2, 1, 'gone'), (3, 2, 'kept')",
      );
      const tables = {
        c: { ...table('c', 'id,t_id 1,5 3,2'), columns },
        t: table('t', 'id,email,n 5,a,1 2,b,2 3,c,3 4,d,4'),
      };
      const result = await run({ tables });
      expect(result.raised).toBeUndefined();
      expect([await rows(), await rows('c')]).toEqual(['2|b|2 3|c|3 4|d|4 5|a|1', '1|5|kept 3|2|kept']);
      expect([result.changes.get('t').deleted, result.changes.get('c').deleted]).toEqual([1, 1]);
    },
  );

  test('a row that another table still needs fails the run, and keeps its values', async () => {
    await create(
      'create table c (id integer primary key, t_id integer, foreign key (t_id) references t (id))',
      'insert into c values (1, 1)',
    );
    const { raised } = await run(table('t', 'id,email,n 5,a,1 2,b,2 3,c,3 4,d,4'));
    expect(raised.message).toMatch(/other rows still refer to them/);
    expect(await rows()).toBe('1|a|1 2|b|2 3|c|3 4|d|4');
  });

  // A trigger on MySQL can't pass over a row.
  (dialect === 'mysql' ? test.skip : test)(
    'a row that a trigger keeps is not left without its values',
    async () => {
      await create(
        'create table c (id integer primary key, t_id integer, foreign key (t_id) references t (id) on delete cascade)',
        ...(dialect === 'sqlite'
          ? ['create trigger keep before delete on t when old.id = 2 begin select raise(ignore); end']
          : [
              "create function keep() returns trigger language plpgsql as 'begin return null; end'",
              'create trigger keep before delete on t for each row when (old.id = 2) execute function keep()',
            ]),
      );
      const tables = { c: table('c', 'id,t_id 1,5'), t: table('t', 'id,email,n 5,a,1 3,c,3 4,d,4') };
      expect((await run({ tables })).raised?.message).toMatch(/keeps them/);
      expect(await rows()).toBe('1|a|1 2|b|2 3|c|3 4|d|4');
    },
  );

  test.each(['', 'on delete cascade'])('rows of the same table move too, with a key %j', async (action) => {
    // MariaDB has no index on an expression.
    const isPlain = dialect === 'mysql';
    await db.sql(
      `create table t (id integer primary key, email varchar(20) not null, boss integer, foreign key (boss) references t (id) ${action})`,
    );
    await db.sql(`create unique index t_email on t (${isPlain ? 'email' : 'lower(email)'})`);
    await db.sql("insert into t values (1, 'a', null), (2, 'b', 1), (3, 'c', 2)");
    expect((await run(table('t', 'id,email,boss 5,a, 2,b,5 3,c,2'))).raised).toBeUndefined();
    expect(await db.sql('select id, email, coalesce(boss, 0) from t order by id')).toEqual([
      '2|b|5',
      '3|c|2',
      '5|a|0',
    ]);
  });

  test("only a good row's partition loses rows", async () => {
    await create('alter table t add column shop integer', 'update t set shop = id');
    const text = 'id,email,n,shop 6,c,6,2 5,a,5,1';
    const result = await run({ ...table('t', text, { partition_by: ['shop'] }), ...LETTERS });
    expect(await rows()).toBe('2|b|2|2 3|c|3|3 4|d|4|4 5|a|5|1');
    expect(result.changes.get('t')).toMatchObject({ inserted: 1, deleted: 1 });
  });

  (dialect === 'mysql' ? test.skip : test)(
    'a stamped row frees the value of an index on live rows',
    async () => {
      await db.sql('create table t (id integer primary key, email text, gone timestamp)');
      await db.sql('create unique index t_email on t (email) where gone is null');
      await db.sql("insert into t values (1, 'a', null), (2, 'b', null)");
      await run(table('t', 'id,email 3,a 2,b', { deleted_at: 'gone' }));
      expect(await db.sql('select id from t where gone is null order by id')).toEqual(['2', '3']);
    },
  );

  (dialect === 'sqlite' ? test.skip : test)('on workers, a later split keeps its rows', async () => {
    await create();
    scratch.write('in1.csv', lines('id,email,n 5,a,5 2,b,2'));
    scratch.write('in2.csv', lines('id,email,n 3,c,3 4,d,4'));
    const content = { name: 'p', source: { type: 'file', path: 'in*.csv' }, sink: into('t', SYNC) };
    const result = await pipelines.distribute(content, { TO: db.url });
    expect([result.raised, await rows()]).toEqual([undefined, '2|b|2 3|c|3 4|d|4 5|a|5']);
  });
});

// The guards and the edges of sync, history and replace_partitions.
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { SqlSink } from '@rowmill/sql';
import { connect, describeOn, DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { gate, load } from './runs';
import { codesOf, from, into, usePipelines } from './sources';

const scratch = useScratch();
const file = (path, keys) => ({ type: 'file', path, ...keys });
const SYNC = { mode: 'sync', key: ['id'] };
const LETTERS = { dead_letter: { path: 'bad.jsonl', max_percent: 100 } };
const failureOf = ({ raised }) => `${raised?.code}: ${raised?.message}`;

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const pipelines = usePipelines(scratch);
  const run = (content) => pipelines.run(content, { TO: db.url });
  const night = (text, keys, rest) => {
    scratch.write('in.csv', text);
    return run({ source: file('in.csv'), sink: into('t', keys), ...rest });
  };
  const ids = async (table = 't') => (await db.sql(`select id from ${table} order by id`)).join();

  test('an unchanged row is not written, whatever the run adds about itself', async () => {
    const processors = [
      { type: 'add_columns', columns: { run: { from: 'run_id' }, line: { from: 'line' } } },
    ];
    await night('id,x\n1,1.5\n2,\n3,3\n', { mode: 'upsert', key: 'id' }, { processors });
    const result = await night('id,x\n3,4\n2,\n1,1.5\n', { mode: 'upsert', key: 'id' }, { processors });
    expect(result.toJSON().tables.in.changes).toEqual({ inserted: 0, updated: 1, unchanged: 2, deleted: 0 });
    expect(await db.sql('select id, line from t order by id')).toEqual(['1|2', '2|3', '3|2']);
  });

  test('a sync deletes a row whose key is null, and every row of a repeated key', async () => {
    await db.sql('create table t (id integer)', 'insert into t values (1), (2), (3), (4), (4), (null)');
    expect((await night('id\n1\n2\n3\n', SYNC)).changes.get('in').deleted).toBe(3);
    expect(await ids()).toBe('1,2,3');
  });

  test('too many deletes change nothing, and an empty source needs allow_empty', async () => {
    await night('id\n1\n2\n3\n4\n', SYNC);
    expect(failureOf(await night('id\n1\n7\n8\n9\n', SYNC))).toMatch(/^TOO_MANY_DELETES.* 3 of the 4 rows/);
    expect(failureOf(await night('id\n', SYNC))).toMatch(/^TOO_MANY_DELETES/);
    expect(failureOf(await night('id\n1\n', { ...SYNC, allow_empty: true }))).toMatch(/^TOO_MANY_DELETES/);
    expect(await ids()).toBe('1,2,3,4');
    expect((await night('id\n1\n2\n', SYNC)).changes.get('in').deleted).toBe(2);
    await night('id\n', { ...SYNC, allow_empty: true });
    expect(await ids()).toBe('');
  });

  test("a rejected row's key goes through renames, casts and added columns, and a filtered row is absent", async () => {
    const rest = {
      ...LETTERS,
      columns: { Code: 'string', n: 'integer' },
      processors: [
        { type: 'filter_rows', column: 'n', operator: '>', value: 0 },
        { type: 'rename_columns', mapping: { Code: 'id' } },
        { type: 'cast', columns: { id: 'integer' } },
        { type: 'add_columns', columns: { tenant: { value: 7 } } },
      ],
    };
    const keys = { mode: 'sync', key: ['tenant', 'id'] };
    await night('code,n\n1,1\n2,2\n3,3\n', keys, rest);
    expect((await night('code,n\n1,1\n2,bad\n3,0\n4,bad\n', keys, rest)).raised).toBeUndefined();
    expect(await ids()).toBe('1,2');
  });

  test.each([
    ['unreadable', 'id,n\n1,1\nx,2\n3,3\n', { id: 'integer' }],
    ['missing', 'id,n\n1,1\n,2\n3,3\n', undefined],
    ['in a ragged row', 'id,n\n1,1\n3,3\n3,2,2\n', undefined],
    ['unfit for its column', 'id,n\n1,1\nx,2\n3,3\n', undefined],
  ])('a key that is %s fails the run', async (_, text, columns) => {
    await night('id,n\n1,1\n2,2\n3,3\n', SYNC);
    expect(failureOf(await night(text, SYNC, { ...LETTERS, columns }))).toMatch(/^KEY_UNKNOWN/);
    expect(await ids()).toBe('1,2,3');
  });

  test('so does a key that a function would have made', async () => {
    const pipeline = { onError: 'log_and_continue' };
    const rejecting = {
      process: (batch, { reject }) => (reject(batch, 0, { code: 'BAD', message: 'bad' }), batch),
    };
    const opaque = { process: (batch) => batch };
    await load(db, 'id\n1\n2\n', { ...SYNC, createTable: true });
    expect(
      (await load(db, 'id\n1\n2\n', { ...SYNC, pipeline, processors: [opaque, rejecting] })).isSuccess,
    ).toBe(true);
    const result = await load(db, 'id\n1\n2\n', { ...SYNC, pipeline, processors: [rejecting, opaque] });
    expect([result.raised?.code, await ids()]).toEqual(['KEY_UNKNOWN', '1,2']);
  });

  test('a key that has outgrown its column names widen_columns', async () => {
    await db.sql('create table t (id decimal(2,0) primary key)');
    const result = await night('id\n1\n1000\n', SYNC, LETTERS);
    expect(failureOf(result)).toMatch(/^KEY_UNKNOWN.*doesn't fit.*widen_columns/);
  });

  test('related tables lose children before parents, and keep what a cascade dropped', async () => {
    await db.sql(
      'create table p (id integer primary key, n integer)',
      'create table c (id integer primary key, p integer, foreign key (p) references p (id))',
    );
    const both = (parents, children) => {
      scratch.write('p.csv', `id,n\n${parents}\n`);
      scratch.write('c.csv', `id,p\n${children}\n`);
      const tables = {
        c: {
          source: file('c.csv'),
          columns: { p: { type: 'integer', foreign_key: 'p.id' } },
          sink: into('c', SYNC),
        },
        p: {
          source: file('p.csv'),
          columns: { id: { type: 'integer', primary_key: true }, n: 'integer' },
          sink: into('p', SYNC),
        },
      };
      return run({ tables, cascade: true, ...LETTERS });
    };
    await both('1,1\n2,2\n3,3', '10,1\n20,2\n30,3\n40,3');
    expect((await both('1,1\n2,bad', '10,1\n20,2\n40,1')).raised).toBeUndefined();
    expect([await ids('p'), await ids('c')]).toEqual(['1,2', '10,20,40']);

    scratch.write('p.csv', 'id,n\n1,1\n');
    expect(failureOf(await run({ source: file('p.csv'), sink: into('p', SYNC) }))).toMatch(
      /still refer to them/,
    );
  });

  test('a table that refers to itself loses a whole branch, but no row that the source has', async () => {
    await db.sql(
      'create table t (id integer primary key, up integer, foreign key (up) references t (id))',
      'create table u (id integer primary key, up integer, foreign key (up) references u (id) on delete cascade)',
      ...['t', 'u'].map((table) => `insert into ${table} values (1, null), (2, 1), (3, null), (4, null)`),
    );
    await night('id,up\n3,\n4,\n', SYNC);
    expect(await ids()).toBe('3,4');
    expect(failureOf(await night('id,up\n2,1\n3,\n4,\n', { ...SYNC, table_name: 'u' }))).toMatch(
      /source still has/,
    );
    const partitions = { table_name: 'u', mode: 'replace_partitions', partition_by: 'id' };
    expect((await night('id,up\n1,\n', partitions)).raised?.code).toBe('SINK_REJECTED');
    expect(await ids('u')).toBe('1,2,3,4');
  });

  test('keys that a collation calls equal are one row, which takes the last spelling', async () => {
    if (dialect === 'postgres')
      await db.sql("create collation ci (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
    const type = { postgres: 'text collate ci', mysql: 'varchar(9)', sqlite: 'text collate nocase' }[dialect];
    await db.sql(`create table t (id ${type}, n integer)`);
    await night('id,n\nab,1\nAB,2\nc,3\n', SYNC);
    expect(await db.sql('select * from t order by id')).toEqual(['AB|2', 'c|3']);
    const { changes } = await night('id,n\nAb,2\nc,3\n', SYNC);
    expect(changes.get('in')).toEqual({ inserted: 0, updated: 1, unchanged: 1, deleted: 0 });
    expect(await ids()).toBe('Ab,c');
  });

  test('a history needs its stamps and a key with room for versions, and shows its live rows', async () => {
    const HISTORY = { mode: 'history', valid_to: 'until' };
    await db.sql(
      'create table t (id integer primary key, n integer)',
      'create table u (id integer, n integer)',
    );
    expect(failureOf(await night('id,n\n1,1\n', { ...HISTORY, add_columns: true }))).toMatch(
      /can't keep a history/,
    );
    await db.sql('insert into u values (1, 1), (2, 2)');
    const keys = { ...HISTORY, table_name: 'u', key: 'id' };
    expect(failureOf(await night('id,n\n1,1\n', keys))).toMatch(/no column "valid_from"/);
    await night('id,n\n1,1\n2,5\n', { ...keys, add_columns: true });
    const sink = new MemorySink();
    const source = new SqlSink(db.knex, 'u', { mode: 'history', validTo: 'until' }).contents();
    await new Pipeline({ source, sink }).run();
    expect(
      sink
        .toRecords()
        .map((row) => JSON.stringify(row))
        .sort(),
    ).toEqual(['{"id":1,"n":1}', '{"id":2,"n":5}']);
    expect(await ids('u')).toBe('1,2,2');
  });

  test('a replay removes nothing, and runs no statement', async () => {
    const content = {
      name: 'job',
      source: file('in.csv'),
      columns: { id: 'integer', n: 'integer' },
      sink: into('t', { mode: 'history', key: 'id', before: 'delete from t where id = 1' }),
      ...LETTERS,
    };
    scratch.write('in.csv', 'id,n\n1,1\n2,bad\n3,3\n');
    await run(content);
    scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace('"n":"bad"', '"n":"2"'));
    const { changes } = await pipelines.replay(content, { TO: db.url });
    expect(changes.get('in')).toEqual({ inserted: 1, updated: 0, unchanged: 0, deleted: 0 });
    expect(await ids('t where valid_to is null')).toBe('1,2,3');
  });

  test('replace_partitions refuses a cascade into another table', async () => {
    await db.sql(
      'create table t (id integer primary key, day integer)',
      'create table c (id integer, foreign key (id) references t (id) on delete cascade)',
    );
    const result = await night('id,day\n1,1\n', { mode: 'replace_partitions', partition_by: 'day' });
    expect(failureOf(result)).toMatch(/would also delete or change rows of the table "c"/);
  });

  test("a re-sent, grown or emptied file takes the place of its own tenant's rows", async () => {
    const inbox = (tenant) =>
      run({
        name: `inbox-${tenant}`,
        source: file('in/*.csv', { only_new: true }),
        processors: [
          { type: 'add_columns', columns: { origin: { from: 'file' }, tenant: { value: tenant } } },
        ],
        sink: into('t', { mode: 'replace_partitions', partition_by: ['tenant', 'origin', 'day'] }),
      });
    const write = (files) =>
      Object.entries(files).map(([name, rows]) => scratch.write(`in/${name}.csv`, `id,day\n${rows}`));
    write({ a: '1,1\n2,2\n', b: '3,1\n', c: '4,1\n', d: '5,1\n' });
    await inbox(7);
    await inbox(8);
    write({ a: '6,1\n', b: '3,1\n7,1\n', c: '' });
    expect(codesOf(await inbox(7))).toEqual(['ALREADY_LOADED']);
    expect([await ids('t where tenant = 7'), await ids('t where tenant = 8')]).toEqual([
      '3,5,6,7',
      '1,2,3,4,5',
    ]);
    write({ a: '1,1\n2,2\n' });
    await inbox(7);
    write({ d: '' });
    await inbox(7);
    expect(await ids('t where tenant = 7')).toBe('1,2,3,7');
  });

  (dialect === 'sqlite' ? test.skip : test)('so does a file with no columns on workers', async () => {
    const content = {
      name: 'inbox',
      source: file('in/*.jsonl', { only_new: true }),
      processors: [{ type: 'add_columns', columns: { origin: { from: 'file' } } }],
      sink: into('t', { mode: 'replace_partitions', partition_by: ['origin'] }),
    };
    const send = async (files, start = pipelines.distribute) => {
      for (const [name, text] of Object.entries(files)) scratch.write(`in/${name}.jsonl`, text);
      const result = await start(content, { TO: db.url });
      return [codesOf(result).filter((code) => code !== 'ALREADY_LOADED'), await ids()];
    };
    await send({ a: '{"id":1}\n', b: '{"id":2}\n', c: '{"id":3}\n', d: '{"id":4}\n', e: '{"id":5}\n' });
    expect(await send({ a: '' })).toEqual([[], '2,3,4,5']);
    expect(await send({ b: '', c: '' })).toEqual([[], '4,5']);
    expect(await send({ d: '', f: '{"id":6}\n' })).toEqual([[], '5,6']);
    expect(await send({ e: '' }, pipelines.run)).toEqual([[], '6']);
  });

  test('before and after run in the transaction, with their parameters', async () => {
    await db.sql(
      'create table t (id integer)',
      'create table log (note varchar(20), n integer check (n < 3))',
    );
    const keys = {
      mode: 'replace',
      before: "insert into log select 'a ? :b', count(*) from t where id > :least",
      after: ['insert into log select :note, count(*) from t;'],
      parameters: { least: 0, note: "it's" },
    };
    await night('id\n1\n2\n', keys);
    await night('id\n3\n', keys);
    expect((await db.sql('select * from log')).sort()).toEqual(['a ? :b|0', 'a ? :b|2', "it's|1", "it's|2"]);
    expect(failureOf(await night('id\n4\n5\n6\n', keys))).toMatch(/^STATEMENT_FAILED: statement 1 of after/);
    expect([await ids(), await db.sql('select count(*) from log')]).toEqual(['3', ['4']]);
  });

  test('a statement that would end the transaction is refused', () => {
    const ending = ['/* a */ COMMIT', 'rollback', 'select 1; commit', 'select :unknown'];
    const onMysql = [
      'truncate t',
      'create index i on t (n)',
      'call p()',
      'set @a = 1, autocommit = 1',
      '/*! commit */ select 1',
    ];
    for (const after of dialect === 'mysql' ? [...ending, ...onMysql] : ending)
      expect(() => new SqlSink(db.knex, 't', { after })).toThrow(/^after: statement 1/);
  });

  test.each(dialect === 'sqlite' ? ['run'] : ['run', 'distribute'])(
    'an incremental sync reads a row that returns with its old cursor: %s',
    async (way) => {
      await db.sql(
        'create table s (id integer primary key, at integer, n integer)',
        'insert into s values (1, 1, 1), (2, 2, 0), (3, 3, 1), (4, 4, 1), (5, 5, 1)',
      );
      const content = {
        name: 'job',
        source: from('s', { incremental: { cursor: 'at' } }),
        processors: [{ type: 'filter_rows', column: 'n', operator: '>', value: 0 }],
        sink: into('t', { mode: 'sync' }),
      };
      const after = async (...changes) => {
        for (const sql of changes) await db.sql(sql);
        const result = await pipelines[way](content, { FROM: db.url, TO: db.url });
        const rows = await db.sql('select id, n from t order by id');
        return [codesOf(result).includes('CURSOR_RESET'), rows.join()];
      };
      await after();
      const changes = ['delete from s where id = 1', 'update s set at = 6, n = 2 where id = 3'];
      expect(await after(...changes)).toEqual([false, '3|2,4|1,5|1']);
      expect(await after('insert into s values (1, 1, 1)')).toEqual([true, '1|1,3|2,4|1,5|1']);
      expect(await after('update s set at = 3, n = 1 where id = 3')).toEqual([true, '1|1,3|1,4|1,5|1']);
      expect(await after('update s set at = 0, n = 0 where id = 3')).toEqual([true, '1|1,4|1,5|1']);
      expect(await after()).toEqual([false, '1|1,4|1,5|1']);
    },
  );

  test('an incremental sync lists the keys that it does not read', async () => {
    await db.sql(
      'create table s (code integer primary key, at integer, n integer)',
      'insert into s values (1, 1, 1), (2, 2, 1), (3, 3, 1), (4, 4, 1), (5, 5, 1)',
    );
    const content = {
      name: 'job',
      source: from('s', { incremental: { cursor: 'at' } }),
      columns: { Code: 'integer' },
      processors: [
        { type: 'rename_columns', mapping: { Code: 'id' } },
        { type: 'filter_rows', column: 'n', operator: '>', value: 0 },
        { type: 'add_columns', columns: { tenant: { value: 7 } } },
      ],
      sink: into('t', { mode: 'sync', partition_by: 'tenant' }),
    };
    const again = () => pipelines.run(content, { FROM: db.url, TO: db.url });
    await again();
    await db.sql('delete from s where code = 1', 'update s set at = 6, n = 0 where code = 2');
    const result = await again();
    expect([result.raised, result.rows.read, await ids()]).toEqual([undefined, 2, '3,4,5']);
    await db.sql('delete from s where code in (2, 3)');
    expect([(await again()).rows.read, await ids()]).toEqual([0, '4,5']);
  });
});

describeOn('postgres')('many refused rows: %s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test.each(['append', 'upsert'])('%s finds at once those that it finds one by one', async (mode) => {
    const faults = [
      (id) => `${id},-1,${id},1`,
      (id) => `${id},,${id},1`,
      (id) => `${id},1,1,1`,
      (id) => `${id},1,${id},9`,
      (id) => `${id},7,${id},1`,
    ];
    const rows = Array.from({ length: 300 }, (_, at) =>
      at % 11 === 10 ? faults[at % 5](at) : `${at % 50 === 49 ? at - 6 : at},1,${at},1`,
    );
    await db.sql(
      'create table p (id integer primary key); insert into p values (1)',
      "create function no_seven() returns trigger language plpgsql as $$ begin if new.n = 7 then raise 'no'; end if; return new; end $$",
    );
    const outcome = async (batchSize) => {
      await db.sql(
        'drop table if exists t',
        'create table t (id integer primary key, n integer not null check (n > 0), "u\'" integer unique, p integer references p)',
        'insert into t select id, 2, -id, 1 from generate_series(200, 260) id',
        'create trigger no_seven before insert or update on t for each row execute function no_seven()',
      );
      const text = `id,n,u',p\n${rows.join('\n')}`;
      const result = await load(db, text, { mode, batchSize, pipeline: { onError: 'log_and_continue' } });
      return [result.rows, result.validation.messages, await db.sql('select * from t order by id')];
    };
    const atOnce = await outcome(1000);
    expect(atOnce[0].rejected).toBeGreaterThan(20);
    expect(atOnce).toEqual(await outcome(30));
  });
});

describeOn('postgres')('a table without statistics: %s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test('has its current versions found by the index', async () => {
    const text = `id,n\n${Array.from({ length: 10_000 }, (_, id) => `${id},1\n`).join('')}`;
    const HISTORY = { mode: 'history', key: 'id', createTable: true };
    await load(db, text, HISTORY);
    const after =
      "create table scans as select idx_scan from pg_stat_xact_user_tables where relid = 't'::regclass";
    await load(db, text, { ...HISTORY, after });
    expect(Number(await db.sql('select idx_scan from scans'))).toBeGreaterThanOrEqual(10_000);
  });
});

describeOn('postgres', 'mysql')('on a server: %s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const pipelines = usePipelines(scratch);

  test('two runs at once take turns, and keep their versions in order', async () => {
    const HISTORY = { mode: 'history', key: 'id', createTable: true };
    await load(db, 'id,n\n1,1\n2,1\n', HISTORY);
    const [held, knex] = [gate(), connect(dialect, db.url)];
    const first = load(db, 'id,n\n1,2\n2,2\n3,2\n', { ...HISTORY, ...held.options });
    await held.reached;
    const second = load({ knex }, 'id,n\n1,3\n2,2\n', HISTORY).finally(() => knex.destroy());
    setTimeout(held.open, 200);
    await Promise.all([first, second]);
    expect(
      await db.sql(
        "select id, n, case when valid_to is null then 'live' end as live from t order by id, valid_from",
      ),
    ).toEqual(['1|1|null', '1|2|null', '1|3|live', '2|1|null', '2|2|live', '3|2|null']);
  });

  test.each([
    [{ mode: 'sync', key: 'id' }, ['1|5', '2|2', '4|4']],
    [{ mode: 'history', key: 'id' }, ['1|1', '1|5', '2|2', '3|3', '4|4']],
    [{ mode: 'replace_partitions', partition_by: 'id' }, ['1|5', '2|2', '3|3', '4|4']],
  ])('workers load %j', async (keys, expected) => {
    const content = {
      source: file('in/*.csv'),
      columns: { n: 'integer' },
      sink: into('t', keys),
      ...LETTERS,
    };
    for (const files of [
      ['1,1\n2,2', '3,3'],
      ['1,5', '2,bad\n4,4'],
    ]) {
      files.forEach((rows, at) => scratch.write(`in/${at}.csv`, `id,n\n${rows}\n`));
      expect((await pipelines.distribute(content, { TO: db.url })).raised).toBeUndefined();
    }
    expect(await db.sql('select id, n from t order by id, n')).toEqual(expected);
  });
});

describe('a folder', () => {
  const pipelines = usePipelines(scratch);

  test("has a re-sent file's rows in place of its earlier ones, even if it has not a byte", async () => {
    const again = async (files) => {
      for (const [name, text] of Object.entries(files)) scratch.write(`in/${name}.jsonl`, text);
      const { raised } = await pipelines.run({
        name: 'inbox',
        source: file('in/*.jsonl', { only_new: true }),
        processors: [{ type: 'add_columns', columns: { origin: { from: 'file' } } }],
        sink: file('lake/', {
          mode: 'replace_partitions',
          partition_by: ['origin', 'day'],
          format: { type: 'csv' },
        }),
      });
      const parts = fs
        .readdirSync(scratch.at('lake'), { recursive: true })
        .filter((name) => name.endsWith('.csv'));
      return (
        raised ??
        parts
          .flatMap((name) => scratch.read(`lake/${name}`).match(/\d+/g) ?? [])
          .sort()
          .join()
      );
    };
    const row = (id, day) => `{"id":${id},"day":${day}}\n`;
    expect(await again({ a: row(1, 1) + row(2, 2), b: row(3, 1) })).toBe('1,2,3');
    expect(await again({ a: row(4, 1), b: row(3, 1) + row(5, 1) })).toBe('3,4,5');
    expect(await again({ b: '' })).toBe('4');
  });
});

describe('refusals', () => {
  const pipelines = usePipelines(scratch);
  const PARTITIONS = { mode: 'replace_partitions', partition_by: 'day' };
  const [onlyNew, incremental] = [
    file('*.csv', { only_new: true }),
    from('s', { incremental: { cursor: 'at' } }),
  ];

  test.each([
    [SYNC, { source: onlyNew }, /only_new skips files/],
    [SYNC, { checkpoint: true }, /mode sync is one transaction/],
    [{ mode: 'history', commit: 'batch' }, {}, /must be run/],
    [{ mode: 'upsert', deleted_at: 'gone' }, {}, /goes with mode sync/],
    [{ mode: 'replace_partitions' }, {}, /is needed/],
    [PARTITIONS, { source: onlyNew }, /from: file/],
    [PARTITIONS, { source: incremental }, /only some rows of a partition/],
    [SYNC, { limit: 1 }, /--limit/],
    [PARTITIONS, { limit: 1 }, /--limit/],
  ])('%j with %j', async (keys, { limit, ...rest }, words) => {
    const content = { name: 'job', source: file('in.csv'), sink: into('t', keys), ...rest };
    const said = await pipelines
      .run(content, { FROM: 'sqlite:in.db', TO: 'sqlite:out.db' }, { maxRecords: limit })
      .then(failureOf, (error) => JSON.stringify([error.message, error]));
    expect(said).toMatch(words);
  });
});

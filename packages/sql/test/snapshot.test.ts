// All the tables and splits that a run reads from one database see it at one moment.
import { beforeEach, describe, expect, test } from '@jest/globals';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { LocalWorkspace } from '@rowmill/files';
import { dialectOf, SqlSink, SqlSource } from '@rowmill/sql';
import { connect, describeOn, DIALECTS, useDatabase } from '../../../test/support/databases';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { load } from './runs';
import { codesOf, from, into, usePipelines } from './sources';

const scratch = useScratch();

const TABLES = ['a', 'b'].flatMap((name) => [
  `create table ${name} (id integer primary key)`,
  `insert into ${name} values (1), (2)`,
]);
const idsIn = (sink) => Array.from(sink.toRecords(), ({ id }) => Number(id));

/** Processors that do some work once, at the first row. */
function atFirstRow(work) {
  let done;
  return [{ process: async (batch) => (batch.numRows > 0 && (await (done ??= work())), batch) }];
}

/** Reads `a` and then `b`, and gives the ids that `b` had. */
async function readBoth(knex, { meanwhile = () => undefined, a, b, run } = {}) {
  const sink = new MemorySink();
  const table = (tableName) => ({ source: new SqlSource(knex, { tableName }), sink: new MemorySink() });
  const tables = {
    a: { ...table('a'), processors: atFirstRow(meanwhile), ...a },
    b: { ...table('b'), sink, ...b },
  };
  const result = await new Pipeline({ tables, workspace: new LocalWorkspace(scratch.folder) }).run(run);
  return { codes: codesOf(result), ids: result.isSuccess && !b?.sink ? idsIn(sink) : undefined };
}

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  beforeEach(() => db.sql(...(dialect === 'sqlite' ? ['pragma journal_mode = wal'] : []), ...TABLES));
  const withPool = (max, use) => {
    const knex = connect(dialect, db.url, { pool: { min: 0, max }, acquireConnectionTimeout: 5000 });
    return use(knex).finally(() => knex.destroy());
  };
  const meanwhile = () => db.sql('insert into b values (3)');

  test('a later table misses what was written meanwhile, with a pool of one', async () => {
    await withPool(1, async (knex) => {
      expect(await readBoth(knex, { meanwhile })).toEqual({ codes: [], ids: [1, 2] });
      expect((await readBoth(knex)).ids).toEqual([1, 2, 3]);
    });
  });

  test('queries with parameters and a sink on the same database need a pool of two', async () => {
    await db.sql('create table c (id integer)');
    const result = await withPool(dialect === 'sqlite' ? 1 : 2, (knex) => {
      const query = (sql) => new SqlSource(knex, sql, { parameters: { least: 0 } });
      return readBoth(knex, {
        meanwhile,
        a: { source: query('select id from a where id > :least'), sink: new SqlSink(knex, 'c') },
        b: { source: query('select id from b where id > :least union all select id from c order by 1') },
      });
    });
    expect([result, await db.sql('select id from c order by id')]).toEqual([
      { codes: [], ids: [1, 2] },
      ['1', '2'],
    ]);
  });

  test('a table that stops at the limit leaves the snapshot to the next', async () => {
    await load(db, `id,s\n${lines(6000, (row) => `${row},${'x'.repeat(2000)}`)}`, { createTable: true });
    const result = await withPool(1, (knex) => {
      const a = { source: new SqlSource(knex, 'select * from t limit 6000') };
      return readBoth(knex, { meanwhile, a, run: { maxRecords: 5 } });
    });
    expect(result).toEqual({ codes: [], ids: [1, 2] });
  });

  test('a sink can add a column to a table that the run has read', async () => {
    const result = await withPool(dialect === 'sqlite' ? 1 : 3, (knex) => {
      const sink = new SqlSink(knex, 'a', { mode: 'upsert', addColumns: true, timeout: 20 });
      const query = (sql) => new SqlSource(knex, sql);
      return readBoth(knex, {
        meanwhile,
        a: { source: query('select * from a') },
        b: { source: query('select id, id as n from b'), sink },
      });
    });
    expect([result.codes, await db.sql('select * from a order by id')]).toEqual([
      ['SCHEMA_CHANGED'],
      ['1|1', '2|2'],
    ]);
  });

  test("the caller's transaction is read as it stands, and stays usable", async () => {
    const transaction = await db.knex.transaction();
    await transaction('b').insert({ id: 3 });
    expect(await readBoth(transaction)).toEqual({ codes: [], ids: [1, 2, 3] });
    await transaction('b').insert({ id: 4 });
    await transaction.commit();
    expect(await db.sql('select count(*) from b')).toEqual(['4']);
  });

  test('a resumed checkpoint takes a new snapshot, and says so', async () => {
    const pipeline = { name: 'job', checkpoint: true, workspace: new LocalWorkspace(scratch.folder) };
    const run = (processors) =>
      load(db, new SqlSource(db.knex, { tableName: 'a' }), {
        createTable: true,
        batchSize: 1,
        pipeline,
        processors,
      });
    const stop = Object.assign(new Error('stop'), { code: 'STOPPED' });
    const process = (batch) =>
      Number(batch.table.getChildAt(0).get(0)) === 2 ? Promise.reject(stop) : batch;
    expect(codesOf(await run([{ process }]))).toEqual(['STOPPED']);
    await db.sql('insert into a values (3)');
    expect(codesOf(await run([{ process: (batch) => batch }]))).toEqual(['NEW_SNAPSHOT']);
    expect(await db.sql('select id from t order by id')).toEqual(['1', '2', '3']);
  });

  test('a sink writes through the dialect that it is given', async () => {
    const wrapped = { ...dialectOf(db.knex), typeFor: () => 'varchar(9)' };
    await load(db, 'id\n7\n', { createTable: true, dialect: wrapped });
    expect((await db.knex('t').columnInfo()).id.type).toMatch(/varchar|character varying/);
  });

  test('a source reads through the dialect that it is given', async () => {
    const builtIn = dialectOf(db.knex);
    const wrapped = {
      ...builtIn,
      read: (session, query, ...rest) =>
        builtIn.read(
          session,
          { ...query, sql: `select id * 10 as id from (${query.sql}) w order by 1` },
          ...rest,
        ),
    };
    const source = new SqlSource(db.knex, { tableName: 'b' }, { dialect: wrapped });
    expect((await readBoth(db.knex, { b: { source } })).ids).toEqual([10, 20]);
  });
});

describe('sqlite without WAL', () => {
  const db = useDatabase('sqlite', scratch);
  beforeEach(() => db.sql(...TABLES, 'create table c (id integer)'));
  const write = () => {
    const other = connect('sqlite', db.url);
    return other
      .raw('pragma busy_timeout = 0')
      .then(() => other('b').insert({ id: 3 }))
      .then(
        () => 'written',
        ({ code }) => code,
      )
      .finally(() => other.destroy());
  };

  test('lets writers in as soon as a lone table has been copied', async () => {
    let outcome;
    const processors = atFirstRow(async () => (outcome = await write()));
    const [source, sink] = [new SqlSource(db.knex, { tableName: 'b' }), new MemorySink()];
    await new Pipeline({ source, processors, sink }).run();
    expect([outcome, idsIn(sink)]).toEqual(['written', [1, 2]]);
  });

  test('keeps writers out from one table to the next', async () => {
    let outcome;
    const { ids } = await readBoth(db.knex, { meanwhile: async () => (outcome = await write()) });
    expect([outcome, ids, await write()]).toEqual(['SQLITE_BUSY', [1, 2], 'written']);
  });

  test("gives way to a sink on the same file, and doesn't see its rows", async () => {
    const b = { source: new SqlSource(db.knex, 'select id from b union all select id from c') };
    const result = await readBoth(db.knex, { a: { sink: new SqlSink(db.knex, 'c') }, b });
    expect([result, await db.sql('select id from c')]).toEqual([{ codes: [], ids: [1, 2] }, ['1', '2']]);
  });

  test('fails if a writer gets in while it has given way', async () => {
    const meanwhile = async () => {
      await load(db, 'id\n1\n', { table: 'c' });
      await write();
    };
    expect((await readBoth(db.knex, { meanwhile })).codes).toEqual(['SNAPSHOT_LOST']);
  });
});

describeOn('postgres', 'mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const { distribute } = usePipelines(scratch);
  beforeEach(() => db.sql(...TABLES));
  const onWorkers = (keys, before) => {
    const table = (name) => ({ source: from(name, { split_rows: 1, ...keys }), sink: into(`${name}2`) });
    return distribute(
      { name: 'job', tables: { a: table('a'), b: table('b') } },
      { FROM: db.url, TO: db.url },
      before,
    );
  };
  const copied = () => db.sql('select id from a2 union all select id from b2 order by 1');

  test('a table that is truncated before its turn fails the run, and does not pass for empty', async () => {
    const meanwhile = () => db.sql('truncate table b', 'insert into b values (1)');
    expect((await readBoth(db.knex, { meanwhile })).codes).toEqual(['SNAPSHOT_LOST']);
  });

  test('rows whose keys change during a run on workers are each read once', async () => {
    const moveKeys = () => db.sql('update a set id = id + 10', 'update b set id = id + 10');
    const { splits } = await onWorkers({}, moveKeys);
    expect([splits, await copied()]).toEqual([dialect === 'postgres' ? 6 : 0, ['1', '1', '2', '2']]);
  });

  test('an unchanging source is split with no snapshot', async () => {
    const { splits } = await onWorkers({ unchanging: true }, ({ table, index }) =>
      table === 1 && index === 0 ? db.sql('insert into b values (3)') : undefined,
    );
    expect([splits, await copied()]).toEqual([6, ['1', '1', '2', '2', '3']]);
  });

  if (dialect !== 'postgres') return;

  test('a worker fails if the snapshot is gone', async () => {
    const endSnapshot = () =>
      db.asAdmin(
        `select pg_terminate_backend(pid, 5000) from pg_stat_activity
        where datname = current_database() and state = 'idle in transaction'`,
      );
    expect((await onWorkers({}, endSnapshot)).raised.code).toBe('SNAPSHOT_LOST');
  });

  test('a table that is swapped for another before its turn fails the run, but a new index does not', async () => {
    const index = () => db.sql('create index on b (id)');
    expect(await readBoth(db.knex, { meanwhile: index })).toEqual({ codes: [], ids: [1, 2] });
    const swap = () => db.sql('drop table b', 'create table b as select 1 as id');
    const b = { source: new SqlSource(db.knex, 'select * from b') };
    expect((await readBoth(db.knex, { meanwhile: swap, b })).codes).toEqual(['SNAPSHOT_LOST']);
    expect((await readBoth(db.knex, { meanwhile: swap })).codes).toEqual(['TABLE_NOT_FOUND']);
  });
});

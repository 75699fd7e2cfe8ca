// An incremental source into a sink that appends, and one that gains a column.
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { toRecords } from '@rowmill/columns';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FolderSink, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import { ParquetWriter } from '@rowmill/parquet';
import { SqlSource } from '@rowmill/sql';
import fc from 'fast-check';
import { DIALECTS, IS_ORACLE, useDatabase } from '../../../test/support/databases';
import { holds } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { codesOf, from, into, usePipelines } from './sources';

const scratch = useScratch();
const failsAt = (isLast) => ({
  process(batch) {
    if (toRecords(batch.table).some(isLast)) throw Object.assign(new Error('stop'), { code: 'STOPPED' });
    return batch;
  },
});

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const out = useDatabase('sqlite', scratch);
  const pipelines = usePipelines(scratch);
  const run = (content, options = undefined) =>
    pipelines.run({ name: 'job', ...content }, { FROM: db.url, TO: out.url }, options);
  const appending = (incremental = {}, keys = {}) => ({
    source: from('t', { incremental: { cursor: 'at', ...incremental } }),
    sink: into('copy', { mode: 'append', ...keys }),
  });
  const copied = () => out.sql('select id, at from copy order by id, at');

  const time = { postgres: 'timestamptz', mysql: 'datetime(6)', sqlite: 'datetime' }[dialect];
  test.each(['integer', time])('each version reaches a folder once, by a cursor of %s', async (type) => {
    const spelled = (at) =>
      at === null || type === 'integer'
        ? at
        : `'${new Date(1e12 + 1000 * at).toISOString().slice(0, 19).replace('T', ' ')}'`;
    const change = fc.record({
      id: fc.integer({ min: 1, max: 5 }),
      step: fc.constantFrom('delete', 'null', -2, 0, 0, 1, 4),
    });
    const night = fc.record({
      changes: fc.array(change, { maxLength: 4 }),
      stopAt: fc.integer({ min: 1, max: 9 }),
    });
    let cases = 0;
    const property = async (nights, lookback, checkpoint) => {
      const [name, held, expected] = [`t${cases++}`, new Map(), []];
      await db.sql(`create table ${name} (id integer primary key, at ${type}, n integer)`);
      const incremental = { cursor: 'at', lookback: type === 'integer' ? lookback : `${lookback}s` };
      const sink = new FolderSink(scratch.at(`${name}/`), new LocalFileSystem(), new ParquetWriter(), {
        mode: 'append',
      });
      const source = new SqlSource(db.knex, { tableName: name }, { incremental });
      const settings = {
        name,
        source,
        sink,
        checkpoint,
        batchSize: 2,
        workspace: new LocalWorkspace(scratch.folder),
      };
      let clock = 10;
      for (const { changes, stopAt } of nights) {
        const rows = new Map();
        for (const { id, step } of changes) {
          const at = typeof step === 'number' ? clock + Math.max(step, -lookback) : null;
          const before = held.get(id);
          // A cursor only grows, so a row is null only at first.
          if (step !== 'delete' && before !== undefined && (at ?? 0) <= (before ?? 0)) continue;
          await db.sql(`delete from ${name} where id = ${id}`);
          rows.delete(id);
          if (step === 'delete') continue;
          const n = 1000 * id + (at ?? 0);
          await db.sql(`insert into ${name} values (${id}, ${spelled(at)}, ${n})`);
          [clock] = [Math.max(clock, at ?? 0), held.set(id, at), rows.set(id, n)];
        }
        expected.push(...rows.values());
        const first = await new Pipeline({
          ...settings,
          processors: [failsAt(({ id }) => id === stopAt)],
        }).run();
        if (first.isFailure)
          expect(
            (await new Pipeline({ ...settings, processors: [failsAt(() => false)] }).run()).raised,
          ).toBeUndefined();
      }
      const found = new MemorySink();
      await new Pipeline({ source: sink.contents(), sink: found }).run();
      expect(
        found
          .toRecords()
          .map(({ n }) => Number(n))
          .sort(),
      ).toEqual(expected.sort());
    };
    await holds(
      fc.asyncProperty(
        fc.array(night, { minLength: 3, maxLength: 5 }),
        fc.constantFrom(0, 3),
        fc.boolean(),
        property,
      ),
      IS_ORACLE ? 1 : 4,
    );
  });

  test('a new table takes a key many times, and repeats count as filtered', async () => {
    await db.sql(
      'create table t (id integer primary key, at integer)',
      'insert into t values (1, 10), (2, 10)',
    );
    await run(appending({}, { key: ['id'] }));
    await db.sql('update t set at = 11 where id = 1');
    expect((await run(appending({}, { key: ['id'] }))).rows).toEqual({
      read: 2,
      written: 1,
      filtered: 1,
      rejected: 0,
    });
    expect(await copied()).toEqual(['1|10', '1|11', '2|10']);
  });

  test('a rejected version is replayed beside an older one, in a table made with constraints', async () => {
    await db.sql('create table t (id integer primary key, at integer)', 'insert into t values (1, 5)');
    const job = (max) => ({
      ...appending({}, { constraints: true }),
      name: 'job',
      dead_letter: { path: 'bad.jsonl' },
      columns: { id: { type: 'integer', primary_key: true }, at: { type: 'integer', max } },
    });
    await run(job(5));
    await db.sql('update t set at = 6');
    await run(job(5));
    await pipelines.replay(job(6), { FROM: db.url, TO: out.url });
    await run(job(6));
    expect(await copied()).toEqual(['1|5', '1|6']);
  });

  test("the result has the cursor, and an upsert refuses an append's key", async () => {
    await db.sql(
      'create table t (id integer primary key, at varchar(9))',
      "insert into t values (1, 'it''s')",
    );
    expect((await run(appending())).toJSON().tables.t.cursor).toEqual({ before: null, after: "it's" });
    await expect(run(appending({ key: 'id' }, { mode: 'upsert' }))).rejects.toThrow('is for an append');
  });

  test('the window never moves back', async () => {
    await db.sql(
      'create table t (id integer primary key, at integer)',
      'insert into t values (1, 1), (2, 7), (3, 10)',
    );
    await run(appending());
    await db.sql('delete from t where id = 3');
    for (const lookback of [undefined, undefined, 20, 20]) await run(appending({ lookback }));
    await db.sql('insert into t values (3, 10), (4, 10)');
    await run(appending({ lookback: 20 }));
    expect(await copied()).toEqual(['1|1', '2|7', '3|10', '4|10']);
  });

  test('a rejected version is in the dead letter once', async () => {
    await db.sql(
      'create table t (id integer primary key, at integer)',
      'insert into t values (1, 5), (2, 5)',
    );
    const job = {
      ...appending(),
      dead_letter: { path: 'bad.jsonl' },
      columns: { id: { type: 'integer', max: 1 } },
    };
    expect([(await run(job)).rows.rejected, (await run(job)).rows.rejected]).toEqual([1, 0]);
    expect(scratch.read('bad.jsonl').trim().split('\n')).toHaveLength(1);
  });

  test('a query with parameters needs a key, as a table without one does', async () => {
    await db.sql('create table t (id integer, at integer)', 'insert into t values (1, 5), (2, 5), (3, 6)');
    expect(codesOf(await run(appending()))).toEqual(['CONFIG_INVALID']);
    const query = {
      ...from('t'),
      table_name: undefined,
      query: 'select * from t where id < :most',
      parameters: { most: 3 },
    };
    const job = (key) => ({
      ...appending(),
      source: JSON.parse(JSON.stringify({ ...query, incremental: { cursor: 'at', key } })),
    });
    await expect(run(job(undefined))).rejects.toThrow('needs a key');
    await run(job(['id']));
    await run(job(['id']));
    expect(await copied()).toEqual(['1|5', '2|5']);
    expect(codesOf(await run(job(['id', 'at'])))).toEqual(['SOURCE_CHANGED']);
  });

  test('the state holds only the last window', async () => {
    const values = (first) => Array.from({ length: 500 }, (_, at) => `(${first + at}, ${first + at})`);
    await db.sql('create table t (id integer primary key, at integer)');
    for (const first of [0, 500, 1000]) {
      await db.sql(`insert into t values ${values(first)}`);
      await run({
        ...appending({ lookback: 9 }),
        sink: { type: 'file', path: 'lake/', format: { type: 'csv' }, mode: 'append' },
      });
    }
    const log = scratch.list('.rowmill').find((name) => name.endsWith('.log'));
    expect(fs.readFileSync(scratch.at(`.rowmill/${log}`), 'latin1')).toContain(
      '"horizons":[["\\"1499\\"",10]]',
    );
  });

  test('an upsert reads a source that has gained a column whole, until a run succeeds', async () => {
    await db.sql(
      'create table t (id integer primary key, at integer)',
      'insert into t values (1, 1), (2, 2), (3, 3)',
    );
    const job = (keys) => appending({}, { mode: 'upsert', ...keys });
    await run(job({}));
    await db.sql("alter table t add column tier varchar(9) default 'gold'");
    expect(codesOf(await run(job({})))).toEqual(['CURSOR_RESET', 'UNEXPECTED_COLUMN']);
    expect([(await run(job({ add_columns: true }))).rows.read, (await run(job({}))).rows.read]).toEqual([
      3, 1,
    ]);
    expect(await out.sql('select tier from copy')).toEqual(['gold', 'gold', 'gold']);
  });
});

// Unrelated tables: they stream, keep their own state, and are published together.
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Batch, Registry, RowmillError } from '@rowmill/core';
import csv, { CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import files, { FolderSink, LocalWorkspace } from '@rowmill/files';
import processors from '@rowmill/processors';
import { S3FileSystem } from '@rowmill/s3';
import sql from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { tableFromArrays } from 'apache-arrow';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const file = (path, keys) => ({ type: 'file', path, ...keys });
const lake = (path) => file(path, { mode: 'append', format: 'csv' });
const table = (name, keys) => ({ type: 'sql', connection_url_env: 'DB', table_name: name, ...keys });
const both = (keysOf) => ({ a: keysOf('a'), b: keysOf('b') });
const codesOf = ({ validation }) => validation.messages.map(({ code }) => code);
const countsOf = ({ tables }, count = 'written') => [...tables.values()].map((rows) => rows[count]);

async function using(content, use, runtime = {}) {
  const builder = new PipelineBuilder(new Registry([files, csv, processors, sql]));
  const document = { content: { version: 1, ...content }, folder: scratch.folder, file: 'p.yaml' };
  try {
    return await use(await builder.build(document, { threads: 0, ...runtime }));
  } finally {
    await builder.close();
  }
}
const run = (content, runtime, options) => using(content, (pipeline) => pipeline.run(options), runtime);

const distribute = (content, runtime) =>
  using(
    content,
    async (pipeline) => {
      const worker = await pipeline.openWorker();
      const dispatcher = {
        async *dispatch(jobs) {
          for (const job of jobs) yield (await worker.work(job), job);
        },
      };
      return pipeline.distribute(dispatcher).finally(() => worker.close());
    },
    { ...runtime, isDistributed: true },
  );

test('they stream, with no workspace, and none is published if the last fails', async () => {
  const events = [];
  const tableOf = (name, fails) => ({
    source: {
      async *read() {
        for (const n of [1, 2]) yield (events.push(`read ${name}`), new Batch(tableFromArrays({ n: [n] })));
        if (fails) throw new RowmillError('READ_FAILED', 'it broke off');
      },
    },
    sink: {
      open: async () =>
        Object.fromEntries(
          ['write', 'commit', 'abort'].map((call) => [call, async () => void events.push(`${call} ${name}`)]),
        ),
    },
  });
  const { raised } = await new Pipeline({ tables: { a: tableOf('a'), b: tableOf('b', true) } }).run();
  expect(raised.code).toBe('READ_FAILED');
  expect(events.indexOf('write a')).toBeLessThan(events.indexOf('read b'));
  expect(events.filter((event) => !/^(read|write)/.test(event))).toEqual(['abort a', 'abort b']);
});

test('each has its own checkpoint, and a finished one is not loaded again', async () => {
  scratch.write('a.csv', `n\n${lines(6, (row) => row)}`);
  scratch.write('b.csv', `n\n${lines(6, (row) => row)}`);
  scratch.write(
    'stop.js',
    `import fs from 'node:fs';
    export const at = { process(batch) {
      if (batch.origin.place(0).row === 5 && !fs.existsSync(${JSON.stringify(scratch.at('go'))})) throw new Error('stop');
      return batch;
    } };`,
  );
  const tables = both((name) => ({ source: file(`${name}.csv`), sink: file(`out/${name}.csv`) }));
  tables.b.processors = [{ type: 'module', use: 'stop:at' }];
  const content = { name: 'job', checkpoint: true, batch_size: 2, tables };
  expect([(await run(content)).status, scratch.read('out/a.csv')]).toEqual(['failed', scratch.read('a.csv')]);
  expect(await using(content, (pipeline) => pipeline.state())).toMatchObject({
    isFinished: false,
    tables: { a: { isFinished: true }, b: { isFinished: false, rows: { read: 4 } } },
  });
  scratch.write('go', '');
  const resumed = await run(content);
  expect([countsOf(resumed, 'read'), codesOf(resumed)]).toEqual([[0, 2], ['ALREADY_LOADED']]);
  expect(scratch.read('out/b.csv')).toBe(scratch.read('b.csv'));
});

test('each has its own only_new, and a failure of one moves neither on', async () => {
  const content = {
    name: 'job',
    tables: both((name) => ({
      source: file(`${name}/*.csv`, { only_new: true }),
      columns: { n: 'integer' },
      sink: lake(`lake/${name}/`),
    })),
  };
  for (const name of ['a', 'b']) scratch.write(`${name}/1.csv`, 'n\n1\n');
  expect(countsOf(await run(content))).toEqual([1, 1]);
  scratch.write('a/2.csv', 'n\n2\n3\n');
  scratch.write('b/2.csv', 'n\nx\n');
  expect(countsOf(await run(content))).toEqual([0, 0]);
  scratch.write('b/2.csv', 'n\n4\n');
  expect([countsOf(await run(content)), countsOf(await run(content))]).toEqual([
    [2, 1],
    [0, 0],
  ]);
});

test('they are replayed together, or one by its name', async () => {
  const content = {
    dead_letter: 'bad.jsonl',
    tables: both((name) => ({
      source: file(`${name}.csv`),
      columns: { n: 'integer' },
      sink: lake(`lake/${name}/`),
    })),
  };
  for (const name of ['a', 'b']) scratch.write(`${name}.csv`, 'n\n1\nseven\neight\n');
  await run(content);
  const replay = (options) => using(content, (pipeline) => pipeline.replay(options));
  scratch.write('bad.jsonl', scratch.read('bad.jsonl').replaceAll('"n":"seven"', '"n":"7"'));
  expect([countsOf(await replay({ table: 'b' })), countsOf(await replay())]).toEqual([[1], [1, 0]]);
  expect(scratch.read('bad.jsonl').match(/"n":"\w+"/g)).toEqual(['"n":"eight"', '"n":"eight"']);
});

test('workers take them, and they are still published together', async () => {
  const content = {
    tables: both((name) => ({
      source: file(`${name}/*.csv`),
      columns: { n: 'integer' },
      sink: lake(`lake/${name}/`),
    })),
  };
  for (const name of ['a/1', 'a/2', 'b/1']) scratch.write(`${name}.csv`, 'n\n1\n');
  scratch.write('b/2.csv', 'n\nx\n');
  const failed = await distribute(content);
  expect([failed.validation.messages, countsOf(failed)]).toMatchObject([
    [{ code: 'CONVERSION_FAILED', table: 'b' }],
    [0, 0],
  ]);
  scratch.write('b/2.csv', 'n\n2\n3\n');
  expect(countsOf(await distribute(content))).toEqual([2, 3]);
  const readBack = { tables: both((name) => ({ source: file(`lake/${name}/`), sink: file(`${name}.csv`) })) };
  expect(countsOf(await run(readBack))).toEqual([2, 3]);
});

describe('destinations', () => {
  test('each has its own state, and the first run for a new one warns', async () => {
    scratch.write('in/1.csv', 'n\n1\n');
    const content = {
      name: 'job',
      params: { env: null },
      source: file('in/*.csv', { only_new: true }),
      sink: lake('lake/${env}/'),
    };
    const results = [];
    for (const env of ['dev', 'prod', 'dev', 'prod']) results.push(await run(content, { params: { env } }));
    expect(results.map((result) => [result.rows.written, ...codesOf(result)])).toEqual([
      [1],
      [1, 'NEW_DESTINATION'],
      [0, 'ALREADY_LOADED'],
      [0, 'ALREADY_LOADED'],
    ]);
  });

  test("a storage's own folder is part of one", async () => {
    scratch.write('in/1.csv', 'n\n1\n');
    const written = [];
    for (const base_path of ['dev', 'prod']) {
      scratch.write(`${base_path}/notes.txt`, '');
      const sink = { ...lake('lake/'), storage: { type: 'local', base_path } };
      written.push(
        (await run({ name: 'job', source: file('in/*.csv', { only_new: true }), sink })).rows.written,
      );
    }
    expect(written).toEqual([1, 1]);
    const onS3 = (base) =>
      new FolderSink('lake/', new S3FileSystem({ base }), new CsvWriter(), { mode: 'append' }).destination;
    expect([onS3('s3://dev'), onS3('s3://prod/')]).toEqual(['s3://dev/lake/', 's3://prod/lake/']);
  });

  test.each([file('out.csv'), lake('out/')])('a finished checkpoint misses %j', async (sink) => {
    scratch.write('in.csv', 'n\n1\n');
    const content = { name: 'job', checkpoint: true, source: file('in.csv'), sink };
    await run(content);
    fs.rmSync(scratch.at(sink.path), { recursive: true });
    expect(codesOf(await run(content))).toEqual(['STATE_INVALID']);
    expect((await run(content, {}, { restart: true })).rows.written).toBe(1);
  });

  test('two that reject the same row each get an entry, and replay only their own', async () => {
    scratch.write('in.csv', 'n\n1\nseven\n');
    const into = (name) => ({
      source: file('in.csv'),
      columns: { n: 'integer' },
      dead_letter: 'bad.jsonl',
      sink: lake(`${name}/`),
    });
    for (const name of ['a', 'b', 'a']) await run(into(name));
    scratch.write('bad.jsonl', scratch.read('bad.jsonl').replaceAll('"n":"seven"', '"n":"7"'));
    const replayed = [];
    for (const name of ['a', 'a', 'b'])
      replayed.push((await using(into(name), (pipeline) => pipeline.replay())).rows.written);
    expect([replayed, scratch.read('bad.jsonl')]).toEqual([[1, 0, 1], '']);
  });
});

test('pipelines that share a destination replay their own entries, even for a table that is renamed', async () => {
  const named = (name, key) => ({
    name,
    dead_letter: 'bad.jsonl',
    tables: { [key]: { source: file(`${name}/orders.csv`), columns: { n: 'integer' }, sink: lake('lake/') } },
  });
  for (const name of ['a', 'b']) {
    scratch.write(`${name}/orders.csv`, `n\n1\nseven\n`);
    await run(named(name, 'orders'));
  }
  scratch.write('bad.jsonl', scratch.read('bad.jsonl').replaceAll('"n":"seven"', '"n":"7"'));
  const { rows } = await using(named('a', 'sales'), (pipeline) => pipeline.replay());
  expect([rows.written, JSON.parse(scratch.read('bad.jsonl')).pipeline]).toEqual([1, 'b']);
});

test.each([
  [1, 'success'],
  [10, 'failed'],
])('a night whose %i new rows are all bad ends as %s', async (count, status) => {
  scratch.write('in/a.csv', `n\n${'x\n'.repeat(count)}`);
  const source = file('in/*.csv', { only_new: true });
  const content = {
    name: 'job',
    source,
    columns: { n: 'integer' },
    dead_letter: 'bad.jsonl',
    sink: lake('lake/'),
  };
  expect((await run(content)).status).toBe(status);
});

describe('omit', () => {
  const omitting = (omit, keys) => ({
    source: file('in.csv'),
    columns: { n: 'integer' },
    dead_letter: { path: 'bad.jsonl', omit },
    sink: file('out.csv'),
    ...keys,
  });

  test('a name that no table has fails before anything is written or quoted', async () => {
    scratch.write('in.csv', 'n,card\nx,4111\n');
    scratch.write('b.csv', 'n\n1\n');
    const result = await run(omitting(['crd'], { columns: { card: 'date' } }));
    expect([codesOf(result), scratch.list()]).toEqual([['COLUMN_NOT_FOUND'], ['b.csv', 'in.csv']]);
    expect(JSON.stringify(result)).toMatch(/^(?!.*4111).*Did you mean \\"card/);
    const tables = {
      b: { source: file('b.csv'), sink: file('1.csv') },
      a: { source: file('in.csv'), sink: file('2.csv') },
    };
    const statusOf = async (omit) => (await run({ dead_letter: { path: 'bad.jsonl', omit }, tables })).status;
    expect([await statusOf(['crd']), await statusOf(['card'])]).toEqual(['failed', 'success']);
  });

  test('a declared optional column counts', async () => {
    scratch.write('in.csv', 'n\n1\n');
    expect(
      (await run(omitting(['card'], { columns: { card: { type: 'string', optional: true } } }))).status,
    ).toBe('success');
  });

  test('values stay out of the dead letter, the result and the log, under a repeated header too', async () => {
    scratch.write('in.csv', 'n,card,card\n1,1,1\n2,x4111,x4222\n');
    const logged = [];
    const content = omitting(['card'], { columns: { card: 'integer', card_2: 'integer' } });
    const result = await run(content, { logger: { log: (_, line) => logged.push(line) } });
    expect(result.rows.rejected).toBe(1);
    expect(JSON.stringify([result, logged, scratch.read('bad.jsonl')])).not.toMatch(/x4[12]/);
  });
});

test.each([
  [new RowmillError('FEED_DOWN', 'it is down', { retryable: true }), 'success'],
  [new RowmillError('CONNECTION_FAILED', 'it broke off'), 'success'],
  [new RowmillError('CONNECTION_FAILED', 'the password is wrong', { retryable: false }), 'failed'],
])("a checkpointed run's plugin fails once with %p", async (error, status) => {
  const failures = [error];
  const records = new RecordSource([{ n: 1 }]);
  const source = {
    resumes: true,
    read: (context) => (failures.length > 0 ? failing(failures.pop()) : records.read(context)),
  };
  const failing = (thrown) => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(thrown) }) });
  const sink = Object.assign(new MemorySink(), { resumes: true });
  const workspace = new LocalWorkspace(scratch.folder);
  expect((await new Pipeline({ name: 'job', checkpoint: true, workspace, source, sink }).run()).status).toBe(
    status,
  );
});

describe.each(DIALECTS)('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);
  const load = (content) => run(content, { environment: { DB: database.url } });
  const rowsOf = (name) => database.sql(`select * from ${name} order by 1`);
  const loading = (keys, others) => ({
    tables: both((name) => ({
      source: file(`${name}.csv`),
      columns: { id: 'integer' },
      sink: table(name, keys),
    })),
    ...others,
  });

  test.each(['append', 'replace', 'upsert'])(
    'making a later table for %s commits no row of an earlier one',
    async (mode) => {
      await database.sql('create table a (id integer primary key)', 'insert into a values (9)');
      scratch.write('a.csv', 'id\n1\n');
      scratch.write('b.csv', 'id\n1\nx\n');
      const content = loading({ mode, key: 'id', create_table: true }, { batch_size: 1 });
      expect([codesOf(await load(content)), await rowsOf('a')]).toEqual([['CONVERSION_FAILED'], ['9']]);
      scratch.write('b.csv', 'id\n1\n2\n');
      expect([codesOf(await load(content)), await rowsOf('b')]).toEqual([[], ['1', '2']]);
    },
  );

  test.each(dialect === 'sqlite' ? [run] : [run, distribute])(
    "replace follows the database's foreign keys, and a column is added: %p",
    async (go) => {
      await database.sql(
        'create table a (id integer primary key)',
        'create table b (id integer, foreign key (id) references a (id))',
        'insert into a values (9)',
        'insert into b values (9)',
      );
      scratch.write('a.csv', 'id\n1\n');
      for (const [text, keys, rows] of [
        ['id\n1\n', {}, ['1']],
        ['id,more\n1,2\n', { add_columns: true }, ['1|2']],
      ]) {
        scratch.write('b.csv', text);
        expect([
          codesOf(await go(loading({ mode: 'replace', ...keys }), { environment: { DB: database.url } })),
          await rowsOf('b'),
        ]).toEqual([keys?.add_columns ? ['SCHEMA_CHANGED'] : [], rows]);
      }
    },
  );

  test('a later table is not left empty by a source that gives nothing', async () => {
    await database.sql(
      'create table a (id integer)',
      'create table b (id integer)',
      'insert into b values (9)',
    );
    scratch.write('a.csv', 'id\n1\n');
    scratch.write(
      'none.js',
      "export default { name: 'none', version: '1.0.0', apiVersion: 1, sources: { none: { create: () => ({ async *read() {} }) } } };",
    );
    const content = loading({ mode: 'replace' }, { plugins: ['./none.js'] });
    content.tables.b.source = { type: 'none' };
    expect([codesOf(await load(content)), await rowsOf('b')]).toEqual([
      ['EMPTY_SOURCE', 'EMPTY_SOURCE'],
      ['9'],
    ]);
  });

  test("a later table's query doesn't see the run's own rows", async () => {
    await database.sql('create table a (id integer)', 'insert into a values (9)');
    scratch.write('a.csv', 'id\n1\n');
    const before = {
      source: { type: 'sql', connection_url_env: 'DB', query: 'select id from a' },
      sink: file('before.csv'),
    };
    await load({ tables: { a: { source: file('a.csv'), sink: table('a', { mode: 'replace' }) }, before } });
    expect([scratch.read('before.csv'), await rowsOf('a')]).toEqual(['id\n9\n', ['1']]);
  });

  const other = useDatabase(dialect, scratch);

  test("a replay leaves the entries of another database's table", async () => {
    scratch.write('in.csv', 'n\n1\nseven\n');
    const content = {
      source: file('in.csv'),
      columns: { n: 'integer' },
      dead_letter: 'bad.jsonl',
      sink: table('t', { create_table: true }),
    };
    const replay = async ({ url }) =>
      (await using(content, (pipeline) => pipeline.replay(), { environment: { DB: url } })).rows.written;
    await load(content);
    scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace('"n":"seven"', '"n":"7"'));
    await other.sql('create table t (n integer)');
    expect([await replay(other), await replay(database)]).toEqual([0, 1]);
  });

  test('a pipeline with state only for another table warns', async () => {
    scratch.write('in/1.csv', 'n\n1\n');
    const into = (name) =>
      load({
        name: 'job',
        source: file('in/*.csv', { only_new: true }),
        sink: table(name, { create_table: true }),
      });
    expect([codesOf(await into('a')), codesOf(await into('b'))]).toEqual([[], ['NEW_DESTINATION']]);
  });
});

// Runs on workers, with a dispatcher that does each job here and now. @rowmill/bullmq's tests have real workers.
import fs from 'node:fs';
import { afterEach, describe, expect, test } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import files from '@rowmill/files';
import json from '@rowmill/json';
import parquet from '@rowmill/parquet';
import processors from '@rowmill/processors';
import sql from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { available, describeOn, IS_ORACLE, useDatabase } from '../../../test/support/databases';
import { duck } from '../../../test/support/duckdb';
import { atFirst, throughRelay } from '../../../test/support/relay';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const builder = new PipelineBuilder(new Registry([files, csv, json, parquet, processors, sql]));
afterEach(() => builder.close());

const file = (path, keys) => ({ type: 'file', path, ...keys });
const build = (content, environment, isDistributed = true) =>
  builder.build(
    { content: { version: 1, ...content }, folder: scratch.folder },
    { environment, isDistributed, threads: 0 },
  );

/** The jobs are done last to first. `around` may do more or less than `work`. */
async function distribute(content, { environment, around = (job, work) => work(), ...options } = {}) {
  const pipeline = await build(content, environment);
  const worker = await pipeline.openWorker();
  const splits = [];
  const dispatcher = {
    async *dispatch(jobs) {
      for (const job of jobs.toReversed())
        await around(job, () => worker.work(JSON.parse(JSON.stringify(job))));
      splits.push(...jobs.filter(({ step }) => step === 'split'));
      yield* jobs;
    },
  };
  const result = await pipeline.distribute(dispatcher, options).finally(() => worker.close());
  return Object.assign(result, { splits: splits.length });
}

const lettersIn = (name) =>
  fs.existsSync(scratch.at(name))
    ? scratch.read(name).replace(/"(run|destination)":"[^"]*"|,"(reading|read_as)":"[^"]*"|._pkey/g, '')
    : '';
// Whether the earlier row of a repeated key is written at all depends on how the rows are cut up.
const said = (result) =>
  JSON.parse(
    JSON.stringify({ ...result.toJSON(), run: undefined }).replaceAll('b_pkey', 'a_pkey'),
    (key, value) =>
      key === 'changes' ? { inserted: value.inserted, others: value.updated + value.unchanged } : value,
  );
const lakeRows = (folder) =>
  duck(`select columns(*)::varchar from '${scratch.at(`${folder}/**/*.parquet`)}' order by all`);
const hidden = (folder) =>
  Array.from(fs.readdirSync(scratch.at(folder), { recursive: true })).filter((name) =>
    /(^|\/)\.|_rowmill\/(?!manifest)/.test(name),
  );

/** The same pipeline, run here into `a` and on workers into `b`, gives the same result, rows and dead letters. */
async function expectAlike(contentFor, rowsOf, environment) {
  const keys = (name) => ({
    ...contentFor(name),
    ...(contentFor(name).dead_letter && { dead_letter: `${name}.jsonl` }),
  });
  const here = await (await build(keys('a'), environment, false)).run();
  const there = await distribute(keys('b'), { environment });
  expect(said(there)).toEqual(said(here));
  expect(lettersIn('b.jsonl')).toBe(lettersIn('a.jsonl'));
  if (here.isSuccess) expect(await rowsOf('b')).toEqual(await rowsOf('a'));
  return there;
}

test('files are typed together, and their counts, messages and dead letters are those of a local run', async () => {
  scratch.write(
    'in/1.csv',
    `id,price,city,day\n${lines(300, (row) => `${row % 2 ? row : 'x'},${row},c${row % 3},01/02/2024`)}`,
  );
  scratch.write('in/2.csv', 'city;id;price;day;more\nOslo;1;2,5;31/01/2024;a\nshort;row\n');
  scratch.write('in/3.csv', 'id,price,city,day\n');
  const content = (name) => ({
    source: file('in/*.csv'),
    columns: { id: { type: 'integer', max: 250, severity: 'warning' } },
    processors: [{ type: 'filter_rows', column: 'price', operator: '>', value: 2 }],
    dead_letter: true,
    sink: file(`${name}/`, { mode: 'append', partition_by: ['city'] }),
  });
  const result = await expectAlike(content, lakeRows);
  expect([result.splits, result.rows, hidden('b')]).toEqual([
    3,
    { read: 302, written: 150, filtered: 1, rejected: 151 },
    [],
  ]);
});

test('a Parquet file is split by row groups, and what every split says is counted once', async () => {
  await duck(
    `copy (select i::int id, i % 700000 = 699999 as bad from range(2200000) t(i)) to '${scratch.at('in.parquet')}'`,
  );
  const content = (name) => ({
    source: file('in.parquet'),
    columns: { id: 'integer', bad: { type: 'boolean', one_of: [false] } },
    dead_letter: true,
    sink: file(`${name}/`, { mode: 'replace' }),
  });
  const sums = (name) => duck(`select count(*), sum(id) from '${scratch.at(`${name}/*.parquet`)}'`);
  const result = await expectAlike(content, sums);
  expect([result.splits, result.rows.rejected, result.validation.countsBySeverity.warning]).toEqual([
    2, 3, 1,
  ]);
});

test("a folder's partition columns reach every split", async () => {
  for (const city of ['Oslo', 'Rome']) scratch.write(`in/city=${city}/a.jsonl`, '{"n":1}\n{"n":2}\n');
  const result = await expectAlike(
    (name) => ({ source: file('in/'), sink: file(`${name}/`, { mode: 'append' }) }),
    lakeRows,
  );
  expect(result.rows.written).toBe(4);
});

test.each([
  ['a bad row', {}, 'n,m\n1,1\n2,2\n1,2,3\n', 'RAGGED_ROW'],
  ['a damaged file', {}, 'n\n"1\n', 'MALFORMED_FILE'],
  [
    'more bad rows than max_rows, though no split has that many',
    { dead_letter: { path: 'bad.jsonl', max_rows: 1 } },
    'n,m\n1,1\n2,2\n1,2,3\n',
    'TOO_MANY_REJECTS',
  ],
])('%s fails the run, and nothing is left of it', async (_, keys, text, code) => {
  scratch.write('lake/mine.txt', '');
  scratch.write('in/1.csv', 'n\n1\n');
  for (const name of ['2', '3']) scratch.write(`in/${name}.csv`, text);
  const result = await distribute({
    source: file('in/*.csv'),
    sink: file('lake/', { mode: 'append' }),
    ...keys,
  });
  expect([result.raised.code, result.rows.written, said(result).messages.at(-1).code]).toEqual([
    code,
    0,
    code,
  ]);
  expect([scratch.list(), scratch.list('lake')]).toEqual([['in', 'lake'], ['mine.txt']]);
});

test('one split may be all bad, and a file that changes after it was listed fails the run', async () => {
  scratch.write('in/1.csv', 'n\n1\n');
  scratch.write('in/2.csv', 'n\nx\n');
  const content = {
    source: file('in/*.csv'),
    columns: { n: 'integer' },
    on_error: 'log_and_continue',
    sink: file('lake/', { mode: 'append' }),
  };
  expect((await distribute(content)).rows).toEqual({ read: 2, written: 1, filtered: 0, rejected: 1 });
  const around = (job, work) => (job.step === 'split' && scratch.write('in/1.csv', 'n\n22\n'), work());
  expect((await distribute(content, { around })).raised.code).toBe('SOURCE_CHANGED');
});

test.each([
  [
    { columns: { id: { type: 'integer', primary_key: true }, a: { type: 'string', unique: true } } },
    /primary_key \("id"\), unique \("a"\)/,
  ],
  [{ processors: [{ type: 'dedupe' }] }, /whole table at once: dedupe/],
  [{ columns: { id: 'integer', up: { type: 'integer', foreign_key: 'in.id' } } }, /foreign_key/],
  [{ name: 'a', checkpoint: true }, /checkpoint/],
  [{ source: file('-', { format: 'csv' }) }, /standard input/],
  [{ sink: file('out.csv') }, /folder of parts/],
  [{ sink: { type: 'sql', connection_url: 'sqlite:a.db', table_name: 'a' } }, /SQLite/],
])('%j is refused by name', async (keys, message) => {
  await expect(
    build({ source: file('in.csv'), sink: file('lake/', { mode: 'append' }), ...keys }),
  ).rejects.toThrow(message);
});

test("a worker refuses another pipeline's job, and one whose code differs", async () => {
  const content = {
    source: file('in.csv'),
    processors: [{ type: 'map_rows', function: 'own:f' }],
    sink: file('lake/', { mode: 'append' }),
  };
  scratch.write('own.js', 'export const f = (row) => row;');
  const { hash } = await (await build(content)).identity();
  const refusal = async (changed) =>
    (await (await build(changed)).openWorker())
      .work({ pipeline: hash, run: 'a', step: 'split', index: 0 })
      .catch(({ code }) => code);
  expect([await refusal(content), await refusal({ ...content, halt_on: 'warning' })]).toEqual([
    'RUN_NOT_FOUND',
    'PIPELINE_MISMATCH',
  ]);
  scratch.write('own.js', 'export const f = (row) => null;');
  expect(await refusal(content)).toBe('PIPELINE_MISMATCH');
});

describe.each(['folder', ...available('postgres', 'mysql')])('into a %s', (kind) => {
  const database = kind === 'folder' ? undefined : useDatabase(kind, scratch);
  afterEach(() => builder.close());
  const sink = database
    ? { type: 'sql', connection_url_env: 'DB', table_name: 't', create_table: true }
    : file('lake/', { mode: 'append' });
  const content = { source: file('in/*.csv'), columns: { n: 'integer' }, dead_letter: 'bad.jsonl', sink };
  const go = (options) => {
    for (const n of [1, 2, 3])
      if (!fs.existsSync(scratch.at(`in/${n}.csv`))) scratch.write(`in/${n}.csv`, `n\n${n}\nbad\n`);
    return distribute(content, { environment: { DB: database?.url }, ...options });
  };
  const expectLoadedOnce = async () => {
    expect(
      database ? await database.sql('select n from t order by n') : (await lakeRows('lake')).flat(),
    ).toEqual(['1', '2', '3']);
    expect(scratch.read('bad.jsonl').trim().split('\n')).toHaveLength(3);
    const tables = `select table_name from information_schema.tables where table_name like 'rowmill%' and '${database?.name}' in (table_schema, table_catalog)`;
    expect(database ? await database.sql(tables) : hidden('lake')).toEqual([]);
  };
  const lost = () => Promise.reject(Object.assign(new Error('lost'), { code: 'CONNECTION_FAILED' }));

  test('a split that is done twice at once, and again later, counts once', async () => {
    const late = [];
    const result = await go({ around: (job, work) => (late.push(work), Promise.all([work(), work()])) });
    expect(result.rows).toEqual({ read: 6, written: 3, filtered: 0, rejected: 3 });
    await expect(late.at(-1)()).rejects.toMatchObject({ code: 'RUN_NOT_FOUND' });
    await expectLoadedOnce();
  });

  test('a run that is started again goes on from its finished splits', async () => {
    const runs = new Set();
    await go({
      around: (job, work) => (runs.add(job.run), job.step === 'split' && job.index === 0 ? lost() : work()),
    });
    const result = await go({
      around: async (job, work) =>
        void (runs.add(job.run), job.step === 'split' && job.index === 0 && (await work())),
    });
    expect([result.rows.written, runs.size]).toEqual([3, 1]);
    await expectLoadedOnce();
  });

  test('a run that had committed when it stopped is not loaded again', async () => {
    for (const n of [1, 2, 3]) scratch.write(`in/${n}.csv`, `n\n${n}\nbad\n`);
    const registry = new Registry(
      [files, csv, parquet, sql].map((plugin) => ({
        ...plugin,
        sinks:
          plugin.sinks &&
          Object.fromEntries(
            Object.entries(plugin.sinks).map(([type, each]) => [type, { ...each, create: dying(each) }]),
          ),
      })),
    );
    function dying({ create }) {
      return async (...args) => {
        const own = await create(...args);
        const staging = own.staging.bind(own);
        const value = (owner) => Object.assign(staging(owner), { discard: lost });
        return Object.defineProperty(own, 'staging', { value });
      };
    }
    const other = new PipelineBuilder(registry);
    const pipeline = await other.build(
      { content: { version: 1, ...content }, folder: scratch.folder },
      { environment: { DB: database?.url }, isDistributed: true },
    );
    const worker = await pipeline.openWorker();
    const dispatcher = {
      async *dispatch(jobs) {
        for (const job of jobs) yield await worker.work(job).then(() => job);
      },
    };
    expect((await pipeline.distribute(dispatcher).finally(() => other.close())).raised.code).toBe(
      'CONNECTION_FAILED',
    );
    expect(said(await go()).messages.map(({ code }) => code)).toEqual(['ALREADY_LOADED']);
    await expectLoadedOnce();
  });
});

describeOn('postgres', 'mysql')('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);
  afterEach(() => builder.close());
  const table = (name, keys) => ({ type: 'sql', connection_url_env: 'DB', table_name: name, ...keys });
  const alike = (contentFor, order = 'id') =>
    expectAlike(contentFor, (name) => database.sql(`select * from ${name} order by ${order}`), {
      DB: database.url,
    });
  const both = (...statements) =>
    database.sql(...['a', 'b'].flatMap((name) => statements.map((each) => each.replace('TABLE', name))));

  test.each(['append', 'replace', 'upsert'])(
    '%s gives the rows of a local run, with what the table refuses in the dead letter',
    async (mode) => {
      await both(
        'create table TABLE (id integer primary key, price numeric(5,2), note text, kept integer default 7)',
        "insert into TABLE values (1, 1, 'old', 1), (99, 1, 'old', 1)",
      );
      // The two runs' messages must match, and Oracle's MySQL doesn't let two tables' checks share a name.
      const refuseNegative = IS_ORACLE
        ? "create trigger TABLE_positive before insert on TABLE for each row if new.price < 0 then signal sqlstate '45000'; end if"
        : 'alter table TABLE add constraint positive check (price >= 0)';
      await database.asAdmin(...['a', 'b'].map((name) => refuseNegative.replaceAll('TABLE', name)));
      scratch.write('in/1.csv', 'id,price,note\n1,1.5,1.10\n2,1.239,2\n3,3,3\n');
      scratch.write('in/2.csv', `id,price,note\n${lines(60, (row) => `${row + 10},${row},${row}`)}`);
      scratch.write('in/3.csv', 'id,price,note\n3,4,4\n5,-1,5\n6,6,6\n');
      scratch.write('in/4.csv', 'id,price,note\n7,7,1\n7,8,2\n');
      const result = await alike((name) => ({
        source: file('in/*.csv'),
        dead_letter: true,
        batch_size: 1,
        sink: table(name, { mode }),
      }));
      expect(result.rows).toMatchObject({ read: 68, rejected: { append: 5, replace: 4, upsert: 2 }[mode] });
    },
  );

  test('a table is made, or widened, with every type', async () => {
    scratch.write(
      'in/1.csv',
      'id,ok,at,when,price,Odd Name?\n1,true,2024-01-01T10:00:00+02:00,2024-01-01,1.5,é\n',
    );
    scratch.write(
      'in/2.csv',
      'id,ok,at,when,price,Odd Name?\n2,,,,,\n1,false,2024-01-01T10:00:00.5Z,2024-01-02,2,x\n',
    );
    const content = (keys) => (name) => ({
      source: file('in/*.csv'),
      sink: table(name, { mode: 'upsert', ...keys }),
    });
    expect((await alike(content({ create_table: true, key: ['id'] }))).rows.written).toBe(3);
    await both('drop table TABLE', 'create table TABLE (id bigint primary key)');
    expect((await alike(content({ add_columns: true }))).rows.written).toBe(3);
    await both('drop table TABLE');
    expect((await distribute(content({})('b'), { environment: { DB: database.url } })).raised.code).toBe(
      'TABLE_NOT_FOUND',
    );
  });

  test.each([
    ['its key', { table_name: 'src' }, 5],
    ['a column with repeats and nulls', { table_name: 'src', order_by: 'k' }, 4],
    ['text', { table_name: 'src', order_by: 'name' }, 5],
    ['nothing, as a query', { query: 'select * from src' }, 1],
    [
      'a query with parameters',
      { query: 'select * from src where id > :least', parameters: { least: 5 }, order_by: 'id' },
      4,
    ],
  ])('a source is split by %s', async (_, keys, splits) => {
    const rows = Array.from(
      { length: 42 },
      (_, at) => `(${at}, ${at % 7 === 0 ? 'null' : Math.floor(at / 15)}, '${at % 2 ? 'N' : 'n'}''${at}')`,
    );
    await database.sql(
      'create table src (id bigint primary key, k integer, name varchar(20))',
      `insert into src values ${rows.join()}`,
    );
    // MySQL can't share a snapshot, so it is split only if it is said not to change.
    const unchanging = dialect === 'mysql' && { unchanging: true };
    const source = { type: 'sql', connection_url_env: 'DB', split_rows: 10, ...unchanging, ...keys };
    const result = await expectAlike(
      (name) => ({ source, sink: file(`${name}/`, { mode: 'append' }) }),
      lakeRows,
      { DB: database.url },
    );
    expect([result.splits, result.rows.written]).toEqual([splits, keys.parameters ? 36 : 42]);
  });

  test('a worker refuses what the server would change', async () => {
    await database.sql(`create table t (id integer, v ${dialect === 'postgres' ? 'real[]' : 'time'})`);
    scratch.write(
      'in.csv',
      dialect === 'postgres' ? 'id,v\n1,{1}\n2,{16777217}\n' : 'id,v\n1,10:30\n2,1030\n',
    );
    const content = { source: file('in.csv'), dead_letter: 'bad.jsonl', sink: table('t') };
    const { rows } = await distribute(content, { environment: { DB: database.url } });
    expect([rows.rejected, await database.sql('select id from t')]).toEqual([1, ['1']]);
  });

  test('after a lost answer to its commit, the same command leaves each row there once', async () => {
    await database.sql('create table t (id integer)');
    scratch.write('in.csv', 'id\n1\n2\n');
    const atCommit = atFirst(/COMMIT;/, 'lose answer');
    let isPublishing = false;
    const onSend = (text) => {
      isPublishing ||= /insert into .t. /.test(text);
      return isPublishing ? atCommit(text) : undefined;
    };
    const run = async ({ url }) => {
      const environment = {
        DB: dialect === 'mysql' ? `${url}?ssl-mode=DISABLED&get-server-public-key` : url,
      };
      const go = () => distribute({ source: file('in.csv'), sink: table('t') }, { environment });
      const { raised } = await go();
      return [raised?.code, raised && said(await go()).messages.map(({ code }) => code)];
    };
    expect(await throughRelay(database, run, { onSend })).toEqual(
      dialect === 'postgres' ? [undefined, undefined] : ['COMMIT_UNKNOWN', ['ALREADY_LOADED']],
    );
    expect([isPublishing, await database.sql('select id from t order by id')]).toEqual([true, ['1', '2']]);
  });
});

describe('what people type', () => {
  const columns = { price: { type: 'decimal(9,2)', round: 'half_up' }, qty: 'integer' };
  const job = (path, mode) => ({
    source: file(path),
    columns,
    sink: file('lake/', { format: 'parquet', mode }),
    dead_letter: 'bad.jsonl',
  });

  test('is held to one currency across splits', async () => {
    scratch.write('in/1.csv', 'price,qty\n$1.00,1\n');
    scratch.write('in/2.csv', 'price,qty\n€1.00,1\n');
    expect((await distribute(job('in/*.csv', 'append'))).raised).toMatchObject({
      code: 'AMBIGUOUS_VALUE',
      file: 'in/2.csv',
    });
  });

  test('is refused when it comes back mended, since workers keep no list of loaded rows', async () => {
    scratch.write('in.csv', 'price,qty\n$1.0051,1\n');
    scratch.write('fix.csv', 'price,qty,rowmill_problems\n($2.50),2,\n');
    expect((await distribute(job('in.csv', 'replace'))).validation.messages).toMatchObject([
      { code: 'VALUE_ROUNDED', value: '$1.0051' },
    ]);
    expect((await distribute(job('fix.csv', 'replace'))).raised.code).toBe('CONFIG_INVALID');
    expect((await distribute(job('fix.csv', 'append'))).raised.code).toBe('CONFIG_INVALID');
    expect(await lakeRows('lake')).toEqual([['1.01', '1']]);
  });
});

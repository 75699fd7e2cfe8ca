// Tables that need the rows of others: lookup and the source table, in every way of running.
import fs from 'node:fs';
import { afterEach, describe, expect, test } from '@jest/globals';
import { Registry, RowmillError } from '@rowmill/core';
import csv, { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import files, { FileSource, FolderSink, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import json from '@rowmill/json';
import processors, { TableSource } from '@rowmill/processors';
import sql from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const database = useDatabase('sqlite', scratch);
const builder = new PipelineBuilder(new Registry([files, csv, json, processors, sql]));
afterEach(() => builder.close());

const file = (path, keys?) => ({ type: 'file', path, ...keys });
const into = (name, keys?) => ({ type: 'sql', connection_url_env: 'DB', table_name: name, ...keys });
const from = (name) => ({ type: 'table', name });
const lookup = (keys?) => ({
  type: 'lookup',
  table: 'regions',
  on: { zip: 'zip' },
  columns: ['region'],
  ...keys,
});
const build = (tables, settings = {}, runtime = {}) =>
  builder.build(
    {
      content: { version: 1, name: 'p', dead_letter: 'bad.jsonl', ...settings, tables },
      folder: scratch.folder,
    },
    { threads: 0, environment: { DB: database.url }, ...runtime },
  );
const run = async (tables, settings?, options?) => (await build(tables, settings)).run(options);
const said = ({ validation }) =>
  validation.messages.map(({ code, table, line }) => `${code} ${table} ${line}`);
const letters = () =>
  scratch
    .read('bad.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function shop({ orders = {}, regions = {} } = {}) {
  scratch.write('orders.csv', 'id,zip,price\n1,0150,1.10\n2,5003,2.5\n3,9999,3\n4,0150,4\n');
  scratch.write('regions.csv', 'zip,region\n5003,west\n0150,east\n');
  return {
    orders: { source: file('orders.csv'), processors: [lookup()], sink: file('out.csv'), ...orders },
    regions: { source: file('regions.csv'), ...regions },
  };
}
const regionsIn = (name) => scratch.read(name).match(/east|west|north/g);

describe('lookup', () => {
  test.each([1, 1000])('adds columns, and rejects a row with no match, in batches of %i', async (size) => {
    const result = await run(shop(), { batch_size: size });
    expect(said(result)).toEqual(['LOOKUP_FAILED orders 4']);
    expect(regionsIn('out.csv')).toEqual(['east', 'west', 'east']);
    expect(result.rows).toEqual({ read: 6, written: 3, filtered: 2, rejected: 1 });
  });

  async function lookUp(own, theirs, keys = {}, columns = {}) {
    scratch.write('a.jsonl', own);
    scratch.write('b.jsonl', theirs);
    const step = lookup({ on: { k: 'k' }, columns: ['v'], missing: 'keep', ...keys });
    return run({
      a: { source: file('a.jsonl'), processors: [step], sink: file('out.jsonl') },
      regions: { source: file('b.jsonl'), columns },
    });
  }
  const values = () =>
    scratch
      .read('out.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).v ?? null);

  test.each([
    [
      'integers',
      '{"k":9007199254740993}\n{"k":2}\n{"k":null}',
      '{"k":9007199254740992,"v":1}\n{"k":2,"v":2}',
      [null, 2, null],
    ],
    ['an integer and a decimal', '{"k":7}\n{"k":8}', '{"k":7.00,"v":1}\n{"k":8.5,"v":2}', [1, null]],
    ['nulls', '{"k":null}\n{"k":"a"}', '{"k":null,"v":1}\n{"k":null,"v":2}\n{"k":"a","v":3}', [null, 3]],
    [
      'nested values',
      '{"k":2}\n{"k":5}\n{"k":1}',
      '{"k":1,"v":[{"a":1}]}\n{"k":2,"v":[]}',
      [[], null, [{ a: 1 }]],
    ],
  ])('with missing: keep matches %s', async (_, own, theirs, expected) => {
    expect((await lookUp(own, theirs)).isSuccess).toBe(true);
    expect(values()).toEqual(expected);
  });

  test('takes a key of several columns, and new names', async () => {
    const theirs = '{"x":1,"y":"a","k":"first"}\n{"x":1,"y":"b","k":"second"}';
    await lookUp('{"k":1,"j":"b"}\n{"k":1,"j":"c"}', theirs, { on: { k: 'x', j: 'y' }, columns: { v: 'k' } });
    expect(values()).toEqual(['second', null]);
  });

  test('finds nothing in an empty table', async () => {
    await lookUp('{"k":1}', '', {}, { k: 'integer', v: 'decimal(5,2)' });
    expect(values()).toEqual([null]);
  });

  test.each([
    ['DUPLICATE_VALUE regions 2', '{"k":1}', '{"k":5,"v":1}\n{"k":5.0,"v":1}'],
    ['DTYPE_MISMATCH a undefined', '{"k":1}', '{"k":"x1","v":1}'],
    ['SCHEMA_MISMATCH a undefined', '{"k":1,"v":1}', '{"k":1,"v":1}'],
    ['COLUMN_NOT_FOUND a undefined', '{"k":1}', '{"k":1,"w":1}'],
  ])('fails the run with %s', async (message, own, theirs) => {
    expect(said(await lookUp(own, theirs))).toEqual([message]);
    expect(fs.existsSync(scratch.at('out.jsonl'))).toBe(false);
  });

  test.each([{}, { sink: file('copy.csv') }])(
    'sees the whole table under a limit and in a preview: %j',
    async (regions) => {
      const pipeline = await build(shop({ regions }));
      expect(said(await pipeline.run({ maxRecords: 1 }))).toEqual([]);
      expect(regionsIn('out.csv')).toEqual(['east']);
      const sinkFor = () => new MemorySink();
      expect(said(await pipeline.check({ enoughRows: 1, sinkFor }))).toEqual([]);
    },
  );

  test('resumes a checkpoint, although the other table was finished', async () => {
    const { orders, regions } = shop({ regions: { sink: file('copy.csv') } });
    const tables = { regions, orders };
    const settings = { checkpoint: true, batch_size: 1 };
    expect((await run(tables, { ...settings, dead_letter: undefined })).isFailure).toBe(true);
    expect((await run(tables, settings)).rows.read).toBe(2);
    expect(regionsIn('out.csv')).toEqual(['east', 'west', 'east']);
  });

  test('sees the files that only_new read on an earlier day', async () => {
    const regions = {
      source: file('regions*.csv', { only_new: true }),
      sink: into('r', { create_table: true }),
    };
    await run(shop({ regions }));
    scratch.write('regions-2.csv', 'zip,region\n9999,north\n');
    expect((await run(shop({ regions }))).tables.get('regions').read).toBe(1);
    expect(regionsIn('out.csv')).toEqual(['east', 'west', 'north', 'east']);
  });

  test('runs on workers, and accounts for the other table once', async () => {
    const tables = shop({ orders: { sink: file('lake/', { mode: 'append', format: { type: 'csv' } }) } });
    fs.appendFileSync(scratch.at('regions.csv'), 'ragged,row,here\n');
    const pipeline = await build(tables, {}, { isDistributed: true });
    const worker = await pipeline.openWorker();
    const dispatcher = {
      async *dispatch(jobs) {
        for (const job of jobs) yield worker.work(job).then(() => job);
      },
    };
    const result = await pipeline.distribute(dispatcher).finally(() => worker.close());
    expect(said(result)).toEqual(['RAGGED_ROW regions 4', 'LOOKUP_FAILED orders 4']);
    expect(result.rows).toEqual({ read: 7, written: 3, filtered: 2, rejected: 2 });
  });

  test('looks in the parent of a foreign key', async () => {
    const columns = { zip: { type: 'string', foreign_key: 'regions.zip' } };
    const orders = { columns, processors: [lookup({ missing: 'keep' })] };
    const result = await run(shop({ orders, regions: { sink: file('copy.csv') } }));
    expect(result.tables.get('orders').rejected).toBe(1);
    expect(regionsIn('out.csv')).toEqual(['east', 'west', 'east']);
  });
});

describe('the source table', () => {
  test("gives only the rows that the sink took, in the file's spelling", async () => {
    await database.sql('create table o (id integer check (id <> 2), zip text, price text, region text)');
    await database.sql('create table a (id integer, zip text, price text, region text)');
    const archive = { source: from('orders'), sink: into('a') };
    await run({ archive, ...shop({ orders: { sink: into('o') } }) }, { batch_size: 2 });
    expect(await database.sql('select id, price from a')).toEqual(['1|1.10', '4|4']);
  });

  test('gives only the rows that a cascade left', async () => {
    const orders = { columns: { zip: { type: 'string', foreign_key: 'regions.zip' } }, processors: [] };
    const archive = { source: from('orders'), sink: file('archive.csv') };
    await run({ archive, ...shop({ orders }) }, { cascade: true });
    expect(scratch.read('archive.csv').match(/^\d/gm)).toEqual(['1', '2', '4']);
  });

  test('can feed tables that have a foreign key between them', async () => {
    scratch.write('flat.csv', 'id,zip\n1,a\n2,b\n3,a\n');
    const only = { type: 'filter_rows', column: 'zip', operator: '==', value: 'a' };
    const result = await run(
      {
        child: {
          source: from('flat'),
          columns: { zip: { type: 'string', foreign_key: 'parent.zip' } },
          sink: file('c.csv'),
        },
        parent: { source: from('flat'), processors: [only], sink: file('p.csv') },
        flat: { source: file('flat.csv') },
      },
      { cascade: true },
    );
    expect(result.isSuccess).toBe(true);
    expect(scratch.read('c.csv')).toBe('id,zip\n1,a\n3,a\n');
  });

  const replayable = (rules) => ({
    ...shop({ orders: { sink: into('o', { create_table: true }) } }),
    archive: { source: from('orders'), columns: rules, sink: into('a', { create_table: true }) },
    once: { source: from('orders'), sink: file('once.csv') },
  });

  test('has bad rows of its own, and follows its table in a replay', async () => {
    const first = await run(replayable({ id: { type: 'integer', min: 2 } }));
    expect(said(first).at(-1)).toMatch(/archive 2$/);
    expect(letters()[1]).toMatchObject({ table: 'archive', line: 2, record: { region: 'east' } });
    const pipeline = await build(replayable({ id: 'integer' }));
    fs.appendFileSync(scratch.at('regions.csv'), '9999,north\n');
    expect(said(await pipeline.replay())).toEqual(['NOT_UPDATED orders undefined']);
    expect((await pipeline.replay()).rows.written).toBe(0);
    for (const name of ['o', 'a'])
      expect(await database.sql(`select region from ${name} order by id`)).toEqual([
        'east',
        'west',
        'north',
        'east',
      ]);
    expect([letters(), regionsIn('once.csv')]).toEqual([[], ['east', 'west', 'east']]);
  });

  test('fails a replay rather than lose a row that only it rejects', async () => {
    const pipeline = await build(replayable({ region: { type: 'string', one_of: ['east', 'west'] } }));
    await pipeline.run();
    fs.appendFileSync(scratch.at('regions.csv'), '9999,north\n');
    expect((await pipeline.replay()).isFailure).toBe(true);
    expect([await database.sql('select count(*) from o'), letters().length]).toEqual([['3'], 1]);
  });

  const fresh = { source: file('orders*.csv', { only_new: true }), sink: into('o', { create_table: true }) };

  test('appends only what is new', async () => {
    const tables = {
      ...shop({ orders: fresh }),
      a: { source: from('orders'), sink: into('a', { create_table: true }) },
    };
    await run(tables);
    expect((await run(tables)).validation.messages.filter(({ severity }) => severity !== 'info')).toEqual([]);
    expect(await database.sql('select count(*) from a')).toEqual(['3']);
  });

  test.each([true, false])(
    "has each new row once after a run that stopped at the other's cursor, which was saved: %s",
    async (isSaved) => {
      scratch.write('in-1.csv', 'id\n1\n');
      const [storage, workspace] = [new LocalFileSystem(scratch.folder), new LocalWorkspace(scratch.folder)];
      const parts = (path) => new FolderSink(path, storage, new CsvWriter(), { mode: 'append' });
      const tables = {
        rows: {
          source: new FileSource('in-*.csv', storage, new CsvReader(), { onlyNew: true }),
          sink: parts('a/'),
        },
        archive: { source: new TableSource('rows'), sink: parts('b/') },
      };
      const stopping = Object.assign(new LocalWorkspace(scratch.folder), {
        state(key) {
          const store = workspace.state(key);
          const save = store.save.bind(store);
          const stop = async (...given) => {
            if (isSaved) await save(...given);
            throw new RowmillError('WRITE_FAILED', 'stopped');
          };
          return key.purpose === 'run' ? Object.assign(store, { save: stop }) : store;
        },
      });
      expect((await new Pipeline({ name: 'p', tables, workspace: stopping }).run()).raised.message).toBe(
        'stopped',
      );
      expect((await new Pipeline({ name: 'p', tables, workspace }).run()).isSuccess).toBe(true);
      const rowsIn = (path) =>
        fs
          .readdirSync(scratch.at(path))
          .filter((name) => /^part/.test(name))
          .map((name) => scratch.read(path + name));
      expect(['a/', 'b/'].map(rowsIn)).toEqual([['id\n1\n'], ['id\n1\n']]);
    },
  );

  test.each([
    [
      /in a circle.*a → b → a/,
      { a: { source: from('b'), sink: file('a.csv') }, b: { source: from('a') } },
      {},
    ],
    [/Did you mean "orders"/, { a: { source: from('order'), sink: file('a.csv') } }, {}],
    [/only the rows that are new/, { orders: fresh, a: { source: from('orders'), sink: file('a.csv') } }, {}],
    [/checkpoint can't resume/, { a: { source: from('orders'), sink: file('a.csv') } }, { checkpoint: true }],
  ])('is refused with %s', (message, tables, settings) =>
    expect(build({ ...shop(), ...tables }, settings)).rejects.toThrow(message),
  );
});

// Every component that comes with Rowmill passes the suites.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import arrow from '@rowmill/arrow';
import { toRecords } from '@rowmill/columns';
import { Batch, Registry } from '@rowmill/core';
import csv, { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { DeadLetterFile, FileSink, FileSource, FolderSink, LocalFileSystem } from '@rowmill/files';
import json from '@rowmill/json';
import parquet, { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import processors from '@rowmill/processors';
import { SqlSink, SqlSource } from '@rowmill/sql';
import {
  deadLetterCases,
  formatCases,
  processorCases,
  sinkCases,
  sourceCases,
  storageCases,
  withSkips,
} from '@rowmill/testkit';
import xlsx from '@rowmill/xlsx';
import { connect, DIALECTS, useDatabase } from '../../../test/support/databases';
import { sourceOf } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const registry = new Registry([csv, json, parquet, xlsx, arrow, processors]);
const create = (component, options = {}, context = {}) =>
  component.create(component.options?.parse(options), context);
const write = async (rows, sink) =>
  expect((await new Pipeline({ source: sourceOf(rows), sink }).run()).raised).toBeUndefined();

function register(title, cases) {
  describe(title, () => {
    for (const { name, run, skip } of cases) (skip ? test.skip : test)(name, run);
  });
}
const passes = async (title, cases) => register(title, await withSkips(cases));

const lastLine = (file) => file.trimEnd().split(/\r?\n/).at(-1);
for (const [name, { reader, writer }] of registry.all('formats')) {
  // An array of JSON has no lines that are rows.
  const rawRow = name === 'json' ? undefined : lastLine;
  await passes(name, formatCases({ reader: await create(reader), writer: await create(writer), rawRow }));
}

const OPTIONS = {
  select_columns: { columns: ['date', 'id'] },
  rename_columns: { mapping: { id: 'key' } },
  add_columns: { columns: { tenant: { value: 7 }, number: { from: 'row' } } },
  filter_rows: { column: 'float', operator: '>', value: 0 },
  drop_columns: { columns: ['time'] },
  drop_nulls: { columns: ['string'] },
  cast: { columns: { integer: 'string' } },
  dedupe: { columns: ['string', 'boolean'] },
  map_rows: { function: 'own:odd' },
  module: { use: 'own:same' },
};
const load = async () => ({
  value: (row) => (row.id % 2 ? row : null),
  instance: async () => ({ process: (batch) => batch }),
});

for (const [name, component] of registry.all('processors')) {
  // It needs a second table, so its own package's tests try it in each kind of run.
  if (name === 'lookup') continue;
  test(`${name} has options to be tried with`, () => expect(OPTIONS).toHaveProperty(name));
  await passes(name, processorCases({ create: () => create(component, OPTIONS[name], { load }) }));
}

await passes('local storage', storageCases({ create: (folder) => new LocalFileSystem(folder) }));

await passes('records', sourceCases({ create: (rows) => new RecordSource(toRecords(rows)) }));

await passes(
  'memory',
  sinkCases({
    create() {
      const sink = new MemorySink();
      async function* read() {
        if (sink.table.numCols > 0) yield new Batch(sink.table);
      }
      return { sink, contents: { read } };
    },
  }),
);

await passes(
  'a file',
  sinkCases({
    create: (folder) => ({
      sink: new FileSink('out/rows.csv', new LocalFileSystem(folder), new CsvWriter()),
    }),
  }),
);

await passes(
  'a folder that is replaced',
  sinkCases({
    create(folder) {
      const storage = new LocalFileSystem(folder);
      return {
        sink: new FolderSink('lake/', storage, new ParquetWriter(), { mode: 'replace' }),
        contents: new FileSource('lake/', storage, new ParquetReader()),
      };
    },
  }),
);

for (const onlyNew of [false, true]) {
  const open = new Set();
  const add = (rows, folder, name = 'b.csv') =>
    write(rows, new FileSink(name, new LocalFileSystem(folder), new CsvWriter()));
  class CountingStorage extends LocalFileSystem {
    async open(name) {
      const file = await super.open(name);
      const close = file.close.bind(file);
      open.add(file);
      return Object.assign(file, { close: () => close().then(() => void open.delete(file)) });
    }
  }
  await passes(
    onlyNew ? 'new files' : 'files',
    sourceCases({
      async create(rows, folder) {
        await add(rows, folder, 'a.csv');
        return new FileSource('*.csv', new CountingStorage(folder), new CsvReader(), { onlyNew });
      },
      add,
      rawRow: (folder) => lastLine(fs.readFileSync(path.join(folder, 'a.csv'), 'utf8')),
      openCount: () => open.size,
    }),
  );
}

await passes(
  'a dead letter file',
  deadLetterCases({
    create(folder) {
      const file = path.join(folder, 'rejected.jsonl');
      const lines = () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : []);
      return { store: new DeadLetterFile(file), keptRows: () => lines().map((line) => JSON.parse(line).row) };
    },
  }),
);

const UNCONNECTED = {
  sqlite: 'sqlite:unused',
  postgres: 'postgres:///unused',
  mysql: 'mysql://localhost/unused',
};

for (const dialect of DIALECTS) {
  // A database exists only during a test, so `withSkips` looks at components that never connect.
  const idle = connect(dialect, UNCONNECTED[dialect]);
  afterAll(() => idle.destroy());
  let knex;
  const sinkOn = (on, options) => new SqlSink(on, 't', { createTable: true, key: 'id', ...options });
  const sourceOn = (on, options) => new SqlSource(on, { tableName: 't' }, { splitRows: 30, ...options });
  const add = (rows) => write(rows, sinkOn(knex));

  const suites = new Map();
  for (const options of [
    {},
    { mode: 'upsert' },
    { mode: 'replace', allowEmpty: true },
    { commit: 'batch' },
  ]) {
    const cases = sinkCases({ create: () => ({ sink: sinkOn(knex, options) }) });
    suites.set(`sink ${JSON.stringify(options)}`, await withSkips(cases, { sink: sinkOn(idle, options) }));
  }
  for (const options of [{}, { incremental: { cursor: 'id' } }]) {
    const cases = sourceCases({
      create: (rows) => add(rows).then(() => sourceOn(knex, options)),
      add,
      openCount: () => knex.client.pool.numUsed(),
    });
    suites.set(`source ${JSON.stringify(options)}`, await withSkips(cases, sourceOn(idle, options)));
  }

  describe(dialect, () => {
    afterEach(() => knex.destroy());
    const database = useDatabase(dialect, scratch);
    // Two runs at once need two connections, and knex gives SQLite only one by default.
    beforeEach(() => void (knex = connect(dialect, database.url, { pool: { min: 0, max: 10 } })));
    for (const [title, cases] of suites) register(title, cases);
  });
}

// Every component that comes with Rowmill passes the suites.
import { describe, expect, test } from '@jest/globals';
import { toRecords } from '@rowmill/columns';
import { Batch, Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import { MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { LocalFileSystem } from '@rowmill/files';
import json from '@rowmill/json';
import parquet from '@rowmill/parquet';
import processors from '@rowmill/processors';
import { SqlSink, SqlSource } from '@rowmill/sql';
import { formatCases, processorCases, sinkCases, sourceCases, storageCases } from '@rowmill/testkit';
import xlsx from '@rowmill/xlsx';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { sourceOf } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const registry = new Registry([csv, json, parquet, xlsx, processors]);
const passes = (cases) => cases.forEach(({ name, run }) => test(name, run));
const create = (component, options = {}, context = {}) =>
  component.create(component.options?.parse(options), context);

for (const [name, { reader, writer }] of registry.all('formats')) {
  const subject = { reader: await create(reader), writer: await create(writer) };
  describe(name, () => passes(formatCases(subject)));
}

const OPTIONS = {
  select_columns: { columns: ['date', 'id'] },
  rename_columns: { mapping: { id: 'key' } },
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

describe.each([...registry.all('processors')])('%s', (name, component) => {
  test('has options to be tried with', () => expect(OPTIONS).toHaveProperty(name));
  passes(processorCases({ create: () => create(component, OPTIONS[name], { load }) }));
});

describe('local storage', () => passes(storageCases({ create: (folder) => new LocalFileSystem(folder) })));

describe('records', () => passes(sourceCases({ create: (rows) => new RecordSource(toRecords(rows)) })));

describe('memory', () =>
  passes(
    sinkCases({
      create() {
        const sink = new MemorySink();
        return {
          sink,
          contents: {
            read: async function* () {
              if (sink.table.numCols > 0) yield new Batch(sink.table);
            },
          },
        };
      },
    }),
  ));

describe.each(DIALECTS)('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);
  const sinkWith = (options) => new SqlSink(database.knex, 't', { createTable: true, key: 'id', ...options });
  const contents = () => new SqlSource(database.knex, { tableName: 't' });
  for (const options of [{}, { mode: 'upsert' }, { commit: 'batch' }])
    describe(JSON.stringify(options), () =>
      passes(sinkCases({ create: () => ({ sink: sinkWith(options), contents: contents() }) })),
    );
  passes(
    sourceCases({
      async create(rows) {
        expect(
          (await new Pipeline({ source: sourceOf(rows), sink: sinkWith() }).run()).raised,
        ).toBeUndefined();
        return contents();
      },
      openCount: () => database.knex.client.pool.numUsed(),
    }),
  );
});

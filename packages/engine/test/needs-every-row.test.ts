// A file that min_age leaves alone must cost no destination its rows.
import fs from 'node:fs';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import files from '@rowmill/files';
import processors from '@rowmill/processors';
import sql from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const builder = new PipelineBuilder(new Registry([files, csv, processors, sql]));
afterEach(() => builder.close());
beforeEach(() => {
  fs.utimesSync(scratch.write('in/old.csv', 'id,v\n1,a\n'), 1e9, 1e9);
  scratch.write('in/young.csv', 'id,v\n2,b\n');
});

const table = (mode) => ({
  type: 'sql',
  connection_url: `sqlite:${scratch.at('out.db')}`,
  table_name: 't',
  create_table: true,
  key: ['id'],
  mode,
});
const file = { type: 'file', path: 'out.csv' };
const direct = (sink) => (source) => ({ a: { source, sink } });
const derived = (sink) => (source) => ({
  a: { source },
  b: { source: { type: 'table', name: 'a' } },
  c: { source: { type: 'table', name: 'b' }, sink },
});
const lookedUp = (source) => ({
  a: { source },
  b: {
    source: { type: 'file', path: 'in/young.csv' },
    processors: [
      { type: 'select_columns', columns: ['id'] },
      { type: 'lookup', table: 'a', on: { id: 'id' }, columns: ['v'] },
    ],
    sink: table('upsert'),
  },
});

async function run(tablesOf, keys = {}) {
  const tables = tablesOf({ type: 'file', path: 'in/*.csv', ...keys });
  const document = { content: { version: 1, name: 'p', tables }, folder: scratch.folder };
  const { raised, validation } = await (await builder.build(document, { threads: 0 })).run();
  return { raised, codes: validation.messages.map(({ code }) => code) };
}

test.each([
  ['sync', () => direct(table('sync'))],
  ['history', () => direct(table('history'))],
  ['a file that is there', () => direct(file)],
  ['sync of a table that is made from it', () => derived(table('sync'))],
  ['replace of a table that is made from it', () => derived(table('replace'))],
  ['a lookup in it', () => lookedUp],
])('a source that lacks a young file fails before %s', async (_, shape) => {
  expect((await run(shape())).raised).toBeUndefined();
  const { raised } = await run(shape(), { min_age: '5m' });
  expect(raised).toMatchObject({ code: 'SOURCE_CHANGED', file: 'in/young.csv' });
});

test.each([
  ['an upsert', () => direct(table('upsert'))],
  ['a device', () => direct({ ...file, path: '/dev/null', format: 'csv' })],
  ['a new file', () => direct(file)],
  ['an upsert of a table that is made from it', () => derived(table('upsert'))],
])('it only warns before %s', async (_, shape) =>
  expect(await run(shape(), { min_age: '5m' })).toEqual({ raised: undefined, codes: ['FILE_TOO_NEW'] }),
);

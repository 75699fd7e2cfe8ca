// A table that is made from one with a cursor has each row once, wherever the commit stops.
import fs from 'node:fs';
import { afterEach, expect, jest, test } from '@jest/globals';
import { Registry, RowmillError } from '@rowmill/core';
import csv from '@rowmill/csv';
import files, { LocalWorkspace } from '@rowmill/files';
import processors from '@rowmill/processors';
import sql, { SqlSink } from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const builder = new PipelineBuilder(new Registry([files, csv, processors, sql]));
afterEach(async () => {
  jest.restoreAllMocks();
  await builder.close();
});

const upsert = { mode: 'upsert', key: ['id'] };
const folder = (path) => ({ type: 'file', path, mode: 'append', format: { type: 'csv' } });
const into = (database, name, keys?) => ({
  ...{ type: 'sql', connection_url: `sqlite:${database}.db`, table_name: name, create_table: true },
  ...keys,
});
const fresh = (sink) => ({ source: { type: 'file', path: 'in*.csv', only_new: true }, sink });
const from = (name, sink, keys?) => ({ source: { type: 'table', name }, sink, ...keys });
const build = (tables) =>
  builder.build(
    { content: { version: 1, name: 'p', dead_letter: 'bad.jsonl', tables }, folder: scratch.folder },
    { threads: 0 },
  );

async function idsIn(sink) {
  const source =
    sink.type === 'sql'
      ? { type: 'sql', connection_url: sink.connection_url, table_name: sink.table_name }
      : { type: 'file', path: `${sink.path}part*.csv` };
  await (await build({ all: { source, sink: { type: 'file', path: 'all.csv' } } })).run();
  return scratch.read('all.csv').match(/\d+/g).sort().join();
}

/** Makes the commit of a transaction, or the save of a state, fail when this many have happened. */
function stopAfter(steps) {
  const seen = new WeakSet();
  const stopping = (owner, method) => {
    if (seen.has(owner)) return owner;
    seen.add(owner);
    const work = owner[method].bind(owner);
    const stop = () => Promise.reject(new RowmillError('WRITE_FAILED', 'stopped'));
    return Object.assign(owner, { [method]: (...given) => (steps-- > 0 ? work(...given) : stop()) });
  };
  const [{ state }, { open }] = [LocalWorkspace.prototype, SqlSink.prototype];
  jest.spyOn(LocalWorkspace.prototype, 'state').mockImplementation(function (key) {
    return stopping(state.call(this, key), 'save');
  });
  jest.spyOn(SqlSink.prototype, 'open').mockImplementation(function (schema, context) {
    const enlist = async (...given) => stopping(await context.enlist(...given), 'commit');
    return open.call(this, schema, { ...context, enlist });
  });
}

test.each([0, 1])('an upsert in another database has all rows after a stop at commit %i', async (steps) => {
  scratch.write('in.csv', 'id\n1\n2\n');
  const tables = { a: fresh(into('one', 'a')), b: from('a', into('two', 'b', upsert)) };
  const pipeline = await build(tables);
  stopAfter(steps + 1);
  expect((await pipeline.run()).raised.message).toBe('stopped');
  jest.restoreAllMocks();
  expect((await pipeline.run()).isSuccess).toBe(true);
  expect([await idsIn(tables.a.sink), await idsIn(tables.b.sink)]).toEqual(['1,2', '1,2']);
});

/** Leaves row 1 as the first table's dead letter and row 2 as its follower's, and gives a pipeline that takes both. */
async function rejected(first, second) {
  scratch.write('in.csv', 'id\n1\n2\n3\n');
  const tables = (min) => ({
    a: { source: { type: 'file', path: 'in.csv' }, columns: { id: { type: 'integer', min } }, sink: first },
    b: from('a', second, { columns: { id: { type: 'integer', min: min && min + 1 } } }),
  });
  expect((await (await build(tables(2))).run()).rows.rejected).toBe(2);
  return build(tables(0));
}

const pairs = {
  'a table and a folder': [into('one', 'a'), folder('b/')],
  'two folders': [folder('a/'), folder('b/')],
  'two databases': [into('one', 'a'), into('two', 'b', upsert)],
};
test.each(Object.keys(pairs).flatMap((pair) => [1, 2].map((steps) => [pair, steps])))(
  'a replay into %s has each row once after a stop at step %i',
  async (pair, steps) => {
    const pipeline = await rejected(...pairs[pair]);
    stopAfter(steps);
    expect((await pipeline.replay()).raised.message).toBe('stopped');
    jest.restoreAllMocks();
    expect((await pipeline.replay()).isSuccess).toBe(true);
    for (const sink of pairs[pair]) expect(await idsIn(sink)).toBe('1,2,3');
    expect(fs.readFileSync(scratch.at('bad.jsonl'), 'utf8')).toBe('');
  },
);

test('a stopped replay of two tables must be finished for both', async () => {
  const pipeline = await rejected(...pairs['a table and a folder']);
  stopAfter(2);
  await pipeline.replay();
  jest.restoreAllMocks();
  for (const table of ['a', 'b'])
    expect((await pipeline.replay({ table })).raised.message).toMatch(/last replay did not finish/);
});

test('a replay into an append in another database is refused', async () => {
  const pipeline = await rejected(into('one', 'a'), into('two', 'b'));
  expect((await pipeline.replay()).raised.message).toMatch(/can't commit together.*mode: upsert/);
});

test.each([
  [/can't commit together/, { a: fresh(into('one', 'a')), b: from('a', into('two', 'b')) }],
  [/can't commit together/, { a: fresh(folder('a/')), m: from('a'), b: from('m', into('two', 'b')) }],
  [
    /each direction/,
    {
      ...{ a: fresh(into('one', 'a')), b: from('a', into('two', 'b', upsert)) },
      ...{ c: fresh(into('two', 'c')), d: from('c', into('one', 'd', upsert)) },
    },
  ],
])('a run is refused with %s', (message, tables) => expect(build(tables)).rejects.toThrow(message));

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import duckdb from '@rowmill/duckdb';
import files from '@rowmill/files';
import processors from '@rowmill/processors';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { commandIn } from '../../../test/support/command';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const builder = new PipelineBuilder(new Registry([files, csv, processors, duckdb]));
afterEach(() => builder.close());

const file = (path, keys?) => ({ type: 'file', path, ...keys });
const folder = (path, mode) => file(path, { mode, format: { type: 'csv' } });
const ORDERS = 'id,zip,n,none\n1,0150,9223372036854775807,\n2,0150,2,\n3,5003,-1,\n';

function build(query, { orders = {}, out = {}, text = ORDERS, ...keys } = {}) {
  scratch.write('orders.csv', text);
  const tables = {
    out: { source: { type: 'duckdb', query, ...keys }, sink: file('out.csv'), ...out },
    orders: { source: file('orders.csv'), ...orders },
  };
  const content = { version: 1, name: 'p', dead_letter: 'bad.jsonl', tables };
  return builder.build({ content, folder: scratch.folder }, { threads: 0 });
}

test.each([
  [
    'select zip, sum(n) as n from Orders group by all order by all;',
    'zip,n\n0150,9223372036854775809\n5003,-1\n',
  ],
  ['select * from orders', ORDERS],
  ['select count(*) as n from orders', 'n\n3\n'],
  ['select id from orders where id > 9', 'id\n'],
  ["select count(*) as n from orders where none > date '2020-01-01'", 'n\n0\n'],
  ['with orders as (from orders where id = 2), out as (from orders) select n from out', 'n\n2\n'],
  ['with recursive r as (select 1 as i union all select i + 1 from r where i < 2) from r', 'i\n1\n2\n'],
  ['select count(*) as n from orders a join orders b using (zip)', 'n\n5\n'],
  ['select count(distinct o) as n from orders o', 'n\n3\n'],
  ['select max(b) as b from orders t(a, b)', 'b\n5003\n'],
])('%s', async (query, expected) => {
  expect(
    (await (await build(query)).run()).validation.messages.filter(({ severity }) => severity !== 'info'),
  ).toEqual([]);
  expect(scratch.read('out.csv')).toBe(expected);
});

test('a query sees a table without rows, and leaves its sink alone if there are no columns', async () => {
  await (await build('select count(id) as n from orders', { text: 'id\n' })).run();
  await (await build('select 5 as n from orders', { text: '' })).run();
  expect(scratch.read('out.csv')).toBe('n\n0\n');
});

test("a limit is of the query's rows, and not of a table without a sink", async () => {
  await (await build('select max(id) over () as n from orders')).run({ maxRecords: 1 });
  expect(scratch.read('out.csv')).toBe('n\n3\n');
});

test.each([
  ['select zipp from orders', /Did you mean "zip"/],
  ['select o.zipp from orders o', /Did you mean "zip"/],
  ["from read_csv('orders.csv')", /can't read files/],
  ["from glob('*')", /can't read files/],
  ['select 1 / (id - 3) from orders', /Division by zero/],
  ['select id, id from orders', /several columns/],
  ["select 'infinity'::timestamp", /infinite/],
])('%s fails the run', async (query, message) => {
  const result = await (await build(query, { orders: { sink: file('copy.csv') } })).run();
  expect(result.validation.messages.at(-1).message).toMatch(message);
  expect(['out.csv', 'copy.csv'].filter((name) => fs.existsSync(scratch.at(name)))).toEqual([]);
});

const onlyNew = { source: file('orders*.csv', { only_new: true }), sink: folder('lake/', 'append') };

test.each([
  ['select 1\nfrom orders wher x', {}, /line 2, character/],
  ['select 1; select 2', {}, /one SELECT/],
  ["copy orders to 'x.csv'", {}, /one SELECT/],
  ['from order_s', {}, /Did you mean "orders"/],
  ['from out', {}, /circle/],
  ['from orders', { orders: onlyNew }, /only the rows that are new/],
])('%s is refused', (query, keys, message) => expect(build(query, keys)).rejects.toThrow(message));

test('a replay leaves a summary and its bad rows as they are', async () => {
  const keys = (least) => ({
    orders: { columns: { n: { type: 'integer', min: least } }, sink: folder('lake/', 'append') },
    out: { columns: { id: { type: 'integer', min: least + 2 } }, sink: folder('summary/', 'append') },
  });
  await (await build('select id from orders', keys(0))).run();
  const { tables, validation } = await (await build('select id from orders', keys(-1))).replay();
  expect([...tables].map(([name, { written }]) => [name, written])).toEqual([['orders', 1]]);
  expect(validation.messages.map(({ code }) => code)).toEqual(['LINES_SKIPPED', 'NOT_UPDATED']);
  expect(JSON.parse(scratch.read('bad.jsonl'))).toMatchObject({ table: 'out', row: 1 });
});

test('a replay computes with a value that was filled into a column without any', async () => {
  const steps = [
    { type: 'compute', columns: { none: 'upper(none)' } },
    { type: 'assert', condition: 'id < 3 or none is not null' },
  ];
  const pipeline = await build('select 1', {
    orders: { processors: steps, sink: folder('lake/', 'append') },
  });
  await pipeline.run();
  scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace(/"none":(""|null)/, '"none":"x"'));
  expect((await pipeline.replay()).rows).toMatchObject({ written: 1, rejected: 0 });
});

const ENDLESS = 'select sum(hash(range)) from range(1000000000000)';

test('a long query can be cancelled', async () => {
  const result = await (await build(ENDLESS)).run({ signal: AbortSignal.timeout(300) });
  expect(result.validation.messages.at(-1).code).toBe('CANCELLED');
});

test('its folder is private, and is removed after a kill', async () => {
  const temporary = scratch.at('tmp');
  fs.mkdirSync(temporary);
  scratch.write('in.csv', 'a\n1\n');
  const bin = new URL('../../cli/bin/rowmill.js', import.meta.url).pathname;
  const child = spawn(process.execPath, [bin, 'copy', 'in.csv', 'out.csv', '--query', ENDLESS], {
    cwd: scratch.folder,
    env: { ...process.env, TMPDIR: temporary },
  });
  const folders = () => fs.readdirSync(temporary).filter((name) => name.includes('duckdb'));
  while (folders().length === 0 && child.exitCode === null) await setTimeout(20);
  await setTimeout(200);
  const modes = folders().map((name) => fs.statSync(`${temporary}/${name}`).mode & 0o777);
  child.kill('SIGKILL');
  await once(child, 'close');
  while (folders().length > 0) await setTimeout(20);
  expect(modes).toEqual([0o700]);
});

test('copy takes --query, --where and --columns', () => {
  scratch.write('in.csv', ORDERS);
  const query = ['--query', 'select zip, count(*) as n, 1 as one from source group by all'];
  commandIn(scratch)('copy', 'in.csv', 'out.csv', ...query, '--where', 'one < n', '--columns', 'n,zip');
  expect(scratch.read('out.csv')).toBe('n,zip\n2,0150\n');
});

test('the example runs', () => {
  const example = new URL('../../../examples/transforms', import.meta.url);
  fs.cpSync(example, scratch.folder, { recursive: true, filter: (path) => !path.endsWith('/out') });
  const rowmill = commandIn(scratch);
  const { tables } = JSON.parse(rowmill('run', 'pipeline.yaml', '--json').stdout);
  expect([tables.orders.rows, tables.archive.rows]).toMatchObject([
    { written: 4, filtered: 1, rejected: 2 },
    { written: 4 },
  ]);
  expect(rowmill('copy', 'out/daily.xlsx', '-', '--to-format', 'csv').stdout).toMatch(
    /2026-03-02,east,40.20?\n/,
  );
});

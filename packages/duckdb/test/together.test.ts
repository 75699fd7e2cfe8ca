// The columns of one compute share a statement where they can, which must never show in the result.
import { Float64 } from 'apache-arrow';
import { expect, test } from '@jest/globals';
import { Compute } from '@rowmill/duckdb';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { makeTable } from '../../../test/support/arrow';
import { sourceOf } from '../../../test/support/runs';

async function run(given, columns, parameters) {
  const sink = new MemorySink();
  const nothing = async () => {};
  const { validation } = await new Pipeline({
    source: sourceOf(
      makeTable(...Object.entries(given).map(([name, values]) => [name, new Float64(), values])),
    ),
    processors: [new Compute(columns, { parameters })],
    sink,
    deadLetter: {
      name: 'bad',
      open: async () => ({ write: nothing, prepare: nothing, commit() {}, close: nothing }),
    },
    batchSize: 2,
  }).run();
  const values = Object.keys(columns).map((name) => [...sink.table.getChild(name)]);
  return { values, bad: validation.messages.map(({ row, column }) => [row, column]) };
}

test.each([
  ['6 / n', [6, 3, 2]],
  ['if(n = 0, 1e308 * (n + 2), n)', [1, 2, 3]],
  ["if(n = 0, 'infinity'::date, null)", [null, null, null]],
])('a row for which %s fails in a later batch is rejected for that column', async (y, expected) => {
  expect(await run({ n: [1, 2, 0, 3] }, { x: 'n + 1', y })).toEqual({
    values: [[2, 3, 4], expected],
    bad: [[3, 'y']],
  });
});

test('an expression reads a column as the earlier ones have left it', async () => {
  const { values } = await run({ n: [1, 2, 3] }, { before: 'n', n: 'n * 10', after: 'N + 1', one: '1' });
  expect(values).toEqual([
    [1, 2, 3],
    [10, 20, 30],
    [11, 21, 31],
    [1, 1, 1],
  ]);
});

test('expressions may read columns that differ only in case', async () => {
  expect((await run({ a: [1], A: [2] }, { x: 'a', y: '"A"' })).values).toEqual([[1], [2]]);
});

test('a parameter has its own type in each expression', async () => {
  const { values } = await run({ n: [7] }, { x: 'n = :p', y: ":p || '!'", z: ':p' }, { p: '007' });
  expect(values).toEqual([[true], ['007!'], ['007']]);
});

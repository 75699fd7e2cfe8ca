import { describe, expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { Cast, Dedupe, DropColumns, DropNulls, MapRows } from '@rowmill/processors';
import fc from 'fast-check';
import { holds, lines, readWith } from '../../../test/support/runs';

const TEXT = 'id,tag,price\n1,a,2.0\n2,,2.5\n3,a,\n4,,4\n';
const through = (processor, text = TEXT, options = {}) =>
  readWith(new CsvReader(), text, { processors: [processor], onError: 'log_and_continue', ...options });
const ids = ({ rows }) => rows.map(([id]) => id);

test('drop_columns keeps the order of the rest', async () => {
  expect((await through(new DropColumns(['tag']))).columns).toEqual(['id integer', 'price float']);
});

test('drop_nulls looks at the named columns, or at all', async () => {
  expect(ids(await through(new DropNulls(['price'])))).toEqual([1, 2, 4]);
  expect((await through(new DropNulls())).result.rows).toEqual({
    read: 4,
    written: 1,
    filtered: 3,
    rejected: 0,
  });
});

test('cast rejects a value that would change', async () => {
  const { rows, messages } = await through(new Cast({ price: 'integer' }));
  expect(rows.map(([, , price]) => price)).toEqual([2, null, 4]);
  expect(messages).toMatchObject([{ code: 'CONVERSION_FAILED', column: 'price', line: 3 }]);
});

test.each([new DropColumns(['no']), new DropNulls(['no']), new Cast({ no: 'float' }), new Dedupe(['no'])])(
  'a missing column fails the run whatever the policy (%#)',
  async (processor) => expect((await through(processor)).result.raised.code).toBe('COLUMN_NOT_FOUND'),
);

describe('dedupe', () => {
  test('keeps the rows that a Set would, at any batch size', async () => {
    const cell = fc.constantFrom('', '""', 'a', 'ab', 'abcd', 'abcde', 'b', 'é');
    const pairs = fc.array(fc.tuple(cell, cell, fc.constantFrom('', '0', '4294967296')), { maxLength: 60 });
    await holds(
      fc.asyncProperty(pairs, fc.integer({ min: 1, max: 9 }), async (given, batchSize) => {
        const keys = given.map(String);
        const text = `id,a,b,c\n${lines(keys.length, (row) => `${row - 1},${keys[row - 1]}`)}`;
        const run = await through(new Dedupe(['a', 'b', 'c']), text, { batchSize });
        expect(ids(run)).toEqual([...keys.keys()].filter((index) => keys.indexOf(keys[index]) === index));
      }),
      60,
    );
  });

  test.each([1, 7919])('loses no key as its index grows past a page, in steps of %i', async (step) => {
    const { result } = await through(new Dedupe(), `id\n${lines(800_000, (row) => (row * step) % 400_000)}`);
    expect(result.rows).toMatchObject({ written: 400_000, filtered: 400_000 });
  });
});

describe('map_rows', () => {
  test('adds, changes and drops, and rejects a value that its type cannot hold', async () => {
    const map = async (record) => (record.id === 4 ? null : { ...record, tag: 'x', half: record.price });
    const { rows, result } = await through(new MapRows(map, { half: 'integer' }));
    expect(rows).toEqual([
      [1, 'x', 2, 2],
      [3, 'x', null, null],
    ]);
    expect(result.rows).toEqual({ read: 4, written: 2, filtered: 1, rejected: 1 });
  });

  test.each([
    ['adds a column with no type', (record) => ({ ...record, more: 1 }), 'UNEXPECTED_COLUMN'],
    ['leaves a column out', ({ id }) => ({ id }), 'COLUMN_NOT_FOUND'],
    ['forgets to return', () => undefined, 'PROCESSOR_FAILED'],
  ])('fails the run if it %s', async (_, map, code) => {
    expect((await through(new MapRows(map))).result.raised.code).toBe(code);
  });
});

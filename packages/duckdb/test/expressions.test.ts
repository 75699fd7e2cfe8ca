import * as arrow from 'apache-arrow';
import { describe, expect, test } from '@jest/globals';
import { nameOfType, textsOf, toText } from '@rowmill/columns';
import { Assert, Compute, Where } from '@rowmill/duckdb';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { processorCases, withSkips } from '@rowmill/testkit';
import { everyLayout, makeTable, storedAs } from '../../../test/support/arrow';
import { sourceOf } from '../../../test/support/runs';

const textOf = (table, name) => {
  const field = table.schema.fields.find((each) => each.name === name);
  return table.getChild(name).data.flatMap((data) => textsOf(toText(field, data)));
};

async function run(table, processor, { omit, ...options } = {}) {
  const [sink, letters] = [new MemorySink(), []];
  const nothing = async () => {};
  const write = async (some) => void letters.push(...some);
  const deadLetter = {
    name: 'bad',
    omit,
    open: async () => ({ write, prepare: nothing, commit() {}, close: nothing }),
  };
  const result = await new Pipeline({
    source: sourceOf(table),
    processors: [processor],
    sink,
    deadLetter,
    ...options,
  }).run();
  const { messages } = result.validation;
  const typeOf = (name) => nameOfType(sink.table.schema.fields.find((each) => each.name === name).type);
  return {
    result,
    messages,
    typeOf,
    bad: letters.map(({ row }) => row),
    text: (name) => textOf(sink.table, name),
  };
}
const integers = (...values) =>
  makeTable(['n', new arrow.Int64(), values.map((each) => (each === null ? null : BigInt(each)))]);
const money = storedAs(new arrow.Decimal(2, 12), [10, 999]);

describe('values', () => {
  test.each([5000, 13])('of every layout cross both ways, in batches of %i', async (batchSize) => {
    const table = everyLayout(batchSize === 13 ? 30 : 2500);
    const names = table.schema.fields.map(({ name }) => name);
    const { text } = await run(
      table,
      new Compute(Object.fromEntries(names.map((name) => [name, `"${name}"`]))),
      { batchSize },
    );
    for (const name of names) expect([name, text(name)]).toEqual([name, textOf(table, name)]);
  });

  test.each([
    [new arrow.Decimal(1, 4), [-9999, 12], '-999.9'],
    [new arrow.Decimal(0, 9), [-999_999_999], '-999999999'],
    [new arrow.Decimal(2, 18), [1n - 10n ** 18n], '-9999999999999999.99'],
    [new arrow.Decimal(10, 38), [1n - 10n ** 38n], `-${'9'.repeat(28)}.${'9'.repeat(10)}`],
    [new arrow.TimestampNanosecond(), [1_700_000_000_123_456_789n], '2023-11-14 22:13:20.123456789'],
    [new arrow.TimestampNanosecond('UTC'), [1_700_000_000_123_456_789n], '2023-11-14 22:13:20.123456789+00'],
    [new arrow.TimestampSecond('UTC'), [-1], '1969-12-31 23:59:59+00'],
    [new arrow.TimeNanosecond(), [1], '00:00:00.000000001'],
    [new arrow.TimeMillisecond(), [1500], '00:00:01.5'],
    [new arrow.DurationMillisecond(), [1500], '00:00:01.5'],
    [new arrow.DateMillisecond(), [-86_400_000], '1969-12-31'],
  ])('of %s are the same to DuckDB', async (type, values, first) => {
    const table = storedAs(type, values);
    const { text } = await run(table, new Compute({ said: 'v::varchar', v: 'v' }));
    expect([text('said')[0], text('v')]).toEqual([first, textOf(table, 'v')]);
  });

  test('keep a UUID, JSON and an array, and a null struct has null members', async () => {
    const uuid = 'f0000000-0000-4000-8000-0000000000a1';
    const columns = {
      u: `'${uuid}'::uuid`,
      back: 'u::varchar',
      j: `'{"a":1}'::json`,
      a: 'j.a::int',
      list: '[n, 2]::int[2]',
      s: 'if(n = 1, null, {x: n})',
      x: 's.x',
    };
    const { text } = await run(integers(1, 2), new Compute(columns));
    expect(['u', 'back', 'a', 'list', 'x'].map((name) => text(name)[0])).toEqual([
      uuid,
      uuid,
      '1',
      '[1,2]',
      null,
    ]);
  });

  test('have one type, whatever is in a batch', async () => {
    const { typeOf, text } = await run(
      integers(null, 1),
      new Compute({ a: 'n * 1.50', b: 'null', c: { sql: 'null', type: 'date' } }),
      { batchSize: 1 },
    );
    expect([text('a'), ['a', 'b', 'c'].map(typeOf)]).toEqual([
      [null, '1.50'],
      ['decimal(22,2)', 'string', 'date'],
    ]);
  });
});

describe('a failing row', () => {
  test.each([
    ['1 / (n - 2)', /n is "2": Division by zero/],
    ['coalesce(1 // (n - 2) + 1 // (n - 2), 0)', /Division by zero/],
    ['9223372036854775806 + n', /Overflow/],
    ["if(n = 2, 'x', '1')::int", /Could not convert/],
    ['1e308 * n', /not a finite number/],
    ['[{f: 1e308 * n}]', /not a finite number/],
    ["if(n = 2, error('no'), n)", /: no$/],
    ['random() / (n - 2)', /Division by zero/],
    ["if(n = 2, 'infinity'::date, null)", /infinite date/],
    [`(n - 1)::hugeint * 1${'0'.repeat(38)}`, /38 digits/],
  ])('of %s is rejected alone, and a null is not', async (sql, reason) => {
    const { bad, messages, result } = await run(integers(1, null, 2, 1), new Compute({ x: sql, y: 'x' }));
    expect([bad, result.rows.written]).toEqual([[3], 3]);
    expect(messages).toMatchObject([
      { code: 'PROCESSOR_FAILED', column: 'x', message: expect.stringMatching(reason) },
    ]);
  });

  test.each([
    ["if(n = 1, 0, 6 // (n - 1) // (n - 2)) + (n || '')::int", ['1', '6', '1', '6']],
    ["year(strptime(if(n = 2, 'x', '200' || n), '%Y'))", ['2001', '2003', '2001', '2003']],
  ])('of %s is found in later batches too', async (x, expected) => {
    const { bad, text } = await run(integers(1, 2, 3, 1, 2, 3), new Compute({ x }), { batchSize: 3 });
    expect([bad, text('x')]).toEqual([[2, 5], expected]);
  });

  test('is not one that an earlier part of a condition has decided', async () => {
    const filtered = await run(integers(0, 1, 9), new Where('n <> 0 and 1 / n > 0.5'));
    const asserted = await run(integers(0, 1, 9), new Assert('n = 0 or 1 / n > 0.5'));
    expect([filtered.bad, filtered.text('n'), asserted.bad]).toEqual([[], ['1'], [3]]);
  });

  test('is not one that brought its own NaN', async () => {
    const { text } = await run(
      makeTable(['f', new arrow.Float64(), [NaN, -Infinity]]),
      new Compute({ f: 'f + 1' }),
    );
    expect(text('f')).toEqual(['NaN', '-inf']);
  });

  test('is one whose result its type would change', async () => {
    const { text, messages } = await run(
      integers(1, 3),
      new Compute({ x: { sql: '1 / n', type: 'decimal(5,2)' } }),
    );
    expect([text('x'), messages.map(({ code }) => code)]).toEqual([['1.00'], ['CONVERSION_FAILED']]);
  });

  test('shows nothing that was computed from an omitted column', async () => {
    const table = makeTable(['card', new arrow.Utf8(), ['1', 'secret']]);
    const { messages } = await run(table, new Compute({ a: 'upper(card)', b: 'a::int' }), { omit: ['card'] });
    expect(messages.map(({ message }) => message)).toEqual([expect.stringMatching(/^left out/)]);
  });
});

test('where filters what is false or null, and rejects what fails', async () => {
  const { result } = await run(integers(1, 0, null, 9), new Where('1 / n > 0.5'));
  expect(result.rows).toEqual({ read: 4, written: 1, filtered: 2, rejected: 1 });
});

test.each([
  ['error', 2],
  ['warning', 3],
])('assert with the severity %s passes a null', async (severity, written) => {
  const { result, messages } = await run(integers(1, 0, null), new Assert('n > 0', { severity }));
  expect([result.rows.written, messages]).toMatchObject([
    written,
    [{ code: 'ASSERTION_FAILED', row: 2, severity }],
  ]);
});

test('parameters are bound, and a fraction is exact', async () => {
  const parameters = { taxRate: 1.1, text: "'); --", none: null };
  const columns = {
    a: 'v * :taxRate',
    b: ":text || ':text' -- :text",
    c: '{k:v}.k',
    d: 'coalesce(:none, 1)',
  };
  const { text } = await run(money, new Compute(columns, { parameters }));
  expect(['a', 'b', 'c', 'd'].map((name) => text(name)[0])).toEqual(['0.110', "'); --:text", '0.10', '1']);
});

test('the clock stands still for a run, in UTC', async () => {
  const columns = {
    a: 'now()',
    b: 'localtimestamp',
    c: 'current_time::varchar',
    d: "timestamp '2020-06-01'::timestamptz",
    e: 'current_date = today()',
  };
  const { text } = await run(integers(1, 2, 3), new Compute(columns), { batchSize: 1 });
  expect(['a', 'b', 'c'].map((name) => new Set(text(name)).size)).toEqual([1, 1, 1]);
  expect(text('d')[0]).toMatch(/^2020-06-01.00:00:00/);
});

test('names may have quotes, or differ only in case', async () => {
  const table = makeTable(...['a', 'A', 'x"y', 'Big'].map((name, at) => [name, new arrow.Int32(), [at]]));
  const { text } = await run(
    table,
    new Compute({ "it's": '"A" + "x""y" + big', l: 'list_transform([a], lambda z: z + 1)' }),
  );
  expect([text("it's"), text('l')]).toEqual([['6'], ['[1]']]);
  expect((await run(table, new Where('a = "A"'))).messages).toMatchObject([{ code: 'SCHEMA_MISMATCH' }]);
});

test.each([
  ['round(v / 3, 2)', 1],
  [{ sql: 'round(v / 3, 2)', type: 'decimal(9,2)' }, 0],
  ['v::double / 3', 0],
  ['v * (1 / 4)', 0],
])('%j has %i warnings about floats', async (x, count) => {
  const { messages } = await run(money, new Compute({ x }), { batchSize: 1 });
  expect(messages.map(({ code }) => code)).toEqual(Array(count).fill('FLOAT_DIVISION'));
});

test.each([
  ["'é' || n +", /character 10/],
  ['1 +\n  2 )', /line 2, character 5/],
  ['1) + (2', /mistake/],
  ['1; select 2', /one expression/],
  ['1, 2', /one expression/],
  ['n from rows', /mistake/],
  ['sum(n)', /an aggregate/],
  ['geomean(n)', /an aggregate/],
  ['row_number() over ()', /a window/],
  ['n in (select 1)', /a subquery/],
  ['unnest([1, 2])', /unnest/],
  ['columns(*)', /Name each column/],
  ['lowr(n)', /lowr does not exist/],
  ['n > :least', /":least". Give it a value/],
  ['n > ?', /is written :name/],
])('%j is refused without any data', (x, message) =>
  expect(new Compute({ x }).verify()).rejects.toThrow(message),
);

test('an unused parameter is refused', () =>
  expect(new Where('true', { parameters: { a: 1 } }).verify()).rejects.toThrow(/has no :a/));

test.each([
  [new Compute({ x: 'nn + 1' }), 'COLUMN_NOT_FOUND', /no column "nn"/],
  [new Compute({ x: 'rowid' }), 'COLUMN_NOT_FOUND', /no column "rowid"/],
  [new Compute({ x: 'lower(n)' }), 'QUERY_FAILED', /lower\(BIGINT\)/],
  [new Compute({ x: "'1'::bit" }), 'DTYPE_MISMATCH', /BIT/],
  [new Where('n'), 'DTYPE_MISMATCH', /true or false/],
])('what suits no row fails the run, even an empty one: %#', async (processor, code, message) => {
  expect((await run(integers(), processor)).messages).toMatchObject([
    { code, message: expect.stringMatching(message) },
  ]);
});

const cases = await withSkips(
  processorCases({ create: () => new Compute({ twice: 'id * 2', string: 'upper(string)' }) }),
);
describe('compute', () => {
  for (const { name, run: each, skip } of cases) (skip ? test.skip : test)(name, each);
});

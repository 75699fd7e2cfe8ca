import { expect, test } from '@jest/globals';
import { nameOfType } from '@rowmill/columns';
import { MemorySink, Pipeline, RecordSink, RecordSource } from '@rowmill/engine';

async function load(records, options, run) {
  const sink = new MemorySink();
  const result = await new Pipeline({ source: new RecordSource(records, options), sink }).run(run);
  return {
    result,
    records: sink.toRecords(),
    types: sink.table.schema.fields.map(({ type }) => nameOfType(type)),
  };
}

test('types come from every record, and strings stay strings', async () => {
  const { types, records } = await load([
    {
      id: 1,
      kg: 2,
      zip: '42',
      ok: true,
      at: new Date(1500),
      big: 2n ** 70n,
      tags: ['a', 2n ** 60n],
      raw: Uint8Array.of(1),
    },
    { id: 2n ** 60n, kg: 0.1, late: '' },
  ]);
  expect(types).toEqual([
    'integer',
    'float',
    'string',
    'boolean',
    'timestamptz',
    'decimal(38,0)',
    'string',
    'binary',
    'string',
  ]);
  expect(records).toEqual([
    {
      id: 1,
      kg: 2,
      zip: '42',
      ok: true,
      at: '1970-01-01T00:00:01.5Z',
      big: '1180591620717411303424',
      tags: '["a",1152921504606846976]',
      raw: Uint8Array.of(1),
      late: null,
    },
    { id: 2n ** 60n, kg: 0.1, zip: null, ok: null, at: null, big: null, tags: null, raw: null, late: '' },
  ]);
});

test('declared columns stream, take no more records than the run, and allow one object to be reused', async () => {
  let made = 0;
  async function* endless() {
    for (const record = {}; ;) yield Object.assign(record, { n: ++made, price: '9.5' });
  }
  const { records } = await load(
    endless(),
    { columns: { n: 'integer', price: 'decimal(5,2)' } },
    { maxRecords: 5000 },
  );
  expect([made, records.length, records[0], records[4999].n]).toEqual([
    5000,
    5000,
    { n: 1, price: '9.50' },
    5000,
  ]);
});

test.each([
  [{ v: 1.239 }, 'decimal(5,2)', 'CONVERSION_FAILED'],
  [{ v: 2n ** 53n + 1n }, 'float', 'CONVERSION_FAILED'],
  [{ v: 'NA' }, 'integer', 'CONVERSION_FAILED'],
  [{ v: 'half \ud83d' }, 'string', 'CONVERSION_FAILED'],
  [{ v: new Date(NaN) }, 'timestamptz', 'CONVERSION_FAILED'],
  [{ other: 1 }, 'integer', 'UNEXPECTED_COLUMN'],
])('%p is no row of a %s column', async (record, type, code) => {
  const { result, records } = await load([{ v: null }, record], { columns: { v: type } });
  expect([result.validation.messages, records]).toMatchObject([[{ code, row: 2 }], []]);
});

test('no records are an empty table if the columns are known', async () => {
  expect((await load([], { columns: { n: 'date' } })).types).toEqual(['date']);
  expect((await load([])).result.validation.messages).toMatchObject([{ code: 'EMPTY_SOURCE' }]);
});

test('a record sink hears of each record, and then of the commit or the abort', async () => {
  for (const [last, expected] of [
    [2, [1, 2, 'commit']],
    ['x', [1, 'abort']],
  ]) {
    const heard = [];
    const sink = new RecordSink({
      write: async ({ n }) => heard.push(n),
      commit: () => heard.push('commit'),
      abort: () => heard.push('abort'),
    });
    await new Pipeline({
      source: new RecordSource([{ n: 1 }, { n: last }], { columns: { n: 'integer' } }),
      sink,
      batchSize: 1,
    }).run();
    expect(heard).toEqual(expected);
  }
});

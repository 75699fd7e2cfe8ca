import { expect, test } from '@jest/globals';
import { useScratch } from '../../../test/support/scratch';
import { pipelinesIn, useServers } from './servers';

const scratch = useScratch();
const serve = useServers();
const run = pipelinesIn(scratch);

const NOON = Date.parse('2031-06-01T12:00:00Z');

/** Serves one row a page, with each of these values as JSON. The server's clock gains an hour with each page. */
async function apiWith(values, incremental = {}) {
  const { url, requests } = await serve(({ query: { skip } }, response) => {
    response.setHeader('date', new Date(NOON + skip * 3_600_000).toUTCString());
    return skip < values.length ? `[{"id":${skip},"at":${values[skip]}}]` : '[]';
  });
  const load = ({ query, ...keys } = {}, options = {}) =>
    run(
      {
        name: 'orders',
        source: {
          type: 'rest',
          url,
          query,
          paginate: { type: 'offset', param: 'skip' },
          incremental: { cursor: 'at', param: 'since', ...incremental },
        },
        sink: {
          type: 'sql',
          connection_url: `sqlite:${scratch.at('out.db')}`,
          table_name: 't',
          mode: 'upsert',
          key: ['id'],
          create_table: true,
        },
        ...keys,
      },
      options,
    );
  return { load, since: () => requests.at(-1).query.since };
}

test.each([
  [['9', '10', 'null'], {}, '10'],
  [['"9"', '"10"'], { lookback: 3 }, '7'],
  [['9007199254740993', '9007199254740992'], {}, '9007199254740993'],
  [['"2031-01-01T10:00:00+05:00"', '"2031-01-01T06:00:00Z"'], {}, '2031-01-01T06:00:00Z'],
  [['"2031-01-01T06:00:00.000001Z"', '"2031-01-01T06:00:00Z"'], {}, '2031-01-01T06:00:00.000001Z'],
  [['"2031-01-01T00:01:00.25+05:30"'], { lookback: '5m' }, '2030-12-31T23:56:00.25+05:30'],
  [['"2031-01-02"'], { lookback: '1h' }, '2031-01-01'],
  [['1900000000000'], { lookback: '1m', unit: 'ms' }, '1899999940000'],
  [['"2031-06-01T11:00:00Z"', '"2031-06-01T14:30:00+02:00"'], {}, '2031-06-01T13:59:59+02:00'],
  [['"2099-01-01T00:00:00.000Z"'], {}, '2031-06-01T11:59:59.000Z'],
  [['"2031-06-01 07:30:00"'], {}, '2031-05-31 23:59:59'],
  [[`${NOON / 1000 + 60}`], {}, `${NOON / 1000 - 1}`],
])('after %j with %j, the next run asks since %s', async (values, incremental, expected) => {
  const { load, since } = await apiWith(values, incremental);
  expect([(await load()).raised, since()]).toEqual([undefined, undefined]);
  values.length = 0;
  await load();
  await load();
  expect(since()).toBe(expected);
});

test('a failed run and one with a limit leave the cursor, and a rejected row does not hold it back', async () => {
  const values = ['1'];
  const { load, since } = await apiWith(values);
  await load();
  values.push('5', '9');
  const columns = { at: { type: 'integer', max: 6 } };
  expect((await load({ columns })).raised.code).toBe('OUT_OF_RANGE');
  expect((await load({}, { maxRecords: 2 })).rows.written).toBe(2);
  expect([(await load({ columns, dead_letter: 'bad.jsonl' })).rows.rejected, since()]).toEqual([1, '1']);
  values.length = 1;
  await load();
  await load();
  expect(since()).toBe('9');
});

test('the result has the cursor from before and after the run', async () => {
  const values = ['1'];
  const { load } = await apiWith(values);
  expect((await load()).said).toContain('"cursor":{"before":null,"after":"1"}');
  values.push('5');
  expect((await load()).said).toContain('"cursor":{"before":"1","after":"5"}');
});

test('a cursor is not used for another query, unless the source has only moved', async () => {
  const { load, since } = await apiWith(['1']);
  await load({ query: { status: 'paid', access_token: 'a' } });
  expect((await load({ query: { status: 'paid', access_token: 'b' } })).raised).toBeUndefined();
  expect((await load({ query: { status: 'open' } })).raised.code).toBe('SOURCE_CHANGED');
  expect([(await load({ query: { status: 'open' } }, { sourceMoved: true })).raised, since()]).toEqual([
    undefined,
    '1',
  ]);
});

test.each([
  [['1'], { cursor: 'ta' }, /no row has/],
  [['"June 1st"'], {}, /no row has/],
  [['1', '"2031-01-01"'], {}, /both numbers and times/],
  [['1'], { lookback: '5m' }, /set unit/],
])('%j with %j fails the first run', async (values, incremental, message) => {
  expect((await (await apiWith(values, incremental)).load()).raised.message).toMatch(message);
});

test('into an append, each version of a row arrives once', async () => {
  const at = (day, hour) => `2021-01-0${day}T0${hour}:00:00Z`;
  const rows = [
    { id: 1, at: at(1, 0) },
    { id: 1, at: at(1, 0) },
    { id: 2, at: at(5, 3) },
    { id: 3, at: null },
  ];
  let filters = true;
  const { url, requests } = await serve(({ query: { since = '' } }) =>
    rows.filter((row) => !filters || !row.at || row.at.slice(0, 10) >= since.slice(0, 10)),
  );
  const load = async (lookback) => {
    const incremental = { cursor: 'at', param: 'since', key: 'id', lookback };
    const sink = { type: 'file', path: 'lake/', mode: 'append' };
    const { rows, raised } = await run({
      name: 'a',
      source: { type: 'rest', url, paginate: 'none', incremental },
      sink,
    });
    return raised?.message ?? [rows.written, rows.filtered];
  };
  expect(await load('1h')).toEqual([3, 1]);
  expect(await load('1h')).toEqual([0, 2]);
  rows.push({ id: 4, at: at(5, 2) }, { id: 2, at: at(5, 4) });
  expect(await load('30d')).toEqual([2, 2]);
  expect(requests.at(-1).query.since).toBe(at(5, 2));
  filters = false;
  expect(await load('1h')).toMatch(/from before the cursor/);
});

test('a run with no rows does not take the declared columns for all that there are', async () => {
  const values = [];
  const { load } = await apiWith(values);
  const keys = { columns: { id: 'integer' }, extra_columns: 'keep' };
  expect(await load(keys)).toMatchObject({ raised: undefined, codes: [] });
  values.push('9');
  expect(await load(keys)).toMatchObject({ raised: undefined, rows: { written: 1 } });
  values.pop();
  expect(await load(keys)).toMatchObject({ raised: undefined, codes: [] });
});

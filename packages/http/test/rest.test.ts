import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import jsonServer from 'json-server';
import { RestSource } from '@rowmill/http';
import { JsonReader, JsonWriter } from '@rowmill/json';
import { sourceCases, withSkips } from '@rowmill/testkit';
import { lines, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { pipelinesIn, storedIn, useServers } from './servers';

const scratch = useScratch();
const serve = useServers();
const run = pipelinesIn(scratch);

const ALL = Array.from({ length: 25 }, (_, at) => ({ id: at + 1 }));
const IDS = `id\n${lines(25, (n) => n)}`;
const rest = (url, paginate, keys = {}) => ({
  source: { type: 'rest', url, records: 'data', paginate, ...keys },
});
const CURSOR = { type: 'cursor', from: 'next', param: 'after' };
const PAGE = { type: 'page', param: 'page' };
const pageOf = (index) => ({ data: ALL.slice(10 * index, 10 * index + 10) });

let stored = [];
const store = async (rows) =>
  stored.push(
    ...(await writeWith(new JsonWriter({ lines: true }), rows)).toString().split('\n').filter(Boolean),
  );
const sourceAt = (url, options) =>
  new RestSource(
    { url, paginate: { type: 'offset', param: 'skip' }, ...options },
    (given) => new JsonReader(given),
  );
const kitFor = (options) =>
  withSkips(
    sourceCases({
      types: ['string', 'integer', 'boolean'],
      async create(rows) {
        stored = [];
        await store(rows);
        const { url } = await serve(
          ({ query }) =>
            `[${stored
              .slice(query.since ?? 0)
              .slice(query.skip)
              .slice(0, 30)
              .join()}]`,
        );
        return sourceAt(url, options);
      },
      add: store,
      rawRow: () => stored[0],
    }),
    sourceAt('http://127.0.0.1', options),
  );
describe.each([
  ['the testkit', await kitFor({})],
  ['the testkit, with incremental', await kitFor({ incremental: { cursor: 'id', param: 'since' } })],
])('%s', (_, cases) => {
  for (const { name, run, skip } of cases) (skip ? test.skip : test)(name, run);
});

test.each([
  [{ type: 'link_header' }, { _page: 1, _limit: 10 }],
  [{ type: 'page', param: '_page', size_param: '_limit', size: 10 }, {}],
  [{ type: 'offset', param: '_start', size_param: '_limit', size: 10 }, {}],
])('json-server gives every row by %j', async (paginate, query) => {
  const app = jsonServer.create().use(jsonServer.router({ orders: ALL }));
  const { url } = await serve(
    (_, response, request) => void app(Object.assign(request, { _body: true }), response),
  );
  const { codes } = await run(
    rest(`${url}/orders`, paginate, { records: undefined, query, total_header: 'X-Total-Count' }),
  );
  expect([codes, scratch.read('out.csv')]).toEqual([[], IDS]);
});

describe('page without start', () => {
  test.each([
    ['counts from 0', (page) => pageOf(page)],
    ['takes 0 for 1', (page) => pageOf(Math.max(page - 1, 0))],
    ['has nothing at 0', (page) => pageOf(page - 1)],
    ['refuses 0', (page, response) => (page === 0 ? response.writeHead(400).end() : pageOf(page - 1))],
  ])('reads each row once if the server %s', async (_, answer) => {
    const { url } = await serve(({ query }, response) => answer(Number(query.page), response));
    await run(rest(url, PAGE));
    expect(scratch.read('out.csv')).toBe(IDS);
  });

  test.each([
    ['fails', (response) => response.writeHead(500).end()],
    ['overlaps page 1', () => ({ data: ALL.slice(1, 11) })],
  ])('asks for it if page 0 %s', async (_, zeroth) => {
    const { url } = await serve(({ query }, response) =>
      query.page === '0' ? zeroth(response) : pageOf(query.page - 1),
    );
    expect((await run(rest(url, PAGE, { retries: 0 }))).raised.message).toMatch(/start/);
    expect((await run(rest(url, { ...PAGE, start: 1 }))).rows.written).toBe(25);
  });
});

test.each([
  ['an error', (response) => response.writeHead(404).end()],
  ['the last page again', () => pageOf(2)],
  ['null', () => ({ data: null })],
])('%s past the end is accepted only with a total', async (_, past) => {
  const { url } = await serve(({ query }, response) =>
    query.page < 3 ? { ...pageOf(query.page), total: 25 } : past(response),
  );
  expect((await run(rest(url, PAGE))).raised.file).toBe(`${url} (page 4)`);
  expect((await run(rest(url, PAGE, { total: 'total' }))).rows.written).toBe(25);
});

test.each([
  ['a cursor repeats', CURSOR, {}, (n) => ({ data: [{ n }], next: n % 2 }), /used before/],
  [
    'a URL repeats',
    { type: 'next_url', from: 'next' },
    {},
    (n) => ({ data: [{ n }], next: '/2' }),
    /used before/,
  ],
  ['the rows repeat', CURSOR, {}, (n) => ({ data: ALL, next: n }), /same rows as page 1/],
  ['the offset is ignored', { type: 'offset', param: 'skip' }, {}, (n) => ({ data: ALL, n }), /same rows/],
  [
    'a later page lacks the records',
    CURSOR,
    {},
    (n) => (n < 2 ? { data: ALL, next: n } : { error: 'busy' }),
    /no list at "data"/,
  ],
  [
    'from is misspelled',
    CURSOR,
    {},
    () => ({ data: ALL, meta: { next_cursor: 'b' } }),
    /has "meta.next_cursor"/,
  ],
  [
    'there is more, but no cursor',
    { ...CURSOR, has_more: 'more' },
    {},
    () => ({ data: ALL, more: true }),
    /no cursor/,
  ],
  [
    'has_more is misspelled',
    { ...CURSOR, has_more: 'more' },
    {},
    () => ({ data: ALL, next: 1 }),
    /Check has_more/,
  ],
  ['rows are missing', CURSOR, { total: 'of' }, () => ({ data: ALL, of: 26 }), /total of 26, but 25/],
  [
    'rows go on past the total',
    CURSOR,
    { total: 'of' },
    (n) => ({ data: [{ n }], next: n, of: 2 }),
    /total of 2, but 3/,
  ],
  ['total is misspelled', 'none', { total: 'of' }, () => ({ data: ALL }), /Check total/],
  ['a page is HTML', 'none', {}, () => '<html>Sign in', /HTML/],
  ['a page is cut short', 'none', {}, () => '{"data":[{"id":1}', /not JSON/],
  ['records is needed', 'none', { records: undefined }, () => ({ error: 'busy' }), /Set records/],
])('the run fails if %s', async (_, paginate, keys, answer, message) => {
  const { url } = await serve(({ count }) => answer(count));
  expect((await run(rest(url, paginate, keys))).raised.message).toMatch(message);
  expect(scratch.list()).toEqual([]);
});

test('a lone page that may not be the only one is warned of', async () => {
  const { url } = await serve(({ url }) => ({ data: ALL, has_more: url === '/more' }));
  expect((await run(rest(url, 'none'))).codes).toEqual([]);
  expect((await run(rest(`${url}/more`, 'none'))).codes).toEqual(['ONE_PAGE']);
  expect((await run(rest(url, CURSOR))).codes).toEqual(['ONE_PAGE']);
});

test('a cursor keeps its digits and its characters, in a query and in a body', async () => {
  const cursors = ['12345678901234567891', '"a+b/= &"', '0', 'null'];
  const { url, requests } = await serve(
    ({ count }) => `{"data":[{"n":${count}}],"next":${cursors[(count - 1) % 4]}}`,
  );
  await run(rest(`${url}/?a=b,c`, CURSOR, { query: { tag: ['x', 'y'] } }));
  expect(requests.map(({ query }) => query.after)).toEqual([
    undefined,
    '12345678901234567891',
    'a+b/= &',
    '0',
  ]);
  expect(requests[3].url).toBe('/?a=b,c&tag=x&tag=y&after=0');
  const post = { method: 'POST', params_in: 'body', body: { variables: { shop: 2n ** 60n } } };
  await run(rest(url, { ...CURSOR, param: 'variables.after' }, post));
  expect(requests[5]).toMatchObject({
    method: 'POST',
    body: '{"variables":{"shop":1152921504606846976,"after":12345678901234567891}}',
  });
});

test("a cursor may be the last row's key, and a key may have dots", async () => {
  const { url } = await serve(({ query: { after = 0 } }) => ({
    ...pageOf(after / 10),
    more: after < 20,
    '@odata.nextLink': after < 20 ? `?after=${Number(after) + 10}` : null,
  }));
  for (const paginate of [
    { ...CURSOR, from: 'data.-1.id', has_more: 'more' },
    { type: 'next_url', from: '@odata.nextLink' },
  ])
    expect((await run(rest(url, paginate))).rows.written).toBe(25);
});

test('an offset counts the outer records, and the types come from every page', async () => {
  const pages = [
    '\ufeff{"data":[\r\n{"id":7,"lines":[{"n":9007199254740993},{"n":2}]}]}',
    '{"data":[{"id":8,"lines":[]}]}',
    '{"data":[{"id":9,"lines":[{"n":0.5,"item":{"sku":"007"}}]}]}',
    '{"data":[]}',
  ];
  const { url } = await serve(({ query }, response) =>
    response.setHeader('content-encoding', 'gzip').end(gzipSync(pages[query.skip])),
  );
  await run(
    rest(
      url,
      { type: 'offset', param: 'skip' },
      { records: 'data.lines', parent_fields: { order: 'id' }, flatten: true },
    ),
  );
  expect(scratch.read('out.csv')).toBe('n,order,item.sku\n9007199254740993.0,7,\n2.0,7,\n0.5,9,007\n');
});

test('a bad row names its page, keeps no secret, and can be replayed', async () => {
  const { url, requests } = await serve(({ count }) => ({
    data: [{ id: count === 2 ? 'two' : count }],
    next: count < 3 && `hunter2-${count}`,
  }));
  const pipeline = {
    ...rest(`${url}/orders?key=hunter2`, CURSOR, {
      auth: { type: 'basic', username: 'me', password_env: 'PASSWORD' },
    }),
    ...{
      name: 'orders',
      columns: { id: 'integer' },
      dead_letter: 'bad.jsonl',
      sink: { type: 'file', path: 'lake/', mode: 'append' },
    },
  };
  const environment = { PASSWORD: 'hunter2' };
  const { messages, said } = await run(pipeline, { environment });
  expect(messages).toMatchObject([{ code: 'CONVERSION_FAILED', file: `${url}/orders (page 2)`, row: 2 }]);
  expect(requests[2].headers.authorization).toBe(`Basic ${btoa('me:hunter2')}`);
  expect(said + storedIn(scratch.folder)).not.toContain('hunter2');
  scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace('"id":"two"', '"id":2'));
  expect(await run(pipeline, { environment, replays: true })).toMatchObject({
    messages: [],
    rows: { written: 1 },
  });
});

test('another origin gets neither a token nor a body', async () => {
  const other = await serve(() => ({ data: [] }));
  const { url } = await serve(({ method }, response) =>
    method === 'POST'
      ? response.writeHead(307, { location: other.url }).end()
      : { data: ALL, next: other.url },
  );
  const paginate = { type: 'next_url', from: 'next' };
  const auth = { type: 'bearer', token_env: 'TOKEN' };
  expect((await run(rest(url, paginate, { auth }), { environment: { TOKEN: 'x' } })).raised.message).toMatch(
    /another origin/,
  );
  expect((await run(rest(url, paginate, { method: 'POST', body: { a: 1 } }))).raised.message).toMatch(
    /another origin/,
  );
  expect(other.requests).toEqual([]);
  expect((await run(rest(url, paginate))).rows.written).toBe(25);
});

test('requests are paced, a broken page is asked for again, and a limit stops them', async () => {
  const { url, requests } = await serve(({ query, count }, response) =>
    count === 2 ? void response.write('{"data":[', () => response.destroy()) : pageOf(query.page),
  );
  const started = performance.now();
  await run(rest(url, PAGE, { requests_per_second: 5 }));
  expect([scratch.read('out.csv'), requests.length]).toEqual([IDS, 5]);
  expect(requests[4].at - started).toBeGreaterThan(800);
  expect((await run(rest(url, PAGE), { maxRecords: 12 })).rows.written).toBe(12);
  expect(requests).toHaveLength(7);
});

test.each([
  [rest('http://127.0.0.1', undefined), /paginate/],
  [rest('http://127.0.0.1', 'next'), /one of: none link_header/],
  [rest('http://127.0.0.1', { type: 'next' }), /one of: none link_header/],
  [rest('ftp://127.0.0.1', 'none'), /must be an http/],
  [rest('http://127.0.0.1', { ...PAGE, size: 5 }), /size_param and size/],
  [rest('http://127.0.0.1', 'none', { body: {} }), /needs method: POST/],
  [rest('http://127.0.0.1', 'none', { records: '.', parent_fields: { a: 'b' } }), /needs records/],
  [{ ...rest('http://127.0.0.1', 'none'), name: 'a', checkpoint: true }, /can't resume this source/],
])('%j is refused', (pipeline, message) => expect(run(pipeline)).rejects.toThrow(message));

describe('an error in an answer with the status 200', () => {
  const load = async (pages, keys) => {
    const { url } = await serve(({ query }) => pages[query.page] ?? { data: [] });
    return run(rest(url, { ...PAGE, start: 0 }, keys));
  };

  test.each([
    { errors: [{ message: 'hush' }] },
    { error: 'hush' },
    { error: true },
    { error: { message: 'hush' } },
  ])('does not end the pages: %j', async (error) => {
    const pages = [
      { ...pageOf(0), total: 10 },
      { data: [], ...error },
    ];
    const { raised, said } = await load(pages);
    expect(raised).toMatchObject({ code: 'API_ERROR', file: expect.stringMatching(/page 2/) });
    expect(said).not.toContain('hush');
    expect(await load(pages, { total: 'total' })).toMatchObject({ rows: { written: 10 }, codes: [] });
  });

  test('is a warning beside rows', async () =>
    expect(await load([{ ...pageOf(0), errors: ['no price'] }])).toMatchObject({
      rows: { written: 10 },
      codes: ['API_ERROR'],
    }));

  test.each([[[]], [null], [false], [0], [''], ['OK'], [{}]])('is not %j', async (error) =>
    expect(await load([pageOf(0), { data: [], error }])).toMatchObject({ rows: { written: 10 }, codes: [] }),
  );
});

test('a page that is not UTF-8 is refused, without advice to set an encoding', async () => {
  const { url } = await serve(() => Buffer.from('{"data":[{"a":"café"}]}', 'latin1'));
  const { raised } = await run(rest(url, 'none'));
  expect(raised).toMatchObject({ code: 'BAD_ENCODING', message: expect.not.stringMatching(/Set encoding/) });
});

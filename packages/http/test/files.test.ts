import fs from 'node:fs';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { HttpFileSystem } from '@rowmill/http';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { pipelinesIn, storedIn, useServers } from './servers';

const scratch = useScratch();
const serve = useServers();
const run = pipelinesIn(scratch);

const CSV = `n\n${lines(5000, (n) => n)}`;
const OTHER = CSV.replaceAll('1', '2');
const from = (path, storage = {}, keys = {}) => ({
  source: { type: 'file', path, storage: { type: 'http', ...storage }, ...keys },
});
const cut = (response, text, headers = {}) =>
  void response
    .writeHead(200, { 'content-length': text.length, ...headers })
    .write(text.slice(0, 9000), () => setTimeout(() => response.destroy(), 20));
const ranged = (response, text, range, headers) => {
  const [, start, last] = /(\d+)-(\d*)/.exec(range);
  const end = Math.min(Number(last || Infinity) + 1, text.length);
  response.writeHead(206, { ...headers, 'content-range': `bytes ${start}-${end - 1}/${text.length}` });
  return text.slice(Number(start), end);
};

describe('a body that breaks off', () => {
  test('is resumed where it stopped, if it has a strong ETag', async () => {
    const { url, requests } = await serve(({ headers }, response) =>
      headers.range
        ? ranged(response, CSV, headers.range, { etag: '"a"' })
        : cut(response, CSV, { etag: '"a"' }),
    );
    await run(from(`${url}/in.csv`));
    expect(scratch.read('out.csv')).toBe(CSV);
    expect(requests[1].headers).toMatchObject({ range: 'bytes=9000-', 'if-range': '"a"' });
  });

  test.each([
    ['a weak ETag', 'W/"a"', 'W/"a"', true],
    ['another ETag, from a server that ignores If-Range', '"a"', '"b"', true],
    ['a server that ignores Range', '"a"', '"b"', false],
  ])('is fetched again whole with %s', async (_, before, etag, hasRanges) => {
    const { url } = await serve(({ headers, count }, response) => {
      if (count === 1) return cut(response, CSV, { etag: before });
      return headers.range && hasRanges ? ranged(response, OTHER, headers.range, { etag }) : OTHER;
    });
    await run(from(`${url}/in.csv`));
    expect(scratch.read('out.csv')).toBe(OTHER);
  });

  test.each([
    ['is cut', (response) => cut(response, CSV), /broke.*2 times/],
    ['is cut between chunks', (response) => void response.write('n\n1\n', () => response.destroy()), /broke/],
    ['stalls', (response) => void response.write('n\n1\n'), /silent/],
    ['never starts', () => undefined, /silent/],
  ])('fails the run if it always %s', async (_, answer, message) => {
    const { url, requests } = await serve((_, response) => answer(response));
    scratch.write('out.csv', 'old');
    const { raised } = await run(from(`${url}/in.csv`, { retries: 1, timeout: 0.3 }));
    expect([raised.code, scratch.read('out.csv'), requests.length]).toEqual(['CONNECTION_FAILED', 'old', 2]);
    expect(raised.message).toMatch(message);
  });

  test('is refused if nothing would show it, unless the format or the user vouches for it', async () => {
    const { url } = await serve(({ url }, response) => {
      response.removeHeader('transfer-encoding');
      response.setHeader('connection', 'close').write(url.endsWith('.gz') ? gzipSync(CSV) : CSV);
      response.end();
    });
    expect((await run(from(`${url}/in.csv`))).raised.message).toMatch(/require_length/);
    expect((await run(from(`${url}/in.csv`, { require_length: false }))).rows.written).toBe(5000);
    expect((await run(from(`${url}/in.csv.gz`))).rows.written).toBe(5000);
  });
});

describe('the format', () => {
  test.each([
    ['/export/', { 'content-type': 'text/csv; charset=utf-8' }, 'n\n1\n', {}],
    ['/get.php?f=a.csv', { 'content-type': 'application/x-ndjson' }, '{"n":1}\n', {}],
    [
      '/get',
      { 'content-type': 'text/html', 'content-disposition': 'attachment; filename="a.JSON"' },
      '[{"n":1}]',
      {},
    ],
    ['/get', { 'content-type': 'application/json' }, '{"a":[{"n":1}],"b":[]}', { records: 'a' }],
    ['/[a]*.csv?x=*.json#y', { 'content-type': 'application/octet-stream' }, 'n\n1\n', {}],
    ['/in.csv', { 'content-encoding': 'gzip' }, gzipSync('n\n1\n'), {}],
    ['/in.csv.gz', { 'content-encoding': 'gzip' }, gzipSync(gzipSync('n\n1\n')), {}],
  ])('of %s is found, with %j', async (path, headers, body, format) => {
    const { url, requests } = await serve((_, response) => response.writeHead(200, headers).end(body));
    await run(from(url + path, {}, { format }));
    expect([scratch.read('out.csv'), requests.length]).toEqual(['n\n1\n', 1]);
  });

  test.each([
    ['/in.csv', 200, { 'content-type': 'text/html' }, 'Please sign in', /HTML page/],
    ['/in.csv', 200, { 'content-type': 'text/csv' }, '<!doctype html><p>Oops', /HTML page/],
    ['/in.csv', 200, { 'content-type': 'application/json' }, '{"error":"expired"}', /such as an error/],
    ['/in.csv', 200, { 'content-encoding': 'br' }, brotliCompressSync(CSV), /with br/],
    ['/in.csv', 202, {}, 'being prepared', /202 Accepted/],
    ['/in.csv', 206, { 'content-range': 'bytes 0-3/90' }, 'n\n1\n', /206/],
    ['/in.csv', 404, {}, 'n\n1\n', /404 Not Found/],
    ['/in', 200, {}, 'n\n1\n', /Set format/],
  ])('%s with %i and %j is not data', async (path, status, headers, body, message) => {
    const { url, requests } = await serve((_, response) => response.writeHead(status, headers).end(body));
    expect((await run(from(url + path))).raised.message).toMatch(message);
    expect([scratch.list(), requests.length]).toEqual([[], 1]);
  });
});

test('a file is fetched once, even if its types were guessed wrong', async () => {
  const body = `n,text\n${lines(100_000, (n) => `${n},${'x'.repeat(40)}`)}last,x\n`;
  const { url, requests } = await serve(() => body);
  const { rows, said } = await run(from(`${url}/in.csv`));
  expect([rows.written, requests.length]).toEqual([100_001, 1]);
  expect(said).toContain('starting over');
});

describe('Retry-After', () => {
  test.each([
    ['seconds', { 'retry-after': '1' }],
    [
      "a date, by the server's clock",
      { date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:00:01 GMT' },
    ],
  ])('is waited for as %s', async (_, headers) => {
    const { url, requests } = await serve(({ count }, response) =>
      count > 1 ? CSV : response.writeHead(429, headers).end(),
    );
    expect((await run(from(`${url}/in.csv`))).rows.written).toBe(5000);
    expect(requests[1].at - requests[0].at).toBeGreaterThan(990);
  });

  test('fails at once if it is very long', async () => {
    const { url, requests } = await serve((_, response) =>
      response.writeHead(503, { 'retry-after': '86400' }).end(),
    );
    expect((await run(from(`${url}/in.csv`))).raised.message).toMatch(/86,400 seconds.*max_retry_after/);
    expect(requests).toHaveLength(1);
  });

  test('is not waited for by a run that is cancelled', async () => {
    const controller = new AbortController();
    const { url } = await serve((_, response) => {
      setTimeout(() => controller.abort(), 50);
      response.writeHead(503, { 'retry-after': '200' }).end();
    });
    expect((await run(from(`${url}/in.csv`), { signal: controller.signal })).raised.code).toBe('CANCELLED');
  });
});

describe('secrets', () => {
  const environment = { TOKEN: 'hunter2' };
  const storage = {
    auth: { type: 'header', name: 'X-Key', value_env: 'TOKEN' },
    headers: { 'X-Shop': 'hunter2' },
  };

  test('follow a redirect only within their origin', async () => {
    const other = await serve(() => CSV);
    const { url, requests } = await serve(({ count }, response) =>
      response.writeHead(302, { location: count === 1 ? '/b' : `${other.url}/c` }).end(),
    );
    await run(from(`${url.replace('//', '//me:p%40ss@')}/in.csv?sig=hunter2`, storage), { environment });
    expect(requests[1].headers).toMatchObject({
      'x-key': 'hunter2',
      'x-shop': 'hunter2',
      authorization: `Basic ${btoa('me:p@ss')}`,
    });
    expect(JSON.stringify(other.requests)).not.toMatch(/hunter2|authorization/);
    expect(scratch.read('out.csv')).toBe(CSV);
  });

  test('are not repeated from an error', async () => {
    const { url } = await serve((request, response) =>
      response.writeHead(401, 'hunter2').end(JSON.stringify(request)),
    );
    const { said, raised } = await run(from(`${url.replace('//', '//hunter2@')}/in.csv?q=hunter2`, storage), {
      environment,
    });
    expect(raised.file).toBe(`${url}/in.csv`);
    expect(said).not.toContain('hunter2');
  });

  test('are in no state, dead letter or column, and a replay needs no server', async () => {
    const { url, requests } = await serve((_, response) =>
      response.setHeader('content-type', 'text/csv').end('n,s\n1,a\n2,b,c\n'),
    );
    const pipeline = {
      ...from(`${url}/in?day=hunter2&sig=hunter2`, storage, { only_new: true }),
      ...{ name: 'daily', checkpoint: true, dead_letter: 'bad.jsonl' },
      processors: [{ type: 'add_columns', columns: { file: { from: 'file' } } }],
      sink: {
        type: 'sql',
        connection_url: `sqlite:${scratch.at('out.db')}`,
        table_name: 't',
        create_table: true,
      },
    };
    const { rows, said } = await run(pipeline, { environment });
    expect(rows).toMatchObject({ written: 1, rejected: 1 });
    expect(said + storedIn(scratch.folder)).not.toContain('hunter2');
    scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace('2,b,c', '2,b'));
    expect((await run(pipeline, { environment, replays: true })).rows.written).toBe(1);
    expect(requests).toHaveLength(1);
  });

  test.each([
    [from('http://127.0.0.1/a.csv', storage), /TOKEN is not set/],
    [from('http://127.0.0.1/a.csv', { headers: { Authorization: 'x' } }), /Use auth/],
    [from('http://127.0.0.1/a.csv', { auth: { type: 'bearer', token: 'x' } }), /token_env/],
    [from('http://a:b:c/a.csv'), /must be an http/],
    [{ ...from('a.csv'), sink: { type: 'file', path: 'http://127.0.0.1/a.csv' } }, /only be read/],
  ])('%j is refused', (pipeline, message) => expect(run(pipeline)).rejects.toThrow(message));
});

describe('only_new', () => {
  const load = async (path, storage = {}) => {
    const sink = { type: 'file', path: 'lake/', mode: 'append', format: 'csv' };
    const { rows, raised } = await run({ ...from(path, storage, { only_new: true }), name: 'daily', sink });
    return raised ?? rows.written;
  };

  test('ignores a new signature, but tells other queries apart', async () => {
    const statuses = [];
    const { url } = await serve(({ headers }, response) => {
      statuses.push(headers['if-none-match'] === 'W/"same"' ? 304 : 200);
      response.writeHead(statuses.at(-1), { etag: 'W/"same"' }).end('n\n1\n');
    });
    expect(await load(`${url}/in.csv?day=1&X-Amz-Signature=a&X-Amz-Date=1`)).toBe(1);
    expect(await load(`${url}/in.csv?day=1&X-Amz-Signature=b&X-Amz-Date=2`)).toBe(0);
    expect(await load(`${url}/in.csv?day=1&k=c`, { signature_params: ['k'] })).toBe(0);
    expect(await load(`${url}/in.csv?day=1&token=d`)).toBe(0);
    expect(await load(`${url}/in.csv?day=2&X-Amz-Signature=b`)).toBe(1);
    expect(statuses).toEqual([200, 304, 304, 200, 200]);
  });

  test('gives the rows of two queries two names, and those of two signatures one', async () => {
    const { url } = await serve(() => 'n\n1\n');
    const names = [];
    for (const query of ['sig=a', 'day=1&sig=a', 'sig=b&day=1', 'day=2']) {
      const processors = [{ type: 'add_columns', columns: { n: { from: 'file' } } }];
      await run({ ...from(`${url}/in.csv?${query}`), processors });
      names.push(scratch.read('out.csv').split('\n')[1]);
    }
    expect([names[0], names[1], new Set(names).size]).toEqual([`${url}/in.csv`, names[2], 3]);
  });

  test('takes only the new rows of a file with no ETag, in one request', async () => {
    let body = 'n\n1\n';
    const { url, requests } = await serve(() => body);
    expect([await load(`${url}/in.csv`), await load(`${url}/in.csv`)]).toEqual([1, 0]);
    body += '2\n3\n';
    expect([await load(`${url}/in.csv`), requests.length]).toEqual([2, 3]);
  });

  test('trusts an ETag only once the second of the change is over', async () => {
    const modified = 'Tue, 02 Jan 2001 00:00:00 GMT';
    let [body, date] = ['n\n1\n', modified];
    const statuses = [];
    const { url } = await serve(({ headers }, response) => {
      statuses.push(headers['if-none-match'] === '"3a51-4"' ? 304 : 200);
      response.writeHead(statuses.at(-1), { etag: '"3a51-4"', 'last-modified': modified, date }).end(body);
    });
    const path = `${url}/in.csv`;
    expect(await load(path)).toBe(1);
    [body, date] = ['n\n2\n', 'Tue, 02 Jan 2001 00:00:01 GMT'];
    expect([await load(path), await load(path)]).toEqual([1, 0]);
    expect(statuses).toEqual([200, 200, 304]);
  });

  test('knows a file that was fresh when it was listed, as a worker must', async () => {
    const modified = 'Tue, 02 Jan 2001 00:00:00 GMT';
    let [body, date] = ['n\n1\n', modified];
    const { url } = await serve((_, response) => {
      response.writeHead(200, { etag: '"a"', 'last-modified': modified, date }).end(body);
    });
    const opened = async (use) => {
      const file = await new HttpFileSystem().open(`${url}/in.csv`);
      return Promise.resolve(use(file)).finally(() => file.close());
    };
    const listed = await opened(({ version }) => version);
    date = 'Tue, 02 Jan 2001 00:00:01 GMT';
    expect(await opened((file) => file.hasVersion(listed))).toBe(true);
    body = 'n\n2\n';
    expect(await opened((file) => file.hasVersion(listed))).toBe(false);
  });

  test('asks by date, and notices a file that was replaced by an older one', async () => {
    let [body, modified] = ['n\n1\n', 'Tue, 02 Jan 2001 00:00:00 GMT'];
    const { url, requests } = await serve(({ headers }, response) => {
      const isOld = Date.parse(modified) <= Date.parse(headers['if-modified-since']);
      response.writeHead(isOld ? 304 : 200, { 'last-modified': modified }).end(body);
    });
    expect([await load(`${url}/in.csv`), await load(`${url}/in.csv`)]).toEqual([1, 0]);
    expect(requests[1].headers['if-modified-since']).toBe(modified);
    [body, modified] = ['n\n7\n', 'Mon, 01 Jan 2001 00:00:00 GMT'];
    expect(await load(`${url}/in.csv`)).toBe(1);
  });
});

test('a checkpoint resumes with a new signature, but not with another content', async () => {
  let body = CSV;
  const { url } = await serve(({ headers }, response) =>
    response
      .writeHead(headers['if-none-match'] === `"${body[2]}"` ? 304 : 200, { etag: `"${body[2]}"` })
      .end(body),
  );
  const pipeline = (sig) => ({
    ...from(`${url}/in.csv?sig=${sig}`),
    name: 'big',
    checkpoint: true,
    batch_size: 1000,
  });
  const controller = new AbortController();
  let batches = 0;
  const observer = { read: () => ++batches === 3 && controller.abort(), remarked() {} };
  expect((await run(pipeline('a'), { signal: controller.signal, observer })).raised.code).toBe('CANCELLED');
  body = OTHER;
  expect((await run(pipeline('b'))).raised.code).toBe('SOURCE_CHANGED');
  body = CSV;
  expect((await run(pipeline('c'))).said).toContain('resuming');
  expect(scratch.read('out.csv')).toBe(CSV);
});

describe('ranges of Parquet', () => {
  const BYTES = Buffer.from(lines(100_000, (n) => n));
  const last = async (file) =>
    Buffer.from(await file.read(BYTES.length - 7, 100).finally(() => file.close())).toString();

  test.each([
    ['honours If-Range', (response) => response.writeHead(200, { etag: '"b"' }).end(BYTES)],
    ['ignores If-Range', (response, range) => ranged(response, BYTES, range, { etag: '"b"' })],
    ['has lost the file', (response) => response.writeHead(404).end()],
  ])('never mix two contents, from a server that %s', async (_, later) => {
    const { url } = await serve(({ headers, count }, response) =>
      count === 1 ? ranged(response, BYTES, headers.range, { etag: '"a"' }) : later(response, headers.range),
    );
    await expect(last(await new HttpFileSystem().open(`${url}/a.parquet`))).rejects.toMatchObject({
      code: 'SOURCE_CHANGED',
    });
  });

  test.each([
    ['a weak ETag', 'W/"a"', undefined],
    ['a server that stops giving ranges', '"a"', '"a"'],
  ])('give way to the whole file with %s', async (_, etag, pin) => {
    const { url, requests } = await serve(({ headers, count }, response) =>
      count === 1
        ? ranged(response, BYTES, headers.range, { etag })
        : response.writeHead(200, { etag }).end(BYTES),
    );
    expect(await last(await new HttpFileSystem().open(`${url}/a.parquet`))).toBe('100000\n');
    expect(requests.map(({ headers }) => headers['if-range'])).toEqual([undefined, pin]);
  });
});

(process.platform === 'linux' ? test : test.skip)('no temporary file outlives its run', async () => {
  const held = () =>
    fs
      .readdirSync('/proc/self/fd')
      .filter(
        (fd) =>
          fs.existsSync(`/proc/self/fd/${fd}`) &&
          /\.rowmill-.*deleted/.test(fs.readlinkSync(`/proc/self/fd/${fd}`)),
      );
  const { url } = await serve(({ url }, response) => (url === '/cut.csv' ? cut(response, CSV) : CSV));
  await run(from(`${url}/cut.csv`, { retries: 0 }));
  await run(from(`${url}/in.csv`));
  await run({ source: { type: 'rest', url, paginate: 'none' } });
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(held()).toHaveLength(0);
});

test.each([
  ['/export', 'application/json'],
  ['/orders.csv', 'application/octet-stream'],
])('a JSON error at %s, labelled %s, is not read as CSV', async (path, type) => {
  let body = '{\n"error": "no",\n"code": 7\n}';
  const { url } = await serve((_, response) => void response.setHeader('content-type', type).end(body));
  const load = () => run(from(url + path, {}, { format: 'csv' }));
  expect((await load()).raised).toMatchObject({
    code: 'MALFORMED_FILE',
    message: expect.stringMatching(/JSON/),
  });
  body = '{id},n\n1,2\n';
  expect((await load()).rows.written).toBe(1);
});

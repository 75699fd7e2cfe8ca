import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import { afterEach, describe, expect, test } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv, { CsvReader, CsvWriter } from '@rowmill/csv';
import files, { FileSource, LocalFileSystem } from '@rowmill/files';
import web from '@rowmill/http';
import json from '@rowmill/json';
import { sourceCases, withSkips } from '@rowmill/testkit';
import { PipelineBuilder } from '@rowmill/yaml-config';
import zip, { ZipReader } from '@rowmill/zip';
import { lines, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

const WRITE_ZIP = `import json, sys, warnings, zipfile
warnings.simplefilter('ignore')
with zipfile.ZipFile(sys.argv[1], 'w', getattr(zipfile, sys.argv[2])) as archive:
    for name, text in json.load(sys.stdin):
        with archive.open(name, 'w', force_zip64=len(text) % 2 == 0) as member: member.write(text.encode())`;

/** Has Python write an archive. `members` maps names to texts, or lists such pairs. */
function pack(name, members, method = 'ZIP_DEFLATED') {
  const input = JSON.stringify(Array.isArray(members) ? members : Object.entries(members));
  execFileSync('python3', ['-c', WRITE_ZIP, scratch.write(name, ''), method], { input });
  return scratch.at(name);
}

async function runFile(content, runtime = {}, how = 'run') {
  const builder = new PipelineBuilder(new Registry([files, csv, json, zip, web]));
  const document = { content: { version: 1, ...content }, folder: scratch.folder };
  const result = await (await builder.build(document, runtime))[how]().finally(() => builder.close());
  return Object.assign(result, { messages: result.validation.messages });
}

const run = (source, keys = {}, ...rest) =>
  runFile(
    {
      source: { type: 'file', ...(source.path ? source : { path: source }) },
      sink: { type: 'file', path: 'out.csv' },
      ...keys,
    },
    ...rest,
  );
const copy = async (...given) => (await run(...given)).raised ?? scratch.read('out.csv');

const cases = await withSkips(
  sourceCases({
    async create(rows, folder) {
      const input = JSON.stringify([['rows.csv', String(await writeWith(new CsvWriter(), rows))]]);
      execFileSync('python3', ['-c', WRITE_ZIP, `${folder}/rows.zip`, 'ZIP_DEFLATED'], { input });
      return new FileSource('rows.zip', new LocalFileSystem(folder), new CsvReader(), {
        archives: [new ZipReader()],
      });
    },
  }),
);

describe('the testkit', () => {
  for (const { name, run, skip } of cases) (skip ? test.skip : test)(name, run);
});

describe('an archive of one table', () => {
  test('is that table, in the format of its member, without what archivers and people add', async () => {
    pack('orders.zip', {
      'x/a.jsonl': '{"n":1}\n',
      '__MACOSX/x/._a.jsonl': '\u0005',
      '.b.csv': 'n\n9\n',
      'README.txt': 'hello',
      'x/': '',
    });
    const result = await run('orders.zip');
    expect([scratch.read('out.csv'), ...result.tables.keys()]).toEqual(['n\n1\n', 'orders']);
    expect(result.messages).toMatchObject([
      { code: 'UNEXPECTED_FILE', message: expect.stringContaining('README.txt') },
    ]);
  });

  test("takes its format's options", async () => {
    pack('A.ZIP', { 'a.csv': 'n|s\n1|a\n' });
    expect(await copy({ path: 'A.ZIP', format: { delimiter: '|' } })).toBe('n,s\n1,a\n');
  });

  test('is refused if it has several, or none', async () => {
    pack('two.zip', { 'd/a.csv': 'n\n1\n', 'd/b.csv': 'n\n2\n' });
    expect((await copy('two.zip')).message).toMatch(/2 tables: "d\/a.csv", "d\/b.csv".*"two.zip\/d\/\*.csv"/);
    pack('none.zip', { 'a.pdf': '' });
    expect((await copy('none.zip')).message).toMatch(/It holds "a.pdf"/);
  });

  test('may be one of many, but all must be of one format', async () => {
    pack('in/1.zip', { 'a.csv': 'n\n1\n' });
    pack('in/2.zip', { 'b.csv': 'n\n2.5\n' });
    expect(await copy('in/*.zip')).toBe('n\n1\n2.5\n');
    pack('in/3.zip', { 'c.json': '[]' });
    expect(await copy('in/*.zip')).toMatchObject({ code: 'MALFORMED_FILE', file: 'in/3.zip/c.json' });
  });
});

describe('a path inside an archive', () => {
  const DAYS = {
    'mon.csv': 'n,s\n1,a\n',
    'tue.csv': 'n,s\n2,b\n3,c,d\n4,e\n',
    'old/sun.csv': 'n,s\n0,z\n',
    'readme.md': 'hello',
  };

  test('may be a name or a glob, and a bad row names the archive and the member, and can be replayed', async () => {
    pack('days.zip', DAYS);
    expect(await copy('days.zip/old/sun.csv')).toBe('n,s\n0,z\n');
    const keys = {
      name: 'days',
      dead_letter: { path: 'bad.jsonl', max_percent: 50 },
      sink: { type: 'file', path: 'lake/', mode: 'append', format: 'csv' },
    };
    const { messages, rows } = await run('days.zip/**/*.csv', keys);
    expect([rows.written, messages]).toMatchObject([
      4,
      [{ code: 'RAGGED_ROW', file: 'days.zip/tue.csv', line: 3 }],
    ]);
    scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace('3,c,d', '3,c'));
    expect((await run('days.zip/**/*.csv', keys, {}, 'replay')).rows.written).toBe(1);
  });

  test('that matches nothing says what is there', async () => {
    pack('days.zip', DAYS);
    expect(await copy('days.zip/*.json')).toMatchObject({
      code: 'FILE_NOT_FOUND',
      message: expect.stringContaining('"mon.csv"'),
    });
  });

  test('may be a folder of parts', async () => {
    pack('lake.zip', { 't/city=Oslo/part-0.csv': 'n\n1\n', 't/city=Rome/part-0.csv': 'n\n2\n' });
    expect(await copy('lake.zip/t/')).toBe('n,city\n1,Oslo\n2,Rome\n');
  });

  test('is an ordinary path in a folder that is only named like an archive', async () => {
    scratch.write('days.zip/a.csv', 'n\n1\n');
    expect(await copy('days.zip/*.csv')).toBe('n\n1\n');
  });

  test('with only_new gives each row once, however often the archive is made again', async () => {
    const keys = { name: 'inbox', sink: { type: 'file', path: 'lake/', mode: 'append', format: 'csv' } };
    for (const [members, written] of [
      [{ 'a.csv': 'n\n1\n' }, 1],
      [{ 'b.csv': 'n\n3\n', 'a.csv': 'n\n1\n' }, 1],
      [{ 'b.csv': 'n\n3\n', 'a.csv': 'n\n1\n2\n' }, 1],
      [{ 'a.csv': 'n\n1\n2\n', 'b.csv': 'n\n3\n' }, 0],
    ]) {
      pack('in/daily.zip', members);
      expect((await run({ path: 'in/*.zip/*.csv', only_new: true }, keys)).rows.written).toBe(written);
    }
  });

  test('each_table takes each member, and no name becomes a path', async () => {
    pack('all.zip', {
      'top/a.csv': 'n\n1\n',
      '../../up.jsonl': '{"n":2}\n',
      '/blå.csv': 'n\n3\n',
      'notes.md': '',
    });
    const { messages } = await runFile({
      each_table: {
        source: { type: 'file', path: 'all.zip' },
        sink: { type: 'file', path: 'out/${table}.csv' },
      },
    });
    expect([scratch.list(), scratch.list('out')]).toEqual([
      ['.rowmill', 'all.zip', 'out'].filter((name) => fs.existsSync(scratch.at(name))),
      ['a.csv', 'blå.csv', 'up.csv'],
    ]);
    expect(messages).toMatchObject([{ code: 'NOT_COPIED', message: expect.stringContaining('notes.md') }]);
  });

  test('on a web server is fetched once, also when only the headers say that it is a zip', async () => {
    const [bytes, asked] = [fs.readFileSync(pack('one.zip', { 'a.csv': 'n\n1\n' })), []];
    const server = http.createServer((request, response) => {
      asked.push(request.url);
      response
        .writeHead(200, { 'content-type': 'application/zip', 'content-length': bytes.length })
        .end(bytes);
    });
    await new Promise((resolve) => servers.push(server.listen(0, '127.0.0.1', resolve)));
    for (const path of ['/one.zip/*.csv?sig=1', '/download?id=7'])
      expect(await copy(`http://127.0.0.1:${server.address().port}${path}`)).toBe('n\n1\n');
    expect(asked).toEqual(['/one.zip?sig=1', '/download?id=7']);
  });
});

describe('refusing', () => {
  const ROWS = `n\n${lines(2000, (n) => n)}`;

  test('a member whose checksum is wrong, and an archive that is cut short', async () => {
    const bytes = fs.readFileSync(pack('a.zip', { 'a.csv': ROWS }, 'ZIP_STORED'));
    scratch.write('cut.zip', bytes.subarray(0, -30));
    expect(await copy('cut.zip')).toMatchObject({ code: 'MALFORMED_FILE', file: 'cut.zip' });
    bytes.write('7', bytes.indexOf('1999'));
    scratch.write('a.zip', bytes);
    expect(await copy('a.zip')).toMatchObject({ code: 'MALFORMED_FILE', file: 'a.zip/a.csv' });
    expect(scratch.list()).not.toContain('out.csv');
  });

  test('a compression or a password, by name', async () => {
    const bytes = fs.readFileSync(pack('a.zip', { 'a.csv': ROWS }, 'ZIP_BZIP2'));
    expect((await copy('a.zip')).message).toMatch(/bzip2/);
    bytes[bytes.lastIndexOf('PK\x01\x02') + 8] |= 1;
    scratch.write('a.zip', bytes);
    expect((await copy('a.zip')).message).toMatch(/password/);
  });

  test('two members of one name', async () => {
    pack('a.zip', [
      ['a.csv', 'n\n1\n'],
      ['a.csv', 'n\n2\n'],
    ]);
    expect((await copy('a.zip')).message).toMatch(/two members named "a.csv"/);
  });

  test("what unpacks to more than gzip's limits", async () => {
    pack('a.zip', { 'a.csv': `n\n${'1\n'.repeat(50_000)}` });
    expect((await copy('a.zip', {}, { limits: { gzipBytes: 1000, gzipRatio: 10 } })).code).toBe(
      'LIMIT_EXCEEDED',
    );
  });

  test('an archive as a sink', () =>
    expect(run('a.csv', { sink: { type: 'file', path: 'out.zip', format: 'csv' } })).rejects.toThrow(
      /can only be read/,
    ));
});

describe('an archive that is still arriving', () => {
  const age = (name) => fs.utimesSync(scratch.at(name), 1e9, 1e9);
  const source = { path: 'in/*.zip/*.csv', min_age: '5m' };
  const lake = { sink: { type: 'file', path: 'lake/', format: 'csv', mode: 'append' } };

  test.each([0, 40])(
    'is left alone by min_age when it has %i bytes, and is loaded once whole',
    async (size) => {
      const load = () => run({ ...source, only_new: true }, { name: 'in', ...lake });
      const whole = fs.readFileSync(pack('in/2.zip', { 'a.csv': 'n\n2\n3\n' }));
      scratch.write('in/2.zip', whole.subarray(0, size));
      const messages = [{ code: 'FILE_TOO_NEW', file: 'in/2.zip' }];
      expect(await load()).toMatchObject({ rows: { written: 0 }, messages });
      pack('in/1.zip', { 'a.csv': 'n\n1\n' });
      age('in/1.zip');
      expect(await load()).toMatchObject({ rows: { written: 1 }, messages });
      age('in/2.zip');
      expect((await load()).raised).toMatchObject({ code: 'MALFORMED_FILE', file: 'in/2.zip' });
      scratch.write('in/2.zip', whole);
      age('in/2.zip');
      expect((await load()).rows.written).toBe(2);
    },
  );

  test('keeps the others from replacing a destination', async () => {
    pack('in/1.zip', { 'a.csv': 'n\n1\n' });
    age('in/1.zip');
    scratch.write('in/2.zip', 'PK');
    const { raised } = await run(source, { sink: { ...lake.sink, mode: 'replace' } });
    expect(raised).toMatchObject({ code: 'SOURCE_CHANGED', file: 'in/2.zip' });
  });
});

test.each(['/download?id=7', '/all.zip?id=7'])(
  'each member of the archive at %s is a table',
  async (path) => {
    const bytes = fs.readFileSync(pack('all.zip', { 'a.csv': 'n\n1\n', 'in/b.csv': 'n\n2\n' }));
    const server = http.createServer(({ url, headers }, response) => {
      const isRight = url === path && headers.authorization === `Basic ${btoa('ann:')}`;
      response.writeHead(isRight ? 200 : 404, { 'content-type': 'application/zip' }).end(bytes);
    });
    await new Promise((resolve) => servers.push(server.listen(0, '127.0.0.1', resolve)));
    const url = `http://ann@127.0.0.1:${server.address().port}${path}`;
    const { raised } = await runFile({
      each_table: { source: { type: 'file', path: url }, sink: { type: 'file', path: 'out/${table}.csv' } },
    });
    expect(raised).toBeUndefined();
    expect([scratch.read('out/a.csv'), scratch.read('out/b.csv')]).toEqual(['n\n1\n', 'n\n2\n']);
    expect(await copy(`${url}#in/*.csv`)).toBe('n\n2\n');
  },
);

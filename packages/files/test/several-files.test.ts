// Globs and gzip.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { nameOfType } from '@rowmill/columns';
import { ReaderError } from '@rowmill/core';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSink, FileSource, LocalFileSystem } from '@rowmill/files';
import { JsonReader } from '@rowmill/json';
import { ParquetReader } from '@rowmill/parquet';
import { defineTable } from '@rowmill/schema';
import { duck } from '../../../test/support/duckdb';
import { lines, readWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const here = () => new LocalFileSystem(scratch.folder);

async function read(pattern, files, { reader = new CsvReader(), sink = new MemorySink(), ...options } = {}) {
  for (const [name, content] of Object.entries(files)) scratch.write(name, content);
  const result = await new Pipeline({
    source: new FileSource(pattern, here(), reader),
    sink,
    ...options,
  }).run();
  return {
    result,
    rows: sink.toRecords?.().map(Object.values),
    columns: sink.table?.schema.fields.map(({ name, type }) => `${name} ${nameOfType(type)}`),
    said: result.validation.messages.map(({ code, file, line }) =>
      [code, file, line].filter(Boolean).join(' '),
    ),
  };
}

test.each(['a.x', '*.x'])("a reader's error gets the name of its file, from the path %s", async (pattern) => {
  const reader = {
    read() {
      throw new ReaderError('MALFORMED_FILE', 'this is damaged', { line: 3 });
    },
  };
  expect((await read(pattern, { 'a.x': '1', 'b.x': '2' }, { reader })).said).toEqual([
    'MALFORMED_FILE a.x 3',
  ]);
});

describe('a glob', () => {
  test.each([
    ['*.csv', ['a (1)', 'b', 'b[1]'], 'rows'],
    ['b[1].csv', ['b[1]'], 'b'],
    ['a (?).csv', ['a (1)'], 'a ('],
    ['[!a].csv', ['b'], 'rows'],
    ['in/*/{c,d}.csv', ['in/x/c'], 'in'],
    ['in/**/*.csv', ['in/e', 'in/x/c', 'in/x/y/d'], 'in'],
  ])('%s reads %j', async (pattern, names, table) => {
    const all = ['b[1]', 'b', 'a (1)', '.hidden', '~$open', 'in/x/y/d', 'in/x/c', 'in/e', 'folder.csv/f'];
    scratch.write('in/x/y/other.txt', '');
    fs.symlinkSync('..', scratch.at('in/x/y/loop'));
    const { rows, result } = await read(
      pattern,
      Object.fromEntries(all.map((name) => [`${name}.csv`, `name\n${name}\n`])),
    );
    expect([rows.flat(), ...result.tables.keys()]).toEqual([names, table]);
  });

  test('matches columns by name, and reads each file in its own spelling', async () => {
    const got = await read('*.csv*', {
      'a.csv': 'n,day,code,gone\n1,25/06/2031,7,x\n',
      'b.csv.gz': gzipSync('Title\n\ncode;day;n\n007;26.06.2031;1.000,5\n'),
      'c.csv': 'n,day,code,gone\n',
      'd.csv': 'n,day,code,gone\n,01/07/2031,8,\n',
    });
    expect(got.rows).toEqual([
      [1, '2031-06-25', '7', 'x'],
      [1000.5, '2031-06-26', '007', null],
      [null, '2031-07-01', '8', null],
    ]);
    expect(got.said).toEqual([
      'LINES_SKIPPED b.csv.gz',
      'SPELLING_CHOSEN b.csv.gz 4',
      'SPELLING_CHOSEN a.csv 2',
      'COLUMN_NOT_FOUND b.csv.gz',
    ]);
  });

  test("gives each row's own file and line", async () => {
    const files = { 'a.csv': 'n\n1\n2\n3\n', 'b.csv': 'N\n4\nx\n1\n' };
    expect((await read('*.csv', { ...files, 'b.csv': 'n\n4\nx\n' })).said).toEqual(['MIXED_TYPES b.csv 3']);
    const rules = defineTable({ n: { type: 'integer', primaryKey: true } });
    expect((await read('*.csv', files, { rules, onError: 'log_and_continue' })).said).toEqual([
      'CONVERSION_FAILED b.csv 3',
      'PK_DUPLICATE b.csv 4',
    ]);
  });

  test('checks a key within each file where later rows override', async () => {
    const sink = Object.assign(new MemorySink(), { mode: 'upsert' });
    const rules = defineTable({ n: { type: 'integer', primaryKey: true } });
    const got = await read(
      '*.csv',
      { 'a.csv': 'n\n1\n', 'b.csv': 'n\n1\n1\n' },
      { rules, sink, onError: 'log_and_continue' },
    );
    expect([got.rows, got.said]).toEqual([[[1], [1]], ['PK_DUPLICATE b.csv 3']]);
  });

  test('holds each file to the declared columns', async () => {
    const files = { 'a.csv': 'm,n\n1,2\n', 'b.csv': 'n\n3\n' };
    const rules = defineTable({ m: { type: 'integer', optional: true, default: 9 } });
    expect((await read('*.csv', files, { rules })).rows).toEqual([
      [1, 2],
      [9, 3],
    ]);
    expect((await read('*.csv', files, { rules: defineTable({ m: 'integer' }) })).said).toEqual([
      'MISSING_REQUIRED_COLUMN b.csv',
    ]);
  });

  test('merges the shapes of JSON', async () => {
    const files = { 'a.jsonl': '{"o":{"a":1}}', 'b.jsonl': '', 'c.jsonl': '{"l":[1],"o":{"b":[],"a":0.5}}' };
    expect((await read('*.jsonl', files, { reader: new JsonReader({ lines: true }) })).rows).toEqual([
      [{ a: 1, b: null }, null],
      [{ a: 0.5, b: [] }, [1]],
    ]);
  });

  test('widens the types of Parquet', async () => {
    await duck(`copy (select 1::int a, 1 b, 2 c, date '2031-01-02' d, 5 e) to '${scratch.at('1.parquet')}'`);
    await duck(
      `copy (select 'x' e, 3000000000 a, 1.25::decimal(5,2) b, 0.5::double c, timestamp '2031-01-02 03:04:05' d, [{'k': 1}] f) to '${scratch.at('2.parquet')}'`,
    );
    const got = await read('*.parquet', {}, { reader: new ParquetReader() });
    expect(got.rows).toEqual([
      [1, '1.00', 2, '2031-01-02T00:00:00', '5', null],
      [3e9, '1.25', 0.5, '2031-01-02T03:04:05', 'x', [{ k: 1 }]],
    ]);
    expect(got.said).toEqual(['MIXED_TYPES 2.parquet', 'COLUMN_NOT_FOUND 1.parquet']);
  });

  test('fails if a file changes between the passes', async () => {
    const changing = { process: (batch) => (scratch.write('b.csv', 'n\nnot a number\n'), batch) };
    expect(
      (await read('*.csv', { 'a.csv': 'n\n1\n', 'b.csv': 'n\n2\n' }, { processors: [changing] })).said,
    ).toEqual(['SOURCE_CHANGED b.csv']);
  });

  test('is refused if it matches nothing, leaves its folder or matches the sink', async () => {
    expect((await read('in/*.csv', {})).result.raised.code).toBe('FILE_NOT_FOUND');
    expect((await read('../*.csv', {})).result.raised.code).toBe('PATH_OUTSIDE_BASE');
    const sink = new FileSink('out.csv', here(), new CsvWriter());
    expect(
      (await read('*.csv', { 'a.csv': 'n\n1\n', 'out.csv': 'n\n1\n' }, { sink })).result.raised.code,
    ).toBe('CONFIG_INVALID');
  });
});

describe('gzip', () => {
  const content = `n,memo\n${lines(300_000, (row) => `${row},memo ${row}`)}`;

  test('is written so that gzip reads it', async () => {
    await read(
      'in.csv',
      { 'in.csv': content },
      { sink: new FileSink('out.csv.GZ', here(), new CsvWriter()) },
    );
    expect(
      execFileSync('gzip', ['-dc', scratch.at('out.csv.GZ')], { encoding: 'utf8', maxBuffer: 2 ** 26 }) ===
        content,
    ).toBe(true);
  });

  const [first, second] = [gzipSync('n\n1\n'), gzipSync('2\n')];
  test('is read in several members, and with padding', async () => {
    expect((await readWith(new CsvReader(), Buffer.concat([first, second, Buffer.alloc(100)]))).rows).toEqual(
      [[1], [2]],
    );
  });

  test.each([
    ['cut short', first.subarray(0, -3)],
    ['with a wrong checksum', Buffer.from(first).fill(0, first.length - 8, first.length - 4)],
    ['with a damaged second member', Buffer.concat([first, Buffer.from(second).fill(0, 0, 1)])],
  ])('is refused %s', async (_, bytes) => {
    expect((await readWith(new CsvReader(), bytes)).result.raised).toMatchObject({
      code: 'MALFORMED_FILE',
      file: 'in',
    });
  });

  test('is refused only if it is both large and expands too much', async () => {
    const codeWith = async (limits) =>
      (await readWith(new CsvReader(), gzipSync(`n\n${'1\n'.repeat(50_000)}`), { limits })).result.raised
        ?.code;
    expect(await codeWith({ gzipBytes: 1000, gzipRatio: 100 })).toBe('LIMIT_EXCEEDED');
    expect([await codeWith({ gzipRatio: 100 }), await codeWith({ gzipBytes: 1000 })]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

import { beforeEach, expect, test } from '@jest/globals';
import { commandIn } from '../../../test/support/command';
import { useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const database = useDatabase('sqlite', scratch);
const rowmill = commandIn(scratch);
const LONG = 'x'.repeat(60);

beforeEach(() => {
  scratch.write('a.csv', `id,s\n1,same\n2,${LONG}a\n3,""\n4,*gone\n`);
  scratch.write('b.csv', `id,s\n1,same\n2,${LONG}b\n3,\n5,\u001b[2J\n`);
});

test('diff marks the cells that differ, keeps text as text, and writes the differences', () => {
  const { status, stdout } = rowmill('diff', 'a.csv', 'b.csv', '--key', 'id', '--out', 'out.jsonl');
  expect(status).toBe(5);
  expect(stdout.trimEnd().split('\n').slice(-6)).toEqual([
    '  changed A   2   *…xxxxxxxxa',
    '          B   2   *…xxxxxxxxb',
    '  changed A   3   *""',
    '          B   3   *∅',
    '  missing A   4    "*gone"',
    '  extra   B   5    \\u001b[2J',
  ]);
  expect(scratch.read('out.jsonl').trim().split('\n')).toHaveLength(4);
});

test('diff pairs the tables of a database and a folder', async () => {
  await database.sql(
    'create table "Both" (id integer primary key, s text)',
    "insert into \"Both\" values (1, 'a'), (2, 'b')",
    'create table lone (n integer)',
  );
  scratch.write('folder/both.csv', 'id,s\n1,a\n2,B\n');
  scratch.write('folder/tmp_1.csv', 'n\n1\n');
  const { status, stdout } = rowmill(
    'diff',
    database.url,
    'folder/',
    '--all-tables',
    '--exclude',
    'tmp_*',
    '--json',
  );
  const { rows, tables } = JSON.parse(stdout);
  expect([status, rows]).toEqual([5, { same: 1, changed: 1, missing: 0, extra: 0 }]);
  expect(tables).toEqual({
    Both: expect.objectContaining({ rows, key: ['id'] }),
    lone: expect.objectContaining({ onlyIn: 'a' }),
  });
  expect(rowmill('diff', database.url, database.url, '--table', 'Both', '--table', 'lonely').status).toBe(4);
});

test.each([
  [0, 'The same: 4 rows', 'diff a.csv a.csv'],
  [4, 'FILE_NOT_FOUND', 'diff a.csv none.csv'],
  [3, 'over the data itself', 'diff a.csv b.csv --out b.csv'],
  [3, "B's option odd", 'diff a.csv b.csv --to-read odd=1'],
  [2, '--table needs a database', 'diff a.csv b.csv --table t'],
])('exit %i says "%s"', (status, words, command) => {
  expect(rowmill(...command.split(' '))).toMatchObject({ status, stderr: expect.stringContaining(words) });
});

test('--read is for the text file alone, beside an Arrow file', () => {
  scratch.write('spaced.csv', 's\n a\nb\n');
  rowmill('copy', 'spaced.csv', 'spaced.arrow', '--read', 'trim=false');
  expect(rowmill('diff', 'spaced.csv', 'spaced.arrow', '--read', 'trim=false').status).toBe(0);
});

test("verify exits with 5 for a difference, and refuses a sink that can't be read back", () => {
  const pipeline = (path) =>
    scratch.write(
      'p.yaml',
      `version: 1\nsource: { type: file, path: a.csv }\nsink: { type: file, path: '${path}', format: csv }`,
    );
  const { status, stdout } = rowmill('verify', pipeline('b.csv'), '--out', '-', '--out-format', 'csv');
  expect([status, stdout.split('\n')[0]]).toEqual([5, 'difference,id,s']);
  expect(rowmill('verify', pipeline('-'))).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('read back'),
  });
});

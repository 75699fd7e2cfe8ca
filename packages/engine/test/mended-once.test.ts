// A table with no key gets each mended row once, and under its own tenant, by whatever way the row comes back.
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { RowmillError } from '@rowmill/core';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemoryDeadLetters, Pipeline } from '@rowmill/engine';
import { DeadLetterFile, FileSink, FileSource, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import { AddColumns } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import { XlsxReader } from '@rowmill/xlsx';
import { toRecords } from '@rowmill/columns';
import { useScratch } from '../../../test/support/scratch';
import { workbookOf } from '../../xlsx/test/workbooks';

const scratch = useScratch();
const storage = () => new LocalFileSystem(scratch.folder);
const mend = (path, ...change) => scratch.write(path, scratch.read(path).replace(...change));
const failure = (code) => () => Promise.reject(new RowmillError(code, 'it failed'));

/** A pipeline whose sink appends to `rows`. Each of `hooks` runs once, before or after the next commit. */
function importer({ columns = { id: 'string', qty: 'integer' }, deadLetter } = {}) {
  const [rows, hooks] = [[], {}];
  const hook = (name) => {
    const run = hooks[name];
    delete hooks[name];
    return run?.();
  };
  const sink = {
    mode: 'append',
    destination: ['rows'],
    replay: { sink: () => sink },
    async open() {
      const own = [];
      return {
        write: async (batch) =>
          void own.push(...toRecords(batch.table).map((row) => Object.values(row).join())),
        async commit() {
          await hook('before');
          rows.push(...own);
          await hook('after');
        },
        abort: async () => undefined,
      };
    },
  };
  const pipeline = (path, tenant, name) =>
    new Pipeline({
      source: new FileSource(path, storage(), path.endsWith('xlsx') ? new XlsxReader() : new CsvReader()),
      rules: defineTable(columns),
      processors: tenant ? [new AddColumns({ tenant: { value: tenant } })] : [],
      sink,
      deadLetter: deadLetter ?? new DeadLetterFile('bad.jsonl', {}, scratch.folder),
      ...(name && { name, workspace: new LocalWorkspace(scratch.folder) }),
    });
  return {
    rows,
    hooks,
    load: (path, { tenant, ...options } = {}) => pipeline(path, tenant).run(options),
    replay: (tenant) => pipeline('in.csv', tenant, 'job').replay(),
    rejects: async (tenant, from = 'in.csv') =>
      (await pipeline(from, tenant).rejects(new FileSink('fix.csv', storage(), new CsvWriter()))).rows
        .written,
  };
}

async function mended(options) {
  scratch.write('in.csv', 'id,qty\na,1\nb,x\n');
  const job = importer(options);
  await job.load('in.csv');
  await job.rejects();
  scratch.write('unmended.csv', scratch.read('fix.csv'));
  mend('fix.csv', 'b,x', 'b,2');
  return job;
}

test('a row that a replay has loaded is skipped', async () => {
  const job = await mended();
  mend('bad.jsonl', '"qty":"x"', '"qty":"2"');
  await job.replay();
  expect((await job.load('fix.csv')).rows).toMatchObject({ written: 0, filtered: 1 });
  expect(job.rows).toEqual(['a,1', 'b,2']);
});

test('a row is refused, also by a replay, after a run that was stopped as it committed', async () => {
  const job = await mended();
  job.hooks.after = failure('COMMIT_UNKNOWN');
  await job.load('fix.csv');
  expect((await job.load('fix.csv')).validation.messages).toMatchObject([{ code: 'MAYBE_LOADED', line: 2 }]);
  mend('bad.jsonl', '"qty":"x"', '"qty":"2"');
  expect((await job.replay()).raised.code).toBe('MAYBE_LOADED');
  expect(job.rows).toEqual(['a,1', 'b,2']);
});

test('a row is refused after a replay that was stopped as it committed', async () => {
  const job = await mended();
  mend('bad.jsonl', '"qty":"x"', '"qty":"2"');
  job.hooks.after = failure('COMMIT_UNKNOWN');
  await job.replay();
  expect((await job.load('fix.csv')).raised.code).toBe('MAYBE_LOADED');
  expect(job.rows).toEqual(['a,1', 'b,2']);
});

test.each([
  ['WRITE_FAILED', false],
  ['COMMIT_UNKNOWN', true],
])('after a commit that failed with %s, the row loads once with restart: %s', async (code, restart) => {
  const job = await mended();
  job.hooks.before = failure(code);
  await job.load('fix.csv');
  expect((await job.load('fix.csv', { restart })).rows.written).toBe(1);
  expect((await job.load('fix.csv')).rows.filtered).toBe(1);
  expect(job.rows).toEqual(['a,1', 'b,2']);
});

test.each([
  ['a file', () => undefined],
  ['memory', () => new MemoryDeadLetters()],
])('of two runs at once with dead letters in %s, only one loads the row', async (_, store) => {
  const job = await mended({ deadLetter: store() });
  let second;
  job.hooks.before = async () => (second = await job.load('fix.csv'));
  await job.load('fix.csv');
  expect([second.raised.code, job.rows]).toEqual(['MAYBE_LOADED', ['a,1', 'b,2']]);
});

test('rows that someone has copied or added load once each', async () => {
  const job = await mended();
  mend('fix.csv', /b,2(.*\r?\n)/, 'b,2$1c,y$1d,4,\nd,4,\n');
  await job.load('fix.csv');
  mend('fix.csv', 'c,y', 'c,3');
  await job.load('fix.csv');
  await job.load('fix.csv');
  expect(job.rows).toEqual(['a,1', 'b,2', 'd,4', 'd,4', 'c,3']);
});

test('an older copy of the file does not bring a loaded row back', async () => {
  const job = await mended();
  for (const path of ['fix.csv', 'unmended.csv', 'fix.csv']) await job.load(path);
  expect([job.rows, scratch.read('bad.jsonl')]).toEqual([['a,1', 'b,2'], '']);
});

test('two copies of the file in one glob load a row once', async () => {
  const job = await mended();
  scratch.write('fix (1).csv', scratch.read('fix.csv'));
  await job.load('fix*.csv');
  expect(job.rows).toEqual(['a,1', 'b,2']);
});

test("tenants whose files have one name don't get each other's rows", async () => {
  const job = importer();
  scratch.write('in.csv', 'id,qty\na,1\nb,x\n');
  await job.load('in.csv', { tenant: 'north' });
  scratch.write('in.csv', 'id,qty\na,1\nb,x\nc,x\n');
  await job.load('in.csv', { tenant: 'south' });
  expect([await job.rejects('north'), await job.rejects('south')]).toEqual([1, 2]);
  mend('bad.jsonl', /"qty":"x"/g, '"qty":"2"');
  await job.replay('north');
  expect(job.rows).toEqual(['a,1,north', 'a,1,south', 'b,2,north']);
});

test('a repeated key does not become a new one by losing its zeros', async () => {
  const job = importer({ columns: { id: { type: 'string', unique: true } } });
  scratch.write('in.csv', 'id,qty\n001,1\n001,2\n');
  await job.load('in.csv');
  await job.rejects();
  mend('fix.csv', '\n001,', '\n1,');
  expect((await job.load('fix.csv')).validation.messages).toContainEqual(
    expect.objectContaining({ code: 'DIGITS_RESTORED', value: '1' }),
  );
});

test("a workbook's 1.234 comes back by way of CSV beside decimal commas", async () => {
  const job = importer({ columns: { price: 'float', qty: 'integer' } });
  const rows = [
    ['price', 'weight', 'qty'],
    [1, 0.5, 1],
    ['2,5', 1.234, 'x'],
  ];
  fs.writeFileSync(scratch.at('in.xlsx'), workbookOf(rows));
  await job.load('in.xlsx');
  await job.rejects(undefined, 'in.xlsx');
  mend('fix.csv', ',x,', ',2,');
  await job.load('fix.csv');
  expect(job.rows).toEqual(['1,0.5,1', '2.5,1.234,2']);
});

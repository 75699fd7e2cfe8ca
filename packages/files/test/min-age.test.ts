import fs from 'node:fs';
import { beforeEach, expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSource, LocalFileSystem, LocalWorkspace, StandardStreams } from '@rowmill/files';
import { byteSource } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
beforeEach(() => {
  const time = Date.now() / 1000 - 301;
  fs.utimesSync(scratch.write('old.csv', 'n\n1\n'), time, time);
  scratch.write('young.csv', 'n\n2\n');
});

async function run(path, mode, storage = new LocalFileSystem(scratch.folder)) {
  const sink = Object.assign(new MemorySink(), { mode });
  const source = new FileSource(path, storage, new CsvReader(), { minAge: '5m' });
  const { raised, validation } = await new Pipeline({ source, sink }).run();
  return { raised, messages: validation.messages, rows: sink.toRecords() };
}

test('a young file is left alone, with a warning that names it', async () =>
  expect(await run('*.csv', 'append')).toMatchObject({
    rows: [{ n: 1 }],
    messages: [{ severity: 'warning', code: 'FILE_TOO_NEW', file: 'young.csv' }],
  }));

test("a sink that would remove a young file's rows is left as it was", async () => {
  expect((await run('*.csv', 'replace')).raised).toMatchObject({ code: 'SOURCE_CHANGED', file: 'young.csv' });
  const { raised, messages } = await run('young.csv', 'replace');
  expect([raised, messages.map(({ code }) => code)]).toEqual([undefined, ['FILE_TOO_NEW', 'EMPTY_SOURCE']]);
});

/** Runs with `only_new`, and calls `onOpen` before each opening of a file. */
function runOnlyNew(onOpen) {
  const disk = new LocalFileSystem(scratch.folder);
  const storage = { open: (path) => (onOpen(path), disk.open(path)) };
  return new Pipeline({
    name: 'job',
    workspace: new LocalWorkspace(scratch.folder),
    source: new FileSource('old.csv', storage, new CsvReader(), { minAge: '5m', onlyNew: true }),
    sink: Object.assign(new MemorySink(), { mode: 'append' }),
  }).run();
}

test('a file that an earlier run loaded is opened once', async () => {
  expect((await runOnlyNew(() => {})).rows.written).toBe(1);
  const opened = [];
  const { status, rows } = await runOnlyNew((path) => opened.push(path));
  expect([status, rows.read, opened]).toEqual(['success', 0, ['old.csv']]);
});

test('a file that is written again just after its age was taken is not loaded', async () => {
  let opens = 0;
  const { raised } = await runOnlyNew(() => ++opens === 2 && scratch.write('old.csv', 'n\n1\n2'));
  expect(raised).toMatchObject({ code: 'SOURCE_CHANGED', file: 'old.csv' });
});

test('a storage that has no times is refused', async () => {
  expect((await run('in', 'append', { open: async () => byteSource('n\n1\n') })).raised.message).toMatch(
    /min_age needs/,
  );
  await expect(run('-', 'append', new StandardStreams())).rejects.toThrow(/min_age needs files/);
});

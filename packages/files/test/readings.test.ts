// A dead letter has each reading once. Whatever people do to the file, its rows replay with the same values or not at all.
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { Schema } from 'apache-arrow';
import { toRecords } from '@rowmill/columns';
import { RowmillError } from '@rowmill/core';
import { CsvReader } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { DeadLetterFile, FileSource, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const FOLDER = '.bad.jsonl.readings';
/** The bad rows of both have a price of 1.250, which each file's other rows give another meaning. */
const GERMAN = 'id;price;qty\n1;1.234,5;1\n2;1.250;x\n3;1.250;x\n4;1.250;x\n';
const ENGLISH = 'id,price,qty\n5,0.5,1\n6,1.250,x\n7,1.250,x\n';

function job({ deadLetter = 'bad.jsonl', source = 'in.csv', commit } = {}) {
  const rows = [];
  const sink = {
    mode: 'append',
    destination: ['rows'],
    replay: { sink: () => sink },
    open: async () => ({
      write: async ({ table }) =>
        void rows.push(...toRecords(table).map(({ id, price }) => `${id} ${price}`)),
      commit: async () => commit?.(),
      abort: async () => undefined,
    }),
  };
  const pipeline = new Pipeline({
    name: 'job',
    workspace: new LocalWorkspace(scratch.folder),
    source: new FileSource(source, new LocalFileSystem(scratch.folder), new CsvReader()),
    rules: defineTable({ price: 'float', qty: 'integer' }),
    sink,
    deadLetter: new DeadLetterFile(deadLetter, {}, scratch.folder),
  });
  return { rows, pipeline };
}

/** Loads files in turn, and takes each away afterwards. */
async function load(...contents) {
  for (const content of contents) {
    scratch.write('in.csv', content);
    expect((await job().pipeline.run()).status).toBe('success');
    fs.rmSync(scratch.at('in.csv'));
  }
}

async function replay(options) {
  const { rows, pipeline } = job(options);
  const result = await pipeline.replay();
  return result.status === 'failed' ? result.validation.messages.at(-1) : rows;
}

const linesOf = (name = 'bad.jsonl') => scratch.read(name).split('\n').filter(Boolean);
const write = (lines, name = 'bad.jsonl') => scratch.write(name, `${lines.join('\n')}\n`);
const mended = (line) => line.replace('"qty":"x"', '"qty":"1"');
const carriers = () => linesOf().map((line) => 'read_as' in JSON.parse(line));

test('each reading is in one entry and one private file, however many runs share it', async () => {
  await load(GERMAN, ENGLISH, GERMAN.replace('\n2;', '\n8;'));
  expect(carriers()).toEqual([true, false, false, true, false, false]);
  const digests = [...new Set(linesOf().map((line) => JSON.parse(line).reading))].sort();
  expect(scratch.list(FOLDER)).toEqual(digests);
  expect(
    [FOLDER, `${FOLDER}/${digests[0]}`].map((name) => fs.statSync(scratch.at(name)).mode & 0o777),
  ).toEqual([0o700, 0o600]);
});

test('lines may be deleted and reordered, those with read_as too', async () => {
  await load(GERMAN, ENGLISH);
  const lines = linesOf().map(mended);
  write([lines[2], lines[4], lines[1]]);
  expect(await replay()).toEqual(['4 1250', '7 1.25', '3 1250']);
  expect(scratch.list()).toEqual(['.rowmill', 'bad.jsonl']);
});

test('the file alone is enough, in any order, and still is after a replay', async () => {
  await load(GERMAN, ENGLISH);
  fs.rmSync(scratch.at(FOLDER), { recursive: true });
  write(
    linesOf()
      .map((line, at) => (at === 1 ? line : mended(line)))
      .reverse(),
  );
  expect(await replay()).toEqual(['7 1.25', '6 1.25', '4 1250', '2 1250']);
  expect([carriers(), scratch.list(FOLDER)]).toEqual([[true], [JSON.parse(linesOf()[0]).reading]]);
  write(linesOf().map(mended), 'elsewhere/moved.jsonl');
  expect(await replay({ deadLetter: 'elsewhere/moved.jsonl' })).toEqual(['3 1250']);
});

test('some lines under another name find their reading in the same folder, and leave it there', async () => {
  await load(GERMAN);
  write([mended(linesOf()[1])], 'some.jsonl');
  expect(await replay({ deadLetter: 'some.jsonl' })).toEqual(['3 1250']);
  expect(scratch.list(FOLDER)).toHaveLength(1);
});

test('a reading that is lost is taken from the source only if that still gives the very same', async () => {
  await load(GERMAN);
  write([mended(linesOf()[1])]);
  const { reading } = JSON.parse(linesOf()[0]);
  scratch.write(`${FOLDER}/${reading}`, 'damaged');
  const refusal = { code: 'MALFORMED_FILE', message: expect.stringContaining(`${FOLDER}/${reading}`) };
  expect(await replay()).toMatchObject(refusal);
  scratch.write('in.csv', 'id;price;qty\n1;0.5;1\n');
  expect(await replay()).toMatchObject(refusal);
  expect((await job().pipeline.rejects(new MemorySink())).validation.messages[0]).toMatchObject(refusal);
  scratch.write('in.csv', GERMAN);
  expect(await replay()).toEqual(['3 1250']);
});

test('a run whose entries are taken back takes its readings back, and no others', async () => {
  await load(GERMAN);
  const before = [linesOf(), scratch.list(FOLDER)];
  scratch.write('in.csv', ENGLISH);
  let during;
  const commit = () => {
    during = scratch.list(FOLDER).length;
    throw new RowmillError('WRITE_FAILED', 'it failed');
  };
  expect((await job({ commit }).pipeline.run()).status).toBe('failed');
  expect([during, linesOf(), scratch.list(FOLDER)]).toEqual([2, ...before]);
});

test('a glob does not take the readings for data', async () => {
  scratch.write('in/a.csv', GERMAN);
  await job({ source: 'in/a.csv', deadLetter: 'in/bad.jsonl' }).pipeline.run();
  fs.rmSync(scratch.at('in/bad.jsonl'));
  expect(scratch.list('in')).toEqual([FOLDER, 'a.csv']);
  expect((await job({ source: 'in/**/*' }).pipeline.run()).rows.read).toBe(4);
});

test.each(['\n', '\r\n', '\r'])(
  'thousands of entries, with lines that end in %j, are each loaded or kept once',
  async (ending) => {
    const ids = Array.from({ length: 3000 }, (_, at) => at + 1);
    await load(`id,price,qty\n0,0.5,1\n${ids.map((id) => `${id},1.5,x\n`).join('')}`);
    const edited = linesOf()
      .map((line, at) => (ids[at] % 3 === 0 ? line : mended(line)))
      .join(ending);
    scratch.write('bad.jsonl', edited);
    expect(await replay()).toEqual(ids.filter((id) => id % 3 > 0).map((id) => `${id} 1.5`));
    const left = linesOf();
    expect(
      left.map((line) => JSON.parse(line)).map(({ record, attempts }) => `${record.id} ${attempts}`),
    ).toEqual(ids.filter((id) => id % 3 === 0).map((id) => `${id} 1`));
    // This is what a replay leaves that is killed after its commit.
    scratch.write('bad.jsonl', edited);
    expect([await replay(), linesOf()]).toEqual([[], left]);
  },
);

test('an entry that joined dead letters both had is loaded once, or kept once', async () => {
  await load(GERMAN);
  const [first, ...rest] = linesOf();
  write([mended(first), ...rest, ...rest, mended(first)]);
  const sink = new MemorySink();
  await job().pipeline.rejects(sink);
  expect(sink.toRecords()).toHaveLength(3);
  expect(await replay()).toEqual(['2 1250']);
  expect(linesOf().map((line) => JSON.parse(line).record.id)).toEqual(['3', '4']);
});

test('two entries with one id and other values are refused', async () => {
  await load(GERMAN);
  const lines = linesOf();
  write([...lines, mended(lines[1])]);
  expect(await replay()).toMatchObject({ code: 'MALFORMED_FILE', line: 4 });
  expect((await job().pipeline.rejects(new MemorySink())).status).toBe('failed');
  expect(linesOf()).toHaveLength(4);
});

test('equal rows that were made of one row have ids of their own', () => {
  const letter = {
    table: 't',
    row: 1,
    record: { a: '1' },
    messages: [],
    reading: { schema: new Schema([]) },
  };
  const lines = new TextDecoder().decode(new DeadLetterFile('bad.jsonl').encode([letter, letter, letter]));
  expect(new Set(lines.match(/"id":"\w+"/g)).size).toBe(3);
});

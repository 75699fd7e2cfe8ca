// A large file is read once, in the types that its first rows suggest, wherever that gives what two passes would.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { joinChunks, toIpc } from '@rowmill/columns/internal';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { DeadLetterFile, FileSink, FileSource, LocalFileSystem } from '@rowmill/files';
import { JsonReader } from '@rowmill/json';
import { FilterRows } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import { BIN } from '../../../test/support/command';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const FILLER = 'x'.repeat(200);
const CSV = `n,price,day,none,text\n${lines(22_000, (row) => `${row},${row}.5,0${1 + (row % 9)}.03.2031,,${FILLER}`)}`;
const JSONL = lines(22_000, (row) => `{"n":${row},"tags":[1],"none":null,"text":"${FILLER}"}`);

async function read(name, settings, runOptions) {
  const [sink, logged] = [new MemorySink(), []];
  const reader = name.endsWith('csv') ? new CsvReader() : new JsonReader({ lines: true });
  const source = new FileSource(name, new LocalFileSystem(scratch.folder), reader);
  const phases = new Set();
  fs.rmSync(scratch.at('bad.jsonl'), { force: true });
  const logger = { log: (_, message) => logged.push(message) };
  const result = await new Pipeline({ source, sink, logger, threads: 0, ...settings }).run({
    ...runOptions,
    onProgress: ({ phase }) => phases.add(phase),
  });
  const { messages, ...rest } = { ...result.toJSON(), run: undefined };
  return {
    way: logged.some((line) => line.startsWith('starting over'))
      ? 'over'
      : phases.has('scanning')
        ? 'twice'
        : 'once',
    outcome: {
      ...rest,
      messages: messages.map((message) => JSON.stringify(message)).sort(),
      table: Buffer.from(toIpc(joinChunks(sink.table))).toString('base64'),
      letters:
        fs.existsSync(scratch.at('bad.jsonl')) && scratch.read('bad.jsonl').replace(/"run":"[^"]*"/g, ''),
    },
  };
}

test.each([
  ['in.csv', 'like the rest', '1,2,01.01.2031,,a\n\n 3 ,4,,,b\n', 'once'],
  ['in.csv', 'a ragged row', '1,2\n', 'once'],
  ['in.csv', 'a fraction among integers', '1.5,2,,,a\n', 'over'],
  ['in.csv', 'a code that would convert', '007,2,,,a\n', 'over'],
  ['in.csv', 'a number that a float would round', '1,70000000000000000.03,,,a\n', 'over'],
  ['in.csv', 'a date that turns the others round', '1,2,03.31.2031,,a\n', 'over'],
  ['in.csv', 'a first value in a column', '1,2,,5,a\n', 'over'],
  ['in.csv', 'a quote that never closes', '1,2,,,"a\n', 'over'],
  ['in.jsonl', 'like the rest', '{"n":1}\n\nnot json\n', 'once'],
  ['in.jsonl', 'a new key', '{"n":1,"more":2}\n', 'over'],
  ['in.jsonl', 'a number in quotes', '{"n":"1"}\n', 'over'],
  ['in.jsonl', 'an object among lists', '{"tags":{"a":1}}\n', 'over'],
  ['in.jsonl', 'far more rows in a chunk', '{}\n'.repeat(70_000), 'over'],
])('%s that ends with %s gives what two passes do', async (name, _, end, way) => {
  scratch.write(name, (name === 'in.csv' ? CSV : JSONL) + end);
  const settings = {
    deadLetter: new DeadLetterFile(scratch.at('bad.jsonl')),
    processors: [new FilterRows('text', '!=', '')],
  };
  const [guessed, careful] = [await read(name, settings), await read(name, settings, { onExplain() {} })];
  expect([guessed.way, careful.way]).toEqual([way, 'twice']);
  expect({ ...guessed.outcome, table: guessed.outcome.table === careful.outcome.table }).toEqual({
    ...careful.outcome,
    table: true,
  });
});

test("a run that fails gives the file's first fault, as two passes would", async () => {
  scratch.write('in.csv', `${CSV.replace('\n15000,', '\n15000,,')}"\n`);
  const { way, outcome } = await read('in.csv');
  expect([way, outcome.messages]).toEqual(['over', [expect.stringContaining('MALFORMED_FILE')]]);
});

test("users' code, a log of bad rows and a pipe never see a guess", async () => {
  scratch.write('in.csv', `${CSV}1.5,2,,,a\n`);
  const own = [
    { processors: [{ process: (batch) => batch }] },
    { rules: defineTable({}, { validators: [{ isValid: () => true }] }) },
    { onError: 'log_and_continue' },
  ];
  for (const settings of [
    ...own,
    { sink: new FileSink('/dev/null', new LocalFileSystem(), new CsvWriter()) },
  ])
    expect((await read('in.csv', settings)).way).toBe('twice');
  const piped = spawnSync(
    'bash',
    [
      '-c',
      '"$0" "$1" copy <(cat in.csv) out.csv --from-format csv && "$0" "$1" copy in.csv >(wc -l) --to-format csv',
      process.execPath,
      BIN,
    ],
    { cwd: scratch.folder },
  );
  expect(String(piped.stdout).trim()).toBe('22002');
  expect([piped.status, scratch.read('out.csv').split('\n').length, scratch.list()]).toEqual([
    0,
    22_003,
    ['in.csv', 'out.csv'],
  ]);
});

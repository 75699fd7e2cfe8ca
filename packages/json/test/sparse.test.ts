import { expect, test } from '@jest/globals';
import { MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { DeadLetterFile, FileSource, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import { JsonReader } from '@rowmill/json';
import { defineTable } from '@rowmill/schema';
import { lines, readWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const record = (row) => ({ [`k${row % 1200}`]: row });
const records = Array.from({ length: 20_000 }, (_, row) => record(row));
const asLines = (rows) => lines(rows.length, (row) => JSON.stringify(rows[row - 1]));
const wanted = () => defineTable({ k7: { type: 'integer', optional: true } }, { extraColumns: 'drop' });
const sevens = records.map((each) => each.k7 ?? null);
const files = (glob) =>
  new FileSource(glob, new LocalFileSystem(scratch.folder), new JsonReader({ lines: true }));

async function run(source, options) {
  const sink = new MemorySink();
  return { result: await new Pipeline({ source, sink, ...options }).run(), sink };
}

/** The rows in each batch that a source gives. */
async function batchSizes(source) {
  const sizes = [];
  const counting = {
    async *read(context) {
      for await (const batch of source.read(context)) {
        sizes.push(batch.numRows);
        if (sizes.length === 1) yield batch;
      }
    },
  };
  expect((await run(counting)).result.raised).toBeUndefined();
  return sizes;
}

test.each([
  ['lines', { lines: true }, asLines(records)],
  ['a document', {}, JSON.stringify(records)],
  ['records', { records: 'a.b' }, JSON.stringify({ a: { b: records } })],
])('sparse keys in %s are refused, and declared ones can be read', async (_, options, text) => {
  const { raised } = (await readWith(new JsonReader(options), text)).result;
  expect([raised.code, raised.message]).toEqual([
    'LIMIT_EXCEEDED',
    expect.stringMatching(/20,000 records have 1,200 keys.*extra_columns/),
  ]);
  expect((await readWith(new JsonReader(options), text, { rules: wanted() })).rows.flat()).toEqual(sevens);
});

test.each([
  ['objects', records.map((each, row) => ({ [`c${row % 2}`]: each }))],
  [
    'lists',
    [0, 1].map((at) => ({ [`c${at}`]: [...records, ...records].filter((_, row) => row % 2 === at) })),
  ],
])('sparse keys in %s are refused, and can be kept as JSON', async (_, rows) => {
  const read = (run) => readWith(new JsonReader({ lines: true }), asLines(rows), run);
  expect((await read()).result.raised.code).toBe('LIMIT_EXCEEDED');
  const got = await read({ rules: defineTable({ c0: 'string', c1: 'string' }) });
  expect(got.rows[1]).toEqual([null, JSON.stringify(rows[1].c1)]);
});

test('a run with a limit, or a small file, is not refused', async () => {
  const reader = new JsonReader({ lines: true });
  const limited = await readWith(reader, asLines(records), { maxRecords: 3 });
  const small = await readWith(reader, asLines(records.slice(0, 1001)));
  expect([limited, small].map(({ table }) => [table.numRows, table.numCols])).toEqual([
    [3, 1200],
    [1001, 1001],
  ]);
});

test('a dead letter keeps the keys that were not decoded, and can be replayed', async () => {
  scratch.write('in.jsonl', asLines([...records, { k7: 'bad', k8: [1] }]));
  const deadLetter = new DeadLetterFile(scratch.at('bad.jsonl'));
  const sink = new MemorySink();
  const workspace = new LocalWorkspace(scratch.at('state'));
  const pipeline = new Pipeline({
    name: 'job',
    workspace,
    source: files('in.jsonl'),
    sink,
    rules: wanted(),
    deadLetter,
  });
  await pipeline.run();
  expect(JSON.parse(scratch.read('bad.jsonl').trim().split('\n').at(-1)).record).toEqual({
    k7: 'bad',
    k8: [1],
  });
  scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace('"k7":"bad"', '"k7":5'));
  const { raised, validation } = await pipeline.replay();
  expect([raised, validation.messages, sink.toRecords().at(-1)]).toEqual([undefined, [], { k7: 5 }]);
});

test('files that each have keys of their own count together', async () => {
  for (const file of [0, 1, 2])
    scratch.write(`${file}.jsonl`, asLines(records.filter((_, row) => row % 3 === file)));
  expect((await run(files('*.jsonl'))).result.raised.message).toContain('20,000 records in 3 files');
  const { sink } = await run(files('*.jsonl'), { rules: wanted() });
  const values = sink.toRecords().map(({ k7 }) => k7);
  expect([values.length, values.filter(Boolean)]).toEqual([20_000, sevens.filter(Boolean)]);
});

test('a RecordSource is refused too, unless it drops the fields', async () => {
  expect((await run(new RecordSource(records))).result.raised.code).toBe('LIMIT_EXCEEDED');
  const { sink } = await run(new RecordSource(records, { columns: { k7: 'integer' }, extraColumns: 'drop' }));
  expect(sink.toRecords().map(({ k7 }) => k7)).toEqual(sevens);
});

test('batches are cut by their cells, in lists, among files and in a RecordSource', async () => {
  const few = records.slice(0, 500);
  scratch.write('lists.jsonl', asLines(Array(20).fill({ list: few })));
  expect(await batchSizes(files('lists.jsonl'))).toEqual([17, 3]);
  scratch.write('a.ndjson', asLines(Array(9000).fill({ k0: 1 })));
  scratch.write('b.ndjson', asLines(few));
  expect(await batchSizes(files('*.ndjson'))).toEqual([8389, 611, 500]);
  expect(await batchSizes(new RecordSource(records.slice(0, 4000)))).toEqual([3496, 504]);
});

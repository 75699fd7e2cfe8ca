import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { toRecords } from '@rowmill/columns';
import { CsvReader } from '@rowmill/csv';
import { MemoryDeadLetters, MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { FileSource, LocalFileSystem, StreamSource } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';
import fc from 'fast-check';
import { holds, lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const csv = (text) => new StreamSource(Buffer.from(text), new CsvReader());
const rules = defineTable({ id: 'integer' });

async function all(items, into = []) {
  for await (const item of items) into.push(item);
  return into;
}

function endless() {
  const feed = { made: 0, isClosed: false };
  function* records() {
    try {
      for (;;) yield { id: ++feed.made };
    } finally {
      feed.isClosed = true;
    }
  }
  return Object.assign(feed, { source: new RecordSource(records(), { columns: { id: 'integer' } }) });
}

describe('rows()', () => {
  test('gives exact values, and the result afterwards', async () => {
    const source = csv('id,price,day\n9007199254740993,1.50,2024-02-29\n1,,\n');
    const pipeline = new Pipeline({
      source,
      rules: defineTable({ id: 'integer', price: 'decimal(5,2)', day: 'date' }),
    });
    const rows = pipeline.rows();
    expect(() => rows.result).toThrow('until the loop has ended');
    expect(await all(rows)).toEqual([
      { id: 9007199254740993n, price: '1.50', day: '2024-02-29' },
      { id: 1, price: null, day: null },
    ]);
    expect(rows.result.rows).toEqual({ read: 2, written: 2, filtered: 0, rejected: 0 });
    await expect(all(rows)).rejects.toThrow('only once');
    expect(await all(pipeline.rows())).toHaveLength(2);
  });

  test('keeps any text', () =>
    holds(
      fc.asyncProperty(
        fc.array(fc.option(fc.string({ unit: 'binary', size: 'medium' })), { size: 'medium' }),
        async (texts) => {
          const records = texts.map((text) => ({ text }));
          const source = new RecordSource(records, { columns: { text: 'string' } });
          expect(await all(new Pipeline({ source }).rows())).toEqual(records);
        },
      ),
      40,
    ));

  test('throws for a bad row, unless something takes it', async () => {
    const source = csv('id\n1\nx\n3\n');
    const rows = new Pipeline({ source, rules }).rows();
    await expect(all(rows)).rejects.toMatchObject({ code: 'CONVERSION_FAILED' });
    expect(rows.result.isFailure).toBe(true);
    const deadLetter = new MemoryDeadLetters();
    for (const settings of [{ deadLetter }, { onError: 'log_and_continue' }])
      expect(await all(new Pipeline({ source, rules, ...settings }).rows())).toEqual([{ id: 1 }, { id: 3 }]);
    expect(deadLetter.letters).toHaveLength(1);
  });

  test.each(['break', 'throw', 'abort'])('waits for the loop, and frees the source on %s', async (how) => {
    const [feed, stop] = [endless(), new AbortController()];
    const rows = new Pipeline({ source: feed.source, rules }).rows({ signal: stop.signal });
    let taken = 0;
    const loop = async () => {
      for await (const { id } of rows) {
        taken = id;
        await setTimeout(30);
        if (how === 'break') break;
        if (how === 'throw') throw new Error('mine');
        stop.abort();
      }
    };
    const ended = await loop().catch(({ code, message }) => code ?? message);
    expect(ended).toBe({ throw: 'mine', abort: 'CANCELLED' }[how]);
    expect([taken, feed.made, feed.isClosed, rows.result.raised.code]).toEqual([1, 4096, true, 'CANCELLED']);
  });

  test('never gives a row in a type that a later one changes', async () => {
    const path = scratch.write(
      'in.csv',
      `id,pad\n${lines(9000, (id) => `${id},${'x'.repeat(1000)}`)}last,x\n`,
    );
    const source = new FileSource(path, new LocalFileSystem(), new CsvReader());
    const rows = await all(new Pipeline({ source, threads: 0 }).rows());
    expect([rows.length, rows[0].id]).toEqual([9001, '1']);
  });

  test('serves calls of next that overlap, in order', async () => {
    const rows = new Pipeline({ source: csv('id\n1\n2\n3\n'), batchSize: 2 }).rows()[Symbol.asyncIterator]();
    const steps = await Promise.all([1, 2, 3, 4].map(() => rows.next()));
    expect(steps.map(({ value }) => value?.id)).toEqual([1, 2, 3, undefined]);
  });

  test('takes the place of a sink, in the one table that has none', async () => {
    const [source, sink] = [csv('id\n1\n'), new MemorySink()];
    await expect(all(new Pipeline({ source, sink }).rows())).rejects.toMatchObject({
      code: 'CONFIG_INVALID',
    });
    const tables = { a: { source, sink }, b: { source: csv('id\n2\n') } };
    expect([await all(new Pipeline({ tables }).rows()), sink.toRecords()]).toEqual([
      [{ id: 2 }],
      [{ id: 1 }],
    ]);
  });
});

test('batches() gives no empty batch', async () => {
  const pipeline = new Pipeline({
    source: csv('id\nx\n2\n3\n'),
    rules,
    batchSize: 1,
    onError: 'log_and_continue',
  });
  expect((await all(pipeline.batches())).map(({ table }) => toRecords(table))).toEqual([
    [{ id: 2 }],
    [{ id: 3 }],
  ]);
});

test('check needs no sink, and run does', async () => {
  const pipeline = new Pipeline({ source: csv('id\nx\ny\n3\n'), rules });
  expect((await pipeline.check()).rows.rejected).toBe(2);
  expect((await pipeline.run()).raised.code).toBe('CONFIG_INVALID');
});

describe('a field that a RecordSource has no column for', () => {
  const late = [...Array.from({ length: 5000 }, (_, id) => ({ id })), { id: 1, vip: true }, {}];
  async function read(records, ofRules, extraColumns) {
    const source = new RecordSource(records, { columns: { id: 'integer' }, extraColumns });
    const rows = new Pipeline({
      source,
      rules: defineTable({ id: 'integer' }, { extraColumns: ofRules }),
    }).rows();
    return [(await all(rows)).slice(-2), rows.result.validation.messages.map(({ code }) => code)];
  }
  const without = [{ id: 1 }, { id: null }];
  const kept = [
    { id: 1, vip: true },
    { id: null, vip: null },
  ];

  test('is dropped, kept or refused', async () => {
    expect(await read(late.values(), 'drop')).toEqual([without, []]);
    expect(await read(late, 'keep')).toEqual([kept, []]);
    expect(await read(late.slice(-3).values(), 'keep')).toEqual([kept, []]);
    expect(await read(late.values(), 'keep', 'keep')).toEqual([kept, []]);
    await expect(read(late, 'fail')).rejects.toMatchObject({ code: 'UNEXPECTED_COLUMN', row: 5001 });
  });

  test('makes its row bad if it comes too late to be kept', async () => {
    await expect(read(late.values(), 'keep')).rejects.toMatchObject({ code: 'UNEXPECTED_COLUMN', row: 5001 });
  });
});

test('an iterator that is used up does not pass for an empty table', async () => {
  const pipeline = new Pipeline({ source: new RecordSource([{ id: 1 }].values()) });
  await pipeline.check();
  await expect(all(pipeline.rows())).rejects.toMatchObject({ code: 'READ_FAILED' });
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { DeadLetterFile, StreamSource } from '@rowmill/files';
import { Cast, FilterRows, MapRows, RenameColumns } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import fc from 'fast-check';
import { holds, lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { underRules } from './runs';

const scratch = useScratch();
const COLUMNS = { id: { type: 'integer', primaryKey: true }, price: { type: 'decimal(6,2)', min: 0 } };
const TEXT = 'ID,Price,memo\n1,1.5,"two\nlines"\n2,POA,a\n3,1,b,extra\nx,-1.0,secret\n1,2,c\n5,3,d\n';

const keeping = (text, settings, options) =>
  underRules(text, COLUMNS, {
    onError: undefined,
    deadLetter: new DeadLetterFile(scratch.at('dead.jsonl'), settings),
    ...options,
  });
const entries = () =>
  fs.existsSync(scratch.at('dead.jsonl'))
    ? scratch
        .read('dead.jsonl')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    : [];
const pipelineOf = (text, options) =>
  new Pipeline({
    source: new StreamSource(Buffer.from(text), new CsvReader()),
    rules: defineTable(COLUMNS),
    sink: new MemorySink(),
    ...options,
  });

describe('the dead letter', () => {
  test('holds each bad row once, as the source had it, with all its reasons', async () => {
    const { result } = await keeping(TEXT);
    expect(result.rows).toEqual({ read: 6, written: 2, filtered: 0, rejected: 4 });
    expect(
      entries().map(({ line, row, messages, record, raw }) => [
        line,
        row,
        messages.map(({ code }) => code),
        record ?? raw,
      ]),
    ).toEqual([
      [4, 2, ['CONVERSION_FAILED'], { ID: '2', Price: 'POA', memo: 'a' }],
      [5, 3, ['RAGGED_ROW'], '3,1,b,extra'],
      [6, 4, ['CONVERSION_FAILED', 'OUT_OF_RANGE'], { ID: 'x', Price: '-1.0', memo: 'secret' }],
      [7, 5, ['PK_DUPLICATE'], { ID: '1', Price: '2', memo: 'c' }],
    ]);
    expect(entries()[0]).toMatchObject({ version: 2, attempts: 0, file: 'in' });
    expect(fs.statSync(scratch.at('dead.jsonl')).mode & 0o777).toBe(0o600);
  });

  test('grows across runs, but never by the same row', async () => {
    for (const text of [TEXT, TEXT, `${TEXT}6,free,e\n`]) await keeping(text);
    expect(entries().map(({ row }) => row)).toEqual([2, 3, 4, 5, 7]);
  });

  test('writes a row again whose line a crash cut short', async () => {
    await keeping(TEXT);
    scratch.write('dead.jsonl', scratch.read('dead.jsonl').slice(0, -20));
    await keeping(TEXT);
    expect(JSON.parse(scratch.read('dead.jsonl').trim().split('\n').at(-1)).row).toBe(5);
  });

  test('has no trace of an omitted column, even in a message or an unsplit row', async () => {
    await keeping(TEXT, { omit: ['price', 'Memo'] });
    expect(entries()).toHaveLength(4);
    expect(scratch.read('dead.jsonl')).not.toMatch(/POA|secret|extra|-1\./);
  });

  test("leaves someone else's file alone", async () => {
    scratch.write('dead.jsonl', 'id,name\n');
    expect((await keeping(TEXT)).result.raised.code).toBe('MALFORMED_FILE');
    expect(scratch.read('dead.jsonl')).toBe('id,name\n');
  });

  test('must be an ordinary file', async () => {
    execFileSync('mkfifo', [scratch.at('dead.jsonl')]);
    expect((await keeping(TEXT)).result.raised.code).toBe('WRITE_FAILED');
  });

  describe('when the sink fails to commit', () => {
    async function failToCommit(meanwhile = async () => {}) {
      const nothing = async () => {};
      async function commit() {
        await meanwhile();
        throw Object.assign(new Error('gone'), { code: 'CONNECTION_FAILED' });
      }
      const sink = { open: async () => ({ write: nothing, commit, abort: nothing }) };
      const deadLetter = new DeadLetterFile(scratch.at('dead.jsonl'));
      expect((await pipelineOf(TEXT, { sink, deadLetter }).run()).raised.code).toBe('CONNECTION_FAILED');
    }
    const anotherRun = () => keeping('id,price\n1,1\n2,free\n');

    test('is taken back, to nothing or to what it was', async () => {
      await failToCommit();
      expect(scratch.list()).toEqual([]);
      await anotherRun();
      await failToCommit();
      expect(entries().map(({ record }) => record.price)).toEqual(['free']);
    });

    test('is taken back through a link, which stays', async () => {
      fs.symlinkSync('real.jsonl', scratch.at('dead.jsonl'));
      await failToCommit();
      expect(scratch.read('dead.jsonl')).toBe('');
    });

    test('loses nothing that another run has added since', async () => {
      await failToCommit(anotherRun);
      expect(entries().at(-1).record.price).toBe('free');
    });
  });

  test("keeps the source's row when a later stage rejects it", async () => {
    const fussy = (record) => (record.amount === '3.00' ? JSON.parse('{') : record);
    const processors = [
      new RenameColumns({ price: 'amount' }),
      new Cast({ id: 'string' }),
      new MapRows(fussy),
    ];
    await keeping(TEXT, {}, { processors });
    expect(entries().at(-1)).toMatchObject({
      stage: 'processors',
      record: { ID: '5', Price: '3', memo: 'd' },
      messages: [{ code: 'PROCESSOR_FAILED' }],
    });
  });

  test('takes the whole batch of a processor that throws', async () => {
    const process = (batch) => (batch.origin.place(0).row === 3 ? JSON.parse('{') : batch);
    const text = `id,price\n${lines(6, (row) => `${row},1`)}`;
    await keeping(text, {}, { processors: [{ process }], batchSize: 2 });
    expect(entries().map(({ row }) => row)).toEqual([3, 4]);
  });
});

describe('the policy', () => {
  test('fails at the first bad row by default, and says how to go on', async () => {
    const { raised, rows } = await pipelineOf(TEXT).run();
    expect([raised.code, raised.line, rows.written]).toEqual(['CONVERSION_FAILED', 4, 0]);
    expect(raised.message).toContain('dead_letter');
  });

  test('a check reads on, fails where a run would, and keeps nothing', async () => {
    const strict = await pipelineOf(TEXT).check();
    expect([strict.status, strict.rows.rejected]).toEqual(['failed', 4]);
    const lenient = await pipelineOf(TEXT, {
      deadLetter: new DeadLetterFile(scratch.at('dead.jsonl')),
    }).check();
    expect([lenient.status, lenient.rows.rejected, scratch.list()]).toEqual(['success', 4, []]);
  });

  test.each([
    [TEXT, { maxRows: 4 }, undefined],
    [TEXT, { maxRows: 3 }, 'TOO_MANY_REJECTS'],
    [TEXT, { maxPercent: 67 }, undefined],
    [TEXT, { maxPercent: 66 }, 'TOO_MANY_REJECTS'],
    ['id,price\n1,POA\n', {}, 'TOO_MANY_REJECTS'],
  ])('a budget (%#) commits or aborts the dead letter with the rows', async (text, settings, code) => {
    const { result } = await keeping(text, settings);
    expect([result.raised?.code, entries().length]).toEqual([code, code ? 0 : 4]);
  });

  test.each([
    [10, 'success'],
    [9, 'failed'],
  ])('a replace with one bad row in %i is a %s', async (count, status) => {
    const sink = Object.assign(new MemorySink(), { mode: 'replace' });
    const text = `id,price\n${lines(count, (row) => `${row},${row - 2}`)}`;
    expect((await pipelineOf(text, { sink, onError: 'log_and_continue' }).run()).status).toBe(status);
  });

  test('haltOn wins over a dead letter', async () => {
    expect((await keeping(TEXT, {}, { haltOn: 'error' })).result.raised.line).toBe(4);
  });
});

test('the rows add up, agree with a row-by-row model, and do not depend on the batch size', async () => {
  const row = fc.tuple(
    fc.constantFrom('1', '2', '3', '4', '5', '6', '', 'x'),
    fc.constantFrom('0', '1', '2.5', '-1', '1.001', '1,9'),
  );
  await holds(
    fc.asyncProperty(
      fc.array(row, { maxLength: 20 }),
      fc.integer({ min: 1, max: 7 }),
      async (some, batchSize) => {
        const given = [['0', '1'], ...some];
        const seen = new Set();
        const fates = given.map(([id, price]) => {
          if (!/\d/.test(id) || !['0', '1', '2.5'].includes(price) || seen.has(id)) return 'rejected';
          seen.add(id);
          return price === '0' ? 'filtered' : 'written';
        });
        const rowsThatAre = (fate) => [...fates.keys()].filter((index) => fates[index] === fate);
        const text = `id,price\n${given.map((cells) => `${cells}\n`).join('')}`;
        const runs = [];
        for (const size of [batchSize, undefined]) {
          fs.rmSync(scratch.at('dead.jsonl'), { force: true });
          const { result, rows } = await keeping(
            text,
            {},
            { batchSize: size, processors: [new FilterRows('price', '>', 0)] },
          );
          expect(result.rows).toEqual({
            read: given.length,
            ...Object.fromEntries(
              ['written', 'filtered', 'rejected'].map((fate) => [fate, rowsThatAre(fate).length]),
            ),
          });
          expect(rows.map(([id]) => String(id))).toEqual(
            rowsThatAre('written').map((index) => given[index][0]),
          );
          expect(entries().map(({ row }) => row - 1)).toEqual(rowsThatAre('rejected'));
          runs.push([
            { ...result.toJSON(), run: undefined },
            entries().map((entry) => ({ ...entry, run: '' })),
          ]);
        }
        expect(runs[0]).toEqual(runs[1]);
      },
    ),
    60,
  );
});

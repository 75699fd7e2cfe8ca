import { describe, expect, test } from '@jest/globals';
import { Pipeline } from '@rowmill/engine';
import { DeadLetterFile } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';
import { SqlSink } from '@rowmill/sql';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { asCsv, csv, read } from './runs';

const scratch = useScratch();

describe.each(DIALECTS)('%s with a dead letter', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const load = (text, sinkOptions, { budget, ...options } = {}) =>
    new Pipeline({
      source: csv(text),
      sink: new SqlSink(db.knex, 't', sinkOptions),
      deadLetter: new DeadLetterFile(scratch.at('dead.jsonl'), budget),
      ...options,
    }).run();
  const kept = () =>
    scratch
      .read('dead.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map(({ row, stage }) => `${row} ${stage}`);
  const create = () => db.sql('create table t (id integer primary key, n integer not null check (n > 0))');

  test.each([
    ['append', undefined],
    ['append', 7],
    ['upsert', undefined],
    ['replace', 50],
  ])('%s in batches of %s loses only the refused rows, in source order', async (mode, batchSize) => {
    await create();
    const odd = { 1: '0', 2: '', 77: 'x', 130: '1.5', 200: '-1' };
    const text = `id,n\n${lines(200, (row) => `${row},${odd[row] ?? row}`)}`;
    const rules = defineTable({ id: { type: 'integer', primaryKey: true }, n: 'float' });
    const { rows } = await load(text, { mode }, { batchSize, rules });
    expect(rows).toEqual({ read: 200, written: 195, filtered: 0, rejected: 5 });
    expect(kept()).toEqual(['1 sink', '2 sink', '77 read', '130 sink', '200 sink']);
    expect((await read(db)).records.filter(({ id, n }) => id === n)).toHaveLength(195);
  });

  test('a replace with over a tenth of its rows bad leaves the table as it was', async () => {
    await create();
    await db.sql('insert into t values (9, 9)');
    const { raised } = await load('id,n\n1,1\n2,0\n', { mode: 'replace' });
    expect([raised.code, await asCsv(db)]).toEqual(['TOO_MANY_REJECTS', 'id,n\n9,9\n']);
    expect(scratch.list()).not.toContain('dead.jsonl');
  });

  test('with commit: batch, a failed run keeps the letters of the batches that it committed', async () => {
    await create();
    const options = { batchSize: 2, budget: { maxRows: 1 } };
    const { rows } = await load('id,n\n1,1\n2,0\n3,3\n4,0\n', { commit: 'batch' }, options);
    expect([rows.written, await asCsv(db), kept()]).toEqual([1, 'id,n\n1,1\n', ['2 sink']]);
  });

  test('a table that is created gets the declared key', async () => {
    const rules = defineTable({ id: { type: 'string', primaryKey: true } });
    for (const text of ['id\na\n', 'id\nb\na\n']) await load(text, { createTable: true }, { rules });
    expect([await asCsv(db), kept()]).toEqual(['id\na\nb\n', ['2 sink']]);
  });
});

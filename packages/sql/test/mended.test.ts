// A mended file only adds to a table, whatever the sink's mode.
import { describe, expect, test } from '@jest/globals';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { Pipeline } from '@rowmill/engine';
import { DeadLetterFile, FileSink, FileSource, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';
import { SqlSink } from '@rowmill/sql';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();

describe.each(DIALECTS)('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);
  const storage = () => new LocalFileSystem(scratch.folder);
  const pipeline = (path, mode, options = {}) =>
    new Pipeline({
      source: new FileSource(path, storage(), new CsvReader()),
      rules: defineTable({ id: { type: 'integer', primaryKey: true }, qty: 'integer' }),
      sink: new SqlSink(database.knex, 't', { mode, createTable: true }),
      deadLetter: new DeadLetterFile('bad.jsonl', { maxPercent: 90 }, scratch.folder),
      ...{ name: 'job', workspace: new LocalWorkspace(scratch.folder), ...options },
    });
  const rows = async () =>
    (await database.knex('t').orderBy('id')).map(({ id, qty }) => `${id}:${qty}`).join(' ');

  async function load(text, mode, options) {
    scratch.write('in.csv', `id,qty\n${text}`);
    expect((await pipeline('in.csv', mode, options).run()).raised).toBeUndefined();
  }

  async function sendBack(mode, options) {
    await pipeline('in.csv', mode).rejects(new FileSink('fix.csv', storage(), new CsvWriter()));
    scratch.write('fix.csv', scratch.read('fix.csv').replaceAll(',x,', ',7,'));
    const result = await pipeline('fix.csv', mode, options).run({ restart: true });
    expect(result.raised).toBeUndefined();
    return result.rows;
  }

  test.each([
    ['replace', {}],
    ['upsert', {}],
    ['sync', {}],
    ['append', { checkpoint: true, batchSize: 1 }],
  ])('in mode %s, the good rows stay as they are', async (mode, options) => {
    await load('1,1\n2,x\n1,5\n3,x\n', mode, options);
    expect(await sendBack(mode, options)).toMatchObject({ written: 2, rejected: 1 });
    expect(await rows()).toBe('1:1 2:7 3:7');
  });

  test('in an upsert, only a row of the latest run overwrites another', async () => {
    await load('1,1\n2,1\n', 'upsert');
    await load('1,x\n3,1\n', 'upsert');
    await load('1,2\n2,x\n', 'upsert');
    await sendBack('upsert');
    expect(await rows()).toBe('1:2 2:7 3:1');
  });
});

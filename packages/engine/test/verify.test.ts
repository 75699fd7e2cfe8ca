import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Pipeline, RecordSink, RecordSource } from '@rowmill/engine';
import { LocalWorkspace } from '@rowmill/files';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { counts, describing, file, onlyTable, table } from './comparing';

const scratch = useScratch();
const verdict = (result) => [result.run.raised?.message ?? result.status, result.rows];
const source = file('in.csv');
const write = (...lines) => scratch.write('in.csv', `id,s\n${lines.join('\n')}\n`);
const everyFile = () =>
  fs
    .readdirSync(scratch.folder, { recursive: true })
    .map((name) => [name, fs.statSync(scratch.at(name)).mtimeMs].join())
    .sort();

describe('files', () => {
  const { run, verify } = describing(scratch);

  test.each([
    ['a CSV file', file('out.csv')],
    ['one with no header', file('out.csv.gz', { format: { header: false, delimiter: ';' } })],
    ['a workbook', file('out.xlsx')],
    ['a folder in partitions', file('out/', { mode: 'append', partition_by: ['name'] })],
  ])('%s is compared with what the rules and processors give', async (_, sink) => {
    const content = {
      ...{ source, sink, dead_letter: 'bad.jsonl', columns: { id: 'integer', s: 'string' } },
      processors: [
        { type: 'rename_columns', mapping: { s: 'name' } },
        { type: 'filter_rows', column: 'id', operator: '!=', value: 9 },
      ],
    };
    write('0001,a', '2,b', '9,c', 'x,d');
    await run(content);
    const before = everyFile();
    const result = await verify(content);
    expect([...verdict(result), result.run.rows.rejected]).toEqual(['same', counts(2), 1]);
    expect(everyFile()).toEqual(before);
    write('2,B');
    expect(verdict(await verify(content, { key: ['id'] }))).toEqual(['different', counts(0, 1, 0, 1)]);
  });

  test.each(['out.csv', 'out.xlsx'])('a row of nulls is read back from %s', async (path) => {
    scratch.write('in.jsonl', '{"a":1,"b":2}\n{"a":null}\n{"a":3}\n');
    const content = { source: file('in.jsonl'), sink: file(path) };
    await run(content);
    expect(verdict(await verify(content))).toEqual(['same', counts(3)]);
  });

  test("a sink that was never written lacks the table, and its bad row fails whatever the pipeline's policy", async () => {
    write('1,a', '2,b');
    const content = { source, sink: file('out.csv'), on_error: 'log_and_continue' };
    expect(onlyTable(await verify(content))).toMatchObject({ onlyIn: 'a', rows: counts(0, 0, 2) });
    scratch.write('out.csv', 'id,s\n1,a\n2,b\n3,c,d\n');
    expect((await verify(content)).run.raised.code).toBe('RAGGED_ROW');
  });

  test('only_new is read whole, its state is left alone, and an append may hold more', async () => {
    const content = {
      name: 'n',
      source: file('in/*.csv', { only_new: true }),
      sink: file('out/', { mode: 'append' }),
    };
    for (const day of [1, 2]) {
      scratch.write(`in/${day}.csv`, `n\n${day}\n`);
      await run(content);
    }
    fs.rmSync(scratch.at('in/1.csv'));
    const before = everyFile();
    expect(verdict(await verify(content))).toEqual(['same', counts(1, 0, 0, 1)]);
    expect(everyFile()).toEqual(before);
    scratch.write('in/3.csv', 'n\n3\n');
    expect(verdict(await verify(content))).toEqual(['different', counts(1, 0, 1, 1)]);
  });

  test('replace_partitions answers only for the partitions that get rows', async () => {
    const content = { source, sink: file('out/', { mode: 'replace_partitions', partition_by: ['s'] }) };
    write('1,a', '2,b', '3,b');
    await run(content);
    write('1,a');
    expect(verdict(await verify(content))).toEqual(['same', counts(1)]);
    write('2,b');
    expect(verdict(await verify(content))).toEqual(['different', counts(1, 0, 0, 1)]);
  });

  test("a run's stamps are left out, but its other added columns are not", async () => {
    write('1,a');
    const content = (value) => {
      const columns = { at: { from: 'run_started' }, run: { from: 'run_id' }, tenant: { value } };
      return { source, sink: file('out.parquet'), processors: [{ type: 'add_columns', columns }] };
    };
    await run(content(7));
    expect(onlyTable(await verify(content(7)))).toMatchObject({
      isSame: true,
      columns: { leftOut: ['at', 'run'] },
    });
    expect((await verify(content(8))).isSame).toBe(false);
  });

  test('related tables are compared after their cascade, and an omitted column stays out of the examples', async () => {
    scratch.write('parents.csv', 'id\n1\n');
    write('1,a', '2,secret');
    const columns = { id: { type: 'integer', foreign_key: 'parents.id' }, s: 'string' };
    const content = {
      ...{ cascade: true, dead_letter: { path: 'bad.jsonl', omit: ['s'] } },
      tables: {
        children: { source, columns, sink: file('children.csv') },
        parents: { source: file('parents.csv'), columns: { id: 'integer' } },
      },
    };
    await run(content);
    expect(verdict(await verify(content))).toEqual(['same', counts(1)]);
    write('1,secret');
    const result = await verify(content);
    expect([[...result.tables.keys()], result.rows]).toEqual([['children'], counts(0, 0, 1, 1)]);
    expect(JSON.stringify(result)).not.toContain('secret');
  });

  test('a SQLite file that is not there is not created', async () => {
    write('1,a');
    const sink = { type: 'sql', connection_url: 'sqlite:new/x.db', table_name: 't', create_table: true };
    expect([onlyTable(await verify({ source, sink })).onlyIn, scratch.list()]).toEqual(['a', ['in.csv']]);
  });

  test("a sink that can't be read back is refused", async () => {
    const options = {
      source: new RecordSource([{ n: 1 }]),
      sink: new RecordSink(() => {}),
      workspace: new LocalWorkspace(),
    };
    const { run: refused } = await new Pipeline(options).verify();
    expect([refused.raised.code, refused.raised.message]).toEqual([
      'CONFIG_INVALID',
      expect.stringMatching(/read back/),
    ]);
  });
});

describe.each(DIALECTS)('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);
  const { run, verify } = describing(scratch, database);
  const sink = (keys) => table('t', { create_table: true, ...keys });

  test("an upsert is held to each key's last row, and may have other rows and columns", async () => {
    const content = { source, sink: sink({ mode: 'upsert', key: ['id'] }) };
    write('1,old', '2,b', '1,new');
    expect(onlyTable(await verify(content)).onlyIn).toBe('a');
    await run(content);
    await database.sql("insert into t values (3, 'c')", 'alter table t add own int');
    expect(verdict(await verify(content))).toEqual(['same', counts(2, 0, 0, 1)]);
    await database.sql("update t set s = 'old' where id = 1");
    expect(verdict(await verify(content))).toEqual(['different', counts(1, 1, 0, 1)]);
    expect((await verify(content, { key: ['s'] })).run.raised.code).toBe('CONFIG_INVALID');
  });

  test('an incremental table is read whole, beside a replaced one in the same database', async () => {
    await database.sql('create table a (id int primary key, v int)', 'insert into a values (1, 1), (2, 2)');
    const incremental = {
      source: table('a', { incremental: { cursor: 'v' } }),
      sink: sink({ mode: 'sync' }),
    };
    const whole = { source: table('a'), sink: table('u', { create_table: true, mode: 'replace' }) };
    const content = { name: 'n', tables: { incremental, whole } };
    await run(content);
    await database.sql('insert into u values (3, 3)', 'delete from t where id = 1');
    const { tables } = await verify(content);
    expect([...tables.values()].map(({ isSame, rows }) => [isSame, rows])).toEqual([
      [false, counts(1, 0, 1)],
      [false, counts(2, 0, 0, 1)],
    ]);
  });

  test("the sink's time zone and the file's own spelling are allowed for", async () => {
    await database.sql(`create table t (id text, s ${dialect === 'postgres' ? 'timestamp' : 'datetime'})`);
    write('0042,2024-06-01T10:00:00Z');
    const columns = { id: 'integer', s: 'timestamptz' };
    const content = { source, columns, sink: table('t', { time_zone: 'Europe/Oslo' }) };
    await run(content);
    expect(verdict(await verify(content))).toEqual(['same', counts(1)]);
  });
});

describe('modes that remove rows', () => {
  const { run, verify } = describing(scratch, useDatabase('sqlite', scratch));
  const sink = (keys) => table('t', { create_table: true, ...keys });

  test.each([{ mode: 'sync' }, { mode: 'sync', deleted_at: 'gone' }, { mode: 'history' }])(
    "%j is held to its live rows, but for a rejected key's",
    async (keys) => {
      const columns = { id: 'integer', s: 'integer' };
      const content = { source, columns, dead_letter: 'bad.jsonl', sink: sink({ ...keys, key: ['id'] }) };
      write('1,1', '2,2', '3,3', '4,4');
      await run(content);
      write('1,1', '2,20', '3,bad');
      expect(verdict(await verify(content))).toEqual(['different', counts(1, 1, 0, 1)]);
      await run(content);
      expect(verdict(await verify(content))).toEqual(['same', counts(2)]);
    },
  );

  test.each([{ mode: 'replace_partitions' }, { mode: 'sync', key: ['id'] }])(
    '%j answers for its own partitions',
    async (keys) => {
      const content = { source, sink: sink({ ...keys, partition_by: ['s'] }) };
      write('1,a', '2,b', '3,b');
      await run(content);
      write('1,a');
      expect(verdict(await verify(content))).toEqual(['same', counts(1)]);
      write('2,b');
      expect(verdict(await verify(content))).toEqual(['different', counts(1, 0, 0, 1)]);
    },
  );
});

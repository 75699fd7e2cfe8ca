// A replay of a database's rows loads the source's own values or a person's mend, and nothing else.
import { describe, expect, test } from '@jest/globals';
import { standInFor } from '@rowmill/columns/internal';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { Pipeline } from '@rowmill/engine';
import { DeadLetterFile, FileSink, FileSource, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';
import { SqlSink, SqlSource } from '@rowmill/sql';
import { describeOn, IS_ORACLE, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const MARK = '[rowmill: unreadable]';
const entries = () => scratch.read('bad.jsonl').split('\n').filter(Boolean).map(JSON.parse);
const records = () => entries().map(({ record }) => record);
const change = (edit) =>
  scratch.write(
    'bad.jsonl',
    `${entries()
      .map((entry) => JSON.stringify(edit(entry)))
      .join('\n')}\n`,
  );
const mend = (cells) => change((entry) => ({ ...entry, record: { ...entry.record, ...cells } }));
const storage = () => new LocalFileSystem(scratch.folder);

/** Copies the table `s` to `t`. */
const copy = ({ knex }, { mode, omit, ...options } = {}) =>
  new Pipeline({
    source: new SqlSource(knex, { tableName: 's' }),
    sink: new SqlSink(knex, 't', { createTable: true, mode }),
    deadLetter: new DeadLetterFile('bad.jsonl', { maxPercent: 100, omit }, scratch.folder),
    ...{ name: 'job', workspace: new LocalWorkspace(scratch.folder), ...options },
  });

test.each([
  ['61ff62', 'a\\xFFb'],
  ['c3a9c3', 'é\\xC3'],
  ['eda080f09f9880', '\\xED\\xA0\\x80😀'],
  ['000a5c', '\\x00\n\\'],
])('the bytes %s are shown as %j', (hex, shown) => {
  expect(standInFor(Buffer.from(hex, 'hex'))).toBe(`${MARK} ${shown}`);
});

describe('sqlite', () => {
  const db = useDatabase('sqlite', scratch);
  const create = (row) =>
    db.sql(
      'create table s (id integer primary key, "The Text" text, n integer, b blob)',
      `insert into s values (1, 'a', 1, null), (2, ${row})`,
    );
  const second = () => db.sql('select * from t where id = 2');

  test.each([
    ["cast(x'61ff62' as text), 2, x'01'", { 'The Text': `${MARK} a\\xFFb` }],
    ["x'6162', 2, x'01'", { 'The Text': `${MARK} ab` }],
    ["x'', x'31', cast(x'ff' as text)", { 'The Text': `${MARK} `, n: `${MARK} 1`, b: `${MARK} \\xFF` }],
    ...['N/A', 'NULL', '\\N', '1,000', '1,000,000', '5-'].map((n) => [`'b', '${n}', x'01'`, { n }]),
  ])('the row (%s) keeps its other values, and loads only once it is mended', async (row, bad) => {
    await create(row);
    const good = { 'The Text': 'b', n: 2, b: 'AQ==' };
    expect((await copy(db).run()).rows).toMatchObject({ written: 1, rejected: 1 });
    expect((await copy(db).replay()).rows).toMatchObject({ written: 0, rejected: 1 });
    expect(entries()).toMatchObject([{ attempts: 1, record: { id: 2, ...good, ...bad } }]);
    mend({ ...good, n: null });
    expect((await copy(db).replay()).rows).toMatchObject({ written: 1, rejected: 0 });
    expect(await second()).toEqual(['2|b|null|\x01']);
  });

  test("a declared column's bad value stays under the source's name for it", async () => {
    await create("x'ff', 'many', null");
    const rules = defineTable({ id: 'integer', the_text: 'string', N: 'integer', b: 'binary' });
    await copy(db, { rules }).run();
    expect(records()).toEqual([{ id: 2, 'The Text': `${MARK} \\xFF`, n: 'many', b: null }]);
    mend({ 'The Text': 'b', n: 7 });
    await copy(db, { rules }).replay();
    expect(await second()).toEqual(['2|b|7|null']);
  });

  test('omit leaves out what would be shown', async () => {
    await create("cast('secret' as blob), 2, null");
    const result = await copy(db, { omit: ['The Text'] }).run();
    expect(records()).toEqual([{ id: 2, n: 2, b: null }]);
    expect(scratch.read('bad.jsonl') + JSON.stringify(result)).not.toContain('secret');
  });

  test("a sync keeps the table's row for the key", async () => {
    await create("'b', 2, null");
    await copy(db, { mode: 'sync' }).run();
    await db.sql(`update s set "The Text" = x'ff' where id = 2`);
    expect((await copy(db, { mode: 'sync' }).run()).raised).toBeUndefined();
    expect(await second()).toEqual(['2|b|2|null']);
  });

  test('a file to fix is loaded only once the cell is mended', async () => {
    await create("x'ff', 2, null");
    await copy(db).run();
    await copy(db).rejects(new FileSink('fix.csv', storage(), new CsvWriter()));
    const sendBack = () =>
      copy(db, { source: new FileSource('fix.csv', storage(), new CsvReader()) }).run({ restart: true });
    expect((await sendBack()).rows).toMatchObject({ written: 0, rejected: 1 });
    scratch.write('fix.csv', scratch.read('fix.csv').replace(`${MARK} \\xFF`, 'ÿ'));
    expect((await sendBack()).rows).toMatchObject({ written: 1, rejected: 0 });
    expect(await second()).toEqual(['2|ÿ|2|null']);
  });

  test('an entry of version 1 that has only nulls is not loaded', async () => {
    await create("x'ff', 2, null");
    await copy(db).run();
    const record = { id: null, 'The Text': null, n: null, b: null };
    change((entry) => ({ ...entry, version: 1, reading: undefined, record }));
    await copy(db).replay();
    expect(entries()[0].messages).toMatchObject([{ message: expect.stringContaining('none of its') }]);
  });
});

describeOn('mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  (IS_ORACLE ? test.skip : test)('half a surrogate pair loads only once it is mended', async () => {
    await db.sql(
      'create table s (id integer, a text character set utf8mb4)',
      "insert into s values (1, 'a'), (2, x'61eda080')",
    );
    await copy(db).run();
    expect((await copy(db).replay()).rows).toMatchObject({ written: 0, rejected: 1 });
    expect(records()).toEqual([{ id: 2, a: `${MARK} a\\xED\\xA0\\x80` }]);
    mend({ a: 'b' });
    await copy(db).replay();
    expect(await db.sql('select * from t order by id')).toEqual(['1|a', '2|b']);
  });
});

describeOn('postgres')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const COLUMNS = {
    bigint: ['-9223372036854775808', '9007199254740993', '100000000000'],
    float8: ['-0', 'NaN', '-Infinity', '5e-324', '1e21'],
    real: ['-0', '0.1', '3.4028235e38'],
    'numeric(38,3)': ['1.250', '-99999999999999999999999999999999999.999'],
    'numeric(20,0)': ['100000000000'],
    numeric: ['1.250', 'NaN'],
    text: ['', 'NULL', '\\N', ' a ', '\uFEFF'],
    bytea: ['\\x', '\\x00ff', '\\x3542cb'],
    boolean: ['t', 'f'],
    date: ['0001-01-01'],
    time: ['23:59:59.999999'],
    timestamp: ['1969-12-31 23:59:59.000001'],
    timestamptz: ['9999-12-31 23:59:59.999999Z'],
    uuid: ['a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
    json: ['null', '"a"', '{"a": 1.10}'],
    jsonb: ['null', '""'],
    'text[]': ['{a,NULL,""}'],
  };

  test('rows that the sink refused are replayed with the very values of the source', async () => {
    const columns = Object.keys(COLUMNS).map((type, at) => `c${at} ${type}`);
    await db.sql(
      `create table s (id integer, ${columns})`,
      'create table t (like s, constraint no check (id = 0))',
    );
    for (let id = 0; id <= 5; id++)
      await db.knex.raw(
        `insert into s values (${id}, ${columns.map(() => '?')})`,
        Object.values(COLUMNS).map((values) => values[id - 1] ?? null),
      );
    expect((await copy(db).run()).rows).toMatchObject({ written: 1, rejected: 5 });
    await db.sql('alter table t drop constraint no');
    await copy(db).replay();
    const rows = (table) => db.sql(`select ${table}::text from ${table} order by id`);
    expect(await rows('t')).toEqual(await rows('s'));
  });
});

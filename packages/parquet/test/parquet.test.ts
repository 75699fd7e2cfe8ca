import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { chunksOf, nameOfType, tableOf, toRecords } from '@rowmill/columns';
import { Batch } from '@rowmill/core';
import { CsvWriter } from '@rowmill/csv';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { everyLayout, makeTable, storedAs } from '../../../test/support/arrow';
import { duck, duckView } from '../../../test/support/duckdb';
import { readWith, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const read = (bytes, run) => readWith(new ParquetReader(), bytes, run);
const write = (table, options, run) => writeWith(new ParquetWriter(options), table, run);
const viewOf = async (table, options) => duckView(scratch.write('ours.parquet', await write(table, options)));

async function fromDuck(query, options = 'format parquet') {
  await duck(`copy (${query}) to '${scratch.at('duck.parquet')}' (${options})`);
  return read(fs.readFileSync(scratch.at('duck.parquet')));
}

describe('with DuckDB on both sides', () => {
  const VALUES = `true b, (-128)::tinyint i8, 18446744073709551615::ubigint u64, 0.1::float f32, 'nan'::double f64,
    -1.5::decimal(4,1) d4, 99999999999999999999999999999999999.999::decimal(38,3) d38, '\\x00\\xFF'::blob bin,
    date '0001-01-01' d, time '23:59:59.999999' t, timetz '01:02:03+00' tz, timestamp '9999-12-31 23:59:59.999999' ts,
    timestamp_ns '2031-01-01 00:00:00.000000001' ns, timestamptz '2031-01-01 00:00:00+02' tstz,
    '0f8fad5b-d9cb-469f-a165-70867728950e'::uuid u, '{"a": 1}'::json j, interval '14 months 3 days 4.005 seconds' i,
    [[1, null], []] l, {'x': 'a', 'u': ['0f8fad5b-d9cb-469f-a165-70867728950e'::uuid], 'i': interval 1 month} s, map {1: 'a'} m`;
  const withNullRow = `select * from (select 1 n, ${VALUES}) full join (select 2 n) using (n) order by n`;

  test('every type comes back with its values and its annotation', async () => {
    const { table } = await fromDuck(withNullRow);
    expect(await viewOf(table)).toEqual(await duckView(scratch.at('duck.parquet')));
  });

  test('and has its text', async () => {
    const csv = await writeWith(
      new CsvWriter({ delimiter: '|', quote: "'", header: false }),
      (await fromDuck(withNullRow)).table,
    );
    expect(
      csv
        .toString()
        .split('\n')
        .slice(0, 2)
        .map((line) => line.split('|')),
    ).toEqual([
      [
        ...[
          '1',
          'true',
          '-128',
          '18446744073709551615',
          '0.1',
          'NaN',
          '-1.5',
          `${'9'.repeat(35)}.999`,
          'AP8=',
          '0001-01-01',
        ],
        ...[
          '23:59:59.999999',
          '01:02:03Z',
          '9999-12-31T23:59:59.999999',
          '2031-01-01T00:00:00.000000001',
          '2030-12-31T22:00:00Z',
        ],
        ...['0f8fad5b-d9cb-469f-a165-70867728950e', '{"a": 1}', 'P14M3DT4.005S', '[[1,null],[]]'],
        ...['{"x":"a","u":["0f8fad5b-d9cb-469f-a165-70867728950e"],"i":"P1M"}', '{"1":"a"}'],
      ],
      ['2', ...Array(20).fill('')],
    ]);
  });

  test('a file with no rows keeps its columns', async () => {
    const { table } = await fromDuck(`select ${VALUES} where false`);
    expect(await viewOf(table)).toEqual(await duckView(scratch.at('duck.parquet')));
  });

  test('many row groups keep their order on threads, and their statistics', async () => {
    const { table } = await fromDuck(
      'select i, md5(i::text) h, i % 3 k from range(300000) t(i)',
      'row_group_size 20000',
    );
    const file = scratch.write('ours.parquet', await write(table, {}, { threads: 3 }));
    const wrong = 'i <> file_row_number or h <> md5(i::text) or k <> i % 3';
    expect(
      await duck(
        `select count(*), count(*) filter (${wrong}) from read_parquet('${file}', file_row_number = true)`,
      ),
    ).toEqual([['300000', '0']]);
    const groups = await duck(
      `select stats_min, encodings like '%DICTIONARY%' from parquet_metadata('${file}') where row_group_id = 1 and column_id <> 1`,
    );
    const [[rowsBefore]] = await duck(
      `select row_group_num_rows from parquet_metadata('${file}') where row_group_id = 0`,
    );
    expect(groups).toEqual([
      [rowsBefore, false],
      ['0', true],
    ]);
  });

  test('a table too wide to encode at once', async () => {
    const columns = Array.from({ length: 700 }, (_, at) =>
      at % 100 ? `i + ${at} c${at}` : `{'a': i, 'b': interval 1 day} c${at}`,
    );
    const { table } = await fromDuck(`select ${columns} from range(3) t(i)`);
    expect(await viewOf(table)).toEqual(await duckView(scratch.at('duck.parquet')));
  });

  test.each([
    [undefined, 'SNAPPY'],
    ['zstd', 'ZSTD'],
    ['gzip', 'GZIP'],
    ['brotli', 'BROTLI'],
    ['lz4', 'LZ4_RAW'],
    ['none', 'UNCOMPRESSED'],
  ])('compression %s is %s', async (compression, codec) => {
    expect(await viewOf(makeTable(['s', new arrow.Utf8(), ['a', null]]), { compression })).toEqual([
      ['s VARCHAR'],
      ['a'],
      [null],
    ]);
    expect(await duck(`select compression from parquet_metadata('${scratch.at('ours.parquet')}')`)).toEqual([
      [codec],
    ]);
    expect((await read(fs.readFileSync(scratch.at('ours.parquet')))).rows).toEqual([['a'], [null]]);
  });
});

describe('the writer', () => {
  test.each([undefined, 1, 7])('keeps every Arrow layout, in batches of %s', async (batchSize) => {
    const table = everyLayout(30);
    const back = (await read(await write(table, {}, { batchSize }))).table;
    // The decoder gives views as ordinary strings, and the writer widens a dictionary's keys.
    const typesOf = ({ schema }) =>
      schema.fields.map(({ type }) => nameOfType(type).replace('_view', '').replace('<int8', '<int32'));
    expect(typesOf(back)).toEqual(typesOf(table));
    expect(toRecords(back)).toEqual(toRecords(table));
  });

  test('joins batches whose dictionaries differ, even past what their keys can count', async () => {
    const type = new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8(), undefined, true);
    const values = ['a', 'b'].map((letter) => Array.from({ length: 100 }, (_, at) => letter + at));
    const parts = values.map((part) => makeTable(['v', type, part]));
    const table = tableOf(parts[0].schema, parts.flatMap(chunksOf));
    expect((await viewOf(table)).flat()).toEqual(['v VARCHAR', ...values.flat()]);
    const back = await read(await write(table));
    expect([back.rows.flat(), back.table.schema.fields[0].type.isOrdered]).toEqual([values.flat(), false]);
  });

  test.each([
    [new arrow.TimestampSecond(), 86_401, ['v TIMESTAMP', '1970-01-02 00:00:01']],
    [new arrow.DateMillisecond(), -86_400_000, ['v DATE', '1969-12-31']],
    [new arrow.TimeSecond(), 61, ['v TIME', '00:01:01']],
  ])('writes %s as a time, not as a number', async (type, stored, expected) => {
    expect((await viewOf(storedAs(type, [stored]))).flat()).toEqual(expected);
  });

  test.each([
    ['a date with a time of day', storedAs(new arrow.DateMillisecond(), [1]), 'CONVERSION_FAILED'],
    ['a negative interval', storedAs(new arrow.IntervalYearMonth(), [-1], 32), 'CONVERSION_FAILED'],
    ['a null that is not allowed', makeTable(['v', new arrow.Int32(), [1, null], false]), 'NULL_VALUE'],
    [
      'one inside a list',
      makeTable(['v', new arrow.List(new arrow.Field('item', new arrow.Int32())), [[null]]]),
      'NULL_VALUE',
    ],
  ])('refuses %s', async (_, table, code) => {
    await expect(write(table)).rejects.toMatchObject({ name: 'WriterError', code, column: 'v' });
  });

  test('takes a null struct whose fields are not nullable', async () => {
    const table = makeTable([
      'v',
      new arrow.Struct([new arrow.Field('n', new arrow.Int32())]),
      [{ n: 1 }, null],
    ]);
    expect((await read(await write(table))).rows).toEqual([[{ n: 1 }], [null]]);
  });

  test('throws with no batches, and for a batch of another schema', async () => {
    const open = () => new ParquetWriter().open(makeTable(['v', new arrow.Int32(), []]).schema);
    await expect(open().finish()).rejects.toMatchObject({ name: 'WriterError' });
    const other = new Batch(makeTable(['v', new arrow.Utf8(), ['1']]));
    await expect(open().encode(other)).rejects.toMatchObject({
      name: 'WriterError',
      code: 'SCHEMA_MISMATCH',
    });
  });
});

describe('limits', () => {
  const nested = (depth) => `select ${'['.repeat(depth)}1${']'.repeat(depth)} v`;

  test('64 levels of nesting are read, and 65 are not', async () => {
    expect((await fromDuck(nested(64))).rows.flat(Infinity)).toEqual([1]);
    expect((await fromDuck(nested(65))).messages).toMatchObject([{ code: 'LIMIT_EXCEEDED', file: 'in' }]);
  });

  test("a row group's nulls count for each column, not in all", async () => {
    const columns = Array.from({ length: 20 }, (_, at) => `null::int c${at}`);
    await fromDuck(`select ${columns} from range(1000)`);
    const bytes = fs.readFileSync(scratch.at('duck.parquet'));
    expect((await read(bytes, { limits: { rowGroupBytes: 4000 } })).table.numRows).toBe(1000);
    expect((await read(bytes, { limits: { rowGroupBytes: 3999 } })).messages).toMatchObject([
      { code: 'LIMIT_EXCEEDED' },
    ]);
  });

  test.each([{ columns: 1 }, { rowGroupBytes: 1000 }])('%j can be lowered', async (limits) => {
    await fromDuck('select i, 1 j from range(1000) t(i)');
    expect((await read(fs.readFileSync(scratch.at('duck.parquet')), { limits })).messages).toMatchObject([
      { code: 'LIMIT_EXCEEDED' },
    ]);
  });
});

test('nesting is written as deep as the encoder goes, and refused by name below that', async () => {
  const nested = (depth) =>
    depth === 0 ? new arrow.Int32() : new arrow.List(new arrow.Field('item', nested(depth - 1), true));
  const written = (depth) => writeWith(new ParquetWriter(), makeTable(['v', nested(depth), [null]]));
  expect((await readWith(new ParquetReader(), await written(60))).rows).toEqual([[null]]);
  await expect(written(61)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED', column: 'v' });
});

// These tests compare Rowmill's own encoder for flat columns with parquet-wasm's, which zstd goes through,
// and have DuckDB read its output.
import { expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { chunksOf, tableOf, toRecords } from '@rowmill/columns';
import { sliceChunk } from '@rowmill/columns/internal';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { makeTable } from '../../../test/support/arrow';
import { duck } from '../../../test/support/duckdb';
import { holds, readWith, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const moment = fc.integer({ min: -4e12, max: 4e12 }).map((ms) => ms - (ms % 1000));
const text = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 6 }),
  fc.string({ maxLength: 3 }).map((end) => `a common start ${end}`),
);
const KINDS = [
  [new arrow.Bool(), fc.boolean()],
  [new arrow.Int32(), fc.integer()],
  [new arrow.Int64(), fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })],
  [new arrow.Float64(), fc.double({ noNaN: true })],
  [new arrow.Utf8(), text],
  [new arrow.LargeUtf8(), text],
  [new arrow.Binary(), fc.uint8Array({ maxLength: 20 })],
  [new arrow.DateDay(), fc.integer({ min: -40_000, max: 40_000 }).map((days) => new Date(86_400_000 * days))],
  [new arrow.TimestampMillisecond('UTC'), moment],
  [new arrow.TimestampMicrosecond(), moment],
  [new arrow.TimestampNanosecond('Europe/Oslo'), moment],
];

/**
 * Generates a column with few values or many, in runs or not, and with no nulls, some nulls or only nulls.
 */
const columnOf = ([type, value], index, rows) =>
  fc
    .tuple(
      fc.array(value, { minLength: 1, maxLength: 300, size: 'max' }),
      fc.constantFrom(1, 1, 7, 50),
      fc.constantFrom(0, 0, 1, 3, 40),
    )
    .map(([values, run, nullEvery]) => [
      `c${index}`,
      type,
      Array.from({ length: rows }, (_, row) =>
        nullEvery > 0 && row % nullEvery === 0 ? null : values[(Math.floor(row / run) * 31) % values.length],
      ),
      nullEvery > 0 || run === 7,
    ]);

const written = async (table, compression) =>
  scratch.write(`${compression}.parquet`, await writeWith(new ParquetWriter({ compression }), table));
const valuesIn = (file) => duck(`select columns(*)::varchar from '${file}'`);

test('values, types and statistics are those that the codec writes', async () => {
  const tables = fc
    .integer({ min: 1, max: 700 })
    .chain((rows) => fc.tuple(fc.nat(rows - 1), ...KINDS.map((kind, index) => columnOf(kind, index, rows))));
  await holds(
    fc.asyncProperty(tables, async ([cut, ...columns]) => {
      const whole = makeTable(...columns);
      const [chunk] = chunksOf(whole);
      const table = tableOf(whole.schema, [sliceChunk(chunk, 0, cut), sliceChunk(chunk, cut, chunk.length)]);
      const facts = async (file) => [
        await valuesIn(file),
        await duck(
          `select name, type, repetition_type, logical_type from parquet_schema('${file}') offset 1`,
        ),
        await duck(
          `select stats_min_value, stats_max_value, stats_null_count, num_values from parquet_metadata('${file}')`,
        ),
      ];
      const expected = await facts(await written(table, 'zstd'));
      for (const compression of ['snappy', 'none'])
        expect(await facts(await written(table, compression))).toEqual(expected);
      const back = await readWith(new ParquetReader(), await writeWith(new ParquetWriter(), table));
      expect([String(back.table.schema), toRecords(back.table)]).toEqual([
        String(whole.schema),
        toRecords(whole),
      ]);
    }),
    40,
  );
});

test('dictionaries of every width, and columns that outgrow one, come back whole', async () => {
  const sizes = [...Array.from({ length: 15 }, (_, bits) => 2 ** bits), 2 ** 14 + 1];
  const values = (size) => Array.from({ length: 65_536 }, (_, row) => Math.floor(row / 3) % size);
  const file = await written(
    makeTable(...sizes.map((size) => [`c${size}`, new arrow.Int32(), values(size)])),
    'snappy',
  );
  const wrong = sizes
    .map((size) => `count(*) filter (c${size} <> file_row_number // 3 % ${size})`)
    .join(' + ');
  expect(await duck(`select ${wrong} from read_parquet('${file}', file_row_number = true)`)).toEqual([['0']]);
  expect(
    (await duck(`select dictionary_page_offset is not null from parquet_metadata('${file}')`)).flat(),
  ).toEqual(sizes.map((size) => size <= 2 ** 14));
});

test('any bytes survive compression, across its blocks', async () => {
  const piece = fc.tuple(
    fc.uint8Array({ minLength: 1, maxLength: 3000, size: 'max' }),
    fc.nat(3),
    fc.integer({ min: 1, max: 60 }),
  );
  await holds(
    fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 8 }), async (pieces) => {
      const bytes = Buffer.concat(
        pieces.flatMap(([some, shift, times]) =>
          Array(times).fill(some.subarray(0, 1 + (some.length >> (3 * shift)))),
        ),
      );
      const file = await writeWith(new ParquetWriter(), makeTable(['a', new arrow.Binary(), [bytes]]));
      expect(bytes.equals((await readWith(new ParquetReader(), file)).rows[0][0])).toBe(true);
    }),
    60,
  );
});

test('statistics never hide a row from a filter: NaN, zeros and long text', async () => {
  const [low, high, wide] = [`a${'é'.repeat(60)}`, `${'z'.repeat(70)}é`, '😀'.repeat(30)];
  const file = await written(
    makeTable(
      ['nan', new arrow.Float64(), [1, NaN]],
      ['zero', new arrow.Float64(), [0, 0]],
      ['long', new arrow.Utf8(), [low, high]],
      ['wide', new arrow.Utf8(), ['a', wide]],
    ),
    'snappy',
  );
  for (const filter of [
    "nan = 'nan'::double",
    'nan > 5',
    'zero = 0 and nan = 1',
    `long = '${low}'`,
    `long = '${high}'`,
    `wide = '${wide}'`,
  ])
    expect([filter, await duck(`select count(*) from '${file}' where ${filter}`)]).toEqual([filter, [['1']]]);
  const bounds = await duck(
    `select stats_min_value, stats_max_value from parquet_metadata('${file}') where path_in_schema = 'long'`,
  );
  expect(bounds).toEqual([[low.slice(0, 32), `${'z'.repeat(63)}{`]]);
});

test('integers of every spread survive compression, across its blocks', async () => {
  const stretch = fc.tuple(fc.bigInt({ min: -(2n ** 62n), max: 2n ** 62n }), fc.nat(62), fc.nat(6000));
  await holds(
    fc.asyncProperty(fc.array(fc.noBias(stretch), { minLength: 3, maxLength: 6 }), async (stretches) => {
      const values = stretches.flatMap(([base, bits, count]) =>
        Array.from(
          { length: count + 1 },
          (_, row) => base + BigInt.asUintN(bits, BigInt(row) ** 3n * 0x9e3779b97f4a7c15n),
        ),
      );
      const file = await written(makeTable(['a', new arrow.Int64(), values]), 'snappy');
      expect((await valuesIn(file)).join()).toBe(values.join());
    }),
    15,
  );
});

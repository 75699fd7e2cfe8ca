// These tests compare Rowmill's own decoder for flat columns with parquet-wasm's, on files that other encoders wrote.
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import * as wasm from 'parquet-wasm/node';
import { tableOf, toRecords } from '@rowmill/columns';
import { toIpc, unpackTable } from '@rowmill/columns/internal';
import { DEFAULT_LIMITS } from '@rowmill/core/advanced';
import { ParquetWriter } from '@rowmill/parquet';
import { everyLayout, makeTable } from '../../../test/support/arrow';
import { duck } from '../../../test/support/duckdb';
import { byteSource, holds, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { CodecGroup, readSchema } from '../dist/codec/codec-group.js';
import { decodeFlat, isFlat } from '../dist/flat/decode-piece.js';
import { readFlatSchema } from '../dist/flat/read-schema.js';
import { unsnappy } from '../dist/flat/unsnappy.js';
import { chunksIn, rangeOf, rangeOfAll, readFooter } from '../dist/format/footer.js';
import { FileMetaData, RowGroup } from '../dist/format/ids.js';
import { ThriftStruct } from '../dist/format/thrift.js';
import { columnsOf } from '../dist/pieces/column.js';

const scratch = useScratch();
const ROWS = 5000;
const recordsIn = (packed) => packed.flatMap((each) => toRecords(unpackTable(each)));

/** Opens a file's first row group, with a function for each of the two decoders. */
async function groupIn(file) {
  const stored = await readFooter(byteSource(file));
  const [group] = stored.structs(FileMetaData.rowGroups);
  const { footer, schema } = readSchema(stored.with({ [FileMetaData.rowGroups]: undefined }), DEFAULT_LIMITS);
  const [chunks, rows, types] = [chunksIn(group), group.count(RowGroup.numRows), unpackTable(schema).schema];
  const between = ({ start, end }) => file.subarray(start, end);
  const columns = columnsOf(ThriftStruct.read(footer).struct, types, chunks, (chunk) =>
    between(rangeOf(chunk)),
  );
  const input = { footer, bytes: between(rangeOfAll(chunks)), limits: DEFAULT_LIMITS };
  return {
    columns,
    isFlat: isFlat(types, columns, rows),
    ours: (piece) => decodeFlat(types, columns, { offset: 0, rows, batchRows: rows, bytes: 0, ...piece }),
    codec: () => new CodecGroup(input, columns, rows, true).decode({ offset: 0, rows, batchRows: rows }),
  };
}

async function expectSameInAnyPiece(file) {
  const group = await groupIn(file);
  expect(group.isFlat).toBe(true);
  const all = recordsIn(group.codec());
  expect(recordsIn(group.ours())).toEqual(all);
  const pieces = fc.tuple(
    fc.noBias(fc.nat(all.length - 1)),
    fc.integer({ min: 1, max: 300 }),
    fc.integer({ min: 1, max: 200 }),
  );
  await holds(
    fc.property(pieces, ([offset, most, batchRows]) => {
      const rows = Math.min(most, all.length - offset);
      expect(recordsIn(group.ours({ offset, rows, batchRows }))).toEqual(all.slice(offset, offset + rows));
    }),
    10,
  );
}

const VALUES = [
  'x % 3 = 0',
  'x::int',
  'x * 4294967311',
  '(x + 2147483648)::uinteger',
  '(x / 7)::float',
  'x / 7',
  "repeat('é' || x, (abs(x) % 9)::int)",
  'encode(x::varchar)',
  "date '2000-01-01' + (x % 90000)::int",
  "timestamp '2000-01-01' + to_microseconds(x * 1009)",
  "time '00:00' + to_microseconds(abs(x))",
  '(x % 9999 / 100)::decimal(4, 2)',
  '(x / 100)::decimal(15, 2)',
  '(x::hugeint * 9999999999999999999999)::decimal(38, 0)',
  'md5(x::varchar)::uuid',
];

test.each([
  ['distinct values', 'hash(n) % 2000000000', 'true', 'snappy'],
  ['few values and scattered nulls', 'hash(n) % 300 * 6666666', 'hash(n + 1) % 3 > 0', 'snappy'],
  ['runs of values and of nulls', 'n // 70', 'n // 400 % 2 = 0', 'uncompressed'],
  ['distinct values and scattered nulls', 'hash(n) % 2000000000', 'hash(n + 1) % 5 > 0', 'uncompressed'],
  ['only nulls', 'n', 'false', 'snappy'],
])("DuckDB's file of every flat type, with %s", async (_, value, isValid, compression) => {
  const file = scratch.at('duck.parquet');
  await duck(`copy (select ${VALUES.map((each, at) => `${each} as c${at}`)} from (
    select case when ${isValid} then (${value})::bigint - 1000000000 end as x from range(1500) t(n)
  )) to '${file}' (compression ${compression})`);
  await expectSameInAnyPiece(fs.readFileSync(file));
});

function inSmallPages(version, hasDictionary, compression = wasm.Compression.SNAPPY, rows = ROWS) {
  const column = (valueAt, nullEvery) =>
    Array.from({ length: rows }, (_, row) =>
      nullEvery && (row * row) % nullEvery === 1 ? null : valueAt(row),
    );
  const table = makeTable(
    ['flag', new arrow.Bool(), column((row) => row % 200 < 90 || row % 7 === 0, 5)],
    ['number', new arrow.Int64(), column((row) => BigInt(Math.floor(row ** 1.5 / 200)), 7)],
    ['required', new arrow.Int32(), column((row) => row % 11), false],
    ['large', new arrow.LargeUtf8(), column((row) => `ß${row % 900}`, 11)],
    ['text', new arrow.Utf8(), column((row) => `ü${row >> 3}`.repeat(row % 4), 3)],
  );
  let properties = new wasm.WriterPropertiesBuilder()
    .setWriterVersion(version)
    .setCompression(compression)
    .setDictionaryEnabled(hasDictionary)
    .setDictionaryPageSizeLimit(2000)
    .setWriteBatchSize(Math.ceil(rows / 45))
    .setDataPageSizeLimit(10);
  for (const name of ['number', 'required', 'large', 'text'])
    properties = properties.setColumnEncoding(name, wasm.Encoding.PLAIN);
  return Buffer.from(wasm.writeParquet(wasm.Table.fromIPCStream(toIpc(table)), properties.build()));
}

test.each([
  ['V1', true],
  ['V1', false],
  ['V2', true],
  ['V2', false],
])('many small pages of %s, with dictionaries that fill up: %s', async (version, hasDictionary) => {
  const file = inSmallPages(wasm.WriterVersion[version], hasDictionary);
  expect((await groupIn(file)).columns.every(({ pages }) => pages.length > 10)).toBe(true);
  await expectSameInAnyPiece(file);
});

test.each(['SNAPPY', 'UNCOMPRESSED'])(
  'damaged pages give what the codec gives, or are left to it: %s',
  async (name) => {
    const file = inSmallPages(wasm.WriterVersion.V1, true, wasm.Compression[name], 90);
    const group = await groupIn(file);
    const pages = group.columns.flatMap((column) => column.pages).filter(({ stored }) => stored.length > 0);
    const outcomes = new Set();
    await holds(
      fc.property(
        fc.noBias(fc.tuple(fc.nat(pages.length - 1), fc.nat(), fc.nat(255))),
        ([page, place, byte]) => {
          const { stored } = pages[page];
          const [at, original] = [place % stored.length, stored[place % stored.length]];
          stored[at] = byte;
          const ours = group.ours();
          outcomes.add(ours !== undefined);
          if (ours) expect(recordsIn(ours)).toEqual(recordsIn(group.codec()));
          stored[at] = original;
        },
      ),
      300,
    );
    expect(outcomes.size).toBe(2);
  },
);

test('text that is UTF-8 only when its values are joined is left to the codec', async () => {
  const table = makeTable(['text', new arrow.Utf8(), ['ab', 'cd']]);
  const file = Buffer.from(wasm.writeParquet(wasm.Table.fromIPCStream(toIpc(table))));
  const group = await groupIn(file);
  const { stored } = group.columns[0].pages[0];
  [stored[5], stored[10]] = Buffer.from('é');
  expect(group.ours()).toBeUndefined();
  expect(group.codec).toThrow('does not decode');
});

test('every kind of Snappy element is decompressed, and a false size or distance is refused', async () => {
  const literal = fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 200, size: 'max' }), fc.nat(4));
  const copy = fc.tuple(fc.integer({ min: 1, max: 64 }), fc.integer({ min: 1, max: 3 }), fc.nat());
  const little = (value, bytes) => Array.from({ length: bytes }, (_, at) => (value >>> (8 * at)) & 0xff);
  const framed = (size, stored) => Uint8Array.from([(size & 0x7f) | 0x80, size >> 7, ...stored]);
  await holds(
    fc.property(literal, fc.array(fc.oneof(literal, copy, copy), { maxLength: 40 }), (first, others) => {
      const [stored, plain] = [[], []];
      for (const [what, form, seed] of [first, ...others]) {
        if (seed === undefined) {
          const bytes = what.length > 60 ? Math.max(form, 1) : form;
          stored.push(
            (bytes === 0 ? what.length - 1 : 59 + bytes) << 2,
            ...little(what.length - 1, bytes),
            ...what,
          );
          plain.push(...what);
          continue;
        }
        const distance = 1 + (seed % Math.min(plain.length, seed % 2 ? 20 : 2047));
        const length = form === 1 ? 4 + (what % 8) : what;
        if (form === 1) stored.push(1 | ((length - 4) << 2) | ((distance >> 8) << 5), distance & 0xff);
        else stored.push(form | ((length - 1) << 2), ...little(distance, 2 * (form - 1)));
        for (let done = 0; done < length; done++) plain.push(plain.at(-distance));
      }
      const size = plain.length;
      expect([...unsnappy(framed(size, stored), size)]).toEqual(plain);
      expect(unsnappy(framed(size - 1, stored), size - 1)).toBeUndefined();
      expect(unsnappy(framed(size, stored.slice(0, -1)), size)).toBeUndefined();
      expect(unsnappy(framed(size + 1, [...stored, 2, ...little(size + 1, 2)]), size + 1)).toBeUndefined();
    }),
  );
});

test('a schema of the commonest types is the one that the codec reads, and any other is left to it', async () => {
  const described = (schema) => [
    schema.fields.map(({ name, type, nullable, metadata }) => [name, String(type), nullable, metadata]),
    schema.metadata,
  ];
  const isTaken = async (file) => {
    const footer = (await readFooter(byteSource(file))).with({ [FileMetaData.rowGroups]: undefined });
    const ours = readFlatSchema(footer);
    if (ours)
      expect(described(ours)).toEqual(
        described(unpackTable(readSchema(footer, DEFAULT_LIMITS).schema).schema),
      );
    return ours !== undefined;
  };

  const taken = [];
  for (const value of [
    ...VALUES,
    'x::smallint',
    '[x]',
    '{a: x}',
    'to_timestamp(x)',
    'to_timestamp(x)::timestamp_ms',
    'to_timestamp(x)::timestamp_ns',
  ]) {
    await duck(
      `copy (select ${value} "é" from range(1) t(x)) to '${scratch.at('one.parquet')}' (kv_metadata {k: 'v'})`,
    );
    if (await isTaken(fs.readFileSync(scratch.at('one.parquet')))) taken.push(value);
  }
  expect(taken).toHaveLength(12);

  const notes = new Map([['note', 'é']]);
  const outcomes = new Set();
  const { schema } = everyLayout(1);
  const zoned = [new arrow.TimestampMicrosecond('Europe/Oslo'), new arrow.TimestampSecond('UTC')];
  for (const type of [...schema.fields.map((field) => field.type), ...zoned]) {
    for (const [isNullable, metadata] of [[true], [false], [true, notes]]) {
      const table = tableOf(
        new arrow.Schema([new arrow.Field('a', type, isNullable, metadata)], metadata),
        [],
      );
      outcomes.add(await isTaken(await writeWith(new ParquetWriter(), table)));
    }
  }
  expect(outcomes.size).toBe(2);
  const fixtures = new URL('fixtures/', import.meta.url);
  for (const name of fs.readdirSync(fixtures).filter((each) => each.endsWith('.parquet')))
    await isTaken(fs.readFileSync(new URL(name, fixtures)));
});

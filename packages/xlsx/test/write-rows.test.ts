import { expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { tableOf, textColumnOf } from '@rowmill/columns';
import { PROBLEMS_COLUMN } from '@rowmill/columns/internal';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { everyLayout, makeTable, storedAs } from '../../../test/support/arrow';
import { holds, readWith } from '../../../test/support/runs';
import { ZipEntry } from '../dist/write/zip-entry.js';
import { plainRows } from './plain-spelling';

async function bookOf(...batches) {
  const encoder = new XlsxWriter().open(batches[0].table.schema);
  const pieces = [];
  for (const batch of batches) pieces.push(...(await encoder.encode(batch)));
  return Buffer.concat([...pieces, ...(await encoder.finish())]);
}

const sheetIn = (book) =>
  new TextDecoder('utf-8', { fatal: true }).decode(unzipSync(book)['xl/worksheets/sheet1.xml']);
const rowsIn = (book) => sheetIn(book).match(/<row .*?<\/row>/gs);
const ofColumn = (data) =>
  tableOf(new arrow.Schema([new arrow.Field('v', data.type, true)]), [
    { length: data.length, columns: [data] },
  ]);

/** JavaScript gives a very large or small number an exponent where Rowmill doesn't, and the other way round. */
const respelled = (row) =>
  row.replace(/(?<=<v>)-?(0\.0{6}\d+|[\d.]+e\+\d+)(?=<)/g, (text) => String(Number(text)));

async function expectPlainRows(table) {
  const [header, ...rows] = rowsIn(await bookOf({ table }));
  const styles = [...header.matchAll(/<c r="\w+"( s="\d+")?/g)].map(([, style = '']) => style);
  expect(rows.map(respelled)).toEqual(plainRows(table, styles));
}

const each = (value, toTable, runs = 10) =>
  holds(
    fc.asyncProperty(fc.array(value, { minLength: 50, maxLength: 100 }), (values) =>
      expectPlainRows(toTable(values)),
    ),
    runs,
  );

test('text is spelled as the plain way does', () => {
  const parts = [
    ...'&<>"\' \t\n\r\0\x1f\x7f=é🐢_x\ufffe\uffff\ufffd\ufeff',
    '_x',
    '000D',
    '_x00aF',
    '_x0041',
    '_x00g0',
    '_x00\x10\x11',
    'fifteen letters',
  ];
  const text = fc.string({ unit: fc.constantFrom(...parts), maxLength: 8 });
  return each(fc.option(text), (values) => ofColumn(textColumnOf(values)), 50);
});

test('floats are spelled as the plain way does', () => {
  const edges = [
    0,
    2.2251e-308,
    2.22509e-308,
    2.225e-308,
    3e-308,
    2e-308,
    9e-309,
    1e-307,
    1e21,
    2 ** 53,
    Infinity,
    NaN,
  ];
  const float = fc.oneof(
    fc.double(),
    fc.integer().map((n) => n / 100),
    fc.constantFrom(...edges, ...edges.map((n) => -n)),
  );
  return each(fc.option(float), (values) => makeTable(['v', new arrow.Float64(), values]));
});

const digits = (most) =>
  fc
    .tuple(fc.noBias(fc.bigInt(-(10n ** 18n), 10n ** 18n)), fc.nat(19), fc.nat(most - 18))
    .map(([value, fewer, zeros]) => (value / 10n ** BigInt(fewer)) * 10n ** BigInt(zeros));
const around = (span, ...edges) =>
  fc.oneof(
    fc.noBias(fc.bigInt(-span, span)),
    fc.tuple(fc.constantFrom(...edges), fc.bigInt(-2n, 2n)).map(([edge, off]) => edge + off),
  );
/** These are 1 March 1900, the day after 9999, and the first days of the years 0 and 1970. */
const DAYS = [-25_508n, 2_932_897n, -719_528n, 0n];
const ticks = (perSecond, span, days) =>
  fc
    .tuple(around(span, ...days.map((day) => day * 86_400n)), fc.nat(999_999_999), fc.nat(9))
    .map(
      ([seconds, nanos, zeros]) =>
        seconds * perSecond + (BigInt(nanos - (nanos % 10 ** zeros)) * perSecond) / 10n ** 9n,
    );

test.each([
  [new arrow.Int64(), digits(18)],
  ...[-3, 0, 2, 15, 18, 37].map((scale) => [new arrow.Decimal(scale, 38), digits(37)]),
  [new arrow.DateDay(), around(3_000_000n, ...DAYS), 32],
  [new arrow.DateMillisecond(), ticks(1000n, 10n ** 11n, DAYS)],
  [new arrow.TimestampSecond(), ticks(1n, 10n ** 12n, DAYS)],
  [new arrow.TimestampMicrosecond(), ticks(10n ** 6n, 10n ** 10n, DAYS)],
  [new arrow.TimestampNanosecond(), ticks(10n ** 9n, 9n * 10n ** 9n, [DAYS[0]])],
  [new arrow.TimeSecond(), ticks(1n, 10n ** 8n, [0n, 1n])],
  [new arrow.TimeNanosecond(), ticks(10n ** 9n, 400_000n, [0n, 1n])],
])('%s is spelled as the plain way does', (type, value, bits = undefined) =>
  each(value, (values) => storedAs(type, values, bits)),
);

test('every layout is spelled as the plain way does, whole and sliced', async () => {
  await expectPlainRows(everyLayout(100));
  await expectPlainRows(everyLayout(100).slice(13, 77));
  const kinds = [
    [new arrow.DateDay(), new Date(1e12)],
    [new arrow.Float64(), NaN],
    [new arrow.Int32(), 7],
  ];
  await expectPlainRows(
    makeTable(
      ...kinds.map(([type, value], at) => [
        `c${at}`,
        new arrow.Dictionary(type, new arrow.Int8()),
        [value, null, value],
      ]),
    ),
  );
});

test('a wide table is spelled as the plain way does', () => {
  const types = [new arrow.DateDay(), new arrow.Int32(), new arrow.TimestampMillisecond()];
  const values = (at) => Array.from({ length: 70 }, (_, row) => (row % 7 ? 86_400 * (at + row) : null));
  return expectPlainRows(
    makeTable(...Array.from({ length: 710 }, (_, at) => [`c${at}`, types[at % 3], values(at)])),
  );
});

test.each([
  [
    [0x61, 0xff, 0x62],
    [0, 2, 3],
  ],
  [
    [0x61, 0xc3, 0xa9],
    [0, 2, 3],
  ],
])('bytes that are not UTF-8 leave the workbook readable (%#)', (bytes, offsets) =>
  expectPlainRows(
    ofColumn(
      arrow.makeData({
        type: new arrow.Utf8(),
        length: 2,
        data: Uint8Array.from(bytes),
        valueOffsets: Int32Array.from(offsets),
      }),
    ),
  ),
);

test("a text's length counts in Excel's characters, before it is escaped", async () => {
  await expectPlainRows(ofColumn(textColumnOf(['€', '\r'].map((unit) => unit.repeat(32_767)))));
  await expect(bookOf({ table: ofColumn(textColumnOf(['🐢'.repeat(16_384)])) })).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    column: 'v',
  });
});

test('bad cells are marked in every slice of a batch', async () => {
  const texts = Array.from({ length: 20_000 }, () => 'x');
  const table = makeTable(['v', new arrow.Utf8(), texts], [PROBLEMS_COLUMN, new arrow.Utf8(), texts]);
  const origin = { rows: { hints: { badCells: { 1: [0], 20_000: [0, 1] } } }, sourceIndex: (row) => row + 1 };
  expect(sheetIn(await bookOf({ table, origin })).match(/\w+(?=" s="1")/g)).toEqual([
    'A2',
    'A20001',
    'B20001',
  ]);
});

test('a sheet of several blocks reads back, and has the same bytes however it is batched', async () => {
  const values = Array.from({ length: 300 }, (_, row) => `row ${row} `.repeat(2000).trim());
  const table = ofColumn(textColumnOf(values));
  const book = await bookOf({ table });
  expect((await readWith(new XlsxReader(), book)).rows.flat()).toEqual(values);
  const parts = [table.slice(0, 1), table.slice(1, 1), table.slice(1, 170), table.slice(170)];
  expect(book.equals(await bookOf(...parts.map((part) => ({ table: part }))))).toBe(true);
});

test('a sheet that ends with a block reads back', async () => {
  const tableWith = (last) =>
    ofColumn(textColumnOf([...Array(34).fill('x'.repeat(30_000)), 'y'.repeat(last)]));
  const table = tableWith(2 ** 20 - sheetIn(await bookOf({ table: tableWith(0) })).length);
  const book = await bookOf({ table });
  expect([sheetIn(book).length, (await readWith(new XlsxReader(), book)).rows.length]).toEqual([2 ** 20, 35]);
});

test('a sheet is refused before its size outgrows 32 bits', () => {
  const entry = Object.assign(new ZipEntry('sheet'), { size: 2 ** 32 - 3 });
  entry.add(new Uint8Array(1));
  expect(() => entry.add(new Uint8Array(1))).toThrow('4 GiB');
});

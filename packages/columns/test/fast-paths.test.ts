// These tests compare each fast path with its reference implementation.
import { afterEach, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { chunksOf, projectTable, tableOf, textsOf, toRecords, toText } from '@rowmill/columns';
import { LoadedText, packTable, sliceChunk, toIpc, unpackTable } from '@rowmill/columns/internal';
import { decodeGrid, floatText, gatherEvidence, gridOf, isRoundedAsFloat } from '@rowmill/columns/text';
import { everyLayout, makeTable } from '../../../test/support/arrow';
import { holds } from '../../../test/support/runs';
import { withSpelling } from '../dist/text/spelling.js';
import { textKernel } from '../dist/text/text-kernel.js';

afterEach(() => textKernel.call.setRuns(true));

const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'0012345678999'), minLength, maxLength });
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const among = (...texts) => fc.constantFrom(...texts);
const two = (max) => fc.nat(max).map((value) => String(value).padStart(2, '0'));
const day = joined(
  among('2024', '2023', '1677', '1678', '2261', '2262', '0000', '1900'),
  among('-'),
  two(13),
  among('-'),
  two(32),
);
const KINDS = [
  joined(among('', '', '-'), digits(1, 8)),
  joined(among('', '-', '+'), digits(0, 21)),
  joined(among('', '-'), digits(0, 4), among('.', '.', ','), digits(0, 4)),
  joined(among('', '-'), digits(1, 10), among('.'), digits(1, 12)),
  fc.double({ min: -1e9, max: 1e9 }).map(String),
  day,
  joined(day, among('T', ' ', 't'), two(24), among(':'), two(60), among(':'), two(60)),
  among('true', 'false', 'true', 'false', 'TRUE', 'truer', 'fals', 'yes'),
  among(
    'a',
    'n',
    'na',
    'Nairobi',
    'NaN',
    'N/A',
    '\\N',
    'null',
    'inf',
    'Infinity',
    'May 5, 2031',
    'Sept 1 2031',
    'Oslo',
    '€ 4,50',
    '£3.5',
    'EUR 1,5',
    'kr 2,5',
    'zł2,5',
    '−3.00',
    'é',
    '',
    '@',
  ),
];
const damaged = fc
  .tuple(fc.oneof(...KINDS), fc.nat(20), fc.constantFrom(...'./:-0 x\0é'))
  .map(([text, at, byte]) => text.slice(0, at) + byte + text.slice(at + 1));
/**
 * A column whose cells are mostly of one kind, as real ones are, and that is long enough to cross from one
 * word of validity to the next.
 */
const column = fc
  .constantFrom(...KINDS)
  .chain((kind) =>
    fc.array(
      fc.oneof({ weight: 20, arbitrary: kind }, { weight: 2, arbitrary: fc.constant(null) }, damaged),
      { maxLength: 150, size: 'max' },
    ),
  );
const TYPES = [
  new arrow.Int64(),
  new arrow.Float64(),
  new arrow.Bool(),
  new arrow.DateDay(),
  new arrow.TimestampMicrosecond(),
  new arrow.TimestampNanosecond(),
  new arrow.TimestampMicrosecond('UTC'),
  new arrow.Utf8(),
];

test('runs of like cells give the evidence and the values that one cell at a time does', async () => {
  const placeOf = (row) => ({ row });
  await holds(
    fc.property(
      column,
      fc.boolean(),
      fc.boolean(),
      among('.', '.', ','),
      (texts, isPlain, emptyIsNull, decimalMark) => {
        const [grid, rules] = [gridOf(texts), { isPlain, emptyIsNull }];
        const read = (areRunsOn) => {
          textKernel.call.setRuns(areRunsOn);
          const [evidence] = gatherEvidence(grid, rules, placeOf);
          return TYPES.map((type) => {
            const field = withSpelling(new arrow.Field('a', type, true), { decimalMark, isSure: true });
            const witnessed = [];
            const packed = new LoadedText(grid, rules).decodePacked(new arrow.Schema([field]), {
              placeOf,
              take: (each) => witnessed.push(each),
            });
            const ways = [
              decodeGrid(grid, [field], rules),
              { ...packed, ...chunksOf(unpackTable(packed.table))[0] },
            ];
            return JSON.stringify([
              evidence,
              witnessed,
              ways.map(({ columns = [], failed }) => [
                columns.flatMap((data) => textsOf(toText(field, data))),
                [...failed],
              ]),
            ]);
          });
        };
        const plain = read(false);
        expect(read(true)).toEqual(plain);
        const [evidence, [witnessed]] = JSON.parse(plain[0]);
        for (const [, , [copied, packed]] of plain.map((each) => JSON.parse(each)))
          expect(packed).toEqual(copied);
        expect(witnessed).toEqual(evidence);
      },
    ),
    400,
  );
});

test('a long number is a float exactly when JavaScript would print it again, and is printed as JavaScript does', async () => {
  const field = new arrow.Field('a', new arrow.Float64(), true);
  const fromBits = fc
    .bigInt({ min: 0n, max: 0x7fefffffffffffffn })
    .map((bits) => new Float64Array(BigUint64Array.of(bits).buffer)[0]);
  const value = fc.oneof(
    fromBits,
    fc.double({ min: 1e-7, max: 1e17, noNaN: true }),
    fc.integer({ min: -80, max: 80 }).map((power) => 2 ** power),
    fc.nat().map((n) => n / 7919),
  );
  const spellings = (each) => [
    each.toExponential(),
    String(each),
    ...[15, 16, 17, 18, 19].map((precision) => each.toPrecision(precision)),
  ];
  await holds(
    fc.property(fc.array(value, { minLength: 100, maxLength: 100 }), (values) => {
      const texts = values.flatMap(spellings);
      const [decoded] = decodeGrid(gridOf(texts), [field], { isPlain: true }).columns;
      const expected = texts.map((text) => (isRoundedAsFloat(text) ? null : floatText(Number(text))));
      expect(JSON.stringify(textsOf(toText(field, decoded)))).toBe(JSON.stringify(expected));
    }),
    150,
  );
});

test('integers of every length are printed as JavaScript does', () => {
  const values = Array.from({ length: 19 }, (_, power) => 10n ** BigInt(power)).flatMap((value) => [
    value - 1n,
    value,
    -value,
    value + value / 3n,
  ]);
  const table = makeTable(['a', new arrow.Int64(), values]);
  expect(textsOf(toText(table.schema.fields[0], chunksOf(table)[0].columns[0]))).toEqual(values.map(String));
});

test('any slices of flat columns change threads as they would through IPC', async () => {
  const all = everyLayout(70);
  const flat = projectTable(all, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14]);
  const cut = fc.tuple(fc.nat(70), fc.nat(70)).map((ends) => ends.sort((a, b) => a - b));
  await holds(
    fc.property(fc.array(cut, { maxLength: 3 }), (cuts) => {
      const table = tableOf(
        flat.schema,
        cuts.map((ends) => sliceChunk(chunksOf(flat)[0], ...ends)),
      );
      const [packed, ipc] = [packTable(table), toIpc(table)];
      expect([packed[0] === ipc[0], toRecords(unpackTable(packed))]).toEqual([
        false,
        toRecords(unpackTable(ipc)),
      ]);
    }),
    40,
  );
});

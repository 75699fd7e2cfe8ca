// These tests compare the kernel's readers and writers with reference implementations made of regular
// expressions, bigints and Date.
import { describe, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { chunksOf, tableOf, textsOf, toText, typeNamed } from '@rowmill/columns';
import { integersOf } from '@rowmill/columns/internal';
import { decodeGrid, failuresIn, gridOf } from '@rowmill/columns/text';
import fc from 'fast-check';
import { makeTable, storedAs } from '../../../test/support/arrow';
import { holds } from '../../../test/support/runs';

/** The stored value, or undefined if the text was refused. */
function decode(text, type) {
  const { columns, failed } = decodeGrid(gridOf([text]), [new arrow.Field('v', type, true)], {
    nullValues: [],
  });
  if (failed.length > 0) return undefined;
  return arrow.DataType.isFloat(type) ? columns[0].values[0] : BigInt(integersOf(columns[0])(0));
}

const format = (table) => textsOf(toText(table.schema.fields[0], chunksOf(table)[0].columns[0]));

const withMinusFirst = (text) => text.replace(/^([\d.]+)-$/, '-$1');

function plainScaled(text, scale) {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/.exec(withMinusFirst(text));
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = 0] = match;
  const digits = BigInt(sign + whole + fraction);
  const shift = BigInt(scale + Number(exponent) - fraction.length);
  // Where a whole number is wanted, an exponent may not supply the last digits of a long one.
  if (scale === 0 && shift > 0n && String(digits * 10n ** shift).replace('-', '').length >= 12)
    return undefined;
  if (shift >= 0n) return digits * 10n ** shift;
  return digits % 10n ** -shift === 0n ? digits / 10n ** -shift : undefined;
}

const digits = (maxLength) => fc.string({ unit: fc.constantFrom(...'00012599'), maxLength, size: 'max' });
const numberish = fc
  .oneof(
    fc
      .tuple(
        fc.constantFrom('', '', '-', '+'),
        fc.oneof(digits(4), digits(40)),
        fc.option(
          fc.oneof(digits(3), digits(24)).map((fraction) => `.${fraction}`),
          { nil: '', freq: 2 },
        ),
        fc.option(
          fc.integer({ min: -40, max: 40 }).map((exponent) => `e${exponent}`),
          { nil: '', freq: 2 },
        ),
      )
      .map((parts) => parts.join('')),
    fc.string({ unit: fc.constantFrom(...'01.eE+-x '), maxLength: 4 }),
    fc
      .tuple(fc.constantFrom(2n ** 63n, -(2n ** 63n), 2n ** 64n), fc.bigInt(-2n, 2n))
      .map(([a, b]) => String(a + b)),
  )
  .filter((text) => text !== '');

describe('reading numbers', () => {
  test('an integer is exact or refused', () => {
    holds(
      fc.property(numberish, (text) => {
        const value = plainScaled(text, 0);
        expect(decode(text, new arrow.Int64())).toBe(
          value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined,
        );
      }),
      2000,
    );
  });

  test('a decimal is exact or refused', () => {
    holds(
      fc.property(
        numberish,
        fc.constantFrom([5, 2], [38, 0], [38, 20], [38, 38], [18, 4]),
        (text, [precision, scale]) => {
          const value = plainScaled(text, scale);
          const fits = value !== undefined && String(value).replace('-', '').length <= precision;
          expect(decode(text, new arrow.Decimal(scale, precision))).toBe(fits ? value : undefined);
        },
      ),
      2000,
    );
  });

  test('a float is the nearest double, and refused if that is spelled with another value', () => {
    holds(
      fc.property(numberish, (text) => {
        const value = plainScaled(text, 100);
        const survives =
          value !== undefined && value === plainScaled(String(Number(withMinusFirst(text))), 100);
        expect(decode(text, new arrow.Float64())).toBe(survives ? Number(withMinusFirst(text)) : undefined);
      }),
      2000,
    );
  });

  test('a failure names its row and column, and quotes the value', () => {
    const [grid, fields] = [gridOf(['1', '12.5']), [new arrow.Field('qty', new arrow.Int64(), true)]];
    const failures = [...failuresIn(grid, fields, decodeGrid(grid, fields, {}).failed)];
    expect(failures).toEqual([
      {
        index: 1,
        problem: {
          code: 'CONVERSION_FAILED',
          column: 'qty',
          message: '"12.5" is not an integer',
          value: '12.5',
          problem: 'This is not a whole number',
          hint: 'Enter a value such as 42.',
        },
      },
    ]);
  });
});

describe('writing numbers', () => {
  test('a float is the shortest text that gives it back', () => {
    const short = fc
      .tuple(fc.integer(), fc.integer({ min: 0, max: 12 }))
      .map(([whole, places]) => Number(`${whole}e-${places}`));
    holds(
      fc.property(fc.oneof(short, fc.double({ noNaN: true, noDefaultInfinity: true })), (value) => {
        const plain = Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
        expect(format(makeTable(['v', new arrow.Float64(), [value]]))).toEqual([
          Object.is(value, -0) ? '-0' : plain,
        ]);
      }),
      2000,
    );
  });

  test('a 32-bit float has its own shortest text', () => {
    expect(format(makeTable(['v', new arrow.Float32(), [0.1, 16777216, 3.4e38, NaN]]))).toEqual([
      '0.1',
      '16777216',
      '3.4e+38',
      'NaN',
    ]);
  });

  test.each([8, 16, 32, 64])('%i-bit integers reach their limits', (bits) => {
    const half = 2n ** BigInt(bits - 1);
    expect(format(storedAs(new arrow.Int(true, bits), [-half, half - 1n, 0]))).toEqual([
      `${-half}`,
      `${half - 1n}`,
      '0',
    ]);
    expect(format(storedAs(new arrow.Int(false, bits), [2n * half - 1n]))).toEqual([`${2n * half - 1n}`]);
  });

  test('a decimal of any width keeps all its places', () => {
    const cases = fc.constantFrom([32, 9], [64, 18], [128, 38], [256, 76]).chain(([bits, precision]) => {
      const value = fc
        .integer({ min: 1, max: precision })
        .chain((length) => fc.bigInt(1n - 10n ** BigInt(length), 10n ** BigInt(length) - 1n));
      return fc.tuple(
        fc.constant(bits),
        fc.constant(precision),
        fc.integer({ min: 0, max: precision }),
        value,
      );
    });
    holds(
      fc.property(cases, ([bits, precision, scale, value]) => {
        const [text] = format(storedAs(new arrow.Decimal(scale, precision, bits), [value]));
        expect(text).toMatch(new RegExp(`^-?(0|[1-9]\\d*)${scale > 0 ? `\\.\\d{${scale}}` : ''}$`));
        expect(plainScaled(text, scale)).toBe(value);
      }),
      1000,
    );
  });
});

describe('dates and times', () => {
  const FIRST = Date.parse('0000-01-01T00:00:00Z');
  const LAST = Date.parse('9999-12-31T23:59:59.999Z');

  test('are read as Date reads them, to the microsecond and with any offset', () => {
    const offset = fc.constantFrom('Z', '+00:00', '-09:30', '+14:00');
    holds(
      fc.property(
        fc.integer({ min: FIRST, max: LAST }),
        fc.integer({ min: 100, max: 999 }),
        offset,
        (ms, micros, zone) => {
          const local = new Date(ms).toISOString().slice(0, -1);
          expect(decode(`${local}${micros}${zone}`, typeNamed('timestamptz'))).toBe(
            BigInt(Date.parse(local + zone)) * 1000n + BigInt(micros),
          );
          expect(decode(local.slice(0, 10), typeNamed('date'))).toBe(BigInt(Math.floor(ms / 86_400_000)));
        },
      ),
      1000,
    );
  });

  test('are written as Date writes them, far outside four-digit years too', () => {
    holds(
      fc.property(
        fc.oneof(fc.integer({ min: FIRST, max: LAST }), fc.integer({ min: -8.64e15, max: 8.64e15 })),
        (ms) => {
          const plain = new Date(ms).toISOString().replace(/\.?0*Z$/, 'Z');
          expect(format(storedAs(new arrow.TimestampMillisecond('Asia/Tokyo'), [ms]))).toEqual([plain]);
        },
      ),
      1000,
    );
  });

  test('every day of four centuries is written and read back', () => {
    const days = Array.from({ length: 146_097 }, (_, day) => day - 40_000);
    const data = arrow.makeData({ type: new arrow.DateDay(), data: Int32Array.from(days) });
    const field = new arrow.Field('v', data.type, true);
    const texts = textsOf(toText(field, data));
    expect(texts.join()).toBe(
      days.map((day) => new Date(day * 86_400_000).toISOString().slice(0, 10)).join(),
    );
    expect(decodeGrid(gridOf(texts), [field], {}).columns[0].values.join()).toBe(days.join());
  });

  test('a declared type never drops a part', () => {
    expect(decode('2031-04-09T01:00:00', typeNamed('date'))).toBeUndefined();
    expect(decode('2031-04-09T01:00:00Z', typeNamed('timestamp'))).toBeUndefined();
    expect(decode('2031-04-09T01:00:00', typeNamed('timestamptz'))).toBeUndefined();
    expect(decode('2031-04-09T01:00:00.0000001', typeNamed('timestamp'))).toBeUndefined();
    expect(decode('23:59:59.999999', typeNamed('time'))).toBe(86_399_999_999n);
  });

  test('the other units, durations and intervals', () => {
    expect(format(storedAs(new arrow.TimestampSecond(), [-1]))).toEqual(['1969-12-31T23:59:59']);
    expect(format(storedAs(new arrow.TimestampNanosecond(), [-(2n ** 63n)]))).toEqual([
      '1677-09-21T00:12:43.145224192',
    ]);
    expect(format(storedAs(new arrow.TimeMillisecond(), [86_400_000, 1]))).toEqual([
      '24:00:00',
      '00:00:00.001',
    ]);
    expect(format(storedAs(new arrow.DateMillisecond(), [-86_400_000, 1]))).toEqual([
      '1969-12-31',
      '1970-01-01T00:00:00.001',
    ]);
    expect(format(storedAs(new arrow.DurationMicrosecond(), [-1_500_000, 0, 10_000_000]))).toEqual([
      'PT-1.5S',
      'PT0S',
      'PT10S',
    ]);
    expect(format(storedAs(new arrow.DurationSecond(), [100]))).toEqual(['PT100S']);
    expect(
      format(storedAs(new arrow.IntervalMonthDayNano(), [14n + (3n << 32n) + (5n << 64n)], 128)),
    ).toEqual(['P14M3DT0.000000005S']);
  });
});

test('binary is base64, and other text is not binary', () => {
  const field = new arrow.Field('v', new arrow.Binary(), true);
  const { columns, failed } = decodeGrid(gridOf(['AP8=', '', null, 'not base64!']), [field], {});
  expect([...failed]).toEqual([3, 0]);
  expect(format(tableOf(new arrow.Schema([field]), [{ length: 4, columns }]))).toEqual([
    'AP8=',
    '',
    null,
    null,
  ]);
});

test('nested values are JSON with exact numbers', () => {
  const field = (name, type) => new arrow.Field(name, type, true);
  const type = new arrow.Struct([
    field('a"', new arrow.Int64()),
    field('x', new arrow.List(field('item', new arrow.Float64()))),
    field('s', new arrow.Utf8()),
  ]);
  const value = { 'a"': 2n ** 63n - 1n, x: [0.1, null, NaN], s: 'é"\\\n\x01' };
  expect(format(makeTable(['v', type, [value, null]]))).toEqual([
    '{"a\\"":9223372036854775807,"x":[0.1,null,"NaN"],"s":"é\\"\\\\\\n\\u0001"}',
    null,
  ]);
});

import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { tableFromArrays, tableFromIPC } from 'apache-arrow';
import fc from 'fast-check';
import { ArrowReader, ArrowWriter } from '@rowmill/arrow';
import { JsonWriter } from '@rowmill/json';
import { ParquetReader } from '@rowmill/parquet';
import { BIN } from '../../../test/support/command';
import { holds, readWith, writeWith } from '../../../test/support/runs';
import { spawnSync } from 'node:child_process';

// make.py writes the fixtures with pyarrow. Polars wrote polars-lz4.arrow.
const fixture = (name) => fs.readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const read = (bytes, options) => readWith(new ArrowReader(), bytes, options);
const failureOf = async (bytes, options) => (await read(bytes, options)).result.raised;
const asJson = async ({ table }) => String(await writeWith(new JsonWriter({ lines: true }), table));
const repeats = Array.from({ length: 3000 }, (_, n) => `row ${n % 7} `.repeat(9));

describe('reading', () => {
  test.each(['types.arrow', 'types.arrows', 'types-lz4.feather', 'types-zstd.feather'])(
    '%s has the values that pyarrow also wrote as Parquet',
    async (name) => {
      const json = await asJson(await read(fixture(name)));
      expect(json).toBe(await asJson(await readWith(new ParquetReader(), fixture('types.parquet'))));
      expect(json).toContain('"int":9007199254740993,"unsigned":18446744073709551615');
    },
  );

  test.each(['repeats-lz4.feather', 'repeats-zstd.feather', 'polars-lz4.arrow'])(
    '%s, whose buffers span several blocks',
    async (name) => expect((await read(fixture(name))).rows.map(([text]) => text)).toEqual(repeats),
  );

  test('a dictionary that grows, and is then replaced', async () =>
    expect((await read(fixture('dictionaries.arrows'))).rows.flat()).toEqual(['a', 'a', 'b', 'c']));

  test("pandas' periods and named index", async () =>
    expect((await read(fixture('frame.feather'))).rows).toEqual([
      ['2031-01', 10],
      ['2031-02', 20],
    ]));

  test('one large record batch is cut into several batches', async () => {
    const sizes = [];
    const bytes = await writeWith(new ArrowWriter(), tableFromArrays({ n: new Int32Array(200_000).fill(7) }));
    await read(bytes, { processors: [{ process: (batch) => (sizes.push(batch.numRows), batch) }] });
    expect(sizes).toEqual([65_536, 65_536, 65_536, 3392]);
  });
});

describe('refusing', () => {
  test.each([
    ['run-end.arrow', /run-end encoded/],
    ['union.arrow', /union columns/],
    ['types.parquet', /a Parquet file/],
  ])('%s', async (name, message) => expect((await failureOf(fixture(name))).message).toMatch(message));

  test('version 1 of Feather', async () =>
    expect((await failureOf('FEA1\0\0\0\0')).message).toMatch(/version 1/));

  test.each(['types.arrow', 'types.arrows'])('%s, wherever it is cut', async (name) => {
    const whole = fixture(name);
    for (let length = 8; length < whole.length; length += 8)
      expect((await failureOf(whole.subarray(0, length))).message).toMatch(/cut short/);
  });

  test('two streams in one file', async () => {
    const stream = fixture('types.arrows');
    expect((await failureOf(Buffer.concat([stream, stream]))).message).toMatch(/more data follows/);
  });

  test('text that is not UTF-8', async () => {
    const bytes = fixture('types.arrow');
    bytes[bytes.indexOf('0150')] = 0xff;
    expect(await failureOf(bytes)).toMatchObject({ code: 'MALFORMED_FILE', column: 'text' });
  });

  test('a batch that unpacks to more than the limit', async () =>
    expect(
      await failureOf(fixture('repeats-zstd.feather'), { limits: { rowGroupBytes: 100_000 } }),
    ).toMatchObject({
      code: 'LIMIT_EXCEEDED',
    }));

  test.each(['types.arrow', 'types.arrows', 'types-lz4.feather'])(
    'a changed byte of %s is never a crash',
    (name) =>
      holds(
        fc.asyncProperty(
          fc.nat(fixture(name).length - 1),
          fc.integer({ min: 1, max: 255 }),
          async (at, change) => {
            const bytes = fixture(name);
            bytes[at] ^= change;
            const { result, table } = await read(bytes);
            if (result.isSuccess) await asJson({ table }).catch((error) => expect(error.code).toBeDefined());
            expect([undefined, 'MALFORMED_FILE', 'LIMIT_EXCEEDED', 'SCHEMA_MISMATCH']).toContain(
              result.raised?.code,
            );
          },
        ),
        150,
      ),
  );
});

describe('writing', () => {
  test.each(['file', 'stream'])(
    "the %s form keeps every value, and Arrow's own reader opens it",
    async (form) => {
      const given = await read(fixture('types.arrow'));
      const bytes = await writeWith(new ArrowWriter({ form }), given.table);
      expect(bytes.subarray(0, 6).toString() === 'ARROW1').toBe(form === 'file');
      expect(await asJson({ table: tableFromIPC(bytes) })).toBe(await asJson(given));
    },
  );

  test('the command pipes the stream form out and in', () => {
    const copy = (from, to, input) =>
      spawnSync(process.execPath, [BIN, 'copy', '-', '-', '--from-format', from, '--to-format', to], {
        input,
      }).stdout;
    const stream = copy('csv', 'arrow', 'zip,n\n0150,9007199254740993\n');
    expect(stream.readInt32LE(0)).toBe(-1);
    expect(String(copy('arrow', 'csv', stream))).toBe('zip,n\n0150,9007199254740993\n');
  });
});

// Files that no tool here writes are made by editing the footers and pages of ones that are.
import { crc32 } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import fc from 'fast-check';
import { everyLayout, makeTable, storedAs } from '../../../test/support/arrow';
import { byteSource, holds, readWith, writeWith } from '../../../test/support/runs';
import { chunksIn, fileEnd, groupOf, movedChunk, rangeOf, readFooter } from '../dist/format/footer.js';
import {
  ColumnMetaData,
  FileMetaData,
  PageHeader,
  PhysicalType,
  RowGroup,
  SchemaElement,
} from '../dist/format/ids.js';
import { withLeaves } from '../dist/format/schema-tree.js';
import { thrift, ThriftStruct } from '../dist/format/thrift.js';

const read = (bytes, run) => readWith(new ParquetReader(), bytes, run);
const write = (table) => writeWith(new ParquetWriter({ compression: 'none' }), table);
const numbers = makeTable(['v', new arrow.Int32(), [10, 20, 30]]);

async function partsOf(file) {
  const footer = await readFooter(byteSource(file));
  const [group] = footer.structs(FileMetaData.rowGroups);
  return { body: file.subarray(0, -8 - file.readUInt32LE(file.length - 8)), footer, group };
}

describe('a damaged file', () => {
  test('with any few bytes changed is read or refused by name, and the decoder lives on', async () => {
    const file = await write(everyLayout(20));
    const codes = new Set();
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat(file.length - 1)), fc.nat(255)), {
      minLength: 1,
      maxLength: 4,
    });
    await holds(
      fc.asyncProperty(edits, async (changes) => {
        const damaged = Buffer.from(file);
        for (const [at, byte] of changes) damaged[at] = byte;
        const { result, messages } = await read(damaged);
        codes.add(result.raised?.code);
        if (result.isFailure)
          expect(messages).toMatchObject([
            { code: expect.stringMatching(/MALFORMED_FILE|LIMIT_EXCEEDED|CONVERSION_FAILED/), file: 'in' },
          ]);
        else expect(result.rows.written).toBe(20);
      }),
    );
    expect(codes).toContain('MALFORMED_FILE');
    expect((await read(file)).rows).toHaveLength(20);
  });

  test('that is cut anywhere is MALFORMED_FILE', async () => {
    const file = await write(numbers);
    for (const length of [0, 3, 4, 8, 12, 40, file.length - 1]) {
      expect((await read(file.subarray(0, length))).messages).toMatchObject([{ code: 'MALFORMED_FILE' }]);
    }
  });

  test("is caught by a page's checksum", async () => {
    const { body, footer, group } = await partsOf(await write(numbers));
    const { struct: header, end } = ThriftStruct.read(body, 4);
    const page = body.subarray(end);
    const withCrc = (crc) => {
      const chunk = Buffer.concat([header.with({ [PageHeader.crc]: thrift.i32(crc | 0) }).toBytes(), page]);
      const resized = chunksIn(group)[0].with({
        [ColumnMetaData.totalCompressedSize]: thrift.i64(chunk.length),
      });
      return Buffer.concat([Buffer.from('PAR1'), chunk, fileEnd(footer, [groupOf(3, [resized])])]);
    };
    expect((await read(withCrc(crc32(page)))).rows.flat()).toEqual([10, 20, 30]);
    expect((await read(withCrc(crc32(page) ^ 1))).messages[0].message).toContain('checksum');
  });

  test.each([0, 2, 4])('whose row group claims %i rows of 3 loses none silently', async (rows) => {
    const { body, footer, group } = await partsOf(await write(numbers));
    const file = Buffer.concat([
      body,
      fileEnd(footer, [group.with({ [RowGroup.numRows]: thrift.i64(rows) })]),
    ]);
    expect((await read(file)).messages).toMatchObject([{ code: 'MALFORMED_FILE' }]);
  });
});

test('a wrong total in the footer is passed over, but not a list of row groups that ends early', async () => {
  const { body, footer, group } = await partsOf(await write(numbers));
  const fileWith = (total, rest) => {
    const bytes = Buffer.concat([footer.with({ [FileMetaData.numRows]: thrift.i64(total) }).toBytes(), rest]);
    return Buffer.concat([
      body,
      bytes,
      new Uint8Array(Uint32Array.of(bytes.length).buffer),
      Buffer.from('PAR1'),
    ]);
  };
  for (const total of [0, 6]) expect((await read(fileWith(total, Buffer.alloc(0)))).rows).toHaveLength(3);
  expect((await read(fileWith(6, group.toBytes()))).messages).toMatchObject([{ code: 'MALFORMED_FILE' }]);
});

test('two columns of one name are refused, not mixed up', async () => {
  const { body, footer, group } = await partsOf(
    await write(makeTable(['a', new arrow.Int32(), [1]], ['b', new arrow.Utf8(), ['x']])),
  );
  const renamed = withLeaves(footer, (leaf) =>
    leaf.with({ [SchemaElement.name]: { type: 8, bytes: Uint8Array.of(1, 97) } }),
  );
  expect((await read(Buffer.concat([body, fileEnd(renamed, [group])]))).messages).toMatchObject([
    { code: 'MALFORMED_FILE', column: 'a' },
  ]);
});

test('offsets past 4 GiB are kept whole', async () => {
  const { footer, group } = await partsOf(await write(numbers));
  const end = Buffer.concat([
    Buffer.from('PAR1'),
    fileEnd(footer, [groupOf(3, [movedChunk(chunksIn(group)[0], 5 * 2 ** 30)])]),
  ]);
  const [moved] = (await readFooter(byteSource(end))).structs(FileMetaData.rowGroups);
  expect(rangeOf(chunksIn(moved)[0]).start).toBe(5 * 2 ** 30 + 4);
});

describe('INT96', () => {
  const at = (iso, nanoseconds = 0n) =>
    BigInt(Date.parse(iso) / 86_400_000 + 2_440_588) * 2n ** 64n + nanoseconds;

  async function readInt96(values) {
    const { body, footer, group } = await partsOf(
      await write(storedAs(new arrow.FixedSizeBinary(12), values, 96)),
    );
    const asInt96 = (struct) => struct.with({ [SchemaElement.type]: thrift.i32(PhysicalType.INT96) });
    const bare = withLeaves(footer, asInt96).with({ [FileMetaData.keyValueMetadata]: undefined });
    return read(Buffer.concat([body, fileEnd(bare, [groupOf(values.length, chunksIn(group).map(asInt96))])]));
  }

  test('is microseconds in any year', async () => {
    const { columns, rows } = await readInt96([at('9999-12-31', 86_399_999_999_000n), at('0001-01-01')]);
    expect([columns, rows.flat()]).toEqual([
      ['v timestamp'],
      ['9999-12-31T23:59:59.999999', '0001-01-01T00:00:00'],
    ]);
  });

  test('is nanoseconds if a value has them', async () => {
    expect((await readInt96([at('2031-01-01'), at('1969-12-31', 1n)])).rows.flat()).toEqual([
      '2031-01-01T00:00:00',
      '1969-12-31T00:00:00.000000001',
    ]);
  });

  test.each([
    ['needs both', [at('9999-12-31'), at('2031-01-01', 1n)]],
    ["has a writer's overflow", [-(2n ** 64n) * 105_862_232n]],
  ])('is refused if it %s', async (_, values) => {
    expect((await readInt96(values)).messages).toMatchObject([
      { code: 'CONVERSION_FAILED', column: 'v', message: expect.stringContaining('INT96') },
    ]);
  });
});

import { joinBytes } from '@rowmill/columns/internal';
import { decompress } from '../codec/decompress.js';
import { type EncodedChunk, movedChunk } from '../format/footer.js';
import { Codec, ColumnMetaData, Encoding, PageHeader, PageType } from '../format/ids.js';
import { withSmallMiniblocks } from '../format/integers.js';
import { encodingOf } from '../format/pages.js';
import { thrift } from '../format/thrift.js';
import { type Column, openPage } from './column.js';

export function needsRewriting({ pages }: Column): boolean {
  return pages.some((page) => page.values > 0 && encodingOf(page) === Encoding.DELTA_BINARY_PACKED);
}

/**
 * Rewrites a chunk of delta-encoded integers, uncompressed and at `offset` in its file, so that the codec can
 * skip rows of it. The codec skips only in miniblocks of 32 or 64 values, and DuckDB's have 256.
 */
export function skippable(column: Column, offset: number): EncodedChunk {
  const pieces = column.pages.flatMap((page) => {
    const opened = page.values > 0 ? openPage(column, page) : undefined;
    if (!opened && page.type !== PageType.DICTIONARY) return [];
    const data = opened?.data() ?? decompress(page.stored, page.size, column.codec);
    const isDelta = opened && encodingOf(page) === Encoding.DELTA_BINARY_PACKED;
    const body = joinBytes([
      opened?.levelBytes ?? new Uint8Array(0),
      isDelta ? withSmallMiniblocks(data, page.values) : data,
    ]);
    const header = page.outer.with({
      [PageHeader.uncompressedSize]: thrift.i32(body.length),
      [PageHeader.compressedSize]: thrift.i32(body.length),
      [PageHeader.crc]: undefined,
    });
    return [header.toBytes(), body];
  });
  const size = thrift.i64(pieces.reduce((sum, { length }) => sum + length, 0));
  const metadata = movedChunk(column.chunk, 0).with({
    [ColumnMetaData.codec]: thrift.i32(Codec.UNCOMPRESSED),
    [ColumnMetaData.totalUncompressedSize]: size,
    [ColumnMetaData.totalCompressedSize]: size,
    [ColumnMetaData.dataPageOffset]: thrift.i64(offset),
    [ColumnMetaData.dictionaryPageOffset]: undefined,
  });
  return { metadata, pieces };
}

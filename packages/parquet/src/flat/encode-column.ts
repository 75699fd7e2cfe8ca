import type { Data, Field } from 'apache-arrow';
import { nullCountOf } from '@rowmill/columns/internal';
import type { ChunkEntry } from '../format/footer.js';
import {
  Codec,
  ColumnMetaData,
  DataPageHeader,
  DictionaryPageHeader,
  Encoding,
  PageHeader,
  PageType,
  PhysicalType,
} from '../format/ids.js';
import { StructWriter } from '../format/struct-writer.js';
import { thrift } from '../format/thrift.js';
import type { FlatType } from './flat-types.js';
import { kernel, type Region } from './kernel.js';
import { putLevels, putValues } from './plain-values.js';
import { statisticsOf } from './statistics.js';

const MOST_DISTINCT = 2 ** 14;
/**
 * The hash's seed differs between processes, so that no file can be crafted to make its values collide. The
 * output doesn't depend on it.
 */
const SEED = (Math.random() * 2 ** 32) | 0;
const PLAIN_ENCODINGS = thrift.list([Encoding.PLAIN, Encoding.RLE].map(thrift.i32));
const INDEXED_ENCODINGS = thrift.list(
  [Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY].map(thrift.i32),
);

/**
 * Encodes one column of a row group as a page of values and, if they repeat enough, a dictionary page.
 *
 * @param offset Where the column will start in its file.
 */
export function encodeColumn(
  field: Field,
  flat: FlatType,
  pieces: readonly Data[],
  isSnappy: boolean,
  offset: number,
): ChunkEntry & { pieces: Uint8Array[] } {
  const rows = pieces.reduce((sum, { length }) => sum + length, 0);
  const nulls = pieces.reduce((sum, data) => sum + nullCountOf(data), 0);
  kernel.reset();
  const levels = field.nullable ? putLevels(pieces, rows, nulls) : { start: 0, end: 0 };
  const room = levels.end - levels.start;
  const plain = putValues(pieces, flat, room);
  const indexed =
    flat.width === undefined ? undefined : withDictionary(plain, flat.width, rows - nulls, room);
  const statistics = statisticsOf(indexed?.dictionary ?? plain, flat, rows - nulls, nulls);

  const values = indexed?.indices ?? plain;
  kernel.bytes(values.start - room, room).set(kernel.bytes(levels.start, room));
  const encoding = indexed ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
  const dataPage = pageOf(
    {
      start: values.start - room,
      end: values.end,
      integers: indexed || flat.physical !== PhysicalType.INT64 ? 0 : rows - nulls,
    },
    isSnappy,
    PageType.DATA,
    PageHeader.dataPage,
    new StructWriter(4)
      .i32(DataPageHeader.numValues, rows)
      .i32(DataPageHeader.encoding, encoding)
      .i32(DataPageHeader.definitionLevelEncoding, Encoding.RLE)
      .i32(DataPageHeader.repetitionLevelEncoding, Encoding.RLE)
      .end(),
  );
  const dictionaryPage =
    indexed &&
    pageOf(
      indexed.dictionary,
      isSnappy,
      PageType.DICTIONARY,
      PageHeader.dictionaryPage,
      new StructWriter(2)
        .i32(DictionaryPageHeader.numValues, indexed.distinct)
        .i32(DictionaryPageHeader.encoding, Encoding.PLAIN)
        .end(),
    );

  const size = dataPage.size + (dictionaryPage?.size ?? 0);
  const uncompressedSize = dataPage.uncompressedSize + (dictionaryPage?.uncompressedSize ?? 0);
  const encodings = indexed ? INDEXED_ENCODINGS : PLAIN_ENCODINGS;
  const path = thrift.list([thrift.binary(field.name)]);
  const out = new StructWriter(10, encodings.bytes.length + path.bytes.length + statistics.length)
    .i32(ColumnMetaData.type, flat.physical)
    .value(ColumnMetaData.encodings, encodings)
    .value(ColumnMetaData.pathInSchema, path)
    .i32(ColumnMetaData.codec, isSnappy ? Codec.SNAPPY : Codec.UNCOMPRESSED)
    .i64(ColumnMetaData.numValues, rows)
    .i64(ColumnMetaData.totalUncompressedSize, uncompressedSize)
    .i64(ColumnMetaData.totalCompressedSize, size)
    .i64(ColumnMetaData.dataPageOffset, offset + (dictionaryPage?.size ?? 0));
  if (dictionaryPage) out.i64(ColumnMetaData.dictionaryPageOffset, offset);
  const metadata = out.struct(ColumnMetaData.statistics, statistics).end();
  return {
    metadata,
    size,
    uncompressedSize,
    pieces: dictionaryPage?.pieces.concat(dataPage.pieces) ?? dataPage.pieces,
  };
}

/**
 * Encodes values with a dictionary, or returns undefined unless each occurs at least twice on average. The
 * indices have `room` bytes free before them.
 */
function withDictionary(plain: Region, width: number, count: number, room: number) {
  const most = Math.min(count >> 1, MOST_DISTINCT);
  if (most === 0) return undefined;
  const slotBits = 33 - Math.clz32(most - 1);
  const [slots, numbers] = [kernel.zeroed(16 * 2 ** slotBits), kernel.reserve(2 * count)];
  const start = kernel.reserve(plain.end - plain.start);
  const distinct = kernel.call.indexValues(
    plain.start,
    width,
    count,
    most,
    slots,
    slotBits,
    SEED,
    start,
    numbers,
  );
  if (distinct === 0) return undefined;
  const dictionary = { start, end: kernel.call.dictionaryEnd.value >>> 0 };
  const packed = room + kernel.reserve(room + 3 * count + 16);
  const end =
    kernel.call.packIndices(numbers, count, Math.max(32 - Math.clz32(distinct - 1), 1), packed) >>> 0;
  return { distinct, dictionary, indices: { start: packed, end } };
}

function pageOf(
  { start, end, integers = 0 }: Region & { readonly integers?: number },
  isSnappy: boolean,
  type: number,
  detailId: number,
  detail: Uint8Array,
) {
  const length = end - start;
  const out = isSnappy ? kernel.reserve(32 + Math.ceil((7 * length) / 6)) : start;
  const body = kernel
    .bytes(out, isSnappy ? (kernel.call.compress(start, length, integers, out) >>> 0) - out : length)
    .slice();
  const header = new StructWriter(4, detail.length)
    .i32(PageHeader.type, type)
    .i32(PageHeader.uncompressedSize, length)
    .i32(PageHeader.compressedSize, body.length)
    .struct(detailId, detail)
    .end();
  return {
    pieces: [header, body],
    size: header.length + body.length,
    uncompressedSize: header.length + length,
  };
}

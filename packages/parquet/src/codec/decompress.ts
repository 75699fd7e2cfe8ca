import { chunksOf } from '@rowmill/columns';
import { joinBytes, unpackTable } from '@rowmill/columns/internal';
import { unsnappy } from '../flat/unsnappy.js';
import { fileEnd, groupOf, MAGIC } from '../format/footer.js';
import {
  Codec,
  ColumnMetaData,
  DataPageHeader,
  Encoding,
  FileMetaData,
  PageHeader,
  PageType,
  PhysicalType,
  Repetition,
  SchemaElement,
} from '../format/ids.js';
import { malformed } from '../format/malformed.js';
import { thrift, ThriftStruct } from '../format/thrift.js';
import { withWasm } from './wasm.js';

const { i32, i64 } = thrift;

/**
 * Decompresses a page to its `size` bytes. parquet-wasm has every compression but no call for this, so it is
 * given a file whose only value is the whole page.
 */
export function decompress(stored: Uint8Array, size: number, codec: number): Uint8Array {
  if (codec === Codec.UNCOMPRESSED) return stored;
  if (size <= 0) return new Uint8Array(0);
  const unpacked = codec === Codec.SNAPPY ? unsnappy(stored, size) : undefined;
  if (unpacked) return unpacked;
  const header = ThriftStruct.of({
    [PageHeader.type]: i32(PageType.DATA),
    [PageHeader.uncompressedSize]: i32(size),
    [PageHeader.compressedSize]: i32(stored.length),
    [PageHeader.dataPage]: thrift.struct(
      ThriftStruct.of({
        [DataPageHeader.numValues]: i32(1),
        [DataPageHeader.encoding]: i32(Encoding.PLAIN),
        [DataPageHeader.definitionLevelEncoding]: i32(Encoding.RLE),
        [DataPageHeader.repetitionLevelEncoding]: i32(Encoding.RLE),
      }),
    ),
  }).toBytes();
  const chunk = ThriftStruct.of({
    [ColumnMetaData.type]: i32(PhysicalType.FIXED_LEN_BYTE_ARRAY),
    [ColumnMetaData.encodings]: thrift.list([i32(Encoding.PLAIN)]),
    [ColumnMetaData.pathInSchema]: thrift.list([thrift.binary('page')]),
    [ColumnMetaData.codec]: i32(codec),
    [ColumnMetaData.numValues]: i64(1),
    [ColumnMetaData.totalUncompressedSize]: i64(header.length + size),
    [ColumnMetaData.totalCompressedSize]: i64(header.length + stored.length),
    [ColumnMetaData.dataPageOffset]: i64(MAGIC.length),
  });
  const footer = ThriftStruct.of({
    [FileMetaData.version]: i32(1),
    [FileMetaData.schema]: thrift.structs([
      ThriftStruct.of({ [SchemaElement.name]: thrift.binary('schema'), [SchemaElement.numChildren]: i32(1) }),
      ThriftStruct.of({
        [SchemaElement.type]: i32(PhysicalType.FIXED_LEN_BYTE_ARRAY),
        [SchemaElement.typeLength]: i32(size),
        [SchemaElement.repetitionType]: i32(Repetition.REQUIRED),
        [SchemaElement.name]: thrift.binary('page'),
      }),
    ]),
  });
  const file = joinBytes([Buffer.from(MAGIC), header, stored, fileEnd(footer, [groupOf(1, [chunk])])]);
  return withWasm(
    (wasm) => {
      const [{ columns }] = chunksOf(unpackTable(wasm.readParquet(file).intoIPCStream()));
      return (columns[0].values as Uint8Array).subarray(0, size);
    },
    ({ cause }) => malformed('its data does not decode', cause),
  );
}

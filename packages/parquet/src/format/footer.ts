import { joinBytes } from '@rowmill/columns/internal';
import { type ByteSource, ReaderError } from '@rowmill/core';
import { ColumnChunk, ColumnMetaData, FileMetaData, KeyValue, RowGroup } from './ids.js';
import { malformed } from './malformed.js';
import { StructWriter } from './struct-writer.js';
import { thrift, ThriftStruct } from './thrift.js';

// A file is the magic, the column chunks, the footer, the footer's length in four bytes, and the magic again.

export const MAGIC = 'PAR1';
const ENCRYPTED_MAGIC = 'PARE';
const TAIL_BYTES = 8;

export async function readFooter(input: Pick<ByteSource, 'size' | 'read'>): Promise<ThriftStruct> {
  const magicAt = async (offset: number) =>
    Buffer.from(await input.read(Math.max(offset, 0), 4)).toString('latin1');
  const [first, last] = [await magicAt(0), await magicAt(input.size - 4)];
  if (first !== MAGIC) {
    const what =
      first === ENCRYPTED_MAGIC
        ? 'is encrypted, which Rowmill does not read'
        : 'is not Parquet. Check its format';
    throw new ReaderError('MALFORMED_FILE', `this file ${input.size === 0 ? 'is empty' : what}.`);
  }
  if (last !== MAGIC || input.size < MAGIC.length + TAIL_BYTES) throw malformed('its end is missing');

  const end = input.size - TAIL_BYTES;
  const length = Buffer.from(await input.read(end, 4)).readUInt32LE();
  if (length > end - MAGIC.length) throw malformed('its footer is longer than the file');
  const { struct: footer, end: used } = ThriftStruct.read(await input.read(end - length, length));
  // Some writers get the total wrong and some pad the footer, but both at once mean that groups were lost.
  const lacksGroups =
    used < length && rowsIn(footer.structs(FileMetaData.rowGroups)) < footer.count(FileMetaData.numRows);
  if (lacksGroups || !footer.has(FileMetaData.rowGroups))
    throw malformed('its list of row groups is incomplete');
  return footer;
}

/** Returns the footer of a file that the codec has just made, without checking it. */
export function footerOf(file: Uint8Array): ThriftStruct {
  const end = file.length - TAIL_BYTES;
  return ThriftStruct.read(file.slice(end - Buffer.from(file.subarray(end)).readUInt32LE(), end)).struct;
}

/** Returns the key-value metadata that the file's writer put in the footer. */
export function notesIn(footer: ThriftStruct): Map<string, string> {
  return new Map(
    footer
      .structs(FileMetaData.keyValueMetadata)
      .map((note) => [note.string(KeyValue.key) ?? '', note.string(KeyValue.value) ?? '']),
  );
}

export function rowsIn(groups: readonly ThriftStruct[]): number {
  return groups.reduce((sum, group) => sum + group.count(RowGroup.numRows), 0);
}

/** Returns the last bytes of a file that has these row groups, and is otherwise as `footer` says. */
export function fileEnd(footer: ThriftStruct, groups: readonly ThriftStruct[]): Uint8Array {
  const bytes = footer
    .with({
      [FileMetaData.numRows]: thrift.i64(rowsIn(groups)),
      [FileMetaData.rowGroups]: thrift.structs(groups),
    })
    .toBytes();
  const length = Buffer.alloc(4);
  length.writeUInt32LE(bytes.length);
  return joinBytes([bytes, length, Buffer.from(MAGIC)]);
}

export interface EncodedChunk {
  readonly metadata: ThriftStruct;
  readonly pieces: Uint8Array[];
}

export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** The metadata of a row group's column chunks. */
export function chunksIn(group: ThriftStruct): ThriftStruct[] {
  return group.structs(RowGroup.columns).map((chunk) => {
    if (chunk.string(ColumnChunk.filePath) || chunk.has(ColumnChunk.cryptoMetadata)) {
      const message =
        'this file has columns that are encrypted or kept in other files, which Rowmill does not read.';
      throw new ReaderError('MALFORMED_FILE', message);
    }
    const metadata = chunk.struct(ColumnChunk.metaData);
    if (!metadata) throw malformed('a column has no metadata');
    return metadata;
  });
}

export function rangeOf(chunk: ThriftStruct): ByteRange {
  // Some writers put 0 for a page that isn't there.
  const pages = [
    chunk.integer(ColumnMetaData.dictionaryPageOffset) ?? 0,
    chunk.count(ColumnMetaData.dataPageOffset),
  ];
  const start = Math.min(...pages.filter((offset) => offset > 0));
  return { start, end: start + chunk.count(ColumnMetaData.totalCompressedSize) };
}

export function rangeOfAll(chunks: readonly ThriftStruct[]): ByteRange {
  const ranges = chunks.map(rangeOf);
  return {
    start: ranges.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: ranges.reduce((most, { end }) => Math.max(most, end), 0),
  };
}

/**
 * Returns the metadata of a column chunk that has been moved by `distance` bytes. Page indexes and Bloom
 * filters are stored apart from the chunk, so they are dropped.
 */
export function movedChunk(chunk: ThriftStruct, distance: number): ThriftStruct {
  const { start } = rangeOf(chunk);
  const dataStart = chunk.count(ColumnMetaData.dataPageOffset) || start;
  return chunk.with({
    [ColumnMetaData.dataPageOffset]: thrift.i64(dataStart + distance),
    [ColumnMetaData.dictionaryPageOffset]: start < dataStart ? thrift.i64(start + distance) : undefined,
    [ColumnMetaData.indexPageOffset]: undefined,
    [ColumnMetaData.bloomFilterOffset]: undefined,
    [ColumnMetaData.bloomFilterLength]: undefined,
  });
}

/** A column chunk's encoded metadata, with the sizes that its row group adds up. */
export interface ChunkEntry {
  readonly metadata: Uint8Array;
  readonly size: number;
  readonly uncompressedSize: number;
}

export function entryOf(chunk: ThriftStruct): ChunkEntry {
  return {
    metadata: chunk.toBytes(),
    size: chunk.count(ColumnMetaData.totalCompressedSize),
    uncompressedSize: chunk.count(ColumnMetaData.totalUncompressedSize),
  };
}

export function groupOf(rows: number, chunks: readonly ThriftStruct[]): ThriftStruct {
  return groupOfEntries(rows, chunks.map(entryOf));
}

export function groupOfEntries(rows: number, chunks: readonly ChunkEntry[]): ThriftStruct {
  const columns = chunks.map(({ metadata }) =>
    new StructWriter(2, metadata.length)
      .i64(ColumnChunk.fileOffset, 0)
      .struct(ColumnChunk.metaData, metadata)
      .end(),
  );
  return ThriftStruct.of({
    [RowGroup.columns]: thrift.encodedStructs(columns),
    [RowGroup.totalByteSize]: thrift.i64(chunks.reduce((sum, chunk) => sum + chunk.uncompressedSize, 0)),
    [RowGroup.numRows]: thrift.i64(rows),
    [RowGroup.totalCompressedSize]: thrift.i64(chunks.reduce((sum, chunk) => sum + chunk.size, 0)),
  });
}

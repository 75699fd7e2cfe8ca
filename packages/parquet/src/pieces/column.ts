import type { Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { decompress } from '../codec/decompress.js';
import {
  ColumnMetaData,
  DataPageHeader,
  DataPageHeaderV2,
  Encoding,
  PageType,
  PhysicalType,
  SchemaElement,
} from '../format/ids.js';
import { bitPacked, type Integers, runLengths } from '../format/integers.js';
import { malformed } from '../format/malformed.js';
import { checkedPages, encodingOf, type Page } from '../format/pages.js';
import { leavesIn, type Levels, levelsIn } from '../format/schema-tree.js';
import type { ThriftStruct } from '../format/thrift.js';
import { arrowLeaves } from './arrow-leaves.js';

const LENGTH_BYTES = 4;

/** One column chunk of a row group, with what is needed to measure it. */
export interface Column {
  /** The leaf of the schema that the chunk belongs to. */
  readonly element: ThriftStruct;
  readonly chunk: ThriftStruct;
  readonly pages: readonly Page[];
  readonly codec: number;
  readonly levels: Levels;
  /** The bytes that a value takes at each repetition level, apart from the contents of strings. */
  readonly slots: readonly number[];
  /** Whether the values vary in length, as strings do. */
  readonly hasLengths: boolean;
  /** The bytes of a dictionary that stays one in Arrow, so that each batch has a copy of it. */
  readonly bytesPerBatch: number;
}

export interface Dictionary {
  readonly lengths: Uint32Array;
  readonly longest: number;
}

/** Describes a row group's chunks, whose bytes `bytesOf` gives, and checks their pages. */
export function columnsOf(
  footer: ThriftStruct,
  schema: Schema,
  chunks: readonly ThriftStruct[],
  bytesOf: (chunk: ThriftStruct) => Uint8Array,
): Column[] {
  const [elements, levels] = [leavesIn(footer), levelsIn(footer)];
  const leaves = fieldsOf(schema).flatMap(arrowLeaves);
  if (chunks.length !== elements.length || chunks.length !== leaves.length)
    throw malformed('a row group has the wrong number of columns');
  return chunks.map((chunk, leaf) => {
    const pages = checkedPages(chunk, bytesOf(chunk));
    const { slots, keepsDictionary } = leaves[leaf];
    const kept = keepsDictionary ? pages.find(({ type }) => type === PageType.DICTIONARY) : undefined;
    return {
      element: elements[leaf],
      chunk,
      pages,
      codec: chunk.count(ColumnMetaData.codec),
      levels: levels[leaf],
      slots,
      hasLengths: elements[leaf].integer(SchemaElement.type) === PhysicalType.BYTE_ARRAY,
      bytesPerBatch: kept?.size ?? 0,
    };
  });
}

export function usesDictionary(page: Page): boolean {
  const encoding = encodingOf(page);
  return encoding === Encoding.RLE_DICTIONARY || encoding === Encoding.PLAIN_DICTIONARY;
}

/** Reads the lengths of the strings in a dictionary page. */
export function readDictionary({ codec }: Column, { stored, size }: Page): Dictionary {
  const bytes = decompress(stored, size, codec);
  const lengths = new Uint32Array(Math.floor(bytes.length / LENGTH_BYTES));
  let longest = 0;
  for (let at = 0, entry = 0; at + LENGTH_BYTES <= bytes.length; entry++) {
    lengths[entry] = Math.min(lengthAt(bytes, at), bytes.length);
    longest = Math.max(longest, lengths[entry]);
    at += LENGTH_BYTES + lengths[entry];
  }
  return { lengths, longest };
}

/** Opens a data page, as readers of its levels and a function that returns its encoded values. */
export function openPage(
  { codec, levels }: Column,
  page: Page,
): { repetition: Integers; definition: Integers; levelBytes: Uint8Array; data: () => Uint8Array } {
  const header = page.header as ThriftStruct;
  const isV2 = page.type === PageType.DATA_V2;
  // Version 2 leaves the levels uncompressed, and has their lengths in its header.
  const bytes = isV2 ? page.stored : decompress(page.stored, page.size, codec);
  let at = 0;
  const take = (length: number) => bytes.subarray(at, (at += length));
  const read = (most: number, encodingId: number, lengthId: number): Integers => {
    const width = 32 - Math.clz32(most);
    if (isV2) return runLengths(take(header.count(lengthId)), width);
    if (most === 0) return () => 0;
    if (header.integer(encodingId) === Encoding.BIT_PACKED)
      return bitPacked(take(Math.ceil((page.values * width) / 8)), width);
    return runLengths(take(lengthAt(take(LENGTH_BYTES), 0)), width);
  };
  return {
    repetition: read(
      levels.repetition,
      DataPageHeader.repetitionLevelEncoding,
      DataPageHeaderV2.repetitionLevelsLength,
    ),
    definition: read(
      levels.definition,
      DataPageHeader.definitionLevelEncoding,
      DataPageHeaderV2.definitionLevelsLength,
    ),
    levelBytes: bytes.subarray(0, at),
    data() {
      const { isCompressed } = DataPageHeaderV2;
      return isV2 && (!header.has(isCompressed) || header.isTrue(isCompressed))
        ? decompress(bytes.subarray(at), page.size - at, codec)
        : bytes.subarray(at);
    },
  };
}

function lengthAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

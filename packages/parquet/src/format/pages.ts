import { crc32 } from 'node:zlib';
import { ColumnMetaData, DataPageHeader, DataPageHeaderV2, PageHeader, PageType } from './ids.js';
import { malformed } from './malformed.js';
import { ThriftStruct } from './thrift.js';

export interface Page {
  readonly type: number;
  readonly outer: ThriftStruct;
  /** The header of the page's own kind: of a data page in either version, or of a dictionary. */
  readonly header?: ThriftStruct;
  readonly stored: Uint8Array;
  /** The size when uncompressed. */
  readonly size: number;
  /** The number of values, with nulls and empty lists. It is 0 unless this is a data page. */
  readonly values: number;
}

const HEADERS: Partial<Record<number, number>> = {
  [PageType.DATA]: PageHeader.dataPage,
  [PageType.DICTIONARY]: PageHeader.dictionaryPage,
  [PageType.DATA_V2]: PageHeader.dataPageV2,
};

/**
 * Lists a chunk's pages, and checks what the decoder takes on trust: that they fill it, hold as many values
 * as it says, and match their checksums.
 */
export function checkedPages(chunk: ThriftStruct, bytes: Uint8Array): Page[] {
  const pages: Page[] = [];
  for (let at = 0; at < bytes.length;) {
    const { struct: outer, end: start } = ThriftStruct.read(bytes, at);
    at = start + outer.count(PageHeader.compressedSize);
    if (at > bytes.length) throw malformed('a page runs past its column');
    const stored = bytes.subarray(start, at);
    const crc = outer.integer(PageHeader.crc);
    if (crc !== undefined && crc >>> 0 !== crc32(stored)) throw malformed('a page fails its checksum');
    const type = outer.count(PageHeader.type);
    const id = HEADERS[type];
    const header = id === undefined ? undefined : outer.struct(id);
    const values = header && type !== PageType.DICTIONARY ? header.count(DataPageHeader.numValues) : 0;
    pages.push({ type, outer, header, stored, size: outer.count(PageHeader.uncompressedSize), values });
  }
  if (pages.reduce((sum, { values }) => sum + values, 0) !== chunk.count(ColumnMetaData.numValues))
    throw malformed('a column has the wrong number of values');
  return pages;
}

/** Returns the encoding of a data page's values. */
export function encodingOf({ type, header }: Page): number | undefined {
  return header?.integer(type === PageType.DATA_V2 ? DataPageHeaderV2.encoding : DataPageHeader.encoding);
}

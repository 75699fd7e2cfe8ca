import { Codec, DataPageHeader, DataPageHeaderV2, Encoding, PageType } from '../format/ids.js';
import type { Page } from '../format/pages.js';
import type { ThriftStruct } from '../format/thrift.js';
import type { Column } from '../pieces/column.js';
import { kernel, OVERRUN_BYTES, type Region } from './kernel.js';

const LENGTH_BYTES = 4;

/** Is thrown at anything unusual or damaged in a page. parquet-wasm then reads the rows, or says why it can't. */
export class LeftToCodec extends Error {}

export function assertUsual(isUsual: boolean | number): asserts isUsual {
  if (!isUsual) throw new LeftToCodec();
}

/** Returns the bytes that follow their own length at the start of a region. */
export function afterLength({ start, end }: Region): Region {
  assertUsual(end - start >= LENGTH_BYTES);
  const length = Buffer.from(kernel.bytes(start, LENGTH_BYTES)).readUInt32LE();
  assertUsual(length <= end - start - LENGTH_BYTES);
  return { start: start + LENGTH_BYTES, end: start + LENGTH_BYTES + length };
}

/** Holds one page at a time in the kernel's memory, decompressed. */
export class PageLoader {
  readonly #stored: number;
  readonly #plain: number;

  /** @param largest The most bytes that a page has, compressed or not. */
  constructor(largest: number) {
    this.#stored = kernel.reserve(largest);
    this.#plain = kernel.reserve(largest + OVERRUN_BYTES);
  }

  /** Loads a page, and returns its definition levels, if it has any, and its values. */
  load({ codec, levels }: Column, page: Page): { levels: Region; values: Region } {
    const header = page.header as ThriftStruct;
    const start = this.#stored;
    const end = start + page.stored.length;
    kernel.bytes(start, end - start).set(page.stored);
    if (page.type === PageType.DATA_V2) {
      const { isCompressed, definitionLevelsLength, repetitionLevelsLength } = DataPageHeaderV2;
      const length = header.count(definitionLevelsLength);
      assertUsual(header.count(repetitionLevelsLength) === 0 && length <= Math.min(end - start, page.size));
      const isPlain = header.has(isCompressed) && !header.isTrue(isCompressed);
      return {
        levels: { start, end: start + length },
        values: this.#decompress(
          { start: start + length, end },
          page.size - length,
          isPlain ? Codec.UNCOMPRESSED : codec,
        ),
      };
    }
    const all = this.#decompress({ start, end }, page.size, codec);
    if (page.type === PageType.DICTIONARY || levels.definition === 0) return { levels: all, values: all };
    assertUsual(header.integer(DataPageHeader.definitionLevelEncoding) === Encoding.RLE);
    const own = afterLength(all);
    return { levels: own, values: { start: own.end, end: all.end } };
  }

  #decompress(stored: Region, size: number, codec: number): Region {
    if (codec === Codec.UNCOMPRESSED) return stored;
    assertUsual(kernel.call.decompress(stored.start, stored.end, this.#plain, size));
    return { start: this.#plain, end: this.#plain + size };
  }
}

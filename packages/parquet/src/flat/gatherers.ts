// A gatherer collects a column's values from its pages, in the kernel's memory. There is one for each way to store them.
import { isAscii, isUtf8 } from 'node:buffer';
import { DataType } from 'apache-arrow';
import { Encoding } from '../format/ids.js';
import { kernel, MOST_BYTES, type Region } from './kernel.js';
import { afterLength, assertUsual } from './page-loader.js';
import { DECIMAL_BYTES } from './stored-types.js';

/** The values that are wanted from one page, and how many the column had before them. Nulls don't count. */
export interface Wanted {
  readonly skip: number;
  readonly count: number;
  readonly before: number;
}

export interface Gatherer {
  /** Keeps a dictionary page's entries. It is called before any values are added. */
  setDictionary(page: Region, entries: number): void;
  addValues(page: Region, encoding: number | undefined, wanted: Wanted): void;
  /** Adds the dictionary's entries that some 32-bit indices name. */
  addEntries(indices: number, wanted: Wanted): void;
  /** Gives each of `count` values its own row. */
  finish(count: number, validity: number): void;
  /** Returns the offsets and values of some rows, as views of the kernel's memory. `first` is a multiple of 8. */
  buffers(first: number, length: number): [Int32Array | BigInt64Array | undefined, ArrayBufferView];
}

export function bitGatherer(rows: number): Gatherer {
  const bits = kernel.zeroed(Math.ceil(rows / 8));
  return {
    setDictionary: () => assertUsual(false),
    addEntries: () => assertUsual(false),
    addValues(page, encoding, { skip, count, before }) {
      if (encoding === Encoding.RLE) {
        const { start, end } = afterLength(page);
        return assertUsual(kernel.call.readBits(start, end, skip, count, bits, before) >= 0);
      }
      assertUsual(encoding === Encoding.PLAIN && skip + count <= 8 * (page.end - page.start));
      kernel.call.copyBits(page.start, skip, count, bits, before);
    },
    finish: (count, validity) => kernel.call.spreadBits(bits, count, validity, rows),
    buffers: (first, length) => [undefined, kernel.bytes(bits + first / 8, Math.ceil(length / 8))],
  };
}

export function fixedGatherer(rows: number, type: DataType, width: number, isBigEndian: boolean): Gatherer {
  const isDecimal = DataType.isDecimal(type);
  const size = isDecimal ? DECIMAL_BYTES : width;
  const values = kernel.reserve(size * rows);
  const copy = (from: number, count: number, to: number) =>
    kernel.bytes(to, width * count).set(kernel.bytes(from, width * count));
  let dictionary = 0;
  return {
    setDictionary({ start, end }, entries) {
      assertUsual(width * entries <= end - start);
      copy(start, entries, (dictionary = kernel.reserve(width * entries)));
    },
    addValues({ start, end }, encoding, { skip, count, before }) {
      assertUsual(encoding === Encoding.PLAIN && width * (skip + count) <= end - start);
      copy(start + width * skip, count, values + width * before);
    },
    addEntries: (indices, { count, before }) =>
      kernel.call.takeFixed(dictionary, width, indices, count, values + width * before),
    finish(count, validity) {
      if (isDecimal) kernel.call.widen(values, width, isBigEndian, count);
      kernel.call.spreadFixed(values, size, count, validity, rows);
    },
    buffers(first, length) {
      const { buffer, byteOffset, byteLength } = kernel.bytes(values + size * first, size * length);
      const Values = type.ArrayType as typeof Int32Array;
      return [undefined, new Values(buffer, byteOffset, byteLength / Values.BYTES_PER_ELEMENT)];
    },
  };
}

/** Its text is the last thing in the kernel's memory, so that it can grow. */
export function textGatherer(rows: number, type: DataType): Gatherer {
  const offsets = kernel.reserve(4 * (rows + 1));
  kernel.words(offsets, 1)[0] = 0;
  const dictionary = { offsets: 0, text: 0 };
  let [text, length] = [kernel.reserve(0), 0];
  const makeRoom = (bytes: number) => {
    kernel.reset(text);
    kernel.reserve(length + bytes);
  };
  return {
    setDictionary({ start, end }, entries) {
      assertUsual(4 * entries <= end - start);
      dictionary.offsets = kernel.zeroed(4 * (entries + 1));
      dictionary.text = kernel.reserve(end - start);
      assertUsual(
        kernel.call.readText(start, end, 0, entries, dictionary.offsets + 4, dictionary.text, 0) >= 0,
      );
      text = kernel.reserve(0);
    },
    addValues({ start, end }, encoding, { skip, count, before }) {
      assertUsual(encoding === Encoding.PLAIN);
      makeRoom(end - start);
      length = kernel.call.readText(start, end, skip, count, offsets + 4 * (before + 1), text, length);
      assertUsual(length >= 0 && length <= MOST_BYTES);
    },
    addEntries(indices, { count, before }) {
      const bytes = kernel.call.sizeOfTaken(dictionary.offsets, indices, count);
      assertUsual(length + bytes <= MOST_BYTES);
      makeRoom(bytes);
      const ends = offsets + 4 * (before + 1);
      length = kernel.call.takeText(dictionary.text, dictionary.offsets, indices, count, ends, text, length);
    },
    finish(count, validity) {
      makeRoom(0);
      const bytes = kernel.bytes(text, length);
      if (!DataType.isBinary(type) && !isAscii(bytes))
        assertUsual(isUtf8(bytes) && kernel.call.startsCharacters(offsets, count, text));
      kernel.call.spreadOffsets(offsets, count, validity, rows);
    },
    buffers(first, count) {
      const own = kernel.words(offsets + 4 * first, count + 1);
      if (!DataType.isLargeUtf8(type)) return [own, kernel.bytes(text, length)];
      return [widenedFromZero(own), kernel.bytes(text + own[0], own[count] - own[0])];
    },
  };
}

function widenedFromZero(offsets: Int32Array): BigInt64Array {
  const words = new Int32Array(2 * offsets.length);
  for (let at = 0; at < offsets.length; at++) words[2 * at] = offsets[at] - offsets[0];
  return new BigInt64Array(words.buffer);
}

// The encodings that Parquet has for levels, dictionary indices and lengths. The readers serve only to measure
// rows, so they give zeros past the end of their bytes and leave it to the codec to report damage.

import { joinBytes } from '@rowmill/columns/internal';
import { varint } from './thrift.js';

const SMALL_MINIBLOCK = 32;
const LARGEST_BLOCK = 2 ** 16;

/** Returns the next integer each time that it is called. */
export type Integers = () => number;

class Bits {
  #bit = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isAtEnd(): boolean {
    return this.#bit >= 8 * this.bytes.length;
  }

  /** Reads up to 32 bits, lowest first. */
  take(width: number): number {
    let value = 0;
    for (let got = 0; got < width;) {
      const used = this.#bit % 8;
      const count = Math.min(8 - used, width - got);
      value |= ((this.bytes[(this.#bit - used) / 8] >> used) & ((1 << count) - 1)) << got;
      got += count;
      this.#bit += count;
    }
    return value >>> 0;
  }

  varint(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.take(8);
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  takeBytes(count: number): Uint8Array {
    this.#bit += 8 * count;
    return this.bytes.subarray(this.#bit / 8 - count, this.#bit / 8);
  }

  /** Returns a variable-length integer undecoded, since it may have 64 bits. */
  varintBytes(): Uint8Array {
    const start = this.#bit / 8;
    this.varint();
    return this.bytes.subarray(start, this.#bit / 8);
  }

  signed(): number {
    const value = this.varint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
}

export function bitPacked(bytes: Uint8Array, width: number): Integers {
  const bits = new Bits(bytes);
  return () => bits.take(width);
}

/** Reads the `RLE` encoding, in which runs of one value alternate with groups of eight bit-packed ones. */
export function runLengths(bytes: Uint8Array, width: number): Integers {
  const bits = new Bits(bytes);
  let [left, repeated, isPacked] = [0, 0, false];
  return () => {
    while (left === 0) {
      if (bits.isAtEnd) return 0;
      const header = bits.varint() >>> 0;
      isPacked = header % 2 === 1;
      left = isPacked ? 4 * (header - 1) : header / 2;
      if (!isPacked) repeated = bits.take(8 * Math.ceil(width / 8));
    }
    left--;
    return isPacked ? bits.take(width) : repeated;
  };
}

/** Reads 32-bit integers in the `DELTA_BINARY_PACKED` encoding. */
export function deltas(bytes: Uint8Array): Integers {
  const bits = new Bits(bytes);
  const [blockSize, miniblocks] = [bits.varint(), Math.min(bits.varint(), bytes.length)];
  const miniblockSize = blockSize / miniblocks;
  bits.varint();
  let [value, index, least] = [bits.signed(), -1, 0];
  let widths: number[] = [];
  return () => {
    if (index >= 0) {
      if (index % blockSize === 0) {
        least = bits.signed();
        widths = bits.isAtEnd ? [] : Array.from({ length: miniblocks }, () => Math.min(bits.take(8), 32));
      }
      value = (value + least + bits.take(widths[Math.floor((index % blockSize) / miniblockSize)])) | 0;
    }
    index++;
    return value;
  };
}

/**
 * Restates `count` integers in the `DELTA_BINARY_PACKED` encoding with miniblocks of 32 values. The packed
 * bits stay as they are, and each miniblock's width is repeated for its parts.
 */
export function withSmallMiniblocks(bytes: Uint8Array, count: number): Uint8Array {
  const bits = new Bits(bytes);
  const [blockSize, miniblocks] = [bits.varint(), bits.varint()];
  const parts = blockSize / miniblocks / SMALL_MINIBLOCK;
  if (!Number.isInteger(parts) || parts <= 2 || blockSize > LARGEST_BLOCK) return bytes;

  const pieces: Uint8Array[] = [Uint8Array.from([...varint(blockSize), ...varint(miniblocks * parts)])];
  // The header ends with the count and the first value.
  pieces.push(bits.varintBytes(), bits.varintBytes());
  for (let left = count - 1; left > 0 && !bits.isAtEnd; left -= blockSize) {
    const [least, widths] = [bits.varintBytes(), bits.takeBytes(miniblocks)];
    const repeated = new Uint8Array(widths.length * parts).map((_, at) => widths[Math.floor(at / parts)]);
    const packed = bits.takeBytes((repeated.reduce((sum, width) => sum + width, 0) * SMALL_MINIBLOCK) / 8);
    pieces.push(least, repeated, packed);
  }
  return joinBytes(pieces);
}

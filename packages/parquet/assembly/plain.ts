// Parquet's PLAIN encoding: the values that aren't null, one after another. `validity` is 0 without nulls.
import { copyBits } from './runs';

export function bitAt(bits: usize, index: u32): u32 {
  return ((<u32>load<u8>(bits + (index >> 3))) >> (index & 7)) & 1;
}

/** Returns the validity bits of up to 64 rows from `first`, which is a multiple of 64. */
function rowsFrom(validity: usize, first: u32, count: u32): u64 {
  const all = u64.MAX_VALUE >> (<u64>(64 - min(count - first, 64)));
  return validity == 0 ? all : load<u64>(validity + (first >> 3)) & all;
}

/**
 * Appends bits after the first `at` bits of `to`, which must be zeroed, and returns the new count. If `bits`
 * is 0, all the appended bits are set.
 */
export function appendBits(bits: usize, validity: usize, count: u32, to: usize, at: u32): u32 {
  if (validity != 0) {
    for (let row: u32 = 0; row < count; row++) {
      const isValid = bitAt(validity, row);
      store<u8>(to + (at >> 3), (<u32>load<u8>(to + (at >> 3))) | ((bitAt(bits, row) & isValid) << (at & 7)));
      at += isValid;
    }
    return at;
  }
  copyBits(bits, 0, count, to, at);
  return at + count;
}

/** Appends the values of 4 or 8 bytes that aren't null, and returns where they end. */
export function appendFixed(values: usize, width: u32, validity: usize, count: u32, to: usize): usize {
  for (let first: u32 = 0; first < count; first += 64) {
    for (let rows = rowsFrom(validity, first, count); rows != 0; rows &= rows - 1) {
      store<u64>(to, load<u64>(values + width * (first + <u32>ctz(rows))));
      to += width;
    }
  }
  return to;
}

/** Appends the text values that aren't null, each after its length, and returns where they end. */
export function appendText(bytes: usize, offsets: usize, validity: usize, count: u32, to: usize): usize {
  for (let first: u32 = 0; first < count; first += 64) {
    for (let rows = rowsFrom(validity, first, count); rows != 0; rows &= rows - 1) {
      const offset = offsets + 4 * (first + <u32>ctz(rows));
      const start = bytes + load<u32>(offset);
      const length = load<u32>(offset, 4) - load<u32>(offset);
      store<u32>(to, length);
      v128.store(to, v128.load(start), 4);
      for (let done: u32 = 16; done < length; done += 16) v128.store(to + done, v128.load(start + done), 4);
      to += 4 + length;
    }
  }
  return to;
}

/** The size of a plain value, where a `width` of 0 stands for text. */
export function sizeAt(at: usize, width: u32): u32 {
  return width == 0 ? 4 + load<u32>(at) : width;
}

/** Loads up to the first eight of `length` bytes as one integer, with zeros for the rest. */
export function wordAt(at: usize, length: u32): u64 {
  return load<u64>(at) & (u64.MAX_VALUE >> (<u64>(64 - 8 * min(length, 8))));
}

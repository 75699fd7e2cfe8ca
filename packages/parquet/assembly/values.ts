// These functions turn a page's values into Arrow's. A column is first gathered without its nulls, and then spread
// over its rows in place, from the last row back.
import { bitAt } from './plain';

/** Copies the entries that some indices name, where each is `width` bytes long. */
export function takeFixed(entries: usize, width: u32, indices: usize, count: u32, to: usize): void {
  for (const end = indices + 4 * count; indices < end; indices += 4, to += width)
    copy(entries + width * load<u32>(indices), width, to);
}

/**
 * Copies plain text values after the first `skip`, and returns the new length of `text`, or -1 if they are cut short.
 * It stores where each value ends to `ends`.
 */
export function readText(
  from: usize,
  end: usize,
  skip: u32,
  count: u32,
  ends: usize,
  text: usize,
  length: u32,
): i32 {
  for (; skip > 0; skip--) {
    if (<u64>load<u32>(from) + 4 > <u64>(end - from)) return -1;
    from += 4 + load<u32>(from);
  }
  for (const last = ends + 4 * count; ends < last; ends += 4) {
    const size = load<u32>(from);
    if (<u64>size + 4 > <u64>(end - from)) return -1;
    copy(from + 4, size, text + length);
    store<u32>(ends, (length += size));
    from += 4 + size;
  }
  return length;
}

/** Returns the bytes of the entries that some indices name. `offsets` are those of the entries. */
export function sizeOfTaken(offsets: usize, indices: usize, count: u32): f64 {
  let size: u64 = 0;
  for (const end = indices + 4 * count; indices < end; indices += 4) {
    const bounds = load<u64>(offsets + 4 * load<u32>(indices));
    size += <u32>(bounds >> 32) - <u32>bounds;
  }
  return <f64>size;
}

/** Copies the entries that some indices name, as `readText` copies plain values. */
export function takeText(
  entries: usize,
  offsets: usize,
  indices: usize,
  count: u32,
  ends: usize,
  text: usize,
  length: u32,
): i32 {
  for (let done: u32 = 0; done < 4 * count; done += 4) {
    const bounds = load<u64>(offsets + 4 * load<u32>(indices + done));
    const size = <u32>(bounds >> 32) - <u32>bounds;
    copy(entries + <u32>bounds, size, text + length);
    store<u32>(ends + done, (length += size));
  }
  return length;
}

/** Returns whether no value starts inside a UTF-8 character. */
export function startsCharacters(offsets: usize, count: u32, text: usize): bool {
  store<u8>(text + load<u32>(offsets + 4 * count), 0);
  for (const end = offsets + 4 * count; offsets < end; offsets += 4)
    if ((load<u8>(text + load<u32>(offsets)) & 0xc0) == 0x80) return false;
  return true;
}

/** Turns integers of `width` bytes into integers of 16, in place. */
export function widen(values: usize, width: u32, isBigEndian: bool, count: u32): void {
  const spare = <i64>(8 * ((16 - width) & 7));
  for (let index = count; index-- > 0;) {
    const from = values + width * index;
    const top = (isBigEndian ? bswap<i64>(load<i64>(from)) : load<i64>(from) << spare) >> spare;
    const low = width > 8 ? bswap<i64>(load<i64>(from + width - 8)) : top;
    store<i64>(values + 16 * index, low);
    store<i64>(values + 16 * index, width > 8 ? top : top >> 63, 8);
  }
}

/** Spreads `count` values of `width` bytes over the rows that are valid, and zeroes the others. */
export function spreadFixed(values: usize, width: u32, count: u32, validity: usize, rows: u32): void {
  while (rows > count) {
    // Whether a row is null can't be predicted, so a null is a value with its bits masked.
    const isValid = bitAt(validity, --rows);
    const from = values + width * (count -= isValid);
    const to = values + width * rows;
    if (width == 8) store<u64>(to, load<u64>(from) & (0 - <u64>isValid));
    else if (width == 4) store<u32>(to, load<u32>(from) & (0 - isValid));
    else if (width == 16) v128.store(to, v128.and(v128.load(from), i32x4.splat(0 - isValid)));
    else
      for (let done: u32 = 0; done < width; done++)
        store<u8>(to + done, load<u8>(from + done) & (0 - isValid));
  }
}

/** Spreads the offsets of `count` text values in the same way. A null is empty. */
export function spreadOffsets(offsets: usize, count: u32, validity: usize, rows: u32): void {
  for (; rows > count; count -= bitAt(validity, --rows))
    store<u32>(offsets + 4 * rows, load<u32>(offsets + 4 * count));
}

/** Spreads `count` bits in the same way. */
export function spreadBits(bits: usize, count: u32, validity: usize, rows: u32): void {
  while (rows > count) {
    const isValid = bitAt(validity, --rows);
    const bit = bitAt(bits, (count -= isValid)) & isValid;
    const at = bits + (rows >> 3);
    store<u8>(at, ((<u32>load<u8>(at)) & ~(1 << (rows & 7))) | (bit << (rows & 7)));
  }
}

function copy(from: usize, size: u32, to: usize): void {
  v128.store(to, v128.load(from));
  for (let done: u32 = 16; done < size; done += 16) v128.store(to + done, v128.load(from + done));
}

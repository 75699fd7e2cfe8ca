// Each function writes at `at` and returns where its text ends.

import { byteAt, MINUS, POINT, ZERO } from './ascii';
import { writeLongFloat } from './host';
import { powerOfTen } from './number';

const NINE_DIGITS: u64 = 1_000_000_000;
const MOST_EXACT = 1e15;

export function writeByte(at: usize, byte: u32): usize {
  store<u8>(at, byte);
  return at + 1;
}

/** With zeros in front up to `width` digits. */
export function writeDigits(at: usize, value: u64, width: i32): usize {
  if (value >= NINE_DIGITS)
    return writeDigits(writeDigits(at, value / NINE_DIGITS, width - 9), value % NINE_DIGITS, 9);
  let rest = <u32>value;
  // 1233 / 4096 is just over the logarithm of 2, so this is the number of digits or one less.
  const fewest = ((32 - <i32>clz(rest)) * 1233) >> 12;
  const end = at + max(max(fewest + <i32>(<f64>rest >= powerOfTen(fewest)), 1), width);
  for (let to = end; to > at; rest /= 10) store<u8>(--to, ZERO + (rest % 10));
  return end;
}

/** Writes `unscaled / 10 ** places` with all its places. */
export function writeScaled(at: usize, unscaled: i64, places: i32): usize {
  if (unscaled < 0) at = writeByte(at, MINUS);
  return withPoint(writeDigits(at, <u64>abs(unscaled), places + 1), places);
}

const WORDS = memory.data(32, 16);

/** The same for an integer of 128 or 256 bits. */
export function writeScaledWide(at: usize, from: usize, bytes: i32, places: i32): usize {
  const low = load<i64>(from);
  let isNarrow = true;
  for (let offset = 8; offset < bytes; offset += 8)
    isNarrow = isNarrow && load<i64>(from + offset) == low >> 63;
  if (isNarrow) return writeScaled(at, low, places);

  const isNegative = load<i8>(from + bytes - 1) < 0;
  let carry = <u64>isNegative;
  for (let offset = 0; offset < bytes; offset += 4) {
    carry += (<u64>load<u32>(from + offset)) ^ (isNegative ? 0xffffffff : 0);
    store<u32>(WORDS + offset, <u32>carry);
    carry >>= 32;
  }
  return withPoint(writeWords(isNegative ? writeByte(at, MINUS) : at, bytes, places + 1), places);
}

/** Divides `WORDS` by a billion, and writes the quotient and then the rest. */
function writeWords(at: usize, bytes: i32, width: i32): usize {
  let rest: u64 = 0;
  let hasMore = false;
  for (let offset = bytes - 4; offset >= 0; offset -= 4) {
    rest = (rest << 32) | load<u32>(WORDS + offset);
    store<u32>(WORDS + offset, <u32>(rest / NINE_DIGITS));
    if (rest >= NINE_DIGITS) hasMore = true;
    rest %= NINE_DIGITS;
  }
  return hasMore ? writeDigits(writeWords(at, bytes, width - 9), rest, 9) : writeDigits(at, rest, width);
}

/** Puts a point before the last digits, or zeros after them if `places` is negative. */
function withPoint(end: usize, places: i32): usize {
  if (places <= 0) return places == 0 ? end : writeDigits(end, 0, -places);
  for (let at = end; at > end - places; at--) store<u8>(at, byteAt(at - 1));
  store<u8>(end - places, POINT);
  return end + 1;
}

/** The shortest text that reads back as the same double. */
export function writeFloat(at: usize, value: f64): usize {
  if (reinterpret<u64>(value) == 0) return writeByte(at, ZERO);
  const size = abs(value);
  // Most floats came from short decimals, and the fewest places that give the value back find them.
  for (let places = 0; size >= 1e-6 && size * powerOfTen(places) < MOST_EXACT; places++) {
    const unscaled = nearest(value * powerOfTen(places));
    if (unscaled / powerOfTen(places) == value) return writeScaled(at, <i64>unscaled, places);
  }
  return writeLongFloat(value, at);
}

// This file reads the numbers that cells usually store. It leaves the rare ones to JavaScript's `Number`, which is
// also its reference.
import { byteAt } from './scan-markup';

const PLUS: u32 = 0x2b;
const MINUS: u32 = 0x2d;
const POINT: u32 = 0x2e;
const ZERO: u32 = 0x30;
const LOWER_E: u32 = 0x65;
/** No larger power of ten is an exact double. */
const MOST_PLACES = 22;
const HIDDEN_BIT: u64 = 1 << 52;
/** Every decimal below this has a double of its own. */
const FIFTEEN_DIGITS: u64 = 1_000_000_000_000_000;
const EIGHTEEN_DIGITS: u64 = 1_000_000_000_000_000_000;
/** JavaScript spells a smaller number with an exponent. */
const SMALLEST_PLAIN = 1e-6;

const POWERS_OF_FIVE = memory.data(8 * (MOST_PLACES + 1), 8);
for (let power = 0; power <= MOST_PLACES; power++) store<i64>(POWERS_OF_FIVE + 8 * power, i64(5) ** power);

/** Whether the number that `readNumber` read last needs no respelling: it is whole, or as short as it can be. */
export let isPlainNumber = false;

/** Returns the double that is nearest to a number's text, or NaN if that is no number or a rare one. */
export function readNumber(start: usize, end: usize): f64 {
  isPlainNumber = false;
  const isNegative = byteAt(start) == MINUS;
  const first = start + <usize>isNegative;
  let digits: u64 = 0;
  let point: usize = 0;
  let at = first;
  for (; at < end; at++) {
    const digit = byteAt(at) - ZERO;
    if (digit <= 9 && digits < EIGHTEEN_DIGITS) digits = 10 * digits + digit;
    else if (byteAt(at) == POINT && point == 0 && at > first) point = at;
    else break;
  }
  if (at == first) return NaN;
  const places = (point == 0 ? 0 : <i32>(at - point - 1)) - (at < end ? exponentOf(at, end) : 0);
  if (<u32>places > <u32>MOST_PLACES) return NaN;
  const size = places == 0 ? <f64>digits : quotientOf(digits, places);

  const hasNoPadding = byteAt(first) != ZERO || (point == 0 ? at : point) == first + 1;
  const isShortest =
    places > 0 && digits < FIFTEEN_DIGITS && byteAt(at - 1) != ZERO && size >= SMALLEST_PLAIN;
  isPlainNumber = at == end && hasNoPadding && (point == 0 || isShortest);
  return isNegative ? -size : size;
}

/** Reads an exponent such as `E-3`. For any other text it returns one that is out of range. */
function exponentOf(at: usize, end: usize): i32 {
  const OUT_OF_RANGE = i32.MAX_VALUE;
  if ((byteAt(at++) | 0x20) != LOWER_E) return OUT_OF_RANGE;
  const sign = byteAt(at);
  if (sign == MINUS || sign == PLUS) at++;
  if (at >= end || end - at > 3) return OUT_OF_RANGE;
  let exponent = 0;
  for (; at < end; at++) {
    if (byteAt(at) - ZERO > 9) return OUT_OF_RANGE;
    exponent = 10 * exponent + byteAt(at) - ZERO;
  }
  return sign == MINUS ? -exponent : exponent;
}

/** Returns the double that is nearest to `digits / 10 ** places`, or NaN in a rare case. */
function quotientOf(digits: u64, places: i32): f64 {
  const fives = load<i64>(POWERS_OF_FIVE + 8 * places);
  const estimate = <f64>digits / (<f64>fives * <f64>(1 << places));
  // With both operands exact, the one rounding is the right one.
  if (digits <= 2 * HIDDEN_BIT) return estimate;

  // The estimate is at most two doubles off. Its error, in steps of which `fives` lie between two doubles, is
  // therefore small, and comes out right although both of its terms overflow.
  const bits = reinterpret<u64>(estimate);
  const significand = (bits & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
  const shift = 1075 - <i32>(bits >> 52) - places;
  if (shift < 0) return NaN;
  let error = <i64>((digits << shift) - significand * fives);
  let nearest = significand;
  for (; 2 * error > fives; nearest++) error -= fives;
  for (; 2 * error < -fives; nearest--) error += fives;
  // Doubles lie at another distance across a power of two.
  if (nearest <= HIDDEN_BIT || nearest >= 2 * HIDDEN_BIT) return NaN;
  return reinterpret<f64>(bits + nearest - significand);
}

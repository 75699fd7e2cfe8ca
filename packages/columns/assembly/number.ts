// This file reads a number in any spelling. Its variables describe the one that `readNumber` accepted last.

import {
  APOSTROPHE,
  byteAt,
  COMMA,
  digitAt,
  isMinusSign,
  LOWER_E,
  MINUS,
  PLUS,
  POINT,
  SPACE,
  UPPER_E,
  ZERO,
} from './ascii';
import { floatOf, LARGEST_POWER, powerOfTen } from './float';
import { exactFloat } from './host';

/** Every decimal of this many digits has a double of its own. */
export const FLOAT_DIGITS = 15;
const INT64_DIGITS = 19;
const LONGEST_NUMBER: usize = 512;
const LARGEST_EXPONENT = 9999;
/** From this many digits on, Excel shows and saves a whole number with an exponent. */
const EXCEL_EXPONENT_DIGITS = 12;

/** Whether the number is spelled as no program prints a quantity, such as `0042`, `+47` or `12E3`. */
export let looksLikeCode = false;
/** Whether the number has neither a point nor an exponent. */
export let isWhole = false;
/**
 * The number's decimal mark, or the one that its thousands separator implies. It is 0 if either mark would
 * do.
 */
export let mark: u32 = 0;
/** Whether the number's mark could also be a thousands separator, as in `1,234`. */
export let mayBeGroups = false;
export let hasGroups = false;
/** Whether the number is grouped as a telephone number or an IP address is. */
export let looksLikeId = false;
export let hasExponent = false;
export let endsInMinus = false;
export let isNegative = false;
/** The digits lie here, perhaps with marks among them. The value is their integer times `10 ** power`. */
let digitsStart: usize = 0;
let digitsEnd: usize = 0;
let power = 0;
/** How many digits there are from the first that isn't zero, and their integer if it fits. */
let digitCount = 0;
let mantissa: u64 = 0;

export function readNumber(start: usize, end: usize): bool {
  if (end - start > LONGEST_NUMBER) return false;
  const sign = byteAt(start);
  const first = start + (isMinusSign(start) ? 3 : <usize>(sign == MINUS || sign == PLUS));
  endsInMinus = first == start && byteAt(end - 1) == MINUS;
  end -= <usize>endsInMinus;
  let at = first;
  let point: usize = 0;
  let value: u64 = 0;
  let count = 0;
  for (; at < end; at++) {
    const digit = digitAt(at);
    if (digit <= 9) {
      value = 10 * value + digit;
      count += <i32>(((<u32>count) | digit) != 0);
    } else if (isMark(byteAt(at)) && point == 0) point = at;
    else break;
  }
  if (at == first || at == point + 1 || byteAt(first) == COMMA) return false;

  looksLikeCode = sign == PLUS || (byteAt(first) == ZERO && (point == 0 ? at : point) > first + 1);
  isWhole = point == 0 && at == end;
  isNegative = endsInMinus || (first > start && sign != PLUS);
  digitsStart = first;
  digitsEnd = at;
  power = point == 0 ? 0 : <i32>(point + 1 - at);
  digitCount = count;
  mantissa = value;
  mark = point == 0 ? 0 : byteAt(point);
  mayBeGroups = power == -3 && at == end && isFirstGroup(first, point);
  hasGroups = looksLikeId = hasExponent = false;
  if (at == end) return true;
  if (byteAt(at) == LOWER_E || byteAt(at) == UPPER_E)
    return !endsInMinus && readExponent(at, end, point != 0);
  return readGroups(first, point == 0 ? at : point, end);
}

/** Reads the mark of a number that `mayBeGroups` as a thousands separator, which makes the number whole. */
export function takeAsGroups(): void {
  power = 0;
}

export function negate(): void {
  isNegative = true;
}

export function takeAsPercent(): void {
  power -= 2;
}

const ROUNDED = memory.data(<i32>LONGEST_NUMBER + 16);

/**
 * Rounds the number to this many places, and returns whether that changed its value. A half goes away from zero, or
 * to the even digit.
 */
export function roundTo(places: i32, isToEven: bool): bool {
  const dropped = -power - places;
  if (dropped <= 0) return false;
  // The copy starts with a zero, which takes any carry.
  let length = 1;
  store<u8>(ROUNDED, ZERO);
  for (let at = digitsStart; at < digitsEnd; at++)
    if (digitAt(at) <= 9) store<u8>(ROUNDED + length++, byteAt(at));
  const kept = max(length - dropped, 1);
  const next = dropped < length ? digitAt(ROUNDED + kept) : 0;
  let hasRest = false;
  for (let at = kept + <i32>(dropped < length); at < length; at++)
    if (digitAt(ROUNDED + at) > 0) hasRest = true;
  if (next == 0 && !hasRest) return false;

  let last = ROUNDED + kept - 1;
  if (next > 5 || (next == 5 && (hasRest || !isToEven || digitAt(last) % 2 == 1))) {
    while (digitAt(last) == 9) store<u8>(last--, ZERO);
    store<u8>(last, byteAt(last) + 1);
  }
  const wasNegative = isNegative;
  readNumber(ROUNDED, ROUNDED + kept);
  isNegative = wasNegative;
  power = -places;
  return true;
}

function isMark(byte: u32): bool {
  return (byte | 2) == POINT;
}

function isFirstGroup(start: usize, end: usize): bool {
  return end - start - 1 <= 2 && byteAt(start) != ZERO;
}

/**
 * Returns the length of the thousands separator at an address, or 0. The longer ones are the UTF-8 of a
 * no-break space, a narrow one, and ’.
 */
function separatorLength(at: usize): usize {
  const byte = byteAt(at);
  if (isMark(byte) || byte == SPACE || byte == APOSTROPHE) return 1;
  if (load<u16>(at) == 0xa0c2) return 2;
  const three = load<u32>(at) & 0xffffff;
  return three == 0xaf80e2 || three == 0x9980e2 ? 3 : 0;
}

/**
 * Reads a grouped number such as `1,234.5`, `1.234.567` or `1 234,5`, whose first group ends at `separator`.
 */
function readGroups(first: usize, separator: usize, end: usize): bool {
  const length = separatorLength(separator);
  if (length == 0 || !isFirstGroup(first, separator)) return false;
  let at = separator;
  let groups = 1;
  let largest: u32 = 0;
  for (; at + length + 3 <= end && memory.compare(at, separator, length) == 0; groups++) {
    at += length + 3;
    if (max(max(digitAt(at - 3), digitAt(at - 2)), digitAt(at - 1)) > 9) return false;
    largest = max(largest, 100 * digitAt(at - 3) + 10 * digitAt(at - 2) + digitAt(at - 1));
  }
  const between = byteAt(separator);
  mark = between == POINT ? COMMA : between == COMMA ? POINT : 0;
  isWhole = at == end;
  if (!isWhole) {
    if (groups == 1 || !isMark(byteAt(at)) || byteAt(at) == between || at + 1 == end) return false;
    mark = byteAt(at);
  }
  mantissa = 0;
  digitCount = 0;
  for (let each = first; each < end; each++) {
    if (digitAt(each) <= 9) {
      mantissa = 10 * mantissa + digitAt(each);
      digitCount++;
    } else if (each > at) return false;
  }
  digitsEnd = end;
  power = isWhole ? 0 : <i32>(at + 1 - end);
  hasGroups = true;
  looksLikeId =
    isWhole &&
    (between == POINT ? groups == 4 && largest <= 255 : mark == 0 && groups >= 3 && separator - first == 3);
  return true;
}

function readExponent(at: usize, end: usize, hasPoint: bool): bool {
  const sign = byteAt(++at);
  if (sign == MINUS || sign == PLUS) at++;
  else if (!hasPoint) looksLikeCode = true;
  if (at >= end) return false;
  let exponent = 0;
  for (; at < end; at++) {
    exponent = 10 * exponent + digitAt(at);
    if (digitAt(at) > 9 || exponent > LARGEST_EXPONENT) return false;
  }
  power += sign == MINUS ? -exponent : exponent;
  hasExponent = true;
  return true;
}

/** How many digits a decimal column needs before its point to hold the number. */
export function wholeDigits(): i32 {
  return digitCount == 0 ? 0 : max(digitCount + power, 0);
}

/** How many digits a decimal column needs after its point to hold the number. */
export function scale(): i32 {
  return max(-power, 0);
}

export function endsInZero(): bool {
  return byteAt(digitsEnd - 1) == ZERO;
}

/**
 * Returns whether the number is what Excel leaves of a long id, such as `4.15555E+11`, whose last digits are
 * lost.
 */
export function isShortened(): bool {
  return hasExponent && power > 0 && wholeDigits() >= EXCEL_EXPONENT_DIGITS;
}

export function survivesFloat(): bool {
  return (digitCount <= FLOAT_DIGITS && abs(power) < 290) || !isNaN(toFloat());
}

/** The double whose shortest spelling has the number's value, or NaN if there is none. */
export function toFloat(): f64 {
  const isUsual = digitCount <= INT64_DIGITS && abs(power) <= LARGEST_POWER;
  const size = isUsual ? floatOf(mantissa, power) : exactFloat(digitsStart, digitsEnd, power);
  return isNegative ? -size : size;
}

const WIDE = memory.data(16, 16);

export function fitsInt64(): bool {
  return wholeDigits() < INT64_DIGITS || storeInt64(WIDE);
}

/** Stores the number as a 64-bit integer. Returns false unless it is whole and fits. */
export function storeInt64(to: usize): bool {
  if (wholeDigits() > INT64_DIGITS || !storeScaled(WIDE, 0)) return false;
  const low = load<i64>(WIDE);
  if (load<i64>(WIDE, 8) != low >> 63) return false;
  store<i64>(to, low);
  return true;
}

/** Stores the number times `10 ** places` in 128 bits, where it must fit. Returns false if that isn't whole. */
export function storeScaled(to: usize, places: i32): bool {
  const shift = power + places;
  if (shift < 0 || digitCount + shift >= INT64_DIGITS) return storeScaledLong(to, shift);
  const size = shift == 0 ? <i64>mantissa : <i64>mantissa * <i64>powerOfTen(shift);
  const value = isNegative ? -size : size;
  store<i64>(to, value);
  store<i64>(to, value >> 63, 8);
  return true;
}

function storeScaledLong(to: usize, shift: i32): bool {
  let end = digitsEnd;
  while (shift < 0 && end > digitsStart) {
    const byte = byteAt(--end);
    if (byte == ZERO) shift++;
    else if (byte - ZERO <= 9) return false;
  }
  let low: u64 = 0;
  let high: u64 = 0;
  for (let at = digitsStart; at < end + <usize>max(digitCount == 0 ? 0 : shift, 0); at++) {
    const digit = at < end ? digitAt(at) : 0;
    if (digit > 9) continue;
    const bottom = 10 * (low & 0xffffffff) + digit;
    const middle = 10 * (low >> 32) + (bottom >> 32);
    high = 10 * high + (middle >> 32);
    low = (middle << 32) | (bottom & 0xffffffff);
  }
  store<u64>(to, isNegative ? 0 - low : low);
  store<u64>(to, isNegative ? ~high + <u64>(low == 0) : high, 8);
  return true;
}

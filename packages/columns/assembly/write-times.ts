// Each function writes ISO 8601 at `at` and returns where its text ends.

import { byteAt, MINUS, PLUS, POINT, UPPER_T, ZERO } from './ascii';
import { civilDate, floorDivide, SECONDS_PER_DAY } from './calendar';
import { wholePowerOfTen } from './digits';
import { writeByte, writeDigits } from './write-numbers';

const LAST_PLAIN_YEAR: u64 = 9999;

/** Spells numbers below 100 as two digits each. The mask has 0x0f at the first byte of each. */
function pairsAt(values: u64, mask: u64): u64 {
  const tens = ((values * 103) >> 10) & mask;
  return tens | ((values - 10 * tens) << 8);
}

export function writeDate(at: usize, days: i64): usize {
  const date = civilDate(days);
  const year = date >> 9;
  if (<u64>year <= LAST_PLAIN_YEAR) {
    store<u32>(at, (<u32>pairsAt((<u32>year / 100) | ((<u32>year % 100) << 16), 0x000f000f)) | 0x30303030);
    at += 4;
  } else at = writeDigits(writeByte(at, year < 0 ? MINUS : PLUS), abs(year), 6);
  // The constant is `-00-00`.
  store<u64>(at, (pairsAt(((date >> 5) & 15) | ((date & 31) << 24), 0x0f00000f) << 8) | 0x30302d30302d);
  return at + 6;
}

/** @param places How many digits of a second a tick is. */
export function writeTime(at: usize, ticks: i64, places: i32): usize {
  if (ticks < 0) at = writeByte(at, MINUS);
  const seconds = <u64>abs(ticks) / wholePowerOfTen(places);
  // Hours past 99 start with their hundreds.
  const hundreds = seconds / 360_000;
  if (hundreds > 0) at = writeDigits(at, hundreds, 1);
  at = writeClock(at, <u32>(seconds - 360_000 * hundreds));
  return writeFraction(at, <u64>abs(ticks) - seconds * wholePowerOfTen(places), places);
}

export function writeTimestamp(at: usize, ticks: i64, places: i32): usize {
  const perSecond = <i64>wholePowerOfTen(places);
  const seconds = floorDivide(ticks, perSecond);
  const days =
    <u64>seconds <= u32.MAX_VALUE
      ? <i64>(<u32>seconds / <u32>SECONDS_PER_DAY)
      : floorDivide(seconds, SECONDS_PER_DAY);
  at = writeClock(
    writeByte(inline.always(writeDate(at, days)), UPPER_T),
    <u32>(seconds - days * SECONDS_PER_DAY),
  );
  return writeFraction(at, ticks - seconds * perSecond, places);
}

function writeClock(at: usize, seconds: u32): usize {
  const minutes = seconds / 60;
  const parts = (<u64>(minutes / 60)) | ((<u64>(minutes % 60)) << 24) | ((<u64>(seconds % 60)) << 48);
  // The constant is `00:00:00`.
  store<u64>(at, pairsAt(parts, 0x000f00000f00000f) | 0x30303a30303a3030);
  return at + 8;
}

function writeFraction(at: usize, fraction: u64, places: i32): usize {
  if (fraction == 0) return at;
  at = writeDigits(writeByte(at, POINT), fraction, places);
  while (byteAt(at - 1) == ZERO) at--;
  return at;
}

// Each function writes ISO 8601 at `at` and returns where its text ends.

import { byteAt, COLON, MINUS, PLUS, POINT, UPPER_T, ZERO } from './ascii';
import { day, floorDivide, month, SECONDS_PER_DAY, setCivilDate, year } from './calendar';
import { powerOfTen } from './float';
import { writeByte, writeDigits } from './write-numbers';

function writePair(at: usize, value: u32): usize {
  store<u16>(at, ZERO + value / 10 + ((ZERO + (value % 10)) << 8));
  return at + 2;
}

export function writeDate(at: usize, days: i64): usize {
  setCivilDate(days);
  if (<u64>year <= 9999) at = writePair(writePair(at, <u32>year / 100), <u32>year % 100);
  else at = writeDigits(writeByte(at, year < 0 ? MINUS : PLUS), abs(year), 6);
  at = writePair(writeByte(at, MINUS), month);
  return writePair(writeByte(at, MINUS), day);
}

/** @param places How many digits of a second a tick is. */
export function writeTime(at: usize, ticks: i64, places: i32): usize {
  if (ticks < 0) at = writeByte(at, MINUS);
  const perSecond = <u64>powerOfTen(places);
  const seconds = <u64>abs(ticks) / perSecond;
  const fraction = <u64>abs(ticks) - seconds * perSecond;
  const hours = seconds / 3600;
  const pastHour = <u32>(seconds - 3600 * hours);
  at = hours < 100 ? writePair(at, <u32>hours) : writeDigits(at, hours, 2);
  at = writePair(writeByte(at, COLON), pastHour / 60);
  at = writePair(writeByte(at, COLON), pastHour % 60);
  if (fraction == 0) return at;
  at = writeDigits(writeByte(at, POINT), fraction, places);
  while (byteAt(at - 1) == ZERO) at--;
  return at;
}

export function writeTimestamp(at: usize, ticks: i64, places: i32): usize {
  const perDay = SECONDS_PER_DAY * <i64>powerOfTen(places);
  const days = floorDivide(ticks, perDay);
  return writeTime(writeByte(writeDate(at, days), UPPER_T), ticks - days * perDay, places);
}

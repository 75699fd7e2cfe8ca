// Turns dates and times, as `toText` spells them, into the counts of days that a cell holds.

import { byteAt, hasValue, isDigit, MINUS, startOf, ZERO } from './write-bytes';

const COLON: u32 = 0x3a;
const MILLISECONDS_PER_DAY: f64 = 86_400_000;
/** The days from 1 March of the year 0 to 30 December 1899, which is day 0 in a workbook. */
const DAYS_TO_EPOCH = 693_899;
/** This is 1 March 1900. Excel and LibreOffice disagree about the days before it. */
const FIRST_DAY = 61;

/**
 * Stores each row's serial number as a double, or NaN if no cell holds the value exactly.
 * @param column Dates, times or timestamps, as `putTextColumns` lays them out.
 */
export function findSerials(column: usize, rowCount: i32, serials: usize): void {
  for (let row = 0; row < rowCount; row++) {
    const serial = hasValue(column, row) ? serialOf(startOf(column, row), startOf(column, row + 1)) : 0;
    store<f64>(serials + 8 * row, serial);
  }
}

function serialOf(start: usize, end: usize): f64 {
  // A year past 9999 or before 0 has a sign, and so has a negative time.
  if (!isDigit(byteAt(start))) return NaN;
  if (byteAt(start + 2) == COLON) return millisecondsOf(start, end) / MILLISECONDS_PER_DAY;
  if (byteAt(start + 4) != MINUS) return NaN;
  const day = dayOf(100 * pairAt(start) + pairAt(start + 2), pairAt(start + 5), pairAt(start + 8));
  if (day < FIRST_DAY) return NaN;
  if (end - start == 10) return day;
  return (MILLISECONDS_PER_DAY * day + millisecondsOf(start + 11, end)) / MILLISECONDS_PER_DAY;
}

function pairAt(at: usize): i32 {
  return 10 * (byteAt(at) - ZERO) + byteAt(at + 1) - ZERO;
}

/** Counts in years that start in March, which puts the leap day last and gives every five months 153 days. */
function dayOf(year: i32, month: i32, day: i32): i32 {
  const years = year - <i32>(month <= 2);
  const dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
  return 365 * years + years / 4 - years / 100 + years / 400 + dayOfYear - DAYS_TO_EPOCH;
}

/** Returns NaN for a time that is past the day's end, is finer than a millisecond or ends in `Z`. */
function millisecondsOf(start: usize, end: usize): f64 {
  if (end - start > 12 || pairAt(start) > 23 || !isDigit(byteAt(end - 1))) return NaN;
  let count = 3600 * pairAt(start) + 60 * pairAt(start + 3) + pairAt(start + 6);
  for (let at = start + 9; at < start + 12; at++) count = 10 * count + (at < end ? byteAt(at) - ZERO : 0);
  return count;
}

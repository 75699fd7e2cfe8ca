// The proleptic Gregorian calendar, counted in days from 1970-01-01. Years here start in March, which puts
// the leap day last and makes the months' lengths a straight line: 153 days in every five.

export const SECONDS_PER_DAY: i64 = 86_400;

const DAYS_IN_400_YEARS: u32 = 146_097;
const DAYS_IN_4_YEARS: u32 = 1461;
const MARCH_0000_TO_EPOCH = 719_468;
const MONTH_LENGTHS = memory.data<u8>([0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);

export function isDate(year: u32, month: u32, day: u32): bool {
  if (month - 1 > 11) return false;
  if (day - 1 < <u32>load<u8>(MONTH_LENGTHS + month)) return true;
  return month == 2 && day == 29 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

function daysBefore(marchYear: u32): u32 {
  return 365 * marchYear + marchYear / 4 - marchYear / 100 + marchYear / 400;
}

export function daysOf(year: u32, month: u32, day: u32): i32 {
  const dayOfYear = (153 * (month > 2 ? month - 3 : month + 9) + 2) / 5 + day - 1;
  // One whole cycle is added, so that January of the year 0 has a March before it.
  const marchYear = year + 400 - <u32>(month <= 2);
  return <i32>(daysBefore(marchYear) + dayOfYear - DAYS_IN_400_YEARS) - MARCH_0000_TO_EPOCH;
}

/** Returns a date as its year times 512, plus its month times 32, plus its day. */
export function civilDate(days: i64): i64 {
  // Dividing 64 bits is slow, so cycles of 400 years are set aside only for dates that 32 bits can't hold in quarters.
  const cycle =
    <u64>(days + MARCH_0000_TO_EPOCH) < 1 << 29
      ? 0
      : floorDivide(days + MARCH_0000_TO_EPOCH, DAYS_IN_400_YEARS);
  // In quarters of a day, a century and a year each have a whole length, and the spare day falls at the end.
  const inCycle = 4 * <u32>(days + MARCH_0000_TO_EPOCH - cycle * DAYS_IN_400_YEARS) + 3;
  const inCentury = (inCycle % DAYS_IN_400_YEARS) | 3;
  const dayOfYear = (inCentury % DAYS_IN_4_YEARS) >> 2;
  const marchMonth = (5 * dayOfYear + 2) / 153;
  const day = dayOfYear - (153 * marchMonth + 2) / 5 + 1;
  const isNextYear = <u32>(marchMonth >= 10);
  const year = 100 * (inCycle / DAYS_IN_400_YEARS) + inCentury / DAYS_IN_4_YEARS + isNextYear;
  return ((400 * cycle + year) << 9) | ((marchMonth + 3 - 12 * isNextYear) << 5) | day;
}

export function floorDivide(value: i64, divisor: i64): i64 {
  const quotient = value / divisor;
  return quotient - <i64>(quotient * divisor > value);
}

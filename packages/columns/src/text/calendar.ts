// The proleptic Gregorian calendar, counted in days from 1970-01-01. Years here start in March, which puts
// the leap day last and makes the months' lengths a straight line: 153 days in every five.

export const SECONDS_PER_DAY = 86_400;

/** Indexed by Arrow's `TimeUnit`. */
export const TICKS_PER_SECOND = [1, 1e3, 1e6, 1e9];

const DAYS_IN_400_YEARS = 146_097;
const MARCH_0000_TO_EPOCH = 719_468;
const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export function daysInMonth(year: number, month: number): number {
  const isLeapDay = month === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return isLeapDay ? 29 : MONTH_LENGTHS[month - 1];
}

function daysBefore(marchYear: number): number {
  return (
    365 * marchYear + Math.floor(marchYear / 4) - Math.floor(marchYear / 100) + Math.floor(marchYear / 400)
  );
}

export function daysOf(year: number, month: number, day: number): number {
  const marchMonth = month > 2 ? month - 3 : month + 9;
  const dayOfYear = (((153 * marchMonth + 2) / 5) | 0) + day - 1;
  return daysBefore(month > 2 ? year : year - 1) + dayOfYear - MARCH_0000_TO_EPOCH;
}

export interface CivilDate {
  year: number;
  month: number;
  day: number;
}

/** Fills `date` in place, so that a column needs only one. */
export function setCivilDate(date: CivilDate, days: number): void {
  const sinceMarch = days + MARCH_0000_TO_EPOCH;
  // The mean year's length gives the right year or the one before it.
  let year = Math.floor(((sinceMarch - 1) * 400) / DAYS_IN_400_YEARS);
  while (daysBefore(year + 1) <= sinceMarch) year++;
  const dayOfYear = (sinceMarch - daysBefore(year)) | 0;
  const marchMonth = ((5 * dayOfYear + 2) / 153) | 0;
  date.year = marchMonth < 10 ? year : year + 1;
  date.month = marchMonth < 10 ? marchMonth + 3 : marchMonth - 9;
  date.day = dayOfYear - (((153 * marchMonth + 2) / 5) | 0) + 1;
}

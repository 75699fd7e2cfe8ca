import { daysInMonth, daysOf, SECONDS_PER_DAY } from './calendar.js';
import { POWERS_OF_TEN } from './number-text.js';

const [SPACE, PLUS, MINUS, POINT, ZERO, COLON, T, Z] = [0x20, 0x2b, 0x2d, 0x2e, 0x30, 0x3a, 0x54, 0x5a];

const DATE_LENGTH = 10;
/** Whole seconds from 1970 that 64 bits of nanoseconds hold, either way: the years 1677 to 2262. */
const NANOSECOND_RANGE = 9_223_372_036;
const LAST_NANOSECOND = 854_775_807;

/** Negative unless both bytes are digits. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? 10 * tens + ones : -10_000;
}

/** Reads ISO 8601 dates and times out of bytes. One instance is reused for a whole column. */
export class MomentText {
  hasTime = false;
  hasOffset = false;
  /** Since 1970-01-01. */
  days = 0;
  /** Since that day's midnight, less any offset, so it may be negative or past a day. */
  seconds = 0;
  nanoseconds = 0;

  /** A date, with or without a time. Returns false if the cell is neither. */
  read(bytes: Uint8Array, start: number, end: number): boolean {
    if (end - start < DATE_LENGTH || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) return false;
    const year = 100 * twoDigits(bytes, start) + twoDigits(bytes, start + 2);
    const month = twoDigits(bytes, start + 5);
    const day = twoDigits(bytes, start + 8);
    if (year < 0 || month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return false;
    this.days = daysOf(year, month, day);

    const at = start + DATE_LENGTH;
    if (at < end) return (bytes[at] === T || bytes[at] === SPACE) && this.readTime(bytes, at + 1, end);
    this.hasTime = this.hasOffset = false;
    this.seconds = this.nanoseconds = 0;
    return true;
  }

  /** A time of day alone. It leaves `days` as it was. */
  readTime(bytes: Uint8Array, start: number, end: number): boolean {
    if (end - start < 5 || bytes[start + 2] !== COLON) return false;
    const hour = twoDigits(bytes, start);
    const minute = twoDigits(bytes, start + 3);
    let at = start + 5;
    let second = 0;
    this.nanoseconds = 0;
    if (end - at >= 3 && bytes[at] === COLON) {
      second = twoDigits(bytes, at + 1);
      at += 3;
      if (at < end && bytes[at] === POINT) at = this.#readFraction(bytes, at + 1, end);
    }
    if (at < 0 || hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59)
      return false;
    this.seconds = 3600 * hour + 60 * minute + second;
    this.hasTime = true;
    this.hasOffset = at < end;
    return at === end || this.#readOffset(bytes, bytes[at] === SPACE ? at + 1 : at, end);
  }

  get epochSeconds(): number {
    return this.days * SECONDS_PER_DAY + this.seconds;
  }

  fitsNanoseconds(): boolean {
    const seconds = this.epochSeconds;
    if (seconds === NANOSECOND_RANGE) return this.nanoseconds <= LAST_NANOSECOND;
    if (seconds === -NANOSECOND_RANGE - 1) return this.nanoseconds >= 1e9 - LAST_NANOSECOND;
    return Math.abs(seconds) <= NANOSECOND_RANGE;
  }

  /** Returns where the digits end, or -1 if there are none or too many. */
  #readFraction(bytes: Uint8Array, start: number, end: number): number {
    let at = start;
    let fraction = 0;
    while (at < end && bytes[at] >= ZERO && bytes[at] <= ZERO + 9)
      fraction = 10 * fraction + bytes[at++] - ZERO;
    if (at === start || at - start > 9) return -1;
    this.nanoseconds = (fraction * POWERS_OF_TEN[9 - (at - start)]) | 0;
    return at;
  }

  /** `Z`, `+02`, `+0200` or `+02:00`. */
  #readOffset(bytes: Uint8Array, start: number, end: number): boolean {
    const length = end - start;
    const sign = bytes[start];
    if (length === 1) return sign === Z;
    const isOffset = length === 3 || length === 5 || (length === 6 && bytes[start + 3] === COLON);
    if (!isOffset || (sign !== PLUS && sign !== MINUS)) return false;
    const hours = twoDigits(bytes, start + 1);
    const minutes = length === 3 ? 0 : twoDigits(bytes, end - 2);
    if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59) return false;
    this.seconds += (sign === PLUS ? -60 : 60) * (60 * hours + minutes);
    return true;
  }
}

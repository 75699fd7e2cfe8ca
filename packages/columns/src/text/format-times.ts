import type { ByteWriter } from './byte-writer.js';
import { type CivilDate, SECONDS_PER_DAY, setCivilDate, TICKS_PER_SECOND } from './calendar.js';
import { writeInteger } from './format-numbers.js';

const [PLUS, MINUS, POINT, ZERO, COLON, T] = [0x2b, 0x2d, 0x2e, 0x30, 0x3a, 0x54];

const date: CivilDate = { year: 0, month: 0, day: 0 };

export function writeDate(days: number, out: ByteWriter): void {
  setCivilDate(date, days);
  const { year, month, day } = date;
  // ISO 8601 gives a sign to years outside 0000 to 9999.
  const isExpanded = year < 0 || year > 9999;
  if (isExpanded) out.byte(year < 0 ? MINUS : PLUS);
  out.digits(Math.abs(year), isExpanded ? 6 : 4);
  writePair(MINUS, month, out);
  writePair(MINUS, day, out);
}

/** @param unit Arrow's `TimeUnit`. */
export function writeTime(ticks: number, unit: number, out: ByteWriter): void {
  if (ticks < 0) {
    out.byte(MINUS);
    return writeTime(-ticks, unit, out);
  }
  const seconds = Math.floor(ticks / TICKS_PER_SECOND[unit]);
  const hours = Math.floor(seconds / 3600);
  const pastHour = (seconds - 3600 * hours) | 0;
  out.digits(hours, 2);
  writePair(COLON, (pastHour / 60) | 0, out);
  writePair(COLON, pastHour % 60, out);
  writeFraction(ticks - seconds * TICKS_PER_SECOND[unit], unit, out);
}

export function writeTimestamp(ticks: number | bigint, unit: number, out: ByteWriter): void {
  const perDay = SECONDS_PER_DAY * TICKS_PER_SECOND[unit];
  let days = typeof ticks === 'number' ? Math.trunc(ticks / perDay) : Number(ticks / BigInt(perDay));
  let rest = typeof ticks === 'number' ? ticks - days * perDay : Number(ticks % BigInt(perDay));
  if (rest < 0) {
    days--;
    rest += perDay;
  }
  writeDate(days, out);
  out.byte(T);
  writeTime(rest, unit, out);
}

/** An ISO 8601 duration. Each part has its own sign, since a month is no fixed number of days. */
export function writeDuration(
  months: number,
  days: number,
  ticks: bigint,
  unit: number,
  out: ByteWriter,
): void {
  out.ascii(`P${months ? `${months}M` : ''}${days ? `${days}D` : ''}`);
  if (ticks === 0n && (months || days)) return;
  const perSecond = BigInt(TICKS_PER_SECOND[unit]);
  const size = ticks < 0n ? -ticks : ticks;
  out.ascii(ticks < 0n ? 'T-' : 'T');
  writeInteger(size / perSecond, out);
  writeFraction(Number(size % perSecond), unit, out);
  out.ascii('S');
}

function writePair(separator: number, value: number, out: ByteWriter): void {
  out.reserve(3);
  const tens = (value / 10) | 0;
  out.bytes[out.length++] = separator;
  out.bytes[out.length++] = ZERO + tens;
  out.bytes[out.length++] = ZERO + value - 10 * tens;
}

function writeFraction(ticks: number, unit: number, out: ByteWriter): void {
  if (ticks === 0) return;
  out.byte(POINT);
  out.digits(ticks, 3 * unit);
  while (out.bytes[out.length - 1] === ZERO) out.length--;
}

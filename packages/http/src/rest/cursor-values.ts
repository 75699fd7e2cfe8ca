// An incremental cursor is compared by its value, and is sent back in the spelling that the server gave it.
import { exactly, textOf } from './json-values.js';

/** The units in 1. A time is counted in seconds from 1970, so its unit is a nanosecond. */
export const ONE = 10n ** 9n;

const NUMBER = /^(-?\d{1,40})(?:\.(\d{1,40}))?(?:e([+-]?\d{1,2}))?$/i;
const TIME =
  /^(\d{4}-\d\d-\d\d)(?:([T ])(\d\d:\d\d)(:\d\d)?(?:\.(\d+))?( ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?))?)?$/i;

export interface CursorValue {
  readonly kind: 'number' | 'time' | 'time with no zone';
  /** The value in billionths. */
  readonly units: bigint;
  /** The value as `parseExactly` gave it. */
  readonly given: string;
  /** Spells another value in the same way, rounded down to the same precision. */
  readonly spell: (units: bigint) => string;
}

/** Reads a number, or a date or time in ISO 8601. It gives undefined for anything else. */
export function cursorValueOf(given: unknown): CursorValue | undefined {
  return typeof given === 'string' ? (numberIn(given) ?? timeIn(given)) : undefined;
}

export function unitsIn(number: number): bigint {
  return numberIn(number.toFixed(9))?.units ?? 0n;
}

function numberIn(given: string): CursorValue | undefined {
  const text = textOf(given) ?? '';
  const [, whole, fraction = '', exponent = '0'] = NUMBER.exec(text) ?? ([] as (string | undefined)[]);
  if (whole === undefined) return undefined;
  const shift = 9 + Number(exponent) - fraction.length;
  const [digits, scale] = [BigInt(whole + fraction), 10n ** BigInt(Math.abs(shift))];
  const spell = (units: bigint) => {
    const places = Math.min(fraction.length, 9);
    const kept = floorOf(units, 10n ** BigInt(9 - places));
    const all = String(kept < 0n ? -kept : kept).padStart(places + 1, '0');
    const spelled =
      (kept < 0n ? '-' : '') + (places > 0 ? `${all.slice(0, -places)}.${all.slice(-places)}` : all);
    return text === given ? spelled : exactly(spelled);
  };
  return { kind: 'number', units: shift < 0 ? floorOf(digits, scale) : digits * scale, given, spell };
}

function timeIn(given: string): CursorValue | undefined {
  const parts = TIME.exec(given) ?? ([] as (string | undefined)[]);
  const [
    ,
    date,
    separator,
    clock = '00:00',
    seconds,
    fraction = '',
    zone = '',
    sign,
    hours = 0,
    minutes = 0,
  ] = parts;
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  const milliseconds = Date.parse(`${date}T${clock}${seconds ?? ':00'}Z`) - offset;
  if (date === undefined || Number.isNaN(milliseconds)) return undefined;
  const spell = (units: bigint) => {
    const whole = floorOf(units, ONE);
    const local = new Date(Number(whole) * 1000 + offset).toISOString();
    if (!separator) return local.slice(0, 10);
    const digits = String(units - whole * ONE)
      .padStart(9, '0')
      .padEnd(fraction.length, '0');
    return `${local.slice(0, 10)}${separator}${local.slice(11, seconds ? 19 : 16)}${fraction && `.${digits.slice(0, fraction.length)}`}${zone}`;
  };
  const units = BigInt(milliseconds) * 10n ** 6n + BigInt(fraction.slice(0, 9).padEnd(9, '0'));
  return { kind: zone ? 'time' : 'time with no zone', units, given, spell };
}

function floorOf(value: bigint, divisor: bigint): bigint {
  return value / divisor - (value % divisor < 0n ? 1n : 0n);
}

import { floatText } from '@rowmill/columns/text';
import type { NumberFormat } from './number-formats.js';

/** A cell that holds something. */
export interface Cell {
  /**
   * A `code` is a number that its format pads with zeros, an `error` is such as `#DIV/0!`, and an `uncalculated` cell
   * is a formula whose value was never saved. A `halved` cell is text with half of a surrogate pair, which it spells
   * like `_xD83D_`.
   */
  readonly kind:
    'text' | 'number' | 'code' | 'boolean' | 'moment' | 'time' | 'error' | 'uncalculated' | 'halved';
  /** The cell's value as text, with numbers in plain form and dates in ISO 8601. */
  readonly text: string;
  /** For a `code`, the number that the cell stores, without its padding. */
  readonly digits?: string;
  /** For a `number`, the currency that its format shows. */
  readonly currency?: string;
}

/**
 * A date system says how a workbook counts days. Excel's 1900 system has a 29 February 1900, while
 * LibreOffice's counts the real days before March.
 */
export type DateSystem = '1900' | '1900 without the leap day' | '1904';

export const DAY = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const FALSE_LEAP_DAY = 60;
/**
 * Matches the stored numbers that need no respelling: a short fraction, or a whole number, which some
 * programs store with more digits than a float holds.
 */
const SHORTEST_ALREADY = /^-?[1-9](\d*|\d{0,8}\.\d{0,5}[1-9])$/;

export function numberCell(
  stored: string,
  { shown, padding, currency }: NumberFormat,
  system: DateSystem,
): Cell {
  if (currency) {
    const bare = numberCell(stored, { shown, padding }, system);
    return bare.kind === 'number' ? { ...bare, currency } : bare;
  }
  if (padding) {
    const plain = numberCell(stored, { shown }, system);
    const code = /^\d+$/.test(plain.text) ? padding(plain.text) : undefined;
    return code === undefined ? plain : { kind: 'code', text: code, digits: plain.text };
  }
  if (shown === 'number' && SHORTEST_ALREADY.test(stored)) return { kind: 'number', text: stored };
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(stored) ? Number(stored) : NaN;
  if (!Number.isFinite(value)) return { kind: 'text', text: stored };
  // Excel stores 1.1 as 1.1000000000000001.
  if (shown === 'number') return { kind: 'number', text: floatText(value) };

  // A serial number is only good to about a microsecond, and Excel shows milliseconds.
  const milliseconds = Math.round(value * DAY);
  if (shown === 'duration' || (shown === 'time' && milliseconds < 0))
    return { kind: 'text', text: hoursText(milliseconds) };
  if (shown === 'time' && milliseconds < DAY) return { kind: 'time', text: hoursText(milliseconds) };

  const day = Math.floor(milliseconds / DAY);
  const time =
    shown === 'date' && milliseconds === day * DAY ? '' : `T${hoursText(milliseconds - day * DAY)}`;
  if (system === '1900' && (day === 0 || day === FALSE_LEAP_DAY))
    return { kind: 'text', text: (day ? '1900-02-29' : '1900-01-00') + time };
  const shift = system === '1900' && day > 0 && day < FALSE_LEAP_DAY ? 1 : 0;
  const date = new Date((system === '1904' ? EPOCH_1904 : EPOCH_1900) + (day + shift) * DAY);
  const year = date.getUTCFullYear();
  return year >= 1 && year <= 9999
    ? { kind: 'moment', text: date.toISOString().slice(0, 10) + time }
    : { kind: 'text', text: stored };
}

/** The milliseconds that the serial number of an instant stands for. */
export function millisecondsFrom(instant: number, system: DateSystem): number {
  if (system === '1904') return instant - EPOCH_1904;
  const elapsed = instant - EPOCH_1900;
  return system === '1900' && elapsed >= DAY && elapsed < (FALSE_LEAP_DAY + 1) * DAY
    ? elapsed - DAY
    : elapsed;
}

export function hoursText(milliseconds: number): string {
  const size = Math.abs(milliseconds);
  const two = (value: number) => String(Math.floor(value)).padStart(2, '0');
  const fraction = `.${String(size % 1000).padStart(3, '0')}`.replace(/\.?0*$/, '');
  return `${milliseconds < 0 ? '-' : ''}${two(size / 3_600_000)}:${two((size / 60_000) % 60)}:${two((size / 1000) % 60)}${fraction}`;
}

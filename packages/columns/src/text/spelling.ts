import type { Field } from 'apache-arrow';
import { amountsOf } from './amounts.js';
import { exactNumber } from './numbers.js';

export type DecimalMark = '.' | ',';
export type DateOrder = 'dmy' | 'mdy';

/**
 * A spelling says how a column's text writes numbers and dates. It is kept in the field's metadata, so that a
 * later cast reads the text in the same way.
 */
export interface Spelling {
  readonly decimalMark: DecimalMark;
  /** Whether the other mark is known to stand between thousands. If not, `1,234` has two readings. */
  readonly isSure: boolean;
  /** Whether the day or the month comes first. Without it, `05/06/2031` has two readings. */
  readonly dateOrder?: DateOrder;
}

export const UNSETTLED: Spelling = { decimalMark: '.', isSure: false };

const KEY = 'rowmill.spelling';

export function spellingOf(field: Field): Spelling {
  return spellingIn(field.metadata.get(KEY));
}

/** Writes a spelling in the form in which it is stored, or returns undefined for one that settles nothing. */
export function spellingText({ decimalMark, isSure, dateOrder }: Spelling): string | undefined {
  const text = `${decimalMark}${isSure ? '' : '?'} ${dateOrder ?? ''}`.trim();
  return text === '.?' ? undefined : text;
}

export function spellingIn(text = ''): Spelling {
  const [, decimalMark, doubt, dateOrder] = /^([.,])(\?)? ?(dmy|mdy)?$/.exec(text) ?? [];
  return decimalMark ? ({ decimalMark, isSure: !doubt, dateOrder } as Spelling) : UNSETTLED;
}

export function withSpelling<Tagged extends Field>(field: Tagged, spelling: Spelling): Tagged {
  const text = spellingText(spelling);
  return text === undefined
    ? field
    : (field.clone({ metadata: new Map([...field.metadata, [KEY, text]]) }) as Tagged);
}

/**
 * For a value that failed only because it has two readings, returns advice that names the option which would
 * settle it.
 */
export function twoReadings(value: string, kind: 'number' | 'date'): string | undefined {
  if (kind === 'number') {
    const [, mark] = /^[+−-]?[1-9]\d{0,2}([.,])\d{3}-?$/.exec(value) ?? [];
    return (
      mark && `may have "${mark}" as its decimal mark or between thousands. Set decimal_mark to "." or ",".`
    );
  }
  return /^(0?[1-9]|1[0-2])([/.-])(?!\1\2)(0?[1-9]|1[0-2])\2\d{4}\b/.test(value)
    ? 'may have its day or its month first. Set date_order to dmy or mdy, or declare the column with a format.'
    : undefined;
}

/**
 * Respells a plain number with the decimal mark of a field's text, so that it can be decoded together with
 * that text. In a column of percentages, 0.15 becomes `15%`.
 */
export function inSpellingOf(field: Field, plain: string): string {
  const text = amountsOf(field)?.isPercent ? asPercent(plain) : plain;
  return spellingOf(field).decimalMark === ',' ? text.replace('.', ',') : text;
}

function asPercent(plain: string): string {
  const exact = exactNumber(plain);
  if (!exact) return plain;
  const places = -exact.exponent - 2;
  const digits = String(exact.digits).replace('-', '');
  const padded = digits.padStart(places + 1, '0');
  const size =
    places > 0
      ? `${padded.slice(0, -places)}.${padded.slice(-places)}`.replace(/\.?0+$/, '')
      : digits + '0'.repeat(-places);
  return `${exact.digits < 0n ? '-' : ''}${size}%`;
}

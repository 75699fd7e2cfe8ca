// pandas stores a Period as its ordinal: the number of periods of its frequency since the start of 1970.

import { type Data, type DataType, Field, Utf8 } from 'apache-arrow';
import { quoted, ReaderError } from '@rowmill/core';
import type { LeafChange } from '../arrow/leaves.js';
import { validityOf } from '../arrow/validity.js';
import { buildBytes } from '../text/text-columns.js';

type Spell = (ordinal: bigint) => string;

const DAY = 86_400_000;
const WEEKDAYS = ['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'];

/**
 * How to spell each unit, by pandas' old and new names for it. Weeks are handled apart, since a week's text
 * depends on its last day.
 */
const UNITS: [names: RegExp, spell: Spell][] = [
  [/^(A|YE?)$/, (years) => String(1970n + years)],
  [/^QE?$/, (quarters) => `${1970n + floorOf(quarters, 4n)}Q${restOf(quarters, 4n) + 1n}`],
  [/^ME?$/, (months) => `${1970n + floorOf(months, 12n)}-${padded(restOf(months, 12n) + 1n, 2)}`],
  // 1970 began on a Thursday, three working days into its week.
  [/^B$/, (days) => dayText(7n * floorOf(days + 3n, 5n) + restOf(days + 3n, 5n) - 3n)],
  [/^D$/, dayText],
  [/^[hH]$/, (hours) => secondText(3600n * hours).slice(0, -3)],
  [/^(min|T)$/, (minutes) => secondText(60n * minutes).slice(0, -3)],
  [/^[sS]$/, secondText],
  [/^(ms|L)$/, withFraction(3)],
  [/^(us|U)$/, withFraction(6)],
  [/^(ns|N)$/, withFraction(9)],
];

/** Turns a column of ordinals into the text that pandas shows, such as `2031-01` or `2031Q4`. */
export function periodAsText(leaf: Field<DataType>, column: string, frequency: string): LeafChange {
  const refuse = (what: string) =>
    new ReaderError(
      'CONVERSION_FAILED',
      `this column of pandas periods has ${what}. Have it written as text or as timestamps.`,
      { column },
    );
  const spell = spellerOf(frequency);
  if (!spell) throw refuse(`the frequency ${quoted(frequency)}, which Rowmill doesn't know`);
  const type = new Utf8();
  const convert = (data: Data) => {
    const isValid = validityOf(data);
    try {
      return buildBytes(type, data.length, (index, out) => {
        if (isValid(index)) out.ascii(spell((data.values as BigInt64Array)[index]));
        return isValid(index);
      });
    } catch (error) {
      throw error instanceof RangeError ? refuse('a value that is no valid date') : error;
    }
  };
  return { field: new Field(leaf.name, type, leaf.nullable), convert };
}

/**
 * Returns the function that spells periods of a frequency. A multiple, as in `15min`, and the month that a
 * year ends in, as in `Q-MAR`, don't change the text.
 */
function spellerOf(frequency: string): Spell | undefined {
  const [, unit = '', anchor = 'SUN'] = /^\d*([a-zA-Z]+)(?:-([A-Z]{3}))?$/.exec(frequency) ?? [];
  if (unit !== 'W' || !WEEKDAYS.includes(anchor)) return UNITS.find(([names]) => names.test(unit))?.[1];
  return (weeks) => {
    const last = 7n * weeks - 4n + BigInt(WEEKDAYS.indexOf(anchor));
    return `${dayText(last - 6n)}/${dayText(last)}`;
  };
}

function dayText(days: bigint): string {
  return new Date(Number(days) * DAY).toISOString().split('T')[0];
}

function secondText(seconds: bigint): string {
  return new Date(Number(seconds) * 1000).toISOString().slice(0, -5).replace('T', ' ');
}

function withFraction(places: number): Spell {
  const perSecond = 10n ** BigInt(places);
  return (ticks) => `${secondText(floorOf(ticks, perSecond))}.${padded(restOf(ticks, perSecond), places)}`;
}

function padded(value: bigint, digits: number): string {
  return String(value).padStart(digits, '0');
}

function restOf(value: bigint, divisor: bigint): bigint {
  return ((value % divisor) + divisor) % divisor;
}

function floorOf(value: bigint, divisor: bigint): bigint {
  return (value - restOf(value, divisor)) / divisor;
}

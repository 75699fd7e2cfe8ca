import { firstCurrencyIn } from '@rowmill/columns/internal';
import { gridOf } from '@rowmill/columns/text';
import { type Padding, paddingOf } from './zero-padding.js';

/** The kind of value that a number format shows a cell's number as. */
export type Shown = 'number' | 'date' | 'timestamp' | 'time' | 'duration';

export interface NumberFormat {
  readonly shown: Shown;
  /** Set if the format makes codes of whole numbers, by padding them with zeros. */
  readonly padding?: Padding;
  /** The currency sign or code that the format shows beside a number. */
  readonly currency?: string;
}

/** The formats that a file needn't define, by their ids: ECMA-376, part 1, 18.8.30. Those from 27 on depend on the locale. */
const BUILT_IN: [Shown, first: number, last: number][] = [
  ['date', 14, 17],
  ['time', 18, 21],
  ['timestamp', 22, 22],
  ['time', 32, 33],
  ['date', 27, 36],
  ['duration', 46, 46],
  ['time', 45, 47],
  ['date', 50, 58],
  ['timestamp', 77, 77],
  ['duration', 79, 79],
  ['time', 75, 80],
  ['date', 71, 81],
];

export function numberFormat(id: number, code?: string): NumberFormat {
  const shown = shownBy(id, code);
  if (shown !== 'number' || code === undefined) return { shown };
  return { shown, padding: paddingOf(code), currency: currencyOf(code) };
}

/** A currency is in brackets with its locale, as in `[$€-407]`, or is text beside the digits, as in `"$"0.00`. */
function currencyOf(code: string): string | undefined {
  const tokens: string[] = code.match(/"[^"]*"|[\\_*].|\[[^[\]]*\]|./gs) ?? [];
  const named = tokens.map((token) => /^\[\$([^\]-]+)/.exec(token)?.[1]).find(Boolean);
  if (named) return named.trim().replace(/\.$/, '');
  const text = tokens.map((token) => (/^[[_*]/.test(token) ? ' ' : token.replace(/["\\]/g, ''))).join('');
  const words = text.match(/[\p{L}\p{Sc}]+/gu) ?? [];
  const known = words.length > 0 ? firstCurrencyIn(gridOf(words.map((word) => `1 ${word}`))) : undefined;
  return known ?? /\p{Sc}/u.exec(text)?.[0];
}

function shownBy(id: number, code?: string): Shown {
  if (code === undefined)
    return BUILT_IN.find(([, first, last]) => id >= first && id <= last)?.[0] ?? 'number';
  // Quoted and escaped text is shown as it is, and so is what follows `_` or `*`.
  const [section] = code
    .replace(/"[^"]*"|[\\_*].|\[(?!(h+|m+|s+)\])[^[\]]*\]|general|boolean|am\/pm/gi, '')
    .toLowerCase()
    .split(';');
  if (section.includes('[')) return 'duration';
  if (/[#?]|(?<![.,]0*)0/.test(section)) return 'number';
  const hasTime = /[hs]/.test(section);
  if (/[dy]|mmm/.test(section)) return hasTime ? 'timestamp' : 'date';
  return hasTime ? 'time' : section.includes('m') ? 'date' : 'number';
}

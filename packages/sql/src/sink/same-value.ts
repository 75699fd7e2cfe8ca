// Whether two texts spell one value: a text that was sent, and the server's own spelling of what it made of it.

import { Field, Utf8 } from 'apache-arrow';
import { textColumnOf, textsOf, toText } from '@rowmill/columns';
import { convertColumn, exactNumber } from '@rowmill/columns/text';
import type { Capacity } from '../contract/catalog.js';
import { arrowTypeFor, CODE_LIKE } from './fit-column.js';

/** A number that stands alone, or else a word. */
const TOKEN = /-?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?![\p{L}\p{N}])|[\p{L}\p{N}]+/giu;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/gs;

/** One spelling for all the spellings of a number. It is undefined for any other text. */
export function canonicalNumber(text: string): string | undefined {
  const exact = exactNumber(text);
  if (!exact) return undefined;
  const digits = String(exact.digits);
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return end === 0 ? '0' : `${digits.slice(0, end)}e${exact.exponent + digits.length - end}`;
}

/** For a type that Rowmill knows nothing of: both have the same numbers and words, whatever their order and punctuation. */
export function hasSameTokens(sent: string, made: string): boolean {
  const [ours, theirs] = [sent, made].map(
    (text) => new Set(text.match(TOKEN)?.map((token) => canonicalNumber(token) ?? token.toLowerCase())),
  );
  return ours.size > 0 && ours.size === theirs.size && [...ours].every((token) => theirs.has(token));
}

/** For a type that Rowmill has rules for: tells for each pair whether those rules read both texts as one value. */
export function readAlike(capacity: Capacity, sent: readonly string[], made: readonly string[]): boolean[] {
  const type = arrowTypeFor(capacity, new Utf8());
  const isNumber = ['integer', 'decimal', 'float'].includes(capacity.kind);
  const [ours, theirs] = [sent, made].map((texts) => {
    const { data } = convertColumn(new Field('', new Utf8(), true), textColumnOf(texts), type, {
      nullValues: [],
    });
    return textsOf(toText(new Field('', type, true), data)).map((text) =>
      isNumber && text !== null ? (canonicalNumber(text) ?? text) : text,
    );
  });
  return ours.map(
    (text, at) => text !== null && text === theirs[at] && !(isNumber && CODE_LIKE.test(sent[at])),
  );
}

/** The text of JSON without its strings, so that what is left of digits and colons is its numbers and its keys. */
export function withoutStrings(json: string): string {
  return json.replace(JSON_STRING, '""');
}

/** Whether no object has a key twice, of which a server would keep only one. What isn't JSON is left for it to refuse. */
export function hasEachKeyOnce(json: string): boolean {
  let keys = withoutStrings(json).split(':').length - 1;
  if (keys < 2) return true;
  const pending: unknown[] = [];
  try {
    pending.push(JSON.parse(json));
  } catch {
    return true;
  }
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== 'object' || value === null) continue;
    const members: unknown[] = Object.values(value);
    if (!Array.isArray(value)) keys -= members.length;
    for (const member of members) pending.push(member);
  }
  return keys === 0;
}

/** Whether a text has no digit past this many places of a second. */
export function hasPlacesUpTo(places: number): (text: string) => boolean {
  const tooFine = new RegExp(`\\.\\d{${places}}0*[1-9]`);
  return (text) => !tooFine.test(text);
}

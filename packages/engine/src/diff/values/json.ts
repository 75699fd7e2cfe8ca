import { DataType, type Field } from 'apache-arrow';
import { isBinary, isNumeric } from '@rowmill/columns/internal';
import { kindOf } from './kinds.js';
import { plainNumber } from './spellings.js';

/** Deeper values are compared as they are spelled. */
const DEEPEST = 256;

/**
 * Spells JSON with no spaces, with sorted keys and with plain numbers, which `JSON.parse` would round. Text that is not
 * JSON is given back as it is.
 *
 * @param dropsNulls Leaves out the members that are null, since a struct can't tell those from missing ones.
 */
export function plainJson(text: string, dropsNulls: boolean): string {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  const open: string[][] = [[]];
  for (const token of tokensOf(text, /[^\s,:[\]{}]+|[[\]{}]/y)) {
    if (token === '[' || token === '{') {
      if (open.push([]) > DEEPEST) return text;
      continue;
    }
    const parts = token === ']' || token === '}' ? open.pop() : undefined;
    const value = parts && (token === ']' ? `[${parts.join()}]` : objectOf(parts, dropsNulls));
    open.at(-1)?.push(value ?? (token[0] === '"' ? JSON.stringify(JSON.parse(token)) : plainNumber(token)));
  }
  return open[0][0];
}

/** @param parts Each member's key and then its value. A key that comes twice is kept twice. */
function objectOf(parts: readonly string[], dropsNulls: boolean): string {
  const members: [string, string][] = [];
  for (let at = 0; at < parts.length; at += 2)
    if (!dropsNulls || parts[at + 1] !== 'null') members.push([parts[at], parts[at + 1]]);
  members.sort(([one], [other]) => Number(one > other) - Number(one < other));
  return `{${members.map((member) => member.join(':')).join()}}`;
}

/** Yields a text's quoted strings, and what a sticky pattern matches between them. */
function* tokensOf(text: string, pattern: RegExp): Generator<string> {
  for (let at = 0, end; at < text.length; at = end) {
    end = at + 1;
    if (text[at] === '"') {
      while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
      yield text.slice(at, ++end);
      continue;
    }
    pattern.lastIndex = at;
    if (pattern.test(text)) yield text.slice(at, (end = pattern.lastIndex));
  }
}

/** Gives the text of a JSON string, and any other text as it is. */
export function unquoted(text: string): string {
  try {
    return text.trimStart().startsWith('"') ? (JSON.parse(text) as string) : text;
  } catch {
    return text;
  }
}

/** Gives one of PostgreSQL's arrays as the JSON that Rowmill writes for a list of such items. */
export function arrayAsJson(literal: string, item: Field<DataType>): string {
  const json = Array.from(tokensOf(literal, /[^,{}]+|./y), (token) => {
    const mark = { '{': '[', '}': ']', ',': ',', NULL: 'null' }[token];
    if (typeof mark === 'string') return mark;
    return itemAsJson(token[0] === '"' ? token.slice(1, -1).replace(/\\(.)/gs, '$1') : token, item);
  });
  return json.join('');
}

function itemAsJson(text: string, item: Field<DataType>): string {
  const [{ type }, kind] = [item, kindOf(item)];
  if (kind === 'json' || (isNumeric(type) && /^-?\d/.test(text))) return text;
  if (kind === 'boolean' && /^[tf]$/.test(text)) return String(text === 't');
  if (DataType.isFloat(type)) return JSON.stringify(text.replace('Infinity', 'inf'));
  if (kind === 'moment') return JSON.stringify(text.replace(' ', 'T').replace(/\+00$/, 'Z'));
  const isBytes = isBinary(type) && /^\\x[\da-f]*$/.test(text);
  return JSON.stringify(isBytes ? Buffer.from(text.slice(2), 'hex').toString('base64') : text);
}

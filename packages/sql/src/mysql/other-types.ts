// What becomes of a value in a type that Rowmill has no conversion for.

import type { Connection } from 'mysql2';
import type { Capacity, Change, OtherCapacity } from '../contract/catalog.js';
import type { Queries } from '../contract/queries.js';
import {
  canonicalNumber,
  hasEachKeyOnce,
  hasPlacesUpTo,
  hasSameTokens,
  withoutStrings,
} from '../sink/same-value.js';
import { query } from './driver.js';

/** MariaDB's own types that store exactly what they are given, or refuse it. */
const STRICT = ['uuid', 'inet4', 'inet6'];
/** Without colons, the server would read `1030` as ten minutes and thirty seconds. */
const TIME = /^-?(\d\d? )?\d{1,3}:\d\d?(:\d\d?(\.\d+)?)?$/;
const JSON_NUMBER = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;
const CASTS_AT_ONCE = 1000;

/** @param name The type's name without its size. */
export function otherCapacity(name: string, size = 0): Capacity {
  if (name === 'time') {
    const fits = hasPlacesUpTo(size);
    return { kind: 'other', keeps: (text) => TIME.test(text) && fits(text) };
  }
  if (name === 'json') return { kind: 'other', keeps: hasEachKeyOnce, takesNested: true, verify: verifyJson };
  return STRICT.includes(name) ? { kind: 'other' } : { kind: 'other', verify: verifyAs(name) };
}

/** The server keeps a JSON number as a 64-bit integer or a double, and doesn't always find the nearest double. */
async function verifyJson(session: Queries, texts: readonly string[]): Promise<Change[]> {
  const numbersIn = (text: string) =>
    (withoutStrings(text).match(JSON_NUMBER) ?? []).filter((number) => !/^-?\d{1,18}$/.test(number));
  const found = texts.map(numbersIn);
  const made = await madeOf(session, 'json', [...new Set(found.flat())]);
  return texts.flatMap((text, at) => {
    const part = found[at].find(
      (number) => canonicalNumber(number) !== canonicalNumber(made.get(number) ?? ''),
    );
    return part === undefined ? [] : [{ text, part, made: made.get(part) ?? '' }];
  });
}

function verifyAs(type: string): OtherCapacity['verify'] {
  return async (session, texts) =>
    [...(await madeOf(session, type, texts))]
      .filter(([text, made]) => text !== made && !hasSameTokens(text, made))
      .map(([text, made]) => ({ text, part: text, made }));
}

/** Each text with the server's spelling of it, once it has read it as this type. */
async function madeOf(
  session: Queries,
  type: string,
  texts: readonly string[],
): Promise<Map<string, string>> {
  const connection = session.connection as Connection;
  const made = new Map<string, string>();
  for (let start = 0; start < texts.length; start += CASTS_AT_ONCE) {
    const some = texts.slice(start, start + CASTS_AT_ONCE);
    const casts = some.map((text) => `cast(cast(${connection.escape(text)} as ${type}) as char)`);
    const [{ made: list }] = await session.guard(() =>
      query<{ made: string }[]>(connection, `select cast(json_array(${casts.join()}) as char) as made`),
    );
    for (const [at, text] of (JSON.parse(list) as (string | null)[]).entries())
      made.set(some[at], text ?? '');
  }
  return made;
}

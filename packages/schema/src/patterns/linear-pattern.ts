// Runs a JavaScript regular expression on RE2, whose time is linear in the length of the text.
//
// The two dialects differ in what `\s`, `.` and most other classes match. So no class is translated: JavaScript is
// asked which characters each one matches, and RE2 is given those as plain ranges.

import { loadRe2 } from '#re2';

const REPEAT = String.raw`(?:[*+?]|\{\d+(?:,\d*)?\})\??`;
const GROUP = String.raw`\((?:\?:|\?<(?![=!])[^>]*>|\?)?`;
const CLASS = String.raw`\[(?:\\.|[^\]\\])*\]`;
const ESCAPE = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|c[a-zA-Z]|0\d?|.)`;
const UNICODE_ESCAPE = String.raw`\\[pPu]\{[^}]*\}|\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}`;
const TOKEN = `(?<repeat>${REPEAT})|${GROUP}|${CLASS}|${ESCAPE}|.`;

/**
 * Matches the tokens that can't be translated to RE2: lookarounds, backreferences, and the octal and control escapes
 * whose meaning depends on their context.
 */
const BEYOND_RE2 = /^(\(\?|\\[1-9kc]|\\0\d)$/;
const SAME_IN_BOTH = new Set(['|', ')', '^', '$', '\\b', '\\B']);

const [FIRST_SURROGATE, FIRST_LOW_SURROGATE, LAST_SURROGATE] = [0xd800, 0xdc00, 0xdfff];
const FIRST_ASTRAL = 0x10000;

/**
 * Returns a linear-time test that is equivalent to an anchored regular expression, or undefined if RE2 can't express
 * it.
 */
export function linearPattern({ source, unicode }: RegExp): ((text: string) => boolean) | undefined {
  const tokens = [
    ...source.matchAll(new RegExp(unicode ? `${UNICODE_ESCAPE}|${TOKEN}` : TOKEN, unicode ? 'gsu' : 'gs')),
  ];
  if (tokens.some(([token]) => BEYOND_RE2.test(token))) return undefined;

  const alphabet = alphabetOf(unicode);
  const classes = new Map<string, string>();
  const translated = tokens.map(({ 0: token, groups }) => {
    // RE2 reads a count with a leading zero, such as `{02}`, as literal text.
    if (groups?.repeat) return token.replace(/\d+/g, (count) => String(Number(count)));
    if (SAME_IN_BOTH.has(token)) return token;
    if (token.startsWith('(')) return '(?:';
    if (!classes.has(token)) classes.set(token, classOf(token, alphabet, unicode));
    return classes.get(token);
  });

  const { RE2JS, RE2JSSyntaxException } = loadRe2();
  try {
    const compiled = RE2JS.compile(translated.join(''));
    return (text) => compiled.testExact(unicode ? text : text.replace(/[\ud800-\udfff]/g, asOwnCharacter));
  } catch (error) {
    // RE2 has limits, such as 1,000 repetitions.
    if (error instanceof RE2JSSyntaxException) return undefined;
    throw error;
  }
}

/**
 * Without the `u` flag, JavaScript matches the halves of a surrogate pair one by one, while RE2 would join them. Each half
 * is therefore moved to a character above U+FFFF, where such a pattern has no others.
 */
function asOwnCharacter(half: string): string {
  return String.fromCodePoint(half.charCodeAt(0) - FIRST_SURROGATE + FIRST_ASTRAL);
}

/**
 * Returns every character in order, as several strings. They are cut so that no two surrogates form a pair, and so that
 * all the characters of one string have the same length in UTF-16.
 */
function alphabetOf(unicode: boolean): string[] {
  const starts = [0, FIRST_SURROGATE, FIRST_LOW_SURROGATE, LAST_SURROGATE + 1, FIRST_ASTRAL];
  const ends = [...starts.slice(1), unicode ? 0x110000 : FIRST_ASTRAL];
  return starts.map((start, at) => {
    let stretch = '';
    for (let point = start; point < ends[at]; point += 1024)
      stretch += String.fromCodePoint(...Array.from({ length: 1024 }, (_, offset) => point + offset));
    return stretch;
  });
}

/** Returns an RE2 class of the characters that one atom of the pattern matches in JavaScript. */
function classOf(atom: string, alphabet: readonly string[], unicode: boolean): string {
  const runs = new RegExp(`(?:${atom}){1,1024}`, unicode ? 'gu' : 'g');
  const escaped = (character: string) => {
    const moved = unicode ? character : character.replace(/[\ud800-\udfff]/, asOwnCharacter);
    return `\\x{${moved.codePointAt(0)?.toString(16)}}`;
  };
  const ranges = alphabet.flatMap((stretch) => {
    const width = (stretch.codePointAt(0) ?? 0) < FIRST_ASTRAL ? 1 : 2;
    return Array.from(
      stretch.matchAll(runs),
      ([run]) => `${escaped(run.slice(0, width))}-${escaped(run.slice(-width))}`,
    );
  });
  return ranges.length > 0 ? `[${ranges.join('')}]` : '[^\\x{0}-\\x{10ffff}]';
}

import { printable, withoutPasswords, withoutQuery } from '@rowmill/core/advanced';
import type { Redactor } from '@rowmill/engine';
import { hashOf } from '../fingerprint.js';
import type { Environment } from './expander.js';
import type { Template } from './template.js';

/** A value shorter than this is only redacted where it is a whole word, since its letters occur in many other words. */
const SHORTEST_ANYWHERE = 4;
/** Messages truncate long texts. The start of a truncated value is redacted if it has at least this many characters. */
const SHORTEST_CUT = 8;
const PSEUDONYM = /#[\da-f]{16}$/;
const ALREADY_REDACTED = String.raw`\$\{env:\w+\}(?:#[\da-f]{16})?`;

/** Puts `${env:NAME}` back in place of each variable's value, in text that is shown or stored. */
export class VariableRedactor implements Redactor {
  /** Each way in which a message may spell a value, longest first, with what replaces it. */
  readonly #spellings: (readonly [spelling: string, mask: string])[];
  readonly #starts?: RegExp;
  /** Each mask with the text that it stands for, longest mask first. */
  readonly #values: (readonly [mask: string, value: string])[];

  constructor(templates: readonly Template[], environment: Environment = {}) {
    const masks = new Map<string, string>();
    for (const { written, expansion } of templates) {
      for (const name of expansion.variables) {
        const value = environment[name];
        if (typeof value !== 'string' || !value) continue;
        for (const spelling of spellingsOf(value)) masks.set(spelling, `\${env:${name}}`);
        // A short value that is joined to other text is not a whole word, so the whole expanded text is redacted
        // instead.
        if (value.length < SHORTEST_ANYWHERE && !masks.has(expansion.text))
          masks.set(expansion.text, written);
      }
    }
    this.#spellings = [...masks].sort(([a], [b]) => b.length - a.length);
    const values = new Map([...masks].reverse().map(([spelling, mask]) => [mask, spelling]));
    this.#values = [...values].sort(([a], [b]) => b.length - a.length);
    if (masks.size > 0)
      this.#starts = new RegExp(
        [`(${ALREADY_REDACTED})`, ...[...masks.keys()].map(patternOfStart)].join('|'),
        'g',
      );
  }

  get hasSecrets(): boolean {
    return this.#starts !== undefined;
  }

  readonly redact = (text: string): string => {
    const starts = this.#starts;
    if (!starts) return text;
    let [result, end] = ['', 0];
    for (let match; (match = starts.exec(text));) {
      if (match[1]) continue;
      const [length, mask] = this.#valueAt(text, match.index) ?? [1];
      starts.lastIndex = match.index + length;
      if (mask === undefined) continue;
      result += text.slice(end, match.index) + mask;
      end = starts.lastIndex;
    }
    return result + text.slice(end);
  };

  readonly pseudonym = (name: string): string => {
    const redacted = this.redact(name);
    return redacted === name ? name : `${redacted}#${hashOf(name).slice(0, 16)}`;
  };

  readonly reveal = (pseudonym: string): string => {
    if (!PSEUDONYM.test(pseudonym)) return pseudonym;
    let name = pseudonym.slice(0, pseudonym.lastIndexOf('#'));
    for (const [mask, value] of this.#values) name = name.replaceAll(mask, () => value);
    return this.pseudonym(name) === pseudonym ? name : pseudonym;
  };

  #valueAt(text: string, start: number): [length: number, mask: string] | undefined {
    for (const [spelling, mask] of this.#spellings) {
      let length = 0;
      while (length < spelling.length && spelling[length] === text[start + length]) length++;
      const isCut = length >= SHORTEST_CUT && (text[start + length] ?? '…') === '…';
      if (length === spelling.length || isCut) return [length, mask];
    }
    return undefined;
  }
}

function spellingsOf(value: string): string[] {
  const masked = withoutPasswords(value);
  const inUrl = encodeURIComponent(Buffer.from(value).toString());
  return [value, masked, printable(masked), JSON.stringify(value).slice(1, -1), inUrl, withoutQuery(value)];
}

function patternOfStart(spelling: string): string {
  const start = spelling.slice(0, SHORTEST_CUT).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return spelling.length < SHORTEST_ANYWHERE ? `(?<![A-Za-z\\d])${start}(?![A-Za-z\\d])` : start;
}

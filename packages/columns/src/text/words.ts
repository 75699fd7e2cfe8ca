import type { NullRules } from './cells.js';

const AS_IS = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const LOWER_CASE = AS_IS.map((byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte));

/** Looks up a cell among a few fixed words without making a string of it. */
export class Words<Meaning> {
  readonly #byLength: { word: Uint8Array; meaning: Meaning }[][] = [];
  readonly #fold: Uint8Array;

  constructor(entries: Iterable<readonly [string, Meaning]>, letterCase: 'any' | 'exact') {
    this.#fold = letterCase === 'any' ? LOWER_CASE : AS_IS;
    for (const [text, meaning] of entries) {
      const word = new TextEncoder().encode(text).map((byte) => this.#fold[byte]);
      while (this.#byLength.length <= word.length) this.#byLength.push([]);
      this.#byLength[word.length].push({ word, meaning });
    }
  }

  find(bytes: Uint8Array, start: number, end: number): Meaning | undefined {
    const length = end - start;
    if (length >= this.#byLength.length) return undefined;
    const candidates = this.#byLength[length];
    const fold = this.#fold;
    for (let candidate = 0; candidate < candidates.length; candidate++) {
      const { word, meaning } = candidates[candidate];
      let same = 0;
      while (same < length && fold[bytes[start + same]] === word[same]) same++;
      if (same === length) return meaning;
    }
    return undefined;
  }
}

export const NULL_WORDS = ['NA', 'N/A', 'NULL', '\\N'];

export const BOOLEAN_WORDS = { true: true, false: false };

export const NON_FINITE_WORDS = {
  nan: NaN,
  inf: Infinity,
  infinity: Infinity,
  '-inf': -Infinity,
  '-infinity': -Infinity,
};

export function meaning<Meaning>(words: readonly string[], value: Meaning): [string, Meaning][] {
  return words.map((word) => [word, value]);
}

/** The words that the user made null, if any. They match exactly, so that `NA` doesn't take `Na` with it. */
export function declaredNulls({ nullValues }: NullRules): Words<true> | undefined {
  return nullValues && new Words(meaning(nullValues, true as const), 'exact');
}

/**
 * A pattern of tables' names, where `*` stands for any characters and `?` for one, unless a backslash is before it.
 * Letter case counts.
 *
 * @example
 * new TablePattern('tmp_*').matches('tmp_orders'); // true
 */
export class TablePattern {
  /** The one name that the pattern spells, if it has no wildcard. */
  readonly name?: string;
  /** Each is a wildcard, an escaped character or a plain one. */
  readonly #tokens: readonly string[];

  constructor(readonly text: string) {
    this.#tokens = text.match(/\\[*?\\]|./gsu) ?? [];
    if (!this.#tokens.some((token) => token === '*' || token === '?'))
      this.name = this.#tokens.map(letterOf).join('');
  }

  /** Gives the pattern that matches only this name. */
  static of(name: string): TablePattern {
    return new TablePattern(name.replace(/[*?\\]/g, '\\$&'));
  }

  matches(name: string): boolean {
    if (this.name !== undefined) return name === this.name;
    const [tokens, letters] = [this.#tokens, [...name]];
    // Only the latest star ever needs to take more, whereas a regular expression would retry them all.
    let [at, star, resumeAt] = [0, -1, 0];
    for (let index = 0; index < letters.length;) {
      const token = tokens.at(at) ?? '';
      if (token === '*') [star, resumeAt] = [at++, index];
      else if (token === '?' || letterOf(token) === letters[index]) [at, index] = [at + 1, index + 1];
      else if (star < 0) return false;
      else [at, index] = [star + 1, ++resumeAt];
    }
    return tokens.slice(at).every((token) => token === '*');
  }
}

function letterOf(token: string): string {
  return token.startsWith('\\') ? token.slice(-1) : token;
}

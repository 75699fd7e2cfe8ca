import { textAt } from '@rowmill/columns/text';

const WORDS = 8;
export const ENTRY_BYTES = 4 * WORDS;
const NOT_GIVEN = -1;
const [HAS_VALUE, HAS_FORMULA, IS_PLAIN, IS_HALVED] = [16, 32, 64, 128];

/** What an entry is: a cell, by its attribute `t`, or one end of a row. A shared string is `inlineStr`. */
const TYPES = ['n', 's', 'inlineStr', 'str', 'b', 'e', 'd', 'rowStart', 'rowEnd'] as const;

/**
 * The cells and rows that the scanner found in a piece of XML, as they are stored. Each entry has eight words: its
 * type and flags, its line or column, its style, where its text ends, its number as a double, and the range of its
 * array formula. An attribute that the scanner doesn't read itself is given as the complement of its place in the XML.
 */
export class Entries {
  readonly length: number;
  readonly #numbers: Float64Array;

  constructor(
    private readonly words: Int32Array,
    /** The text of all the entries, one after another, without escapes. */
    readonly text: Uint8Array,
    private readonly xml: Uint8Array,
  ) {
    this.length = words.length / WORDS;
    this.#numbers = new Float64Array(words.buffer, 0, words.length / 2);
  }

  type(index: number): (typeof TYPES)[number] {
    return TYPES[this.words[WORDS * index] & 15];
  }

  /** Whether the cell has a `v`, even an empty one. */
  hasValue(index: number): boolean {
    return (this.words[WORDS * index] & HAS_VALUE) !== 0;
  }

  hasFormula(index: number): boolean {
    return (this.words[WORDS * index] & HAS_FORMULA) !== 0;
  }

  /** Whether the cell's text is a number that needs no respelling. */
  isPlain(index: number): boolean {
    return (this.words[WORDS * index] & IS_PLAIN) !== 0;
  }

  /** Whether the text has half of a surrogate pair without the other. It is then not UTF-8, and `escaped` reads it. */
  isHalved(index: number): boolean {
    return (this.words[WORDS * index] & IS_HALVED) !== 0;
  }

  /** A row's line or a cell's column, counted from 1. By default it is the one after `last`. */
  place(index: number, last: number): number {
    return this.#integer(this.words[WORDS * index + 1], last + 1);
  }

  style(index: number): number {
    return this.#integer(this.words[WORDS * index + 2], 0);
  }

  start(index: number): number {
    return index === 0 ? 0 : this.end(index - 1);
  }

  end(index: number): number {
    return this.words[WORDS * index + 3];
  }

  string(index: number): string {
    return textAt(this.text, this.start(index), this.end(index));
  }

  /** Returns the text with each half of a surrogate pair spelled like `_xD83D_`, as the format escapes it. */
  escaped(index: number): string {
    const bytes = Buffer.from(this.text.subarray(this.start(index), this.end(index))).toString('latin1');
    const spelled = bytes.replace(/_(?=x[\da-fA-F]{4})|\xed[\xa0-\xbf][\x80-\xbf]/g, (found) => {
      if (found === '_') return '_x005F_';
      const half = 0xd000 | ((found.charCodeAt(1) & 0x3f) << 6) | (found.charCodeAt(2) & 0x3f);
      return `_x${half.toString(16).toUpperCase()}_`;
    });
    return Buffer.from(spelled, 'latin1').toString();
  }

  /** The number that a cell other than a string has as its text, or NaN if the scanner didn't read one. */
  number(index: number): number {
    return this.#numbers[(WORDS / 2) * index + 2];
  }

  arrayRange(index: number): string | undefined {
    const word = this.words[WORDS * index + 6];
    return word === NOT_GIVEN ? undefined : this.#attribute(~word);
  }

  #integer(word: number, otherwise: number): number {
    return word >= 0 ? word : word === NOT_GIVEN ? otherwise : Number(this.#attribute(~word));
  }

  #attribute(start: number): string {
    return textAt(this.xml, start, this.xml.indexOf(this.xml[start - 1], start));
  }
}

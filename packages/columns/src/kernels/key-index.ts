import { release } from '../threads/release.js';
import type { Keys } from './keys.js';

const PAGE_BITS = 20;
const PAGE_WORDS = 2 ** PAGE_BITS;
const MOST_LOAD = 0.62;
const NO_SLOT = -1;
const FETCHED_AHEAD = 64;
const KEYS_PER_MARK = 64;

/**
 * An exact set of keys that lives outside the JavaScript heap, for finding duplicates among many millions of
 * rows. Keys lie one after another in pages, each after its length, and an open-addressed table holds their
 * addresses. A 64-bit key takes 12 bytes, and 6 to 13 in the table.
 */
export class KeyIndex {
  readonly #pages: Int32Array[] = [];
  /** Where each page's keys end. Address 0 is left unused, and means an empty slot. */
  readonly #ends: number[] = [];
  /**
   * The hash table. It stays empty while the keys ascend, as exported ids do, since a key above the newest
   * must be new.
   */
  #slots = new Uint32Array(0);
  #newest = 0;
  #count = 0;
  readonly #ahead = new Int32Array(FETCHED_AHEAD);
  /** The address of each key, if keys are numbered. Each key then has its number in the word after it. */
  #addresses?: Uint32Array;

  /** The address of every 64th key. Addresses rise, so `ordinalOf` can count on from the nearest. */
  readonly #marks: number[] = [];

  /** Where `takeNewest` left off. */
  #taken = { page: 0, at: 1 };

  constructor({ numbersKeys = false } = {}) {
    if (numbersKeys) this.#addresses = new Uint32Array(1024);
  }

  get size(): number {
    return this.#count;
  }

  /**
   * Adds a row's key if it is new, and returns its number, counted from 0 in the order of adding. The index
   * must have been made with `numbersKeys`.
   */
  numberOf(keys: Keys, row: number): number {
    const { words, offsets } = keys;
    const slot = this.#find(keys, row);
    const address = slot === NO_SLOT ? 0 : this.#slots[slot];
    if (address !== 0)
      return this.#pages[address >>> PAGE_BITS][
        (address & (PAGE_WORDS - 1)) + 1 + offsets[row + 1] - offsets[row]
      ];
    this.#append(words, offsets[row], offsets[row + 1], slot);
    return this.#count - 1;
  }

  /** Returns the number of a row's key, or undefined if it was never added. The index must number its keys. */
  find(keys: Keys, row: number): number | undefined {
    const slot = this.#find(keys, row);
    const address = slot === NO_SLOT ? 0 : this.#slots[slot];
    if (address === 0) return undefined;
    const [page, at] = [this.#pages[address >>> PAGE_BITS], address & (PAGE_WORDS - 1)];
    return page[at + 1 + page[at]];
  }

  wordsOf(number: number): Int32Array {
    const address = (this.#addresses as Uint32Array)[number];
    const [page, at] = [this.#pages[address >>> PAGE_BITS], address & (PAGE_WORDS - 1)];
    return page.subarray(at + 1, at + 1 + page[at]);
  }

  /** Returns how many keys were added before a row's key, which must be there. It doesn't work for numbered keys. */
  ordinalOf(keys: Keys, row: number): number {
    const address = this.#slots[this.#slotFor(keys.words, keys.offsets[row], keys.offsets[row + 1])];
    let [low, high] = [0, this.#marks.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#marks[middle] <= address) low = middle;
      else high = middle;
    }
    let ordinal = low * KEYS_PER_MARK;
    let [page, at] = [this.#marks[low] >>> PAGE_BITS, this.#marks[low] & (PAGE_WORDS - 1)];
    for (; page * PAGE_WORDS + at !== address; ordinal++) {
      at += 1 + this.#pages[page][at];
      if (at >= this.#ends[page]) [page, at] = [page + 1, 1];
    }
    return ordinal;
  }

  has(keys: Keys, row: number): boolean {
    const slot = this.#find(keys, row);
    return slot !== NO_SLOT && this.#slots[slot] !== 0;
  }

  /** Adds a row's key, and returns false if it was already there. */
  add(keys: Keys, row: number): boolean {
    const slot = this.#find(keys, row);
    if (slot !== NO_SLOT && this.#slots[slot] !== 0) return false;
    this.#append(keys.words, keys.offsets[row], keys.offsets[row + 1], slot);
    return true;
  }

  /** Returns the keys added since the last call, each after its length. It doesn't work for numbered keys. */
  protected takeNewest(): Int32Array[] {
    const { page, at } = this.#taken;
    this.#taken = { page: Math.max(this.#pages.length - 1, 0), at: this.#ends.at(-1) ?? 1 };
    const runs = this.#pages
      .slice(page)
      .map((words, index) => words.subarray(index === 0 ? at : 1, this.#ends[page + index]));
    return runs.filter(({ length }) => length > 0);
  }

  /** Adds keys in the form that `takeNewest` returns. */
  protected addAll(words: Int32Array): void {
    for (let at = 0, end; at < words.length; at = end) {
      end = at + 1 + words[at];
      this.#append(words, at + 1, end, this.#slotFor(words, at + 1, end));
    }
  }

  #append(words: Int32Array, start: number, end: number, slot: number): void {
    let last = this.#pages.length - 1;
    if (last < 0 || this.#ends[last] + 2 + end - start > PAGE_WORDS) {
      // A key longer than a page gets a longer page to itself.
      last = this.#pages.push(new Int32Array(Math.max(PAGE_WORDS, end - start + 3))) - 1;
      this.#ends.push(1);
      if (last >= 2 ** (32 - PAGE_BITS)) throw new RangeError('the keys take more than 16 GiB');
    }
    const page = this.#pages[last];
    let at = this.#ends[last];
    this.#newest = last * PAGE_WORDS + at;
    if (this.#count % KEYS_PER_MARK === 0) this.#marks.push(this.#newest);
    page[at++] = end - start;
    for (let word = start; word < end; word++) page[at++] = words[word];
    if (this.#addresses) {
      if (this.#count === this.#addresses.length) {
        const larger = new Uint32Array(2 * this.#count);
        larger.set(this.#addresses);
        this.#addresses = larger;
      }
      this.#addresses[(page[at++] = this.#count)] = this.#newest;
    }
    this.#ends[last] = at;
    this.#count++;
    if (slot === NO_SLOT) return;
    this.#slots[slot] = this.#newest;
    if (this.#count > MOST_LOAD * this.#slots.length) this.#grow();
  }

  #find(keys: Keys, row: number): number {
    if (row % FETCHED_AHEAD === 0 && this.#slots.length > 0) this.#fetch(keys, row);
    return this.#slotFor(keys.words, keys.offsets[row], keys.offsets[row + 1]);
  }

  /** Prefetches the memory that the next rows will look at, so that their cache misses overlap. */
  #fetch({ words, offsets }: Keys, first: number): void {
    const [slots, pages, ahead] = [this.#slots, this.#pages, this.#ahead];
    const count = Math.min(FETCHED_AHEAD, offsets.length - 1 - first);
    for (let at = 0; at < count; at++)
      ahead[at] = hash(words, offsets[first + at], offsets[first + at + 1]) & (slots.length - 1);
    for (let at = 0; at < count; at++) ahead[at] = slots[ahead[at]];
    for (let at = 0; at < count; at++)
      ahead[at] = pages[ahead[at] >>> PAGE_BITS][ahead[at] & (PAGE_WORDS - 1)];
  }

  /** Returns the slot that has the key, or else the empty slot where it belongs. */
  #slotFor(words: Int32Array, start: number, end: number): number {
    if (this.#slots.length === 0) {
      if (this.#count === 0 || this.#isAboveNewest(words, start, end)) return NO_SLOT;
      this.#grow();
    }
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = hash(words, start, end) & mask; ; slot = (slot + 1) & mask) {
      const address = slots[slot];
      if (address === 0) return slot;
      const page = this.#pages[address >>> PAGE_BITS];
      let at = address & (PAGE_WORDS - 1);
      if (page[at++] !== end - start) continue;
      let word = start;
      while (word < end && page[at++] === words[word]) word++;
      if (word === end) return slot;
    }
  }

  /**
   * Compares a key with the newest by length, and then from the last word back, which is the order of
   * integers.
   */
  #isAboveNewest(words: Int32Array, start: number, end: number): boolean {
    const page = this.#pages[this.#newest >>> PAGE_BITS];
    const at = this.#newest & (PAGE_WORDS - 1);
    if (page[at] !== end - start) return page[at] < end - start;
    let word = end - start - 1;
    while (word > 0 && words[start + word] === page[at + 1 + word]) word--;
    return words[start + word] >>> 0 > page[at + 1 + word] >>> 0;
  }

  #grow(): void {
    let size = 1024;
    while (MOST_LOAD * size <= this.#count) size *= size < 2 ** 22 ? 8 : 2;
    // The table can be rebuilt from the pages alone, so the old one is freed first.
    release([this.#slots]);
    const slots = (this.#slots = new Uint32Array(size));
    for (const [number, page] of this.#pages.entries())
      place(page, this.#ends[number], number * PAGE_WORDS, this.#addresses ? 2 : 1, slots);
  }
}

function place(page: Int32Array, end: number, base: number, extraWords: number, slots: Uint32Array): void {
  const mask = slots.length - 1;
  for (let at = 1; at < end; at += extraWords + page[at]) {
    let slot = hash(page, at + 1, at + 1 + page[at]) & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = base + at;
  }
}

/** The hash's seed differs between processes, so that no file can be crafted to make its keys collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

function hash(words: Int32Array, start: number, end: number): number {
  let mixed = SEED;
  for (let at = start; at < end; at++) {
    mixed = Math.imul(mixed ^ words[at], 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
    mixed ^= mixed >>> 13;
  }
  return mixed;
}

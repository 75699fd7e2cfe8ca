// A word of up to eight bytes is compared as one integer, in any letter case.

import { byteAt, MINUS, MINUS_SIGN } from './ascii';
import { TOP_BITS } from './digits';

/** Returns the cell in lower case as one integer, or 0 if it is too long to be one of the known words. */
export function wordAt(start: usize, end: usize): u64 {
  const length = <u64>(end - start);
  if (length - 1 > 7 || byteAt(end - 1) == 0) return 0;
  const bytes = load<u64>(start) & (u64.MAX_VALUE >> (64 - 8 * length));
  // The first sum sets a byte's top bit from `A` on, and the second from past `Z` on.
  const ascii = bytes & ~TOP_BITS;
  const capitals = ((ascii + 0x3f3f3f3f3f3f3f3f) ^ (ascii + 0x2525252525252525)) & ~bytes & TOP_BITS;
  return bytes | (capitals >> 2);
}

function word(text: string): u64 {
  let bytes: u64 = 0;
  for (let index = text.length - 1; index >= 0; index--) bytes = (bytes << 8) | (<u64>text.charCodeAt(index));
  return bytes;
}

export const TRUE = word('true');
export const FALSE = word('false');
const YES = word('yes');
const NO = word('no');
const NA = word('na');
const N_A = word('n/a');
const NULL = word('null');
const BACKSLASH_N = word('\\n');
const NAN = word('nan');
const INF = word('inf');
const INFINITY = word('infinity');

export function isNullWord(cell: u64): bool {
  return cell == NA || cell == N_A || cell == NULL || cell == BACKSLASH_N;
}

/** Returns 1 or 0 for a spelling that a column declared as boolean accepts, and otherwise -1. */
export function booleanOf(cell: u64): i32 {
  if (cell == TRUE) return 1;
  if (cell == FALSE) return 0;
  if (cell == YES || cell == word('t') || cell == word('y') || cell == word('1')) return 1;
  return cell == NO || cell == word('f') || cell == word('n') || cell == word('0') ? 0 : -1;
}

/** Returns NaN or an infinity if the cell spells one, and otherwise 0. */
export function nonFiniteAt(start: usize, end: usize): f64 {
  const isNegative = byteAt(start) == MINUS;
  const cell = wordAt(start + <usize>isNegative, end);
  if (cell == INF || cell == INFINITY) return isNegative ? -Infinity : Infinity;
  return cell == NAN ? NaN : 0;
}

/** The first three letters of the known words and the months, with a space where a word is shorter. */
const WORD_STARTS = 'trufalna n/anul\\n naninfjanfebmaraprmayjunjulaugsepoctnovdec';
/** A lookup table with a byte for every three letters, indexed by their five low bits. */
const STARTS = memory.data(1 << 15);

const ANY_CASE: u8 = 1;
const CURRENCY: u8 = 2;

function startOf(letters: u32): usize {
  return STARTS + ((letters & 0x1f) | ((letters >> 3) & 0x3e0) | ((letters >> 6) & 0x7c00));
}

/** Makes `mayBeWord` true for the cells that start with these three bytes. */
export function addStart(letters: u32): void {
  store<u8>(startOf(letters), ANY_CASE);
}

/** As `addStart`, for a currency. Ordinary words with these letters are still plain text. */
export function addCurrencyStart(letters: u32): void {
  if (load<u8>(startOf(letters)) == 0) store<u8>(startOf(letters), CURRENCY);
}

addStart(MINUS_SIGN);
for (let at = 0; at < WORD_STARTS.length; at += 3)
  addStart(
    WORD_STARTS.charCodeAt(at) |
      (WORD_STARTS.charCodeAt(at + 1) << 8) |
      (WORD_STARTS.charCodeAt(at + 2) << 16),
  );

/**
 * Tests a cell's first bytes quickly. If this returns 0 and the cell doesn't start with an ASCII digit or
 * sign, the cell is plain text.
 */
export function mayBeWord(start: u32, length: u32): u32 {
  const kind = load<u8>(startOf(start & (0xffffff >> (24 - 8 * min(length, 3)))));
  // No currency has a small letter as its second byte.
  return ((<u32>kind) & ANY_CASE) | (((<u32>kind) >> 1) & (<u32>((start & 0xe000) != 0x6000)));
}

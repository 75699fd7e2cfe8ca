// A hash table of distinct rows or keys, each with a count. A hash only says where to look: two are the same only if
// all their bytes are. A slot has a hash and an entry's address, and an entry has a count, a length and the bytes.

import { comparedBytes, copy, hashOf, HEADER_BYTES, sizeOf, tailAt } from './records';

const ENTRY_BYTES: usize = 12;
/** `scatter` is never given this seed, so one bucket's records still spread over all the slots. */
const SEED: u32 = 0;

/** Which records `takeRecords` keeps. ../src/diff/row-counts.ts has the same list. */
enum Kept {
  Unmatched,
  Matched,
  Last,
}

let slots: usize = 0;
let mask: u32 = 0;
let freeSlots: u32 = 0;
let top: usize = 0;
let end: usize = 0;
let byKey = false;

/** @param slotCount A power of two. The slots must be zeros. */
export function startCounts(at: usize, slotCount: u32, entries: usize, bytes: usize, isByKey: bool): void {
  slots = at;
  mask = slotCount - 1;
  freeSlots = slotCount >> 1;
  top = entries;
  end = entries + bytes;
  byKey = isByKey;
}

function areEqual(one: usize, other: usize, length: usize): bool {
  for (; length >= 8; length -= 8, one += 8, other += 8) if (load<u64>(one) != load<u64>(other)) return false;
  return tailAt(one, length) == tailAt(other, length);
}

/** Returns the slot that has these bytes, or else the empty one in which they belong. */
function slotOf(bytes: usize, length: usize, hash: u32): usize {
  let index = hash & mask;
  for (; ; index = (index + 1) & mask) {
    const entry = load<usize>(slots + 8 * index, 4);
    if (entry == 0) break;
    if (load<u32>(slots + 8 * index) != hash || load<usize>(entry, 8) != length) continue;
    if (areEqual(entry + ENTRY_BYTES, bytes, length)) break;
  }
  return slots + 8 * index;
}

/** Adds one to the count of each record. Returns false if the table has no room for them all. */
export function countRecords(records: usize, length: usize): bool {
  for (let at = records; at < records + length; at += sizeOf(at)) {
    const size = comparedBytes(at, byKey);
    const hash = hashOf(at + HEADER_BYTES, size, SEED);
    const slot = slotOf(at + HEADER_BYTES, size, hash);
    const entry = load<usize>(slot, 4);
    if (entry != 0) {
      store<u64>(entry, load<u64>(entry) + 1);
      continue;
    }
    if (freeSlots == 0 || top + ENTRY_BYTES + size > end) return false;
    freeSlots--;
    store<u32>(slot, hash);
    store<u32>(slot, top, 4);
    store<u64>(top, 1);
    store<u32>(top, size, 8);
    copy(top + ENTRY_BYTES, at + HEADER_BYTES, size);
    top += ENTRY_BYTES + size;
  }
  return true;
}

/**
 * Takes one from the count of each record, unless that is zero, and copies the records that are to be kept.
 * @param totals Gets the bytes and the number of the kept records.
 */
export function takeRecords(records: usize, length: usize, kept: Kept, to: usize, totals: usize): void {
  let bytes: usize = 0;
  let rows: u32 = 0;
  for (let at = records; at < records + length; at += sizeOf(at)) {
    const size = comparedBytes(at, byKey);
    const entry = load<usize>(slotOf(at + HEADER_BYTES, size, hashOf(at + HEADER_BYTES, size, SEED)), 4);
    const count: u64 = entry == 0 ? 0 : load<u64>(entry);
    if (count > 0) store<u64>(entry, count - 1);
    if (kept == Kept.Unmatched ? count > 0 : kept == Kept.Matched ? count == 0 : count != 1) continue;
    copy(to + bytes, at, sizeOf(at));
    bytes += sizeOf(at);
    rows++;
  }
  store<u32>(totals, bytes);
  store<u32>(totals, rows, 4);
}

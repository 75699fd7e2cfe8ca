import { newKernel } from './kernel.js';
import type { Pile, Room } from './piles.js';

/** Which records `take` keeps: those whose count was used up, those whose count wasn't, or the one that uses it up. */
const KEPT = ['unmatched', 'matched', 'last'] as const;
const SLOT_BYTES = 8;
/** Short records are limited in number too, so that the slots take at most half as much memory as the entries. */
const ROOM_PER_ENTRY = 32;

/** Counts a pile's distinct rows or keys in memory. One that is repeated takes no more room than one that isn't. */
export class RowCounts {
  readonly #kernel = newKernel();
  #free = 0;

  constructor(private readonly room: Room) {}

  /** Counts a pile in place of the last one. Resolves to false if it has too many distinct records. */
  async count(pile: Pile, byKey: boolean): Promise<boolean> {
    const kernel = this.#kernel;
    const entries = Math.min(pile.rows, this.room.bytes / ROOM_PER_ENTRY);
    const slotCount = 2 ** Math.ceil(Math.log2(2 * Math.max(entries, 1)));
    const bytes = Math.min(pile.bytes, Math.max(this.room.bytes, pile.largestBlock));
    kernel.reset();
    const slots = kernel.zeroed(SLOT_BYTES * slotCount);
    kernel.call.startCounts(slots, slotCount, kernel.reserve(bytes), bytes, byKey);
    this.#free = kernel.reserve(0);
    for await (const block of pile.blocks()) {
      kernel.reset(this.#free);
      if (!kernel.call.countRecords(kernel.put(block), block.length)) return false;
    }
    return true;
  }

  /** Takes one from the count of each of a pile's records, and yields those that are kept, valid until the next. */
  async *take(
    pile: Pile,
    kept: (typeof KEPT)[number],
  ): AsyncGenerator<{ records: Uint8Array; rows: number }> {
    const kernel = this.#kernel;
    for await (const block of pile.blocks()) {
      kernel.reset(this.#free);
      const [from, to, totals] = [kernel.put(block), kernel.reserve(block.length), kernel.reserve(8)];
      kernel.call.takeRecords(from, block.length, KEPT.indexOf(kept), to, totals);
      const [bytes, rows] = kernel.words(totals, 2);
      if (rows > 0) yield { records: kernel.bytes(to, bytes), rows };
    }
  }
}

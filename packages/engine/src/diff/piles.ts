import { inOrder, release } from '@rowmill/columns/internal';
import type { Spool } from '@rowmill/core/advanced';
import { ByteWriter } from '@rowmill/columns/text';
import { kernel } from './kernel.js';
import { HEADER_BYTES } from './records.js';

const BUCKETS = 64;
const BLOCKS_AHEAD = 2;

/** What one table's comparison has to work with. */
export interface Room {
  readonly spool: Spool;
  readonly signal: AbortSignal;
  /** The most bytes of records that are looked up in memory at once. All other buffers are sized from it. */
  readonly bytes: number;
}

/** Records in the order in which they were added, all but the latest of them on disk. */
export class Pile {
  rows = 0;
  bytes = 0;
  largestBlock = 0;
  readonly #stored: (() => Promise<Uint8Array>)[] = [];
  readonly #latest = new ByteWriter(0);

  constructor(private readonly room: Room) {}

  /** Copies records in. Call `store` once the pile `isFull`. */
  add(records: Uint8Array, rows: number): void {
    this.#latest.copy(records, 0, records.length);
    this.rows += rows;
    this.bytes += records.length;
    this.largestBlock = Math.max(this.largestBlock, this.#latest.length);
  }

  /** Whether the latest records are enough for a block. */
  get isFull(): boolean {
    return this.#latest.length >= this.#blockBytes;
  }

  get #blockBytes(): number {
    return this.room.bytes / (4 * BUCKETS);
  }

  /** Moves the latest records to disk. */
  async store(): Promise<void> {
    const latest = this.#latest;
    this.#stored.push(await this.room.spool.put(latest.written()));
    latest.length = 0;
    // Every pile may get a large record in its turn, and they can't all keep room for one.
    if (latest.bytes.length > 4 * this.#blockBytes) latest.bytes = new Uint8Array(0);
  }

  /** Yields all the records in blocks, each of which is valid until the next is asked for. */
  async *blocks(): AsyncGenerator<Uint8Array> {
    this.room.signal.throwIfAborted();
    for await (const block of inOrder(this.#stored, BLOCKS_AHEAD, (read) => read())) {
      this.room.signal.throwIfAborted();
      yield block;
      release([block]);
    }
    if (this.#latest.length > 0) yield this.#latest.written();
  }
}

/** How records are shared out: by their keys or by all their cells, with another hash at each depth from 1. */
export interface Sharing {
  readonly byKey: boolean;
  readonly depth: number;
}

/** Piles among which records are shared out by hash. Equal ones get the same index in any buckets that share alike. */
export class Buckets {
  readonly piles: readonly Pile[];

  constructor(
    room: Room,
    private readonly sharing: Sharing,
  ) {
    this.piles = Array.from({ length: BUCKETS }, () => new Pile(room));
  }

  static async of(pile: Pile, room: Room, sharing: Sharing): Promise<readonly Pile[]> {
    const buckets = new Buckets(room, sharing);
    for await (const block of pile.blocks()) await buckets.add(block);
    return buckets.piles;
  }

  async add(records: Uint8Array): Promise<void> {
    const { length } = records;
    const { byKey, depth } = this.sharing;
    kernel.reset();
    const [from, buckets] = [kernel.put(records), kernel.zeroed(12 * BUCKETS)];
    const [choices, to] = [kernel.reserve(length / HEADER_BYTES), kernel.reserve(length + 16 * BUCKETS)];
    kernel.call.scatter(from, length, byKey, depth, buckets, BUCKETS, choices, to);
    const words = kernel.words(buckets, 3 * BUCKETS);
    for (const [at, pile] of this.piles.entries())
      if (words[3 * at + 2] > 0) pile.add(kernel.bytes(words[3 * at], words[3 * at + 1]), words[3 * at + 2]);
    for (const pile of this.piles) if (pile.isFull) await pile.store();
  }
}

import type { Schema, Table } from 'apache-arrow';
import { WriterError } from '@rowmill/core';
import { bytesPerRow } from '../arrow/byte-length.js';
import { type Chunk, chunksOf, tableOf } from '../arrow/tables.js';
import { schemaDifference } from '../arrow/type-names.js';
import { sliceChunk } from '../kernels/rows.js';
import { TaskQueue } from './in-order.js';

export interface GroupSize {
  readonly rows: number;
  readonly bytes: number;
  /** How many groups may be being encoded while the next is gathered. */
  readonly ahead: number;
}

/**
 * The memory that the objects behind one column of one chunk take. It is counted so that many tiny batches
 * fill a group too.
 */
const BYTES_PER_PIECE = 256;
/**
 * A group may be this much over its size, and half over its rows, to take the rest of a chunk, since a cut one has its
 * offsets and bitmaps rebuilt.
 */
const MOST_EXTRA_BYTES = 2 * 2 ** 20;

/**
 * Gathers batches of any size into groups of one size, encodes several groups at once, and returns them in
 * order. A format's `Encoder` uses it to spread its work over the worker pool.
 */
export class GroupEncoder<Encoded> {
  readonly #queue = new TaskQueue<Encoded>();
  #chunks: Chunk[] = [];
  #rows = 0;
  #bytes = 0;

  constructor(
    private readonly schema: Schema,
    private readonly size: GroupSize,
    private readonly encode: (group: Table) => Promise<Encoded>,
  ) {}

  /** Adds a table's rows, and returns the earlier groups that it had to wait for. */
  async add(table: Table): Promise<Encoded[]> {
    const difference = schemaDifference(this.schema, table.schema);
    if (difference)
      throw new WriterError('SCHEMA_MISMATCH', `a batch differs from the file's columns: ${difference}`);

    const done: Encoded[] = [];
    for (const chunk of chunksOf(table)) {
      const rowBytes = bytesPerRow(chunk);
      for (let start = 0, count; start < chunk.length; start += count) {
        const [left, bytesLeft] = [chunk.length - start, this.size.bytes - this.#bytes];
        const rowsLeft = this.size.rows - this.#rows;
        const nearlyFits =
          left <= rowsLeft + this.size.rows / 2 &&
          left * rowBytes <= bytesLeft + Math.min(this.size.bytes, MOST_EXTRA_BYTES);
        count = nearlyFits ? left : Math.min(left, rowsLeft, Math.ceil(bytesLeft / rowBytes));
        this.#chunks.push(sliceChunk(chunk, start, start + count));
        this.#rows += count;
        this.#bytes += count * rowBytes + chunk.columns.length * BYTES_PER_PIECE;
        if (this.#rows < this.size.rows && this.#bytes < this.size.bytes) continue;
        this.#startGroup();
        for await (const encoded of this.#queue.drain(this.size.ahead)) done.push(encoded);
      }
    }
    return done;
  }

  /** Encodes the rows that are held back, and returns every group that is left. */
  async flush(): Promise<Encoded[]> {
    if (this.#rows > 0) this.#startGroup();
    const done: Encoded[] = [];
    for await (const encoded of this.#queue.drain()) done.push(encoded);
    return done;
  }

  #startGroup(): void {
    this.#queue.push(this.encode(tableOf(this.schema, this.#chunks)));
    this.#chunks = [];
    this.#rows = this.#bytes = 0;
  }
}

import type { Schema } from 'apache-arrow';
import type { Chunk } from '@rowmill/columns';
import { bytesPerRow, joinedChunk, sliceChunk, takeData } from '@rowmill/columns/internal';

const PIECE_BYTES = 4 * 2 ** 20;
/**
 * Neighbouring partitions are merged together while they have no more than this. One by one, each would cost a slice of
 * every column of every run, however few its rows.
 */
const TOGETHER = { bytes: 2 ** 19, rows: 2 ** 13 };

/** A sorted run, which has some rows in the order of their partitions. */
export interface Run {
  /** Where each partition's rows end. Partitions that were first seen later have none here. */
  readonly ends: Uint32Array;
  /** The bytes of an average row. */
  readonly rowBytes: number;
  readonly pageRows: number;
  readonly pages: (() => Promise<Chunk> | Chunk)[];
}

/** Some rows of one partition. */
export interface Piece {
  readonly partition: number;
  readonly chunk: Chunk;
  readonly isLast: boolean;
}

/** Reads a run from start to end, and holds one page of it. */
class Cursor {
  #row = 0;
  #page?: Chunk;

  constructor(readonly run: Run) {}

  /** Gives the row at which a partition starts, which is also where the one before it ends. */
  startOf(partition: number): number {
    const { ends } = this.run;
    return partition === 0 ? 0 : ends[Math.min(partition, ends.length) - 1];
  }

  rowsOf(partition: number): number {
    return this.startOf(partition + 1) - this.startOf(partition);
  }

  /** Yields the rows that are left before a partition. */
  async *upTo(partition: number): AsyncGenerator<Chunk> {
    const { pageRows, pages } = this.run;
    for (const end = this.startOf(partition); this.#row < end;) {
      const start = this.#row % pageRows;
      if (start === 0) this.#page = await pages[this.#row / pageRows]();
      const length = Math.min(end - this.#row, pageRows - start);
      this.#row += length;
      yield sliceChunk(this.#page as Chunk, start, start + length);
    }
  }
}

/** Yields the rows of the first `count` partitions in turn. Within a partition, they are in the order of the runs. */
export async function* mergeRuns(schema: Schema, runs: readonly Run[], count: number): AsyncGenerator<Piece> {
  const cursors = runs.map((run) => new Cursor(run));
  for (let first = 0, end; first < count; first = end) {
    end = endOfSmall(cursors, first, count);
    yield* end - first === 1 ? mergeOne(schema, cursors, first) : mergeSmall(schema, cursors, first, end);
  }
}

/** Finds where the partitions end that can be merged together with `first`. */
function endOfSmall(cursors: readonly Cursor[], first: number, count: number): number {
  for (let end = first, rows = 0, bytes = 0; end < count; end++) {
    for (const cursor of cursors) {
      rows += cursor.rowsOf(end);
      bytes += cursor.rowsOf(end) * cursor.run.rowBytes;
    }
    if (rows > TOGETHER.rows || bytes > TOGETHER.bytes) return Math.max(end, first + 1);
  }
  return count;
}

async function* mergeOne(
  schema: Schema,
  cursors: readonly Cursor[],
  partition: number,
): AsyncGenerator<Piece> {
  let [slices, bytes]: [Chunk[], number] = [[], 0];
  for (const cursor of cursors) {
    for await (const slice of cursor.upTo(partition + 1)) {
      if (bytes >= PIECE_BYTES) {
        yield { partition, chunk: joinedChunk(schema, slices), isLast: false };
        [slices, bytes] = [[], 0];
      }
      slices.push(slice);
      bytes += slice.length * bytesPerRow(slice);
    }
  }
  if (slices.length > 0) yield { partition, chunk: joinedChunk(schema, slices), isLast: true };
}

async function* mergeSmall(
  schema: Schema,
  cursors: readonly Cursor[],
  first: number,
  end: number,
): AsyncGenerator<Piece> {
  const slices: Chunk[] = [];
  for (const cursor of cursors) for await (const slice of cursor.upTo(end)) slices.push(slice);
  if (slices.length === 0) return;
  const joined = joinedChunk(schema, slices);

  const order = new Uint32Array(joined.length);
  const ends: number[] = [];
  let [placed, before] = [0, 0];
  const nextRows = cursors.map((cursor) => {
    const start = before;
    before += cursor.startOf(end) - cursor.startOf(first);
    return start;
  });
  for (let partition = first; partition < end; partition++) {
    for (let at = 0; at < cursors.length; at++)
      for (let left = cursors[at].rowsOf(partition); left > 0; left--) order[placed++] = nextRows[at]++;
    ends.push(placed);
  }

  const merged = { length: joined.length, columns: joined.columns.map((data) => takeData(data, order)) };
  for (const [at, stop] of ends.entries()) {
    const start = at > 0 ? ends[at - 1] : 0;
    if (stop > start) yield { partition: first + at, chunk: sliceChunk(merged, start, stop), isLast: true };
  }
}

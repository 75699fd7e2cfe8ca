// Rows come in any order, and a file open for each of 10,000 partitions would take too much memory. So they are sorted,
// as a database would sort them: a run at a time in memory, the runs spooled in pages, and the pages merged at the end.
import { Schema } from 'apache-arrow';
import { type Chunk, chunksOf, fieldsOf, tableOf } from '@rowmill/columns';
import {
  bytesPerRow,
  joinedChunk,
  packTable,
  release,
  sliceChunk,
  takeData,
  unpackTable,
} from '@rowmill/columns/internal';
import type { Spool } from '@rowmill/core/advanced';
import { openSpool } from '../spool.js';
import { mergeRuns, type Piece, type Run } from './merge-runs.js';

const RUN_BYTES = 32 * 2 ** 20;
const PAGE_BYTES = 2 ** 19;
/** The most sorted runs to merge at once, since the merge holds a page of each in memory. */
const MOST_RUNS = 128;
/** The memory that the JavaScript objects behind one column of one chunk take. */
const BYTES_PER_COLUMN = 256;

/** Brings each partition's rows together, in the order in which they came. */
export class PartitionSorter {
  #held: { chunk: Chunk; partitions: Uint32Array }[] = [];
  #bytes = 0;
  #count = 0;
  readonly #runs: Run[] = [];
  #spool?: Promise<Spool>;

  /** @param schema The rows' schema. It has no dictionaries, though the chunks may. */
  constructor(
    private readonly schema: Schema,
    private readonly runBytes = RUN_BYTES,
  ) {}

  /** Whether the sorter should be drained before it gets more rows. */
  get isFull(): boolean {
    return this.#runs.length >= MOST_RUNS;
  }

  /**
   * @param partitions The number of each row's partition.
   * @param count How many partitions there are so far.
   */
  async add(chunk: Chunk, partitions: Uint32Array, count: number): Promise<void> {
    this.#held.push({ chunk, partitions });
    this.#count = count;
    this.#bytes += chunk.length * (bytesPerRow(chunk) + 8) + BYTES_PER_COLUMN * chunk.columns.length;
    if (this.#bytes < this.runBytes) return;
    const spool = await (this.#spool ??= openSpool());
    const run = this.#sortHeld();
    const pages: Run['pages'] = [];
    for (const page of run.pages) {
      const packed = packTable(tableOf(this.schema, [await page()]));
      pages.push(unspooling(await spool.put(packed)));
      release([packed]);
    }
    this.#runs.push({ ...run, pages });
  }

  async *drain(): AsyncGenerator<Piece> {
    if (this.#held.length > 0) this.#runs.push(this.#sortHeld());
    yield* mergeRuns(this.schema, this.#runs.splice(0), this.#count);
    await this.close();
  }

  async close(): Promise<void> {
    const spool = this.#spool;
    [this.#spool, this.#held] = [undefined, []];
    await (await spool?.catch(() => undefined))?.close();
  }

  /** Sorts the rows in memory with a counting sort. */
  #sortHeld(): Run {
    const held = this.#held;
    const fields = fieldsOf(this.schema);
    const length = held.reduce((sum, { chunk }) => sum + chunk.length, 0);
    const pageRows = Math.ceil(
      (length * Math.max(PAGE_BYTES, 8 * BYTES_PER_COLUMN * fields.length)) / this.#bytes,
    );
    [this.#held, this.#bytes] = [[], 0];

    const next = new Uint32Array(this.#count + 1);
    for (const { partitions } of held) for (const partition of partitions) next[partition + 1]++;
    for (let partition = 0; partition < this.#count; partition++) next[partition + 1] += next[partition];
    const order = new Uint32Array(length);
    let row = 0;
    for (const { partitions } of held) for (const partition of partitions) order[next[partition]++] = row++;

    // One whole column is sorted at a time, because that fits the processor's cache, and all of them don't.
    const columns = fields.map((field, index) => {
      const pieces = held.map(({ chunk }) => ({ length: chunk.length, columns: [chunk.columns[index]] }));
      return takeData(joinedChunk(new Schema([field]), pieces).columns[0], order);
    });
    const sorted = { length, columns };
    const ends = next.subarray(0, this.#count);
    return { ends, rowBytes: bytesPerRow(sorted), pageRows, pages: pagesOf(sorted, pageRows) };
  }
}

// The next functions are outside the class, so that their closures hold on to no more than they need.
function pagesOf(sorted: Chunk, pageRows: number): Run['pages'] {
  return Array.from(
    { length: Math.ceil(sorted.length / pageRows) },
    (_, page) => () => sliceChunk(sorted, page * pageRows, Math.min((page + 1) * pageRows, sorted.length)),
  );
}

function unspooling(read: () => Promise<Uint8Array>): () => Promise<Chunk> {
  return async () => chunksOf(unpackTable(await read()))[0];
}

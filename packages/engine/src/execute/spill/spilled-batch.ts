import { deserialize, serialize } from 'node:v8';
import { Schema } from 'apache-arrow';
import { type Chunk, tableOf } from '@rowmill/columns';
import { packTable, release, unpackTable } from '@rowmill/columns/internal';
import { Batch, Origin } from '@rowmill/core';
import type { SourceRows, Spool } from '@rowmill/core/advanced';
import type { IssuedRow } from '../../rows/row-issues.js';

type Rejects = AsyncIterable<IssuedRow[]> | Iterable<IssuedRow[]>;

/** What became of one of a source's batches in its rules and processors. */
export interface Processed {
  readonly read: Batch;
  /** Undefined if a stage failed every row and left no schema. */
  readonly good?: Batch;
  /** The rejected rows that the dead letter is still to get. */
  readonly rejected: Rejects;
}

export function sourceIndices({ origin, numRows }: Batch, first = 0): Uint32Array {
  const indices = new Uint32Array(numRows);
  for (let row = 0; row < numRows; row++) indices[row] = first + (origin as Origin).sourceIndex(row);
  return indices;
}

/** The good rows of a batch's slices as one batch. */
export function joined(
  schema: Schema,
  rows: SourceRows,
  parts: readonly { chunks: Chunk[]; indices: Uint32Array }[],
): Batch {
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  parts.reduce((at, part) => (indices.set(part.indices, at), at + part.indices.length), 0);
  return new Batch(
    tableOf(
      schema,
      parts.flatMap(({ chunks }) => chunks),
    ),
    { origin: new Origin(rows, indices) },
  );
}

type Reader = () => Promise<Uint8Array>;

/** The rejected rows of one batch, which wait in a spool piece by piece. */
export class SpilledRejects {
  readonly #pieces: Reader[] = [];

  constructor(private readonly spool: Spool) {}

  async add(rows: readonly IssuedRow[]): Promise<void> {
    if (rows.length > 0) this.#pieces.push(await this.spool.put(serialize(rows)));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<IssuedRow[]> {
    for (const piece of this.#pieces) yield deserialize(await piece()) as IssuedRow[];
  }
}

/** A processed batch that waits in a spool. Only the means to place its rows stays in memory. */
export class SpilledBatch {
  private constructor(
    /** The number in its table of the row whose source index is 0. */
    readonly first: number,
    /** The columns as they were read. The batch that `load` gives has none if the source keeps its own text. */
    readonly schema: Schema,
    readonly place: SourceRows['place'],
    private readonly restore: () => Promise<SourceRows>,
    private readonly parts: { facts: Reader; read: Reader; good?: Reader; rejected: Rejects },
  ) {}

  static async spill(
    { read, good, rejected }: Processed,
    first: number,
    keepsRows: boolean,
    spool: Spool,
  ): Promise<SpilledBatch> {
    const put = async (bytes: Uint8Array) => {
      const reader = await spool.put(bytes);
      release([bytes]);
      return reader;
    };
    const { rows } = read.origin as Origin;
    // Without the source's own text, a dead letter is made from the rows as they were yielded.
    const asRead =
      keepsRows && !rows.originals
        ? read.table
        : tableOf(new Schema([]), [{ length: read.numRows, columns: [] }]);
    const parts = {
      facts: await put(serialize([sourceIndices(read), good && sourceIndices(good)])),
      rejected,
      read: await put(packTable(asRead)),
      good: good && (await put(packTable(good.table))),
    };
    const packed = rows.pack?.();
    if (!packed) return new SpilledBatch(first, read.schema, rows.place.bind(rows), given(rows), parts);
    return new SpilledBatch(
      first,
      read.schema,
      packed.place,
      unpacking(await spool.put(packed.bytes), packed.unpack),
      parts,
    );
  }

  async load(): Promise<Processed> {
    const { parts } = this;
    const rows = await this.restore();
    const [all, kept] = deserialize(await parts.facts()) as [Uint32Array, Uint32Array];
    const batchOf = async (reader: Reader, indices: Uint32Array) =>
      new Batch(unpackTable(await reader()), { origin: new Origin(rows, indices) });
    return {
      read: await batchOf(parts.read, all),
      good: parts.good && (await batchOf(parts.good, kept)),
      rejected: parts.rejected,
    };
  }
}

// These closures are made outside the class, so that they don't keep the batch in memory.

export function given(rows: SourceRows): () => Promise<SourceRows> {
  return () => Promise.resolve(rows);
}

export function unpacking(
  reader: Reader,
  unpack: (bytes: Uint8Array) => SourceRows,
): () => Promise<SourceRows> {
  return async () => unpack(await reader());
}

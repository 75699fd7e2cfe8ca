import { packTable, release, unpackTable } from '@rowmill/columns/internal';
import { Batch, Origin } from '@rowmill/core';
import type { SourceRows, Spool } from '@rowmill/core/advanced';
import { given, sourceIndices, unpacking } from './spilled-batch.js';

type Reader = () => Promise<Uint8Array>;
type Restorer = () => Promise<SourceRows>;

/** The rows that one table has written, which wait in a spool for the tables that need them. */
export class KeptRows {
  readonly #batches: { table: Reader; indices?: Reader; restore?: Restorer }[] = [];
  /** The slices of one batch share their source's rows, which are packed once. */
  readonly #restorers = new WeakMap<SourceRows, Restorer>();

  /** @param keepsText Whether a sink further on wants the source's own spelling of each value. */
  constructor(
    private readonly spool: () => Promise<Spool>,
    private readonly keepsText: boolean,
  ) {}

  async add(batch: Batch): Promise<void> {
    if (batch.numRows === 0 && this.#batches.length > 0) return;
    const spool = await this.spool();
    const packed = packTable(batch.table);
    const table = await spool.put(packed);
    release([packed]);
    if (!batch.origin) return void this.#batches.push({ table });
    const { rows } = batch.origin;
    const restore = this.#restorers.get(rows) ?? (await this.#restorerOf(rows, spool));
    this.#restorers.set(rows, restore);
    const indices = await spool.put(new Uint8Array(sourceIndices(batch).buffer));
    this.#batches.push({ table, indices, restore });
  }

  async *read(): AsyncGenerator<Batch> {
    for (const { table, indices, restore } of this.#batches) {
      const origin =
        indices && restore && new Origin(await restore(), new Uint32Array((await indices()).buffer));
      yield passedOn(new Batch(unpackTable(await table()), { origin }));
    }
  }

  async #restorerOf(rows: SourceRows, spool: Spool): Promise<Restorer> {
    const packed = rows.pack?.();
    if (!packed) return given(this.keepsText ? rows : { place: rows.place.bind(rows) });
    return this.keepsText
      ? unpacking(await spool.put(packed.bytes), packed.unpack)
      : given({ place: packed.place });
  }
}

/**
 * A table's rows as another table gets them. They keep their places and their spelling, but not their originals: a
 * dead letter of the other table must hold what that table read, which is what a replay gives it again.
 */
export function passedOn(batch: Batch): Batch {
  const rows = batch.origin?.rows;
  if (!rows) return batch;
  // A column's name may have changed, and would then point at the wrong cell.
  const own: SourceRows = { place: (index) => rows.place(index), text: rows.text?.bind(rows) };
  return new Batch(batch.table, { origin: batch.origin?.withRows(own) });
}

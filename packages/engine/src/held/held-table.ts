import type { Schema } from 'apache-arrow';
import { chunksOf, endOf, take } from '@rowmill/columns';
import { type Batch, type Origin, type Place, type Relations, type Spool } from '@rowmill/core';
import type { RejectedRow } from '../dead-letters.js';
import { refuseOtherSchema } from '../table-output.js';
import type { TableRun } from '../table-run.js';
import { HeldBatch, joined, type Sifted, sourceIndices } from './held-batch.js';
import { parentsFirst } from './parents-first.js';

/** Rows that are written out of their order keep returning to the same few batches. */
const BATCHES_AT_HAND = 8;

/** One table whose rows wait in a spool between being read and being written. */
export class HeldTable {
  schema?: Schema;
  readonly #batches: HeldBatch[] = [];
  #end = 0;

  constructor(
    readonly run: TableRun,
    private readonly relations: Relations | undefined,
    /** The stage at which the relations' verdicts count. */
    private readonly stage: string,
  ) {}

  get name(): string {
    return this.run.ledger.table;
  }

  async gather(spool: Spool): Promise<void> {
    const { run } = this;
    for await (const read of run.input.batches()) {
      const first = this.#end;
      this.#end += endOf(sourceIndices(read));
      this.#batches.push(
        await HeldBatch.hold(
          await this.#sift(read, first),
          first,
          run.plan.keepsRows || run.ledger.isObserved,
          spool,
        ),
      );
    }
    await run.input.close();
  }

  placeOf(row: number): Place | undefined {
    let [low, high] = [0, this.#batches.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#batches[middle].first <= row) low = middle;
      else high = middle;
    }
    return this.#batches[low]?.place(row - this.#batches[low].first);
  }

  /** Drops what the relations say must go, and gives the rest to the sink. */
  async release(): Promise<void> {
    const { run, relations, name } = this;
    const parentsOf = run.plan.sink?.wantsParentsFirst ? relations?.parentsWithin(name) : undefined;
    run.ledger.needsEveryRow = relations?.isBinding(name) ?? false;
    for (const held of this.#batches) {
      const { read, good, rejected } = await held.load();
      const left = good && this.#withoutDropped(good, held.first);
      for (const part of left && !parentsOf ? run.slicesOf(left) : []) await run.output.deliver(part);
      await run.keep(
        read,
        [...rejected, ...run.ledger.settle(read)].sort(([a], [b]) => a - b),
      );
    }
    if (parentsOf) await this.#deliverParentsFirst(parentsOf);
  }

  async #sift(whole: Batch, first: number): Promise<Sifted> {
    const { run, relations, name } = this;
    const observe = (batch: Batch) => relations?.observe(name, batch, sourceIndices(batch, first));
    const parts = [];
    const rejected: RejectedRow[] = [];
    let [schema, start] = [undefined as Schema | undefined, 0];
    for (const read of run.slicesOf(whole)) {
      const good = await run.input.sift(read, observe);
      if (good) {
        refuseOtherSchema((this.schema ??= good.schema), good);
        relations?.keep(name, sourceIndices(good, first));
        parts.push({ chunks: chunksOf(good.table), indices: sourceIndices(good) });
        schema = good.schema;
      }
      for (const [row, mark] of run.ledger.settle(read)) {
        const reason = mark.findings.find(({ severity }) => severity === 'error') ?? mark.findings[0];
        relations?.reject(name, first + (read.origin as Origin).sourceIndex(row), reason);
        if (run.ledger.keepsLetters) rejected.push([start + row, mark]);
      }
      start += read.numRows;
    }
    return { read: whole, good: schema && joined(schema, (whole.origin as Origin).rows, parts), rejected };
  }

  #withoutDropped(good: Batch, first: number): Batch {
    const { relations, name } = this;
    const { ledger, context } = this.run;
    context.signal.throwIfAborted();
    ledger.stage = this.stage;
    for (let row = 0; relations && row < good.numRows; row++) {
      const verdict = relations.verdictOn(name, first + (good.origin as Origin).sourceIndex(row));
      if (verdict) context.reject(good, row, verdict);
    }
    return ledger.marks.countNewlyBad(good) > 0 ? ledger.marks.withoutBad(good) : good;
  }

  async #deliverParentsFirst(parentsOf: (row: number) => number[]): Promise<void> {
    const { run, relations, name } = this;
    const atHand = new Map<number, Sifted & { indexOf: Map<number, number> }>();
    for (const { batch, rows } of parentsFirst(
      [...this.#batches.map(({ first }) => first), this.#end],
      parentsOf,
    )) {
      const held = this.#batches[batch];
      let loaded = atHand.get(batch);
      if (!loaded) {
        const sifted = await held.load();
        const indices = sifted.good ? sourceIndices(sifted.good) : [];
        atHand.set(
          batch,
          (loaded = {
            ...sifted,
            indexOf: new Map(Array.from(indices, (index, at) => [held.first + index, at])),
          }),
        );
        if (atHand.size > BATCHES_AT_HAND) atHand.delete([...atHand.keys()][0]);
      }
      const { read, good, indexOf } = loaded;
      const left = rows.filter((row) => indexOf.has(row) && !relations?.verdictOn(name, row));
      if (!good || left.length === 0) continue;
      for (const part of run.slicesOf(
        take(
          good,
          Uint32Array.from(left, (row) => indexOf.get(row) as number),
        ),
      ))
        await run.output.deliver(part);
      run.ledger.settle(read);
    }
  }
}

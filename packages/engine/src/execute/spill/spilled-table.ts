import type { Schema } from 'apache-arrow';
import { chunksOf, filter, take } from '@rowmill/columns';
import { endOf } from '@rowmill/columns/internal';
import type { Batch, Origin, Place } from '@rowmill/core';
import type { Relations, Spool } from '@rowmill/core/advanced';
import { inRowOrder } from '../../rows/in-row-order.js';
import type { IssuedRow } from '../../rows/row-issues.js';
import { CASCADE, RELATIONS } from '../../rows/stages.js';
import type { RunScope } from '../scope.js';
import { refuseOtherSchema } from '../table-output.js';
import type { TableRun } from '../table-run.js';
import { passedOn } from './kept-rows.js';
import { parentsFirst } from './parents-first.js';
import { joined, type Processed, sourceIndices, SpilledBatch, SpilledRejects } from './spilled-batch.js';

/** Rows that are written out of their order keep returning to the same few batches. */
const BATCHES_AT_HAND = 8;

/** One table whose rows wait in a spool between being read and being written. */
export class SpilledTable {
  #schema?: Schema;
  readonly #batches: SpilledBatch[] = [];
  #end = 0;

  constructor(
    readonly run: TableRun,
    private readonly scope: RunScope,
    /** Only if the table takes part in a foreign key. */
    private readonly relations?: Relations,
  ) {}

  get name(): string {
    return this.run.plan.name;
  }

  /** Reads the whole table, and takes it through its stages into the spool. */
  async gather(spool: Spool): Promise<void> {
    const { run } = this;
    for await (const read of run.input.batches()) {
      const first = this.#end;
      this.#end += endOf(sourceIndices(read));
      this.#batches.push(
        await SpilledBatch.spill(
          await this.#process(read, first, new SpilledRejects(spool)),
          first,
          run.ledger.policy.keepsRows || this.scope.observer !== undefined,
          spool,
        ),
      );
    }
    this.#schema ??= (await run.stages.end())?.schema;
    await run.input.close();
  }

  /** @param isCopied Whether another table has been made from these rows already, so that the sink may refuse none. */
  async openSink(isCopied = false): Promise<void> {
    if (this.#schema)
      await this.run.output.open(this.#schema, isCopied || this.relations?.isBinding(this.name), () =>
        this.#goodRows(),
      );
  }

  /**
   * Yields the rows that wait to be written, for a table that can't wait until they have been.
   * @param isSettled Whether the foreign keys have been, so that the rows which break one are known.
   */
  async *waitingRows(isSettled: boolean): AsyncGenerator<Batch> {
    const { relations, name } = this;
    for (const spilled of this.#batches) {
      const { good } = await spilled.load();
      if (!good) continue;
      const rows = isSettled && relations ? sourceIndices(good, spilled.first) : undefined;
      const stays = rows && Uint8Array.from(rows, (row) => Number(!relations?.verdictOn(name, row)));
      yield passedOn(stays ? filter(good, stays) : good);
    }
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
    const parentsOf = run.plan.output?.wants?.parentsFirst ? relations?.parentsWithin(name) : undefined;
    for (const spilled of this.#batches) {
      const { read, good, rejected } = await spilled.load();
      const left = good && this.#withoutDropped(good, spilled.first);
      for (const part of left && !parentsOf ? run.slicesOf(left) : []) await run.output.deliver(part);
      for await (const rows of inRowOrder(rejected, run.ledger.settle(read)))
        await run.keep(read, rows, spilled.schema);
      await run.output.postponed?.spill(read, spilled.schema);
    }
    if (parentsOf) await this.#deliverParentsFirst(parentsOf);
  }

  async *#goodRows(): AsyncGenerator<Batch> {
    for (const spilled of this.#batches) {
      this.scope.signal.throwIfAborted();
      const { good } = await spilled.load();
      if (good) yield good;
    }
  }

  async #process(whole: Batch, first: number, rejected: SpilledRejects): Promise<Processed> {
    const { run, relations, name } = this;
    const observe = (batch: Batch) => relations?.observe(name, batch, sourceIndices(batch, first));
    const parts = [];
    let [schema, start] = [undefined as Schema | undefined, 0];
    for (const read of run.slicesOf(whole)) {
      const good = await run.stages.apply(read, observe);
      if (good) {
        refuseOtherSchema((this.#schema ??= good.schema), good);
        relations?.keep(name, sourceIndices(good, first));
        parts.push({ chunks: chunksOf(good.table), indices: sourceIndices(good) });
        schema = good.schema;
      }
      for (const rows of run.ledger.settle(read)) {
        for (const [row, { findings }] of rows) {
          const reason = findings.find(({ severity }) => severity === 'error') ?? findings[0];
          relations?.reject(name, first + (read.origin as Origin).sourceIndex(row), reason);
        }
        if (this.scope.plan.deadLetter)
          await rejected.add(rows.map(([row, issue]): IssuedRow => [start + row, issue]));
      }
      start += read.numRows;
    }
    return { read: whole, good: schema && joined(schema, (whole.origin as Origin).rows, parts), rejected };
  }

  #withoutDropped(good: Batch, first: number): Batch {
    const { relations, name } = this;
    const { ledger } = this.run;
    const stage = this.scope.plan.settings.cascade ? CASCADE : RELATIONS;
    this.scope.signal.throwIfAborted();
    for (let row = 0; relations && row < good.numRows; row++) {
      const verdict = relations.verdictOn(name, first + (good.origin as Origin).sourceIndex(row));
      if (verdict) ledger.reject(good, row, verdict, stage);
    }
    if (ledger.issues.countNewlyBad(good) === 0) return good;
    const { unwritten, plan } = this.run;
    if (unwritten.keepsRejected) unwritten.addRejected(ledger.issues.onlyBad(good), plan.stages.length);
    return ledger.issues.withoutBad(good);
  }

  async #deliverParentsFirst(parentsOf: (row: number) => number[]): Promise<void> {
    const { run, relations, name } = this;
    const atHand = new Map<number, Processed & { indexOf: Map<number, number> }>();
    for (const { batch, rows } of parentsFirst(
      [...this.#batches.map(({ first }) => first), this.#end],
      parentsOf,
    )) {
      const spilled = this.#batches[batch];
      let loaded = atHand.get(batch);
      if (!loaded) {
        const processed = await spilled.load();
        const indices = processed.good ? sourceIndices(processed.good) : [];
        atHand.set(
          batch,
          (loaded = {
            ...processed,
            indexOf: new Map(Array.from(indices, (index, at) => [spilled.first + index, at])),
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
      Array.from(run.ledger.settle(read));
      await run.output.postponed?.spill(read, spilled.schema);
    }
  }
}

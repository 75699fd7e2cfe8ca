import { setImmediate } from 'node:timers/promises';
import type { Schema } from 'apache-arrow';
import { repeatedName, schemaDifference, slice } from '@rowmill/columns';
import {
  Batch,
  Origin,
  type Processor,
  quoted,
  type ReadContext,
  RowmillError,
  type Sink,
  type SinkWriter,
  type Source,
} from '@rowmill/core';
import type { CommitCoordinator } from './commit-coordinator.js';
import type { Ledger } from './ledger.js';

export interface TablePlan {
  readonly source: Source;
  readonly processors: readonly Processor[];
  readonly sink: Sink;
  readonly batchSize?: number;
}

/** Carries one table's batches from its source to its sink, one at a time and in order. */
export class TableRun {
  #batches?: AsyncIterator<Batch>;
  #output?: { schema: Schema; writer: SinkWriter };

  constructor(
    private readonly plan: TablePlan,
    private readonly ledger: Ledger,
    private readonly coordinator: CommitCoordinator,
    private readonly context: ReadContext,
  ) {}

  /** Gives the sink every row, but neither closes the source nor commits. */
  async carry(): Promise<void> {
    const { plan, ledger, context } = this;
    const { maxRecords = Infinity } = context;
    this.#batches = plan.source.read(context)[Symbol.asyncIterator]();
    do {
      const next = await this.#batches.next();
      if (next.done) break;
      const { read } = ledger.counts;
      const whole = numbered(asBatch(next.value, 'a source'), read);
      const rows = Math.min(whole.numRows, maxRecords - read);
      const size = plan.batchSize ?? Infinity;
      for (let start = 0; start === 0 || start < rows; start += size) {
        await this.#carryBatch(slice(whole, start, Math.min(start + size, rows)));
      }
      // Components that never wait would otherwise keep signals and timers from being seen.
      await setImmediate();
    } while (ledger.counts.read < maxRecords);

    if (!this.#output) {
      const message = 'the source gave no rows and no columns, so the sink was left as it was';
      context.report({ severity: 'warning', code: 'EMPTY_SOURCE', message });
    }
  }

  async closeSource(): Promise<void> {
    await this.#batches?.return?.();
  }

  async #carryBatch(read: Batch): Promise<void> {
    const { plan, ledger, context } = this;
    context.signal.throwIfAborted();
    ledger.countRead(read.numRows);
    ledger.settle(read);

    let batch = read;
    for (const processor of plan.processors) batch = await this.#process(processor, batch);

    const writer = await this.#writerFor(batch);
    context.signal.throwIfAborted();
    await writer.write(batch);
    ledger.settle(batch);
    ledger.countDelivered(batch.numRows);
    if (!writer.commitBatch) return;
    context.signal.throwIfAborted();
    await writer.commitBatch();
    ledger.commit();
  }

  async #process(processor: Processor, given: Batch): Promise<Batch> {
    const made = asBatch(await processor.process(given, this.context), 'a processor');
    this.ledger.settle(given);
    if (made.numRows > given.numRows) {
      throw new TypeError(
        `a processor may drop rows but not add them: it made ${made.numRows} of ${given.numRows}`,
      );
    }
    this.ledger.countFiltered(given.numRows - made.numRows);
    return made.origin || made.numRows < given.numRows ? made : new Batch(made.table, given);
  }

  /** The first batch fixes the schema and opens the sink. */
  async #writerFor(batch: Batch): Promise<SinkWriter> {
    const { schema } = batch;
    if (this.#output) {
      const difference = schemaDifference(this.#output.schema, schema);
      if (!difference) return this.#output.writer;
      const place = batch.numRows > 0 ? batch.origin?.place(0) : undefined;
      throw new RowmillError('SCHEMA_MISMATCH', `a batch differs from the first: ${difference}`, place);
    }
    const column = repeatedName(schema.fields.map((field) => field.name));
    if (column !== undefined) {
      throw new RowmillError('SCHEMA_MISMATCH', `several columns are named ${quoted(column)}`, { column });
    }
    this.context.signal.throwIfAborted();
    const writer = await this.plan.sink.open(schema, this.context);
    await this.coordinator.enlist(writer);
    this.#output = { schema, writer };
    return writer;
  }
}

/** Contracts are structural, so a batch may come from another copy of core, or be a plain object. */
function asBatch(value: Batch | undefined, maker: string): Batch {
  if (!value?.table?.schema) throw new TypeError(`${maker} must give a Batch`);
  return new Batch(value.table, value);
}

/** Rows whose source doesn't say where they came from still have their numbers. */
function numbered(batch: Batch, before: number): Batch {
  if (batch.origin) return batch;
  return new Batch(batch.table, { origin: new Origin({ place: (index) => ({ row: before + index + 1 }) }) });
}

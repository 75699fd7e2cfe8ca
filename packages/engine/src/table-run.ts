import { setImmediate } from 'node:timers/promises';
import type { Schema } from 'apache-arrow';
import { repeatedName, schemaDifference, slice } from '@rowmill/columns';
import {
  Batch,
  isFailure,
  Origin,
  type Processor,
  quoted,
  type ReadContext,
  RowmillError,
  type Rules,
  type Sink,
  type SinkWriter,
  type Source,
  type Stage,
  thrownBy,
} from '@rowmill/core';
import type { CommitCoordinator } from './commit-coordinator.js';
import type { Ledger } from './ledger.js';

export interface TablePlan {
  readonly source: Source;
  readonly rules?: Rules;
  readonly processors: readonly Processor[];
  readonly sink: Sink;
  readonly batchSize?: number;
  /** There is a dead letter, which needs each row's origin and takes a batch whose processor throws. */
  readonly keepsRows: boolean;
  readonly enoughRows?: number;
}

/** Carries one table's batches from its source to its sink, one at a time and in order. */
export class TableRun {
  readonly #stages: readonly Stage[];
  #batches?: AsyncIterator<Batch>;
  #output?: { schema: Schema; writer: SinkWriter };

  constructor(
    private readonly plan: TablePlan,
    private readonly ledger: Ledger,
    private readonly coordinator: CommitCoordinator,
    private readonly context: ReadContext,
  ) {
    const rules = plan.rules?.stages ?? [{ name: 'read', steps: [] }];
    this.#stages = [
      ...rules,
      ...plan.processors.map((processor) => ({ name: 'processors', steps: [processor] })),
    ];
  }

  /** Gives the sink every good row, but neither closes the source nor commits. */
  async carry(): Promise<void> {
    const { plan, ledger, context } = this;
    const { maxRecords = Infinity } = context;
    const { enoughRows = Infinity } = plan;
    this.#batches = plan.source.read(context)[Symbol.asyncIterator]();
    do {
      ledger.stage = 'read';
      const next = await this.#batches.next();
      ledger.throwIfFailed();
      if (next.done) break;
      const { read } = ledger.counts;
      const whole = numbered(asBatch(next.value, 'a source'), read);
      this.#useDeclaredNames(whole.schema);
      const rows = Math.min(whole.numRows, maxRecords - read);
      for (let start = 0, size; start === 0 || start < rows; start += size) {
        // A look at the first rows goes no further than it must, unless most of them are dropped.
        size = Math.min(plan.batchSize ?? Infinity, Math.max(enoughRows, ledger.counts.read, 1));
        await this.#carryBatch(slice(whole, start, Math.min(start + size, rows)));
        if (ledger.delivered >= enoughRows) return ledger.close(false);
      }
      // Components that never wait would otherwise keep signals and timers from being seen.
      await setImmediate();
    } while (ledger.counts.read < maxRecords);

    if (!this.#output && ledger.counts.read === 0) {
      const message = 'the source gave no rows and no columns, so the sink was left as it was';
      context.report({ severity: 'warning', code: 'EMPTY_SOURCE', message });
    }
    ledger.close();
  }

  async closeSource(): Promise<void> {
    await this.#batches?.return?.();
  }

  #useDeclaredNames({ fields }: Schema): void {
    if (!this.plan.rules || this.ledger.marks.isEmpty) return;
    const names = fields.map(({ name }) => name);
    const declared = this.plan.rules.match(names);
    this.ledger.marks.rename((column) => declared[names.indexOf(column)]?.name ?? column);
  }

  async #carryBatch(read: Batch): Promise<void> {
    const { ledger, coordinator, context } = this;
    context.signal.throwIfAborted();
    ledger.countRead(read.numRows);
    let batch: Batch | undefined = read;
    for (const stage of this.#stages) batch &&= await this.#pass(stage, batch);
    if (batch) await this.#deliver(batch);

    await coordinator.keep(ledger.settle(read), context);
    context.signal.throwIfAborted();
    if (this.#output && (await coordinator.commitBatch(this.#output.writer))) ledger.commit();
  }

  /** Gives the rows that are still good, or undefined if the stage failed them all and left no schema. */
  async #pass({ name, steps }: Stage, given: Batch): Promise<Batch | undefined> {
    const { ledger } = this;
    ledger.stage = name;
    let made: Batch | undefined = given;
    for (const step of steps) made &&= await this.#process(step, made);
    const bad = ledger.marks.countNewlyBad(given);
    if (made && !made.origin && given.origin && (bad > 0 || this.plan.keepsRows)) {
      const message =
        'a processor dropped rows and lost track of the others. It must use take or filter from @rowmill/columns.';
      throw new RowmillError('PROCESSOR_FAILED', message);
    }
    if (made && bad > 0) made = ledger.marks.withoutBad(made);
    ledger.countFiltered(given.numRows - bad - (made?.numRows ?? 0));
    return made;
  }

  async #process(processor: Processor, given: Batch): Promise<Batch | undefined> {
    let output: Batch;
    try {
      output = await processor.process(given, this.context);
    } catch (error) {
      // Any other code says that the processor is misconfigured, which no dead letter mends.
      const isOwnFault = !isFailure(error) || error.code === 'PROCESSOR_FAILED';
      if (!isOwnFault || !this.plan.keepsRows || given.numRows === 0) throw error;
      const problem = isFailure(error)
        ? { code: error.code, message: error.message }
        : thrownBy('a processor', error);
      for (let row = 0; row < given.numRows; row++) this.context.reject(given, row, problem);
      return undefined;
    }
    const made = asBatch(output, 'a processor');
    if (made.numRows > given.numRows) {
      throw new TypeError(
        `a processor may drop rows but not add them: it made ${made.numRows} of ${given.numRows}`,
      );
    }
    return made.origin || made.numRows < given.numRows ? made : new Batch(made.table, given);
  }

  async #deliver(batch: Batch): Promise<void> {
    const { ledger } = this;
    ledger.stage = 'sink';
    const writer = await this.#writerFor(batch);
    this.context.signal.throwIfAborted();
    await writer.write(batch);
    ledger.countDelivered(batch.numRows - ledger.marks.countNewlyBad(batch));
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

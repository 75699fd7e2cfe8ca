import { slice } from '@rowmill/columns';
import type { Batch, Source } from '@rowmill/core';
import { cannotGoOn } from '@rowmill/core/advanced';
import type { MendedRows } from '../mended/mended-rows.js';
import type { TablePlan } from '../plan/plan.js';
import type { IssuedRow } from '../rows/row-issues.js';
import type { Ledger } from '../rows/ledger.js';
import { MENDED, SINK } from '../rows/stages.js';
import type { TableState } from '../state/table-state.js';
import { Contexts, type RunScope } from './scope.js';
import { TableInput } from './table-input.js';
import { TableOutput } from './table-output.js';
import { TableStages } from './table-stages.js';
import { UnwrittenRows } from './unwritten-rows.js';

/** One table's part in a run: its input, its stages and its output. */
export class TableRun {
  readonly plan: TablePlan;
  readonly contexts: Contexts;
  readonly input: TableInput;
  readonly stages: TableStages;
  readonly output: TableOutput;
  readonly unwritten: UnwrittenRows;
  /** Set once the source has proved to have a mended file. */
  mended?: MendedRows;

  constructor(
    private readonly scope: RunScope,
    readonly ledger: Ledger,
    readonly state?: TableState,
  ) {
    this.plan = ledger.table;
    this.contexts = new Contexts(scope, ledger, state);
    this.unwritten = new UnwrittenRows(this.plan, scope, this.contexts.forStep('engine', SINK));
    const context = { ...this.contexts.forSource(), ...this.unwritten.forSource() };
    this.input = new TableInput(ledger, context, scope.omissions, state?.position, (batch) =>
      this.#mend(batch),
    );
    this.stages = new TableStages(ledger, this.contexts, this.unwritten, state?.versions);
    this.output = new TableOutput(scope, ledger, this.contexts, this.unwritten, state);
  }

  /** Gives the sink each batch of a source as soon as it is read. Resolves to whether that was all the source's rows. */
  async stream(source: Source = this.plan.source): Promise<boolean> {
    const { ledger, input, output, scope } = this;
    const { enoughRows = Infinity } = this.plan;
    for await (const whole of input.batches(source)) {
      // A look at the first rows goes no further than it must, unless most of them are dropped.
      for (const read of this.slicesOf(whole, () => Math.max(enoughRows, ledger.counts.read, 1))) {
        const good = await this.stages.apply(read);
        if (good) await output.deliver(good);
        for (const rejected of ledger.settle(read)) await this.keep(read, rejected);
        await output.passUnwritten();
        scope.signal.throwIfAborted();
        this.state?.position?.advance(read.numRows);
        if (output.commitsBatches) await this.mended?.claim();
        await output.commitBatch();
        if (ledger.delivered >= enoughRows) return false;
      }
      await output.postponed?.spill(whole, whole.schema);
    }
    const empty = await this.stages.end();
    if (empty) await output.deliver(empty);
    return true;
  }

  /** Fails with `SOURCE_CHANGED` if a source that an earlier run finished has more rows now. */
  async confirmFinished(): Promise<void> {
    for await (const { numRows } of this.input.batches())
      if (numRows > 0) throw cannotGoOn('SOURCE_CHANGED', 'the source has new rows since it was loaded');
    await this.state?.saveCursor();
  }

  /** Cuts a batch to the batch size. It yields at least one slice, however few rows there are. */
  *slicesOf(whole: Batch, mostRows = () => Infinity): Generator<Batch> {
    for (let start = 0, size; start === 0 || start < whole.numRows; start += size) {
      this.scope.signal.throwIfAborted();
      size = Math.min(this.scope.plan.settings.batchSize ?? Infinity, mostRows());
      yield slice(whole, start, Math.min(start + size, whole.numRows));
    }
  }

  /**
   * Gives the dead letter these rows of a batch as it was read.
   * @param schema The columns that it had then, which a replay needs.
   */
  async keep(read: Batch, rejected: readonly IssuedRow[], schema = read.schema): Promise<void> {
    if (rejected.length === 0) return;
    const letters = await this.scope.coordinator.letters(this.input.context);
    if (!letters) return;
    const own = this.ledger.lettersOf(read, rejected, schema);
    await letters.write(this.mended?.again(own, read, rejected) ?? own);
  }

  async #mend(batch: Batch): Promise<Batch> {
    if (!this.mended) {
      const { MendedRows } = await import('../mended/mended-rows.js');
      this.mended = new MendedRows(batch, this.scope, this.ledger, this.input.context);
      this.output.opener = this.mended.open;
      this.unwritten.onlyAdds = this.mended.isAlone;
      for (const step of this.mended.steps) this.stages.append(step, MENDED);
    }
    return this.mended.take(batch);
  }

  async #deliverPostponed(): Promise<void> {
    const { output, ledger } = this;
    const { postponed } = output;
    if (!postponed) return;
    await output.passUnwritten();
    output.postponed = undefined;
    try {
      for await (const { read, good, schema } of postponed.release()) {
        for (const part of this.slicesOf(good)) await output.deliver(part);
        for (const rejected of ledger.settle(read)) await this.keep(read, rejected, schema);
      }
    } finally {
      await postponed.close();
    }
  }

  /** Closes the source and the operators. It may be called twice, and leaves any failure in the run's outcome. */
  async release(wait: (work: Promise<void>) => Promise<void> = (work) => work): Promise<void> {
    const { outcome } = this.scope;
    await outcome.cleanUp(() => wait(this.input.close()));
    await outcome.cleanUp(() => this.unwritten.close());
    await outcome.cleanUp(async () => this.output.postponed?.close());
    for (const operator of this.stages.takeOperators())
      await outcome.cleanUp(() => wait(Promise.resolve(operator.close?.())));
  }

  /**
   * Ends the table after its last row: checks its budgets, closes its source, and has its writer prepare.
   * @param isOver Whether that was the source's last row too.
   */
  async finish(isOver = true): Promise<void> {
    await this.#deliverPostponed();
    this.ledger.close(isOver);
    await this.output.passUnwritten();
    this.unwritten.warnOfFiles();
    await this.release();
    this.scope.outcome.throwIfFailed();
    this.scope.signal.throwIfAborted();
    await this.scope.coordinator.prepare(this.ledger);
  }
}

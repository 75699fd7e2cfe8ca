import { inOrder, unpackSchema } from '@rowmill/columns/internal';
import { RowmillError } from '@rowmill/core';
import { type AdoptingWriter, counted, type Listing } from '@rowmill/core/advanced';
import type { RunScope } from '../execute/scope.js';
import type { TableRun } from '../execute/table-run.js';
import { NO_ROWS, sumOf } from '../run-result.js';
import type { Job } from './jobs.js';
import { newIn } from './new-messages.js';
import type { DistributedPlan, DistributedTable } from './plan-distributed.js';
import { type SplitPlan, type SplitResult, TaskResults } from './task-results.js';

const RESULTS_AHEAD = 16;

/** The starting process's side of one table whose splits are done by workers. */
export class TableSplits {
  readonly #table: DistributedTable;
  readonly #results: TaskResults;
  readonly #profiles: unknown[] = [];
  #plan: SplitPlan;
  /** The columns of the first split that has any. */
  #schema?: Uint8Array;
  #done = 0;
  #rows = NO_ROWS;

  /** @param index The table's index in the plan. */
  constructor(
    private readonly plan: DistributedPlan,
    private readonly index: number,
    readonly run: TableRun,
    private readonly listing: Listing,
    private readonly scope: RunScope,
  ) {
    this.#table = plan.tables[index];
    this.#results = new TaskResults(this.#table.staging, run.ledger.run.id);
    this.#plan = { splits: listing.pieces, shared: listing.shared };
  }

  /** The jobs that look at the pieces, if the table's types depend on them. */
  async profileJobs(): Promise<Job[]> {
    const { pieces } = this.listing;
    if (!this.#table.splitter.settle || pieces.length === 0) return [];
    await this.#results.write('pieces', 0, pieces);
    return this.#jobs('profile', pieces.length);
  }

  /** Takes the result of the next of those jobs. */
  async takeProfile(index: number): Promise<void> {
    const { context } = this.run.input;
    const { profile, findings, failure } = await this.#results.read('profile', index);
    for (const finding of findings) context.report(finding);
    if (failure) throw new RowmillError(failure.code, failure.message, failure);
    context.progress({
      phase: 'scanning',
      fraction: this.#profiles.push(profile) / this.listing.pieces.length,
    });
  }

  /** Settles the types over all the pieces, and gives the jobs that load the splits. */
  async splitJobs(): Promise<Job[]> {
    const { splitter } = this.#table;
    const { context } = this.run.input;
    if (splitter.settle && this.#profiles.length > 0)
      this.#plan = await splitter.settle(this.listing.pieces, this.#profiles, context);
    this.run.ledger.throwIfFailed();
    await this.#results.write('plan', 0, this.#plan);
    context.logger.log('info', `the source has ${counted(this.#plan.splits.length, 'split')}`);
    return this.#jobs('split', this.#plan.splits.length);
  }

  /** Notes that the next of those jobs is done. Resolves to false if the run is now sure to fail. */
  async takeSplit(index: number): Promise<boolean> {
    const { scope, run } = this;
    const { length } = this.#plan.splits;
    const result = await this.#results.read('split', index);
    [this.#rows, this.#done] = [sumOf([this.#rows, result.rows]), index + 1];
    this.#schema ??= result.staged?.schema;
    if (result.columns) scope.omissions.see(run.plan.name, result.columns);
    scope.logger.log('info', `split ${this.#done} of ${length} is done`);
    const rows = { ...this.#rows, written: 0 };
    scope.options.onProgress?.({
      table: run.plan.name,
      tables: this.plan.tables.length,
      phase: 'reading',
      fraction: this.#done / length,
      rows,
    });
    return !result.failure && this.#rows.rejected <= (scope.plan.deadLetter?.maxRows ?? Infinity);
  }

  async openSink(): Promise<void> {
    if (this.#schema) await this.run.output.open(unpackSchema(this.#schema));
  }

  /**
   * Takes in the finished splits in order, as a local run takes batches.
   * @param isDoomed The run will fail, so only their counts and messages are wanted.
   */
  async adoptAll(isDoomed: boolean): Promise<void> {
    const { scope, run } = this;
    const { splits, shared } = this.#plan;
    const withResult = async ({ index }: Job) => [index, await this.#results.read('split', index)] as const;
    for await (const [index, result] of inOrder(this.#jobs('split', this.#done), RESULTS_AHEAD, withResult)) {
      scope.signal.throwIfAborted();
      if (isDoomed || (await this.#adopt(result))) {
        scope.validation.merge(newIn(result, scope.validation, result.failure));
        run.ledger.absorb(result.rows, result.failure);
      } else {
        scope.logger.log('info', `loading split ${index + 1} here, since the sink would not take it whole`);
        await run.stream({
          read: (context) =>
            this.#table.splitter.read(splits[index], shared, { ...context, state: undefined }),
        });
      }
    }
  }

  async #adopt({ staged, letters, rows }: SplitResult): Promise<boolean> {
    const { output, input, unwritten } = this.run;
    // The sink must hear of the rejected rows, which a worker doesn't stage.
    if (rows.rejected > 0 && unwritten.keepsRejected) return false;
    if (output.postponed) return false;
    if (staged) {
      const schema = unpackSchema(staged.schema);
      const writer = (await output.open(schema)) as AdoptingWriter;
      output.expectSchema(schema);
      await output.passUnwritten();
      if (!(await writer.adopt(staged.committable))) return false;
      unwritten.replaced?.addUnseen();
    }
    for (const name of letters)
      await (
        await this.scope.coordinator.letters(input.context)
      )?.adopt?.(await this.#results.read('letters', name));
    return true;
  }

  #jobs(step: Job['step'], length: number): Job[] {
    const job = { pipeline: this.plan.hash, run: this.run.ledger.run.id, step, table: this.index };
    return Array.from({ length }, (_, index) => ({ ...job, index }));
  }
}

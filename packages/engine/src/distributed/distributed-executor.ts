import type { Listing, Staging } from '@rowmill/core/advanced';
import { isInDoubt } from '../commit/in-doubt.js';
import type { Executor } from '../execute/executor.js';
import type { RunScope } from '../execute/scope.js';
import { SpilledTables } from '../execute/spill/spilled-tables.js';
import type { TableRun } from '../execute/table-run.js';
import { hashOf } from '../plan/hash.js';
import type { Dispatcher, Job } from './jobs.js';
import type { DistributedPlan } from './plan-distributed.js';
import { currentRun, discardRun, forgetRun, isSameRun, recordRun, type RunRecord } from './run-record.js';
import { TableSplits } from './table-splits.js';

/**
 * Has workers read and stage the tables' splits, and then takes those in order, as a local run takes batches. All that
 * it knows is in the stagings, so a process that starts it again goes on from there.
 */
export class DistributedExecutor implements Executor {
  /** For each staging, the id of the run that it has on record. */
  readonly #recorded = new Map<Staging, string>();
  #spilled?: SpilledTables;

  private readonly tables: readonly TableRun[];

  /** @param runs In the order in which they are written. A job knows its table by its place in the plan. */
  constructor(
    private readonly plan: DistributedPlan,
    private readonly runs: readonly TableRun[],
    private readonly scope: RunScope,
    private readonly dispatcher: Dispatcher,
  ) {
    this.tables = plan.tables.flatMap(({ name }) => runs.find((run) => run.plan.name === name) ?? []);
  }

  async execute(): Promise<void> {
    const { plan, tables, scope } = this;
    for (const run of this.runs.filter((each) => each.plan.isReadWhole))
      await run.ledger.answerFor(async () => run.finish(await run.stream()));
    const listings: (Listing | undefined)[] = [];
    for (const [at, { ledger, input }] of tables.entries())
      listings.push(await ledger.answerFor(() => plan.tables[at].splitter.list(input.context)));
    const turnOf = (at: number) => this.runs.indexOf(tables[at]);
    const due = (await this.#begin(listings)).sort((a, b) => turnOf(a) - turnOf(b));

    // A table with no listing is read here, after the others' splits are done.
    const splits = new Map<number, TableSplits>();
    for (const at of due)
      if (listings[at]) splits.set(at, new TableSplits(plan, at, tables[at], listings[at], scope));
    await this.#dispatch(
      splits,
      (table) => table.profileJobs(),
      (table, index) => table.takeProfile(index),
    );
    const isWhole = await this.#dispatch(
      splits,
      (table) => table.splitJobs(),
      (table, index) => table.takeSplit(index),
    );

    if (isWhole) await this.#openEarly(due, splits);
    for (const at of due) {
      const [run, own] = [tables[at], splits.get(at)];
      await run.ledger.answerFor(async () => {
        if (own) await own.adoptAll(!isWhole);
        else if (isWhole) await (run.plan.spills ? this.#spilled?.release(run) : run.stream());
        if (isWhole) await run.finish();
      });
    }
  }

  /** Opens the sinks that can't be opened once another table has been written. */
  async #openEarly(due: readonly number[], splits: ReadonlyMap<number, TableSplits>): Promise<void> {
    const early = due.filter((at) => this.tables[at].plan.spills);
    for (const at of early) await this.tables[at].ledger.answerFor(async () => splits.get(at)?.openSink());
    const readHere = early.filter((at) => !splits.has(at)).map((at) => this.tables[at]);
    if (readHere.length > 0) await (this.#spilled = new SpilledTables(readHere, this.scope)).gather();
  }

  /** If the commit may have happened, or has been left for the next start to finish, everything stays for that start. */
  async close(failure: unknown): Promise<void> {
    const { scope } = this;
    await this.#spilled?.close();
    if (isInDoubt(failure) || scope.coordinator.hasLeftWork) return;
    for (const [staging, run] of this.#recorded) {
      // If the run failed, a table that an earlier start loaded must still be known as loaded.
      if (failure && (await staging.isPublished(run))) continue;
      await forgetRun(staging, run, scope.logger);
      // A worker discards its own work once the record has gone, but may have finished just before.
      if (failure) await discardRun(staging, run, scope.logger);
    }
  }

  /** Takes up an earlier start's run, or records a new one. Gives the indices of the tables that are still to be loaded. */
  async #begin(listings: readonly (Listing | undefined)[]): Promise<number[]> {
    const { plan, tables, scope } = this;
    const fresh: RunRecord = {
      version: 1,
      id: tables[0].ledger.run.id,
      startedAt: new Date().toISOString(),
      hash: plan.hash,
      listing: hashOf(
        listings.map((listing) => listing && [listing.pieces, !listing.isSnapshot && listing.shared]),
      ),
    };
    const earlier = [];
    for (const { staging } of plan.tables) {
      const record = await currentRun(staging);
      const isSame = !scope.options.restart && isSameRun(record, fresh);
      earlier.push({
        staging,
        record,
        isSame,
        isPublished: record !== undefined && (await staging.isPublished(record.id)),
      });
    }

    // Only saved state, or this record, tells that an append has been done. Any other mode is harmless to repeat.
    const loaded = earlier.map(
      ({ isSame, isPublished }, at) =>
        isSame && isPublished && plan.tables[at].sinkMode === 'append' && !plan.tables[at].state,
    );
    const first = earlier[0].record;
    const resumes =
      !listings.some((listing) => listing?.isSnapshot) &&
      earlier.every(({ record, isSame, isPublished }) => isSame && !isPublished && record?.id === first?.id);
    if (resumes) scope.logger.log('warning', `resuming the run that was started at ${first?.startedAt}`);
    for (const [at, { staging, record }] of earlier.entries()) {
      // A loaded table keeps its record until this run is over, in case it is stopped too.
      if (record && (loaded[at] || resumes)) this.#recorded.set(staging, record.id);
      else if (record) await forgetRun(staging, record.id, scope.logger);
    }

    const due = [...loaded.keys()].filter((at) => !loaded[at]);
    let record = resumes ? (first as RunRecord) : fresh;
    for (const { staging } of resumes ? [] : due.map((at) => plan.tables[at])) {
      record = { ...record, id: await recordRun(staging, record) };
      this.#recorded.set(staging, record.id);
    }
    for (const [at, { plan: table, input }] of tables.entries()) {
      scope.attempts.of(table.name).runId = record.id;
      const message =
        'the last start of this run had committed its rows when it was stopped, so they were not loaded again';
      if (loaded[at]) input.context.report({ severity: 'info', code: 'ALREADY_LOADED', message });
    }
    return due;
  }

  /** Has workers do some jobs of every table. Resolves to false if it stopped early, since `take` gave false. */
  async #dispatch(
    splits: ReadonlyMap<number, TableSplits>,
    jobsOf: (table: TableSplits) => Promise<Job[]>,
    take: (table: TableSplits, index: number) => Promise<boolean | void>,
  ): Promise<boolean> {
    let jobs: Job[] = [];
    for (const table of splits.values())
      jobs = jobs.concat(await table.run.ledger.answerFor(() => jobsOf(table)));
    for await (const job of jobs.length > 0 ? this.dispatcher.dispatch(jobs, this.scope) : []) {
      const table = splits.get(job.table) as TableSplits;
      if ((await table.run.ledger.answerFor(() => take(table, job.index))) === false) return false;
    }
    return true;
  }
}

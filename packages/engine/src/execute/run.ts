import { type Logger, quoted, type ReadContext, RowmillError } from '@rowmill/core';
import { DEFAULT_LIMITS, withoutPasswords } from '@rowmill/core/advanced';
import { CommitCoordinator } from '../commit/coordinator.js';
import type { RunOptions } from '../options.js';
import { inWriteOrder, type Plan, sinksOf } from '../plan/plan.js';
import { Ledger } from '../rows/ledger.js';
import { Omissions } from '../rows/omissions.js';
import { redactError, redactResult } from '../rows/redactor.js';
import { NO_ROWS, RunResult } from '../run-result.js';
import type { TableState } from '../state/table-state.js';
import { ThreadPool } from '../thread-pool.js';
import { Attempts } from './attempts.js';
import { Cancellation } from './cancellation.js';
import type { Executor, ExecutorFactory } from './executor.js';
import { LocalExecutor } from './local-executor.js';
import { Outcome } from './outcome.js';
import { PassedRows } from './passed-rows.js';
import { reportFindings } from './report-findings.js';
import { Contexts, type RunScope } from './scope.js';
import { SharedResources } from './shared-resources.js';
import { TableRun } from './table-run.js';
import { refuseRejectedInputs } from './unwritten-rows.js';

/** What a run takes from its caller beside its plan. */
export interface RunSetup {
  /** By default, the tables are run in this process. */
  readonly executor?: ExecutorFactory;
  readonly attempts?: Attempts;
  /** Threads to borrow, in place of its own. */
  readonly workers?: ThreadPool;
  readonly speculate?: ReadContext['speculate'];
  readonly ended?: AbortSignal;
  /**
   * Records a success, inside the lock and before the executor is closed. Closing may forget that the rows were
   * published, so a kill in any later step could have them loaded again.
   */
  readonly conclude?: (result: RunResult) => Promise<void>;
}

/** One attempt at a plan: it takes the lock, opens the state, executes, commits, and cleans up. */
export class Run {
  readonly #scope: RunScope & { workers: ThreadPool };
  readonly #cancellation: Cancellation;
  /** In the order in which they are written. */
  #ledgers: readonly Ledger[];
  #tables: TableRun[] = [];
  #executor?: Executor;
  #unlock?: () => Promise<void>;
  #changes?: RunResult['changes'];

  constructor(
    plan: Plan,
    options: RunOptions,
    private readonly setup: RunSetup = {},
  ) {
    const { settings } = plan;
    const { attempts = new Attempts(), speculate, ended } = setup;
    const logger: Logger = {
      log: (level, message) => settings.logger?.log(level, withoutPasswords(message)),
    };
    const outcome = new Outcome(logger);
    this.#cancellation = new Cancellation(options.signal);
    this.#scope = {
      ...{ plan, options, logger, outcome, attempts, speculate, ended },
      observer: options.observer,
      signal: this.#cancellation.signal,
      validation: attempts.begin(),
      omissions: new Omissions(plan.omit, plan.omitMatches ?? []),
      workers: setup.workers ?? new ThreadPool(settings.threads, logger),
      limits: { ...DEFAULT_LIMITS, ...settings.limits },
      coordinator: new CommitCoordinator(plan, outcome),
      resources: new SharedResources(),
      passed: new PassedRows(plan),
      sinks: sinksOf(plan),
    };
    this.#ledgers = inWriteOrder(plan).map((table) => {
      const own = attempts.of(table.name);
      const identity = {
        get id() {
          return own.runId;
        },
        owner: table.owner,
      };
      return new Ledger(table, identity, this.#scope);
    });
  }

  /** Resolves to a result for every failure that has a code, and rejects for a bug once everything is aborted. */
  async execute(): Promise<RunResult> {
    const { outcome, coordinator, resources, workers } = this.#scope;
    const cancellation = this.#cancellation;
    await outcome.execute(async () => {
      await this.#lock();
      await cancellation.during(() => this.#load());
      for (const ledger of this.#ledgers) ledger.throwIfFailed(true);
    });
    for (const table of this.#tables) await table.release((work) => cancellation.within(work));
    for (const resource of resources.end())
      await outcome.cleanUp(() => cancellation.within(resource.close()));
    await outcome.execute(async () => {
      refuseRejectedInputs(this.#ledgers);
      await cancellation.during(() => coordinator.finish());
      await coordinator.commit();
      await this.#executor?.committed?.();
    });
    cancellation.end();
    await coordinator.abortTheRest();
    if (!this.setup.workers) await outcome.cleanUp(() => workers.close());
    await outcome.cleanUp(() => this.#scope.passed.close());
    let success: RunResult | undefined;
    await outcome.execute(async () => {
      success = this.#redactedResult();
      await this.setup.conclude?.(success);
    });
    await outcome.cleanUp(async () => this.#executor?.close?.(outcome.error));
    await outcome.cleanUp(async () => this.#unlock?.());
    return success && !outcome.error ? success : this.#redactedResult();
  }

  #redactedResult(): RunResult {
    const { outcome, plan } = this.#scope;
    redactError(outcome.error, plan.settings.redactor);
    return redactResult(this.#result(), plan.settings.redactor);
  }

  async #lock(): Promise<void> {
    const { lock, settings } = this.#scope.plan;
    if (lock === undefined || !settings.workspace) return;
    this.#unlock = await settings.workspace.lock(lock);
    if (!this.#unlock)
      throw new RowmillError(
        'ALREADY_RUNNING',
        `the pipeline ${quoted(lock)} is already running. Wait for it, or stop it.`,
      );
  }

  /** Finishes what the last run left, opens the state, and has the executor move the rows. */
  async #load(): Promise<void> {
    const { plan, options, logger, coordinator } = this.#scope;
    const { workspace } = plan.settings;
    if (plan.journal !== undefined && workspace) {
      const { Journal } = await import('../commit/journal.js');
      coordinator.journal = await Journal.open(
        plan,
        plan.journal,
        workspace,
        options.restart ?? false,
        logger,
      );
    }
    const scope = await this.#surveyed();
    const ledgers = new Map(this.#ledgers.map((ledger) => [ledger.table, ledger]));
    this.#ledgers = inWriteOrder(scope.plan).flatMap((table) => ledgers.get(table) ?? []);
    const states = await this.#openStates(scope);
    reportFindings(scope);
    scope.signal.throwIfAborted();
    this.#tables = this.#ledgers.map((ledger) => new TableRun(scope, ledger, states.get(ledger.table.name)));
    this.#executor = this.setup.executor?.(this.#tables, scope) ?? new LocalExecutor(this.#tables, scope);
    await this.#executor.execute();
  }

  /** Gives the scope for the tables, whose plan has them in the order that their destinations ask for. */
  async #surveyed(): Promise<RunScope> {
    const scope = this.#scope;
    if (!scope.sinks.some((sink) => sink.survey !== undefined)) return scope;
    const { survey } = await import('./survey.js');
    const plan = { ...scope.plan, writeOrder: await survey(this.#ledgers, scope) };
    return { ...scope, plan, sinks: sinksOf(plan) };
  }

  async #openStates(scope: RunScope): Promise<ReadonlyMap<string, TableState>> {
    const { plan, options, attempts } = scope;
    const stateful = this.#ledgers.filter(({ table }) => table.state);
    if (stateful.length === 0) return new Map();
    const { openStates } = await import('../state/open-states.js');
    const states = await openStates(
      stateful.map((ledger) => ({
        ...{ plan, options, ledger },
        attempts: attempts.of(ledger.table.name),
        context: new Contexts(scope, ledger).forSink(),
      })),
    );
    attempts.restoreMessages();
    for (const ledger of stateful) ledger.throwIfFailed();
    return states;
  }

  #result(): RunResult {
    const { plan, outcome, omissions, validation } = this.#scope;
    const failure = outcome.settle();
    const names = plan.tables.map(({ name }) => name);
    // The messages so far may quote the very column that was meant to be omitted.
    if (failure && omissions.hasFailed) return RunResult.ofFailure(failure, names);
    const counts = new Map(this.#ledgers.map(({ table, counts }) => [table.name, counts]));
    const blamed = failure && (this.#ledgers.find((ledger) => ledger.isCauseOf(failure)) ?? this.#ledgers[0]);
    const isFoundByCheck = failure && blamed?.fail(failure);
    return new RunResult(
      new Map(names.map((name) => [name, counts.get(name) ?? NO_ROWS])),
      validation,
      failure,
      isFoundByCheck,
      // A cleanup that fails after a success has the result made again.
      (this.#changes ??= this.#scope.attempts.addChanges(this.#ledgers)),
    );
  }
}

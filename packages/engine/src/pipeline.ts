import {
  type DeadLetterStore,
  DEFAULT_LIMITS,
  type Explanation,
  type Limits,
  type Logger,
  type Processor,
  type ReadProgress,
  RowmillError,
  type Rules,
  type Sink,
  type Source,
  ValidationResult,
} from '@rowmill/core';
import { Cancellation } from './cancellation.js';
import { CommitCoordinator } from './commit-coordinator.js';
import { FailurePolicy, type PolicyOptions } from './failure-policy.js';
import { Ledger } from './ledger.js';
import { Outcome } from './outcome.js';
import { type RowCounts, RunResult } from './run-result.js';
import { TableRun } from './table-run.js';
import { ThreadPool } from './thread-pool.js';

export interface PipelineOptions extends PolicyOptions {
  readonly source: Source;
  /** Declared columns and validators, from `defineTable`. */
  readonly rules?: Rules;
  readonly processors?: readonly Processor[];
  readonly sink: Sink;
  /** The most rows in a batch. Results don't depend on it. */
  readonly batchSize?: number;
  /** The most worker threads. With 0, all work is done on the calling thread. */
  readonly threads?: number;
  readonly limits?: Partial<Limits>;
  readonly logger?: Logger;
}

export interface Progress extends ReadProgress {
  /** So far. Rows count as written only once they are committed. */
  readonly rows: RowCounts;
}

export interface RunOptions {
  /** Cancels the run, unless it has begun to commit. */
  readonly signal?: AbortSignal;
  /** Reads exactly this many source rows, if there are that many. */
  readonly maxRecords?: number;
  readonly onProgress?: (progress: Progress) => void;
  /** Told what a table's source guessed, if it had to. */
  readonly onExplain?: (table: string, explanation: Explanation) => void;
}

export interface CheckOptions extends RunOptions {
  /** Gives the sink that takes a table's good rows in place of its own. */
  readonly sinkFor?: (table: string) => Sink;
  /** Stops once that sink has this many rows, or a few more. */
  readonly enoughRows?: number;
}

const SILENT: Logger = { log: () => undefined };

const nothing = () => Promise.resolve();
const NOWHERE: Sink = { open: () => Promise.resolve({ write: nothing, commit: nothing, abort: nothing }) };

/** Moves one table from a source, through processors, to a sink. */
export class Pipeline {
  constructor(private readonly options: PipelineOptions) {
    requireCount('batchSize', options.batchSize, 1);
    requireCount('threads', options.threads, 0);
  }

  get deadLetter(): DeadLetterStore | undefined {
    return this.options.deadLetter;
  }

  /** Fails with `CONFIG_INVALID` if a run could only do harm. It opens no data, and `run` calls it too. */
  async verify({ maxRecords }: RunOptions = {}): Promise<void> {
    const { source, sink, deadLetter } = this.options;
    sink.verify?.({ maxRecords });
    const owners = new Map<string, string>();
    for (const [role, part] of Object.entries({ source, sink, 'dead letter': deadLetter })) {
      for (const name of [(await part?.identify?.()) ?? []].flat()) {
        const owner = owners.get(name) ?? role;
        if (owner !== role)
          throw new RowmillError('CONFIG_INVALID', `the ${role} is also the ${owner}. Write somewhere else.`);
        owners.set(name, role);
      }
    }
  }

  /**
   * Resolves to a result for all that data or the outside world can cause. It rejects only for a bug, such
   * as a processor that throws an error with no code, and even then only after aborting the sink.
   */
  run(options: RunOptions = {}): Promise<RunResult> {
    return this.#execute({ ...options, enoughRows: undefined }, false);
  }

  /** Reads all the data and reports every problem, but opens neither the sink nor the dead letter. It fails where `run` would. */
  check(options: CheckOptions = {}): Promise<RunResult> {
    return this.#execute(options, true);
  }

  async #execute(options: CheckOptions, isCheck: boolean): Promise<RunResult> {
    const { signal, maxRecords, onProgress, onExplain, sinkFor, enoughRows } = options;
    requireCount('maxRecords', maxRecords, 0);
    const { source, rules, processors = [], batchSize, threads, limits, logger = SILENT } = this.options;
    const sink = isCheck ? (sinkFor?.(source.name ?? 'rows') ?? NOWHERE) : this.options.sink;
    const policy = new FailurePolicy(this.options, this.options.sink);
    const { keepsRows } = policy;
    const validation = new ValidationResult();
    const ledger = new Ledger(source.name ?? 'rows', validation, policy, logger, isCheck);
    const outcome = new Outcome(logger);
    const cancellation = new Cancellation(signal);
    const coordinator = new CommitCoordinator(outcome, this.options.deadLetter);
    const workers = new ThreadPool(threads, logger);
    const table = new TableRun(
      { source, rules, processors, sink, batchSize, keepsRows, enoughRows },
      ledger,
      coordinator,
      {
        signal: cancellation.signal,
        logger,
        workers,
        limits: { ...DEFAULT_LIMITS, ...limits },
        maxRecords,
        overridesRows: this.options.sink.overridesRows,
        declared: rules,
        keepsText: sink.wantsSourceText || keepsRows,
        explain: (explanation) => onExplain?.(ledger.table, explanation),
        report: (finding) => ledger.report(finding),
        reject: (batch, index, problem) => ledger.reject(batch, index, problem),
        progress: (progress) => onProgress?.({ ...progress, rows: ledger.counts }),
      },
    );

    await outcome.execute(async () => {
      await this.verify({ maxRecords });
      await cancellation.during(() => table.carry());
    });
    await outcome.cleanUp(() => cancellation.within(table.closeSource()));
    await outcome.execute(async () => {
      await cancellation.during(() => coordinator.prepare());
      await coordinator.commit();
      ledger.commit();
    });
    cancellation.end();
    await coordinator.abortTheRest();
    await outcome.cleanUp(() => workers.close());

    const failure = outcome.settle();
    if (failure) ledger.fail(failure);
    return new RunResult(new Map([[ledger.table, ledger.counts]]), validation, failure);
  }
}

function requireCount(name: string, value: number | undefined, least: number): void {
  if (value !== undefined && !(Number.isInteger(value) && value >= least)) {
    throw new RangeError(`${name} must be a whole number of at least ${least}`);
  }
}

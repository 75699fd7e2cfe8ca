import {
  type DeadLetterStore,
  DEFAULT_LIMITS,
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
    const parts = Object.entries({ source, sink, 'dead letter': deadLetter });
    const names = await Promise.all(parts.map(async ([, part]) => part?.identify?.()));
    const again = names.findIndex((name, index) => name !== undefined && names.indexOf(name) < index);
    if (again < 0) return;
    const message = `the ${parts[again][0]} is also the ${parts[names.indexOf(names[again])][0]}. Write somewhere else.`;
    throw new RowmillError('CONFIG_INVALID', message);
  }

  /**
   * Resolves to a result for all that data or the outside world can cause. It rejects only for a bug, such
   * as a processor that throws an error with no code, and even then only after aborting the sink.
   */
  run(options: RunOptions = {}): Promise<RunResult> {
    return this.#execute(options, false);
  }

  /** Reads all the data and reports every problem, but opens neither the sink nor the dead letter. It fails where `run` would. */
  check(options: RunOptions = {}): Promise<RunResult> {
    return this.#execute(options, true);
  }

  async #execute({ signal, maxRecords, onProgress }: RunOptions, isCheck: boolean): Promise<RunResult> {
    requireCount('maxRecords', maxRecords, 0);
    const { source, rules, processors = [], batchSize, threads, limits, logger = SILENT } = this.options;
    const sink = isCheck ? NOWHERE : this.options.sink;
    const policy = new FailurePolicy(this.options, this.options.sink);
    const { keepsRows } = policy;
    const validation = new ValidationResult();
    const ledger = new Ledger(source.name ?? 'rows', validation, policy, logger, isCheck);
    const outcome = new Outcome(logger);
    const cancellation = new Cancellation(signal);
    const coordinator = new CommitCoordinator(outcome, this.options.deadLetter);
    const workers = new ThreadPool(threads, logger);
    const table = new TableRun(
      { source, rules, processors, sink, batchSize, keepsRows },
      ledger,
      coordinator,
      {
        signal: cancellation.signal,
        logger,
        workers,
        limits: { ...DEFAULT_LIMITS, ...limits },
        maxRecords,
        declared: rules,
        keepsText: sink.wantsSourceText || keepsRows,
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

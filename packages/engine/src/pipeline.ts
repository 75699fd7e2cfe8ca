import type { RowRecord } from '@rowmill/columns';
import type { Batch, DeadLetterStore, Processor, Sink } from '@rowmill/core';
import type { DiffResult } from './diff/diff-result.js';
import type { VerifyOptions } from './diff/options.js';
import type { Dispatcher, JobWorker, PipelineIdentity } from './distributed/jobs.js';
import { type Account, accounted } from './execute/account.js';
import { closingSinks } from './execute/close-sinks.js';
import { withRetries } from './execute/retry.js';
import { Run } from './execute/run.js';
import { Speculation } from './execute/speculation.js';
import type {
  CheckOptions,
  Definition,
  DistributeOptions,
  PipelineOptions,
  RejectsOptions,
  ReplayOptions,
  RowAfter,
  RowsOptions,
  RunOptions,
  TableOptions,
} from './options.js';
import { draftPlan, planRun, relationsOf } from './plan/make-plan.js';
import { planCheck } from './plan/plan-check.js';
import type { Plan } from './plan/plan.js';
import { withSink } from './plan/with-sink.js';
import { type RunStream, streamBatches, streamRows } from './row-stream.js';
import { redactError } from './rows/redactor.js';
import { RunResult } from './run-result.js';
import type { StateReport } from './state/report.js';
import type { RunEntry } from './state/run-log.js';

/** The ways in which a pipeline can be run. */
export type Purpose = 'run' | 'check' | 'replay' | 'distribute';

/**
 * Moves tables from their sources, through rules and processors, to their sinks: all of them or none.
 *
 * @example
 * const result = await new Pipeline({ source, processors: [new DropNulls()], sink }).run();
 * if (result.isFailure) console.error(result.validation.messages);
 */
export class Pipeline<Row = RowRecord, Steps extends readonly Processor[] = []> {
  readonly #definition: Definition;

  constructor(options: PipelineOptions<Row, Steps>) {
    requireCount('batchSize', options.batchSize, 1);
    requireCount('threads', options.threads, 0);
    this.#definition = { tables: new Map(tablesOf(options)), settings: options };
  }

  get deadLetter(): DeadLetterStore | undefined {
    return this.#definition.settings.deadLetter;
  }

  /** What messages call its foreign keys. */
  get relations(): readonly string[] {
    return relationsOf(this.#definition)?.names ?? [];
  }

  get hasCheckpoint(): boolean {
    return this.#definition.settings.checkpoint === true;
  }

  /** Rejects with `CONFIG_INVALID` if running it in this way would be refused. It opens no data. */
  async validate(options: RunOptions & ReplayOptions = {}, purpose: Purpose = 'run'): Promise<void> {
    const definition = this.#definition;
    if (purpose === 'replay') await (await import('./replay/plan-replay.js')).planReplay(definition, options);
    else if (purpose === 'distribute')
      await (await import('./distributed/plan-distributed.js')).planDistributed(definition);
    else await (purpose === 'check' ? planCheck : planRun)(definition, options);
  }

  /**
   * Runs the pipeline, and resolves to a result for all that data or the outside world can cause. It rejects only for a
   * bug, such as a processor that throws an error with no code, and even then only after aborting the sinks.
   */
  run(options: RunOptions = {}): Promise<RunResult> {
    return this.#run(options, () => this.#definition);
  }

  /**
   * Runs the pipeline with a loop in place of its sink, and gives each good row as a record. A failure throws.
   *
   * @example
   * const rows = new Pipeline({ source, rules }).rows();
   * for await (const row of rows) console.log(row.id);
   * console.log(rows.result.validation.messages);
   */
  rows(options: RowsOptions = {}): RunStream<RowAfter<Row, Steps>> {
    return streamRows(this.#runInto(options), options.signal) as RunStream<RowAfter<Row, Steps>>;
  }

  /** As `rows`, but it gives Arrow batches, none of them empty. */
  batches(options: RowsOptions = {}): RunStream<Batch> {
    return streamBatches(this.#runInto(options), options.signal);
  }

  #runInto({ table, ...options }: RowsOptions) {
    return (sink: Sink, signal: AbortSignal) =>
      this.#run({ ...options, signal }, () => withSink(this.#definition, sink, table));
  }

  async #run(options: RunOptions, definition: () => Definition): Promise<RunResult> {
    requireCount('maxRecords', options.maxRecords, 0);
    const how = { command: 'run', keepsCursor: options.maxRecords === undefined } as const;
    return this.#withPlan(
      how,
      async () => planRun(definition(), options),
      (plan, account) => runPlan(plan, options, account),
    );
  }

  /** Reads all the data and reports every problem, but opens neither the sinks nor the dead letter. It fails where `run` would. */
  async check(options: CheckOptions = {}): Promise<RunResult> {
    requireCount('maxRecords', options.maxRecords, 0);
    return this.#withPlan(
      { command: 'check', keepsCursor: false },
      () => planCheck(this.#definition, options),
      (plan, account) => new Run(plan, options, account).execute(),
      [],
    );
  }

  /** Compares the rows that a run over the whole source would write with those that the sinks hold. It changes nothing. */
  async verify(options: VerifyOptions = {}): Promise<DiffResult> {
    return (await import('./diff/run-comparison.js')).verifySinks(this.#definition, options);
  }

  /** Runs the dead letter's rows again, and takes out those that go through. It only ever adds to the sinks. */
  async replay(options: ReplayOptions = {}): Promise<RunResult> {
    const { planReplay } = await import('./replay/plan-replay.js');
    const { signal, onProgress } = options;
    return this.#withPlan(
      { command: 'replay' },
      () => planReplay(this.#definition, options),
      ({ plan, executor }, account) =>
        new Run(plan, { signal, onProgress }, { ...account, executor }).execute(),
      options.to && [options.to],
    );
  }

  /** Writes the dead letter's rows as a file to fix. Once mended, that file loads through `run`, and only adds rows. */
  async rejects(to: Sink, { table, signal }: RejectsOptions = {}): Promise<RunResult> {
    const { planRejects } = await import('./mended/plan-rejects.js');
    const run = planRejects(this.#definition, to, table).then(
      (plan) => new Run(plan, { signal }).execute(),
      (error: unknown) => RunResult.ofFailure(redactError(error, this.#definition.settings.redactor)),
    );
    return closingSinks([to], run);
  }

  /** What is saved of the last run, if anything. It takes no lock, and rejects with a coded error if that can't be read. */
  async state(): Promise<StateReport | undefined> {
    const { reportState } = await import('./state/report.js');
    return reportState(draftPlan(this.#definition)).catch((error: unknown) => {
      throw redactError(error, this.#definition.settings.redactor);
    });
  }

  /** The last 50 runs and replays of a pipeline with a name and a workspace, newest first. */
  async runs(): Promise<RunEntry[]> {
    const { name, workspace } = this.#definition.settings;
    if (name === undefined || !workspace) return [];
    return new (await import('./state/run-log.js')).RunLog(workspace, name).read();
  }

  /** As `run`, but workers read the splits, and only the commit is made here. `@rowmill/bullmq` has a dispatcher. */
  async distribute(dispatcher: Dispatcher, options: DistributeOptions = {}): Promise<RunResult> {
    const [{ planDistributed }, { DistributedExecutor }] = await Promise.all([
      import('./distributed/plan-distributed.js'),
      import('./distributed/distributed-executor.js'),
    ]);
    const { signal, onProgress, restart, sourceMoved } = options;
    return this.#withPlan(
      { command: 'run' },
      () => planDistributed(this.#definition),
      (plan, account) =>
        new Run(
          { ...plan, tables: [...plan.references, ...plan.tables] },
          { signal, onProgress, restart, sourceMoved },
          {
            ...account,
            executor: (tables, scope) => new DistributedExecutor(plan, tables, scope, dispatcher),
          },
        ).execute(),
    );
  }

  /** Opens the other end of a dispatcher. It rejects with `CONFIG_INVALID` if `distribute` would be refused. */
  async openWorker(): Promise<JobWorker> {
    const [{ planDistributed }, { SplitWorker }] = await Promise.all([
      import('./distributed/plan-distributed.js'),
      import('./distributed/split-worker.js'),
    ]);
    return new SplitWorker(await planDistributed(this.#definition));
  }

  /** What a distributed run and its workers know each other by. */
  async identity(): Promise<PipelineIdentity> {
    return (await import('./distributed/identity.js')).identityOf(this.#definition);
  }

  /** A refusal is a failed result, like any other failure. */
  #withPlan<Planned>(
    how: Parameters<typeof accounted>[1],
    plan: () => Promise<Planned>,
    run: (planned: Planned, account: Account) => Promise<RunResult>,
    sinks = Array.from(this.#definition.tables.values(), ({ sink }) => sink),
  ): Promise<RunResult> {
    const { tables, settings } = this.#definition;
    const refused = (error: unknown) =>
      RunResult.ofFailure(redactError(error, settings.redactor), [...tables.keys()]);
    const result = accounted(this.#definition, how, (account) =>
      plan().then((planned) => run(planned, account), refused),
    );
    return closingSinks(sinks, result);
  }
}

/** Runs a plan here: in one pass if it may speculate, and with retries if it has a checkpoint. */
async function runPlan(plan: Plan, options: RunOptions, account: Account): Promise<RunResult> {
  const { logger } = plan.settings;
  const speculation = await Speculation.allowedIn(plan, options);
  if (speculation) {
    const speculative = new Run(plan, options, { ...account, speculate: speculation.begin }).execute();
    // Rows in the wrong types can fail in any way, and two passes would have failed with the file's first fault.
    await speculative.catch(() => undefined);
    if (!speculation.isOpen || options.signal?.aborted) return speculative;
    logger?.log('info', 'starting over, with a pass for the types first');
  }
  const attempt = () => new Run(plan, options, account).execute();
  return plan.tables.some(({ state }) => state?.isCheckpointed)
    ? withRetries(attempt, account.attempts, { signal: options.signal, logger })
    : attempt();
}

function tablesOf(options: PipelineOptions<unknown>): Iterable<[string, TableOptions]> {
  if (!('tables' in options)) return [[options.source.name ?? 'rows', options]];
  return Symbol.iterator in options.tables ? options.tables : Object.entries(options.tables);
}

function requireCount(name: string, value: number | undefined, least: number): void {
  if (value !== undefined && !(Number.isInteger(value) && value >= least)) {
    throw new RangeError(`${name} must be a whole number of at least ${least}`);
  }
}

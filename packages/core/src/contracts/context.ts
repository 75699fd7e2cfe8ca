import type { Batch } from '../batch.js';
import type { Limits } from '../limits.js';
import type { Finding, Rejection } from '../validation-message.js';
import type { Rules } from './rules.js';
import type { Transaction } from './sink.js';
import type { Checkpoint, History, Notes } from './state.js';
import type { WorkerPool } from './worker-pool.js';

export type LogLevel = 'debug' | 'info' | 'warning' | 'error' | 'critical';

/** Takes lines about the run itself. What concerns the data is in the result's messages instead. */
export interface Logger {
  log(level: LogLevel, message: string): void;
}

export interface RunIdentity {
  /** A UUID that starts with the time. It stays the same when a run is resumed, and on all its workers. */
  readonly id: string;
  /** Set if another process may take up this one's work. No two runs with one owner are under way at once. */
  readonly owner?: string;
}

/** What the engine lends a component for one run. It must not be used after that run. */
export interface Context {
  /** Aborts when the run is cancelled or over. Whatever waits on the outside world should stop then. */
  readonly signal: AbortSignal;
  readonly run: RunIdentity;
  readonly logger: Logger;
  readonly workers: WorkerPool;
  readonly limits: Limits;
  /** The sink lets a later row override an earlier one, so keys need only be unique within each file. */
  readonly overridesRows?: boolean;

  /** Adds a message to the result. It affects no row, but one that is severe enough fails the run. */
  report(finding: Finding): void;

  /**
   * Marks a row as bad, or with a lesser severity just remarks on it; the engine adds its place and decides what follows. Leave the row in its batch.
   * A source calls this just before it yields that batch, with nulls where it could not read.
   * A processor or sink calls it on the batch that it was given, before it returns.
   *
   * @returns False if the run will fail at this row, so that looking for more is wasted.
   */
  reject(batch: Batch, index: number, rejection: Rejection): boolean;

  /** Only with a checkpoint. Asked once in a run for each thing to note. Components that use one name are told apart by the order in which they ask. */
  readonly notes?: (name: string) => Notes;

  /** Gives all the sinks that ask with one key the same transaction. The engine commits and closes it. */
  readonly enlist: <Shared extends Transaction>(key: object, open: () => Promise<Shared>) => Promise<Shared>;
}

export interface ReadProgress {
  /** A source that infers types is `scanning` before it yields anything. */
  readonly phase: 'scanning' | 'reading';
  /** How much of the phase is done, from 0 to 1, if the source can tell. */
  readonly fraction?: number;
}

/** How a source came to its columns. */
export interface Explanation {
  /** What it guessed, as the options of a pipeline file that would say it. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Why each column has its type, in a few words. */
  readonly reasons: ReadonlyMap<string, string>;
  /** If it holds several tables and could not choose: the options that pick each, by its name. */
  readonly tables?: ReadonlyMap<string, Readonly<Record<string, unknown>>>;
}

export interface ReadContext extends Context {
  /** The engine takes no more rows than this, so a fault beyond them must not fail the read. */
  readonly maxRecords?: number;
  /** With declared types, a reader of text decodes straight to them. */
  readonly declared?: Pick<Rules, 'match' | 'names'>;
  /** Someone will ask the batches' origins for `text` or `originals`. */
  readonly keepsText?: boolean;
  readonly checkpoint?: Checkpoint;
  /** With a checkpoint, or for a source that has `increments`. */
  readonly history?: History;
  /**
   * Only if the run can start over. A source calls it before it yields rows in types that it has guessed, and calls the
   * function that it gives once they have proved right. If the run fails between the two, it is made again without this.
   */
  readonly guess?: () => () => void;
  progress(progress: ReadProgress): void;
  explain?(explanation: Explanation): void;
}

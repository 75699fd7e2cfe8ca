import type { Batch } from '../batch.js';
import type { Limits } from '../limits.js';
import type { Finding, Rejection } from '../validation-message.js';
import type { Notes } from './state.js';
import type { WorkerPool } from './worker-pool.js';

/** The importance of a line of the log, from `debug` up to `critical`. */
export type LogLevel = 'debug' | 'info' | 'warning' | 'error' | 'critical';

/**
 * A logger takes lines about the run itself. Anything that concerns the data goes to `Context.report`
 * instead.
 *
 * @example
 * const logger: Logger = { log: (level, message) => console.error(`${level}: ${message}`) };
 */
export interface Logger {
  log(level: LogLevel, message: string): void;
}

/** A run's identity names one run of one table, for a component that labels what it stages or writes. */
export interface RunIdentity {
  /**
   * The run's id is a UUID that starts with the time. It stays the same when the run is resumed, and on all
   * its workers.
   */
  readonly id: string;
  /**
   * The owner is set if another process may take up this run's work. No two runs with one owner are under way
   * at once.
   */
  readonly owner?: string;
}

/**
 * A sink's mode says what it does with the rows that it already has: `append` keeps them, `upsert` overwrites
 * those with a new row's key, and `replace` removes them, or at least those in the partitions that it writes.
 */
export type SinkMode = 'append' | 'upsert' | 'replace';

/**
 * A context holds the services that the engine lends to one component for one table of one run, such as
 * cancellation, logging and the reporting of bad rows. It must not be used after that run.
 */
export interface Context {
  /**
   * This signal aborts when the run is cancelled or over. Anything that waits on the outside world should
   * stop then.
   */
  readonly signal: AbortSignal;
  readonly run: RunIdentity;
  readonly logger: Logger;
  readonly workers: WorkerPool;
  readonly limits: Limits;
  /** The mode of the table's sink, if it has one. */
  readonly sinkMode?: SinkMode;

  /**
   * Adds a message to the run's result. The message affects no row, but one that is severe enough fails the
   * run.
   */
  report(finding: Finding): void;

  /**
   * Marks a row as bad, or with a lesser severity only remarks on it. Leave the row in its batch: the engine adds its
   * place, and decides what becomes of it.
   *
   * A source calls this just before it yields the batch, with nulls where it could not read. A processor or a sink
   * calls it on the batch that it was given, before it returns.
   *
   * @returns False if the run will fail at this row, so that looking for more is wasted.
   * @example
   * context.reject(batch, index, { code: 'BAD_ZIP', column: 'zip', message: 'this is no postal code' });
   */
  reject(batch: Batch, index: number, rejection: Rejection): boolean;

  /**
   * Returns the notes in which this component keeps its state for a resumed run. This member exists only when
   * the run has a checkpoint. Call it once in a run for each name.
   */
  readonly notes?: (name: string) => Notes;

  /**
   * Yields the rows of a table that this source or processor `needs`, with their origins. It yields nothing for a
   * table whose source gave no columns. Only the components of a table that needs others have this member.
   */
  readonly rowsOf?: (table: string) => AsyncIterable<Batch>;
}

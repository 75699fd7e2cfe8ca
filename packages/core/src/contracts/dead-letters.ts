import type { Schema } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { Original, Place, ReadingHints } from '../origin.js';
import type { Finding } from '../validation-message.js';
import type { Context } from './context.js';
import type { Source } from './source.js';

/**
 * A reading records the schema and hints with which a row was first read, so that a replay can read it in the
 * same way.
 */
export interface Reading {
  readonly schema: Schema;
  readonly hints?: ReadingHints;
}

/**
 * A dead letter is a rejected row as its source had it, with its place and the reasons for rejecting it. The
 * engine has already left out the columns that `omit` names.
 */
export type DeadLetter = Place &
  Original & {
    /** The id of the run that rejected the row. */
    readonly run: string;
    readonly table: string;
    /** A hash of the row's destination, which tells apart the pipelines that share a dead letter store. */
    readonly destination: string;
    /** The pipeline's name, if it has one. It tells apart the pipelines that share a destination too. */
    readonly pipeline?: string;
    /** A hash of the processors' `fixedValues`, if any. It tells apart the tenants that share a pipeline. */
    readonly fixed?: string;
    readonly stage: string;
    readonly messages: readonly Finding[];
    /**
     * The columns that `omit` left out of the record. A row that could not be split into columns has an empty
     * `raw` instead.
     */
    readonly omitted?: readonly string[];
    /** Those of the omitted columns that had no value. */
    readonly omittedEmpty?: readonly string[];
    /** Names the row in a file of rows to fix. It stays the same if the row comes back and is rejected again. */
    readonly ref?: string;
    /** How the row was read. All the dead letters of one batch share this object. */
    readonly reading: Reading;
  };

/**
 * A dead letter store keeps the rows that runs reject, so that a run can go on past a bad row without losing
 * it. Implement it to keep them somewhere other than in a file.
 */
export interface DeadLetterStore {
  /** The store's location as messages show it, such as a path. */
  readonly name: string;
  /** The run fails when more than this many rows of one table are rejected. */
  readonly maxRows?: number;
  /** The run fails if more than this percentage of a table's rows are rejected. */
  readonly maxPercent?: number;
  /** The source columns whose values must be kept out of the dead letters, the messages and the log. */
  readonly omit?: readonly string[];

  /** Opens the store for writing. It is called at most once in a run, at the first rejected row. */
  open(context: Context): Promise<DeadLetterWriter>;

  /** Encodes dead letters on a worker of a distributed run, as bytes that `DeadLetterWriter.adopt` takes. */
  encode?(letters: readonly DeadLetter[]): Uint8Array;

  /** Starts a replay of the dead letters of these tables. It opens nothing. */
  replay?(tables: readonly ReplayedTable[]): Replay;

  /** Gives what fixing one table's rows by way of a file needs. It opens nothing. */
  mending?(table: Omit<ReplayedTable, 'source'>): Mending;

  /**
   * Names the place that the store writes to, as `Sink.identify` does, so that a run can't overwrite its own
   * input.
   */
  identify?(): Promise<string | undefined>;
}

/**
 * A dead letter writer does one run's writing to a `DeadLetterStore`. Dead letters must be durable no later
 * than the good rows beside them, so `prepare` is called before each commit of the sinks and `commit` after
 * it. More writes may follow. The last call is `close`.
 */
export interface DeadLetterWriter {
  /**
   * The refs of the dead letters that this writer was given and the store already had. Those stay due after this run has
   * replaced its table's rows, and any others become stale. To save memory, it may leave some out.
   */
  readonly repeated?: ReadonlySet<string>;
  /**
   * Writes dead letters, which come in source order. A dead letter that the store already has is not kept
   * twice.
   */
  write(letters: readonly DeadLetter[]): Promise<void>;
  /** Writes dead letters that the store's `encode` has already encoded, by the same rules as `write`. */
  adopt?(encoded: Uint8Array): Promise<void>;
  prepare(): Promise<void>;
  commit(): void;
  /** Discards what was written since the last commit, and frees all resources. */
  close(): Promise<void>;
}

/** A table whose dead letters are to be replayed, as `DeadLetterStore.replay` receives it. */
export interface ReplayedTable extends Pick<DeadLetter, 'destination' | 'pipeline' | 'fixed'> {
  readonly name: string;
  /** The table's original source, whose `splitRow` splits a `raw` row that the user has corrected. */
  readonly source: Source;
}

/** A replay supplies the source and the dead letter store of a run that loads stored dead letters again. */
export interface Replay {
  /**
   * Returns a source of one table's dead letters. Its saved state lists the dead letters that have been
   * loaded.
   */
  sourceOf(table: string): Source;
  /** The store that takes the rows which are rejected again. */
  readonly store: DeadLetterStore;
  /** Returns the id of the run that first rejected a row of the current batch. */
  runOf(batch: Batch, index: number): string;
  /** Returns what `DeadLetterWriter.repeated` calls a row of the current batch. */
  refOf?(batch: Batch, index: number): string;
  /** Removes the dead letters that were loaded, and updates the others. It is called after the commit. */
  finish(): Promise<void>;
}

/** A mending gives out one table's dead letters for a file of rows to fix, and keeps track of those that come back. */
export interface Mending {
  /** Yields the dead letters in the order in which they were written, each with its `ref`. */
  letters(): AsyncIterable<DeadLetter> | Iterable<DeadLetter>;
  /** Returns the refs of the rows that mended files or replays have loaded, and that no run has rejected since. */
  loaded(): Promise<ReadonlySet<string>>;
  /**
   * Records, before a commit, that a run is loading these rows. It returns those that another run has claimed or loaded.
   * The claims must outlast a crash, and hold until `finish` is given that run.
   */
  claim(refs: readonly string[], run: string): Promise<string[]>;
  /**
   * Takes out the dead letters of the rows that a mended file loaded, and all but the latest of each row that it failed
   * to. It is called after the commit, or with no rows to end the claims of a run that committed nothing.
   */
  finish(loaded: ReadonlySet<string>, failed: ReadonlySet<string>, run?: string): Promise<void>;
}

import type { Schema } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { Context } from './context.js';
import type { Rules } from './rules.js';
import type { Checkpoint, SourceState } from './state.js';

/** A source passes this to `ReadContext.progress` to say how far it has read. */
export interface ReadProgress {
  /**
   * The phase is `scanning` while a source infers types, before it yields anything, and `reading` after that.
   */
  readonly phase: 'scanning' | 'reading';
  /** How much of the phase is done, from 0 to 1, if the source can tell. */
  readonly fraction?: number;
}

/**
 * An explanation says how a source chose its columns and their types. `rowmill inspect` and `rowmill init`
 * show it.
 */
export interface Explanation {
  /** The settings that the source detected, spelled as the options of a pipeline file. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Why each column has its type, in a few words. */
  readonly reasons: ReadonlyMap<string, string>;
  /**
   * The options that select each table, by the table's name. This is set if the source holds several and
   * could not choose.
   */
  readonly tables?: ReadonlyMap<string, Readonly<Record<string, unknown>>>;
}

/**
 * A read context is the `Context` that a source or a format's reader gets. It adds what a read can use, such
 * as the declared columns, the checkpoint and saved state. A plain source can ignore all of these.
 */
export interface ReadContext extends Context {
  /** The engine takes no more than this many rows, so a fault beyond them must not fail the read. */
  readonly maxRecords?: number;
  /** The declared columns. A reader of text decodes straight to their types. */
  readonly declared?: Pick<Rules, 'match' | 'names' | 'aliases' | 'extraColumns'>;
  /**
   * Whether the batches' origins will be asked for `text` or `originals`. If not, the source needn't keep its
   * text.
   */
  readonly keepsText?: boolean;
  /**
   * The checkpoint says where to resume, and takes the source's offsets. It exists only when the run has a
   * checkpoint.
   */
  readonly checkpoint?: Checkpoint;
  /**
   * The state that the source saved in its last run. It exists when the run has a checkpoint or the source
   * has `increments`.
   */
  readonly state?: SourceState;

  /**
   * Lets a source yield rows in a speculative schema. This member exists only if the run can start over
   * unnoticed. Call it before the first such row, and call the function that it returns once the schema has
   * proved right. If the run fails between the two calls, the engine repeats the run without this member.
   */
  readonly speculate?: () => () => void;

  /** This signal aborts when the run will make no further attempt, whereas `signal` ends with each. */
  readonly ended?: AbortSignal;

  /**
   * This member exists if the sink removes the rows that an incremental source no longer has. From the same
   * snapshot as its rows, the source must `add` all the others, with the columns that `columns` picks from its own.
   */
  readonly unread?: {
    columns(schema: Schema): Promise<readonly string[]>;
    add(batch: Batch): Promise<void>;
    /** Takes back all that were added, before the first batch of a source that will read them after all. */
    clear(): void;
  };

  /**
   * This member exists if each file's rows take the place of those that it gave before. A source with `increments`
   * calls it before its first batch, with all the files that it will read, as `Place.file` names them.
   */
  readonly readsWhole?: (files: readonly string[]) => void;

  /**
   * Tells whether a destination would lose rows, or get wrong values, if the source left out some of its rows for now.
   * The source must then fail instead.
   */
  readonly needsEveryRow?: () => Promise<boolean>;

  /** True if no other table is read after this one, so that what the sources share need not outlast its rows. */
  readonly isLastTable?: boolean;

  /**
   * Returns one resource, such as a snapshot of a database, to all the run's sources that ask with the same
   * key. The engine closes the resource once every table has been read.
   */
  share<Resource extends { close(): Promise<void> }>(
    key: object,
    open: () => Promise<Resource>,
  ): Promise<Resource>;

  progress(progress: ReadProgress): void;
  explain?(explanation: Explanation): void;

  /** Adds to what the run's result says was read: some files, which may be none, or where the cursor goes in this run. */
  record?(read: {
    files?: readonly string[];
    cursor?: { before: string | null; after: string | null };
    /** The rows of a file that were skipped by default as blank, which a comparison may take for rows of nulls. */
    blankRows?: { file: string; count: number };
  }): void;
}

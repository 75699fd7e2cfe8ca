/**
 * A pipeline's saved state, as `StateStore.load` returns it. It consists of a small head, and an append-only
 * log whose id and length the head records.
 */
export interface StoredState {
  readonly head: string;
  /**
   * Reads the log with this id. The result may be longer than the head says, and is empty if the log is
   * missing.
   */
  readLog(id: string): Promise<Uint8Array>;
}

/** The bytes that `StateStore.save` adds to a state's log, and where in the log they go. */
export interface LogAddition {
  readonly id: string;
  /** Where in the log the bytes go. With 0, this log replaces any other. */
  readonly offset: number;
  readonly bytes: Uint8Array;
}

/** A state key names one saved state, for `Workspace.state` and `Sink.openState`. */
export interface StateKey {
  /** The pipeline's name. */
  readonly name: string;
  /** A word in lower case, such as `run` or `replay`, which tells the states of one pipeline apart. */
  readonly purpose: string;
  /** A hash of the destination. State of format version 1 has none. */
  readonly destination?: string;
}

/**
 * A state store keeps one saved state, in files or in a sink's database. It only stores bytes: the engine
 * interprets and checks them.
 */
export interface StateStore {
  /** The store's location as messages show it. */
  readonly name: string;

  load(): Promise<StoredState | undefined>;

  /**
   * Saves the head and the addition to the log, both or neither. A sink's store saves them with the sink's
   * next commit, and any other store before the promise resolves.
   */
  save(head: string, log: LogAddition): Promise<void>;

  /** Deletes the state at once. It is called before any row is written. */
  clear(): Promise<void>;

  /** Returns the heads of the other states in the same place that may belong to this pipeline. */
  otherHeads?(): Promise<string[]>;
}

/**
 * Notes hold the state that one component needs if a checkpointed run is resumed. They are dropped when the
 * run finishes.
 */
export interface Notes {
  /** The notes that were committed before this attempt, in order. */
  readonly saved: readonly Uint8Array[];
  /** Adds a note, which is committed with the current batch. */
  add(note: Uint8Array): void;
}

/**
 * An offset is a position in a source from which a checkpoint resumes. Reading from `start` and skipping
 * `skip` rows gives the next row.
 */
export interface Offset {
  /**
   * A position that the source can seek to, in a form of its own choosing that survives JSON. Undefined means
   * the beginning.
   */
  readonly start?: unknown;
  readonly skip: number;
}

/**
 * A source or a reader that can seek uses this to learn where to resume, and to report its offsets. It is
 * given as `ReadContext.checkpoint`.
 */
export interface Checkpoint {
  /**
   * The `Offset.start` to read from, or undefined for the beginning. The engine does the skipping of rows.
   */
  readonly from?: unknown;

  /**
   * Tells the engine how to find the source's offset. Call it just before yielding a batch. The engine calls
   * `after` with the number of rows that have been yielded since this call.
   */
  mark(after: (rows: number) => Offset): void;
}

/**
 * A phase says how a run relates to the saved state, so that a source knows where to start.
 * - `fresh`: it starts from the beginning, or from the last run's cursor.
 * - `resume`: it goes on from a checkpoint.
 * - `finished`: the last run read everything. The source yields no new row, or fails with `SOURCE_CHANGED`.
 * - `readOnly`: it has a limit, so it uses the cursor but saves nothing.
 */
export type Phase = 'fresh' | 'resume' | 'finished' | 'readOnly';

/**
 * A source's state is what it keeps from one finished run to the next, such as the cursor of an incremental
 * load.
 */
export interface SourceState {
  readonly phase: Phase;
  /** The value that the last finished run passed to `setCursor`. */
  readonly cursor: unknown;
  /**
   * Whether the user has said that this is the source which the state describes, although it is now somewhere
   * else.
   */
  readonly hasMoved: boolean;
  /** It is there if the source has `versions` and the sink appends. The source must then mark every batch. */
  readonly versions?: Versions;

  /**
   * Sets the next run's `cursor`, which is saved only if this run succeeds.
   *
   * @param cursor Any value that survives a round trip through JSON.
   * @param summary Describes the cursor in a few words, for `rowmill state`.
   */
  setCursor(cursor: unknown, summary: string): void;
}

/** An overlap describes one batch of an overlapping source, for `Versions.mark`. */
export interface Overlap {
  /** The columns that identify a row. Without any, the declared primary key or the sink's key is used. */
  readonly key?: readonly string[];
  /** The column that changes whenever a row does. A version of a row is its key and its cursor. */
  readonly cursor: string;
  /** Set this if one run may give a version twice, as pages that shift do. */
  readonly repeats?: boolean;
  /**
   * Returns undefined if no later run can give this row again. Otherwise it returns a horizon, which is any text from
   * which `forget` can later tell that, such as the row's cursor.
   */
  horizonOf(sourceIndex: number): string | undefined;
}

/**
 * Versions let an overlapping source feed a sink that appends. The engine remembers the rows that the source may give
 * again, and filters them out when it does.
 */
export interface Versions {
  /** The horizons of the rows that earlier runs remembered. */
  readonly horizons: readonly string[];
  /** Describes a batch. Call it just before yielding the batch. */
  mark(overlap: Overlap): void;
  /** Gives the test for horizons whose rows no later run can give. It is applied when the run has succeeded. */
  forget(isPassed: (horizon: string) => boolean): void;
}

/** A pipeline's saved state is a small head, and a log that the head names and measures. */
export interface StoredState {
  readonly head: string;
  /** It may be longer than the head says, or be empty if it is missing. */
  readLog(id: string): Promise<Uint8Array>;
}

export interface LogAddition {
  readonly id: string;
  /** With 0, this log takes the place of any other. */
  readonly offset: number;
  readonly bytes: Uint8Array;
}

export interface StateKey {
  /** The pipeline's. */
  readonly name: string;
  /** A word in lower case, which keeps its states apart. */
  readonly purpose: string;
}

/** Where one pipeline's state is kept. The engine gives the content its meaning, and checks it. */
export interface StateStore {
  /** Where people will find it. */
  readonly name: string;

  load(): Promise<StoredState | undefined>;

  /** Saves both or neither. A sink's store does so with the sink's next commit, and any other before it resolves. */
  save(head: string, log: LogAddition): Promise<void>;

  /** Forgets everything at once. It comes before any row is written. */
  clear(): Promise<void>;
}

/** What one component needs if a checkpointed run is resumed. It is dropped when the run finishes. */
export interface Notes {
  /** Those that were committed before this attempt, in order. */
  readonly saved: readonly Uint8Array[];
  /** It is committed with the current batch. */
  add(note: Uint8Array): void;
}

/** Reading from `start` and passing over `skip` rows gives the next row. */
export interface Bookmark {
  /** The source's own. It must survive JSON. Undefined is the beginning. */
  readonly start?: unknown;
  readonly skip: number;
}

/** A source's or a reader's part in a checkpoint. */
export interface Checkpoint {
  /** The `start` to read from. The engine passes over the rows. */
  readonly from?: unknown;

  /** The last run read everything. The source fails with `SOURCE_CHANGED`, or yields no new row. */
  readonly isFinished: boolean;

  /** Called just before a batch is yielded. `after` gets how many rows have been yielded since this call. */
  mark(after: (rows: number) => Bookmark): void;
}

/** What a source keeps from one finished run to the next. */
export interface History {
  readonly value: unknown;
  /** It must survive JSON, and is saved only if the run succeeds. `summary` says it in a few words, for people. */
  set(value: unknown, summary: string): void;
}

import type { Batch } from '../batch.js';

/**
 * A committable describes the output that a writer has prepared, as text with which any process can publish
 * that output.
 */
export type Committable = string;

/** What a run did to a table's rows. The first three add up to the rows written. */
export interface RowChanges {
  readonly inserted: number;
  readonly updated: number;
  readonly unchanged: number;
  readonly deleted: number;
}

/**
 * A sink writer does one run's writing to a `Sink`. The calls come one at a time: `write` for each batch,
 * then `prepare`, then `commit`. After a cancellation or any failure, even one of `commit`, the last call is
 * `abort`.
 */
export interface SinkWriter {
  /**
   * Writes a batch. Batches come in source order, have the schema that `open` got, and may be empty. Reject a
   * batch's bad rows before the promise resolves.
   */
  write(batch: Batch): Promise<void>;

  /**
   * Takes rows that the source has but the sink will not get, since they were rejected or an incremental source
   * did not read them. The batch has only those of the sink's columns that can be told without processing the
   * rows, with nulls for unreadable values. It also takes those that `SinkContext.postpone` has put off.
   * It is called only with `Sink.removesAbsent`.
   */
  keep?(batch: Batch, why: 'rejected' | 'unread' | 'postponed'): Promise<void>;

  /**
   * Removes the old rows that have the same values as a row of this batch, which has some of the columns of
   * `Sink.partitionBy`. With `only_new` it is called before any `write`, with a row for each file to be read.
   */
  clear?(batch: Batch): Promise<void>;

  /**
   * Makes the rows written so far durable. It is called after each batch in a run that commits batch by
   * batch.
   */
  checkpoint?(): Promise<void>;

  /**
   * Does everything that can still fail, short of publishing. If the sink has a `committer`, this returns a
   * committable, and the writer must then hold nothing open, since it may get no further call.
   */
  prepare?(): Promise<Committable | void>;

  /**
   * Does what must wait until all the run's writers have prepared, such as deleting rows that others referred to.
   * It is called from the last table to the first.
   */
  finish?(): Promise<void>;

  /** What the writer has done so far, if it compares rows with those that it has. All other rows were unchanged. */
  readonly changes?: Omit<RowChanges, 'unchanged'>;

  /** Publishes all the rows and frees everything. It is not cancelled once it has begun. */
  commit(): Promise<void>;

  /**
   * Leaves the destination as it was at the last commit, and frees everything. A call that ignored the run's signal may
   * still be under way.
   */
  abort(): Promise<void>;
}

/**
 * A committer publishes what a sink's writers have prepared. It works in any process, so a later run can
 * finish the commit of one that was killed.
 */
export interface Committer {
  /**
   * Publishes a committable. Committing one twice is harmless. It resolves to false if the prepared output is
   * neither waiting nor already in place.
   */
  commit(committable: Committable): Promise<boolean>;

  /** Returns whether the destination still exists. Saved state is invalid without it. */
  hasOutput(): Promise<boolean>;
}

/**
 * A transaction lets several sinks commit together. They get it through `SinkContext.enlist`, and it commits
 * before their writers do.
 */
export interface Transaction {
  /**
   * Commits the work so far; more work may follow. It is not cancelled once it has begun. If the outcome
   * can't be known, it fails with `COMMIT_UNKNOWN`, and the run's dead letters are kept.
   */
  commit(): Promise<void>;

  /** Rolls back what is not committed, and frees all resources. It is the last call. */
  close(): Promise<void>;
}

/**
 * An adopting writer is a `SinkWriter` that can also take over the rows that workers have staged, without
 * writing them again.
 */
export interface AdoptingWriter extends SinkWriter {
  /**
   * Takes over all of one split's rows, or none. If it returns false, the engine passes the rows to `write`
   * instead.
   */
  adopt(committable: Committable): Promise<boolean>;
}

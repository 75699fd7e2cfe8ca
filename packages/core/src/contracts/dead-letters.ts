import type { Schema } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { Original, Place, ReadingHints } from '../origin.js';
import type { Finding } from '../validation-message.js';
import type { Context } from './context.js';
import type { Source } from './source.js';

/** How a row was read. */
export interface Reading {
  readonly schema: Schema;
  readonly hints?: ReadingHints;
}

/** A rejected row, as its source had it. */
export type DeadLetter = Place &
  Original & {
    readonly table: string;
    readonly stage: string;
    readonly messages: readonly Finding[];
    /** One object for all the letters of a batch. */
    readonly reading: Reading;
  };

export interface DeadLetterStore {
  /** Where people will find it. */
  readonly name: string;
  /** The run fails once more rows than this are rejected. */
  readonly maxRows?: number;
  /** It fails at its end if more than this share of the rows that it read were. */
  readonly maxPercent?: number;

  /** The source's columns that must not be kept. */
  readonly omit?: readonly string[];

  /** A letter without those columns, or any message or `raw` text that may hold them. */
  redact?(letter: DeadLetter): DeadLetter;

  /** Called at most once in a run, for its first rejected row, with the run's id and the names of all its tables. */
  open(context: Context, run: { id: string; tables: readonly string[] }): Promise<DeadLetterWriter>;

  /** For a worker: makes letters into what a writer can `adopt`, with nothing in it that is omitted. It opens nothing. */
  encoder?(
    context: Context,
    run: { id: string; tables: readonly string[] },
  ): (letters: readonly DeadLetter[]) => Uint8Array;
  /** For one table's letters. It opens nothing. */
  replay?(original: Source, table: string): Replay;

  /** As for a sink. */
  identify?(): Promise<string | undefined>;
}

/**
 * Letters must be durable no later than the rows beside them, so `prepare` comes before each of the sink's
 * commits and `commit` after it. More writes may follow. The last call is `close`.
 */
export interface DeadLetterWriter {
  /** Letters come in source order. One that the store already has is not kept twice. */
  write(letters: readonly DeadLetter[]): Promise<void>;
  /** As `write`, for what the store's `encoder` made. */
  adopt?(encoded: Uint8Array): Promise<void>;
  prepare(): Promise<void>;
  commit(): void;
  /** Takes back what was written since the last commit, and frees everything. */
  close(): Promise<void>;
}

/** The two ends of a run that reads a store's letters again. */
export interface Replay {
  /** Its history is the letters that went through. */
  readonly source: Source;
  /** Takes the rows that are rejected again. */
  readonly store: DeadLetterStore;
  /** The id of the run that first rejected a row of the current batch. */
  runOf(batch: Batch, index: number): string;
  /** After the commit: takes out the letters that went through, and brings the others up to date. */
  finish(): Promise<void>;
}

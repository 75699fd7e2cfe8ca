import type { Original, Place } from '../origin.js';
import type { Finding } from '../validation-message.js';
import type { Context } from './context.js';

/** A rejected row, as its source had it. */
export type DeadLetter = Place &
  Original & {
    readonly table: string;
    readonly stage: string;
    readonly messages: readonly Finding[];
  };

export interface DeadLetterStore {
  /** Where people will find it. */
  readonly name: string;
  /** The run fails once more rows than this are rejected. */
  readonly maxRows?: number;
  /** It fails at its end if more than this share of the rows that it read were. */
  readonly maxPercent?: number;

  /** Called at most once in a run, for its first rejected row, with the names of all the run's tables. */
  open(context: Context, tables: readonly string[]): Promise<DeadLetterWriter>;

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
  prepare(): Promise<void>;
  commit(): void;
  /** Takes back what was written since the last commit, and frees everything. */
  close(): Promise<void>;
}

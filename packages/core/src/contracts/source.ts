import type { Batch } from '../batch.js';
import type { ReadingHints } from '../origin.js';
import type { ReadContext } from './context.js';
import type { Splitter } from './splits.js';

export interface Source {
  /** Names the table in results and messages. */
  readonly name?: string;

  /** True if it takes part in a `Checkpoint`, and gives the same rows in the same order each time. Otherwise it may say why not. */
  readonly resumes?: true | string;

  /** Set if its `History` lets it read only what is new. With `overlapping`, it may give a row again. */
  readonly increments?: 'disjoint' | 'overlapping';

  /**
   * Yields the rows in order, in batches of one schema and of a few megabytes at most. Nothing is opened
   * until the first batch is asked for, and leaving early frees everything. A source that knows its
   * columns but has no rows yields one empty batch, so that the sink's old content is replaced.
   */
  read(context: ReadContext): AsyncIterable<Batch>;

  /** Whether a second read would give the same rows, so that the first may `guess`. It opens nothing. */
  canReadAgain?(): Promise<boolean>;
  /** True if it has `splitter`. Otherwise it may say why not. */
  readonly splits?: true | string;
  splitter?(): Promise<Splitter>;
  /** For a replay: a mended `raw` row's values by column, each as JSON, or undefined if it is not one row. */
  splitRow?(raw: string, hints: ReadingHints): Map<string, string> | undefined;

  /** Names what is read, without opening it. A run whose sink gives one of the same names is refused. */
  identify?(): Promise<string | readonly string[] | undefined>;
}

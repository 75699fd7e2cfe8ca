import type { Batch } from '../batch.js';
import type { ReadContext } from './context.js';

export interface Source {
  /** Names the table in results and messages. */
  readonly name?: string;

  /**
   * Yields the rows in order, in batches of one schema and of a few megabytes at most. Nothing is opened
   * until the first batch is asked for, and leaving early frees everything. A source that knows its
   * columns but has no rows yields one empty batch, so that the sink's old content is replaced.
   */
  read(context: ReadContext): AsyncIterable<Batch>;

  /** Names what is read, without opening it. A run whose sink gives one of the same names is refused. */
  identify?(): Promise<string | readonly string[] | undefined>;
}

import type { Batch } from '../batch.js';
import type { ReadingHints } from '../origin.js';
import type { Context } from './context.js';
import type { ReadContext } from './read-context.js';
import type { Splitter } from './splits.js';
import type { TableListing } from './tables.js';

/**
 * A source is where a table's rows come from. Only `read` is required; each other member adds a capability.
 *
 * @example
 * const source: Source = {
 *   async *read() {
 *     yield new Batch(tableFromArrays({ id: Int32Array.of(1, 2, 3) }));
 *   },
 * };
 */
export interface Source {
  /**
   * Yields the rows in order, in batches of one schema and of a few megabytes at most. It opens nothing until
   * the first batch is asked for, and frees everything if iteration stops early. A source that knows its
   * columns but has no rows yields one empty batch, so that the sink's old content is replaced.
   */
  read(context: ReadContext): AsyncIterable<Batch>;

  /** Names the table in results and messages. */
  readonly name?: string;

  /**
   * Lists the tables of the place that the source reads, such as a schema or a folder, for `each_table`. It is called
   * outside any run, and leaves nothing open.
   */
  tables?(context: Context): Promise<TableListing>;

  /**
   * Names the places that the source reads, without opening them. A run whose sink gives one of the same
   * names is refused.
   */
  identify?(): Promise<string | readonly string[] | undefined>;

  /**
   * Set this to true if the source gives the same rows in the same order each time, so that a checkpoint can
   * resume it. A string says why it can't be resumed.
   */
  readonly resumes?: true | string | undefined;

  /**
   * Set this if the source uses `context.state` to read only what is new. With `overlapping`, a later run may
   * give a row again.
   */
  readonly increments?: 'disjoint' | 'overlapping' | undefined;

  /** Set this if an incremental source gives `context.unread` the keys of the rows that it doesn't read. */
  readonly listsUnread?: boolean;

  /**
   * Set this if an overlapping source uses `context.state.versions`, so that its sink may append. Without
   * `mayHaveKey`, the pipeline must declare a key. `isKeyGiven` says that an option names one, which an upsert refuses.
   */
  readonly versions?: { readonly mayHaveKey: boolean; readonly isKeyGiven?: boolean } | undefined;

  /**
   * Returns whether a second read would give the same rows, so that the first may use a speculative schema.
   * It opens nothing.
   */
  canReadAgain?(): Promise<boolean>;

  /**
   * Returns whether the source would read rows that this sink has written but not committed. If so, the
   * engine reads the source's table before it writes any table.
   */
  seesWritesOf?(sink: object): boolean;

  /**
   * Chooses, from the names of the run's tables, those that this source's rows are made from. The engine runs them
   * first, and `context.rowsOf` gives the rows that they wrote in this run. It opens no data.
   */
  needs?(tables: readonly string[]): readonly string[] | Promise<readonly string[]>;

  /**
   * Set this if the source yields the rows of the tables that it `needs` one by one, whatever other rows there are.
   * A replay then passes their replayed rows on to it. Any other table that is made from tables is never replayed.
   */
  readonly passesRows?: boolean;

  /**
   * Returns the splitter that cuts the source into splits for a distributed run. A string says why the source
   * can't be cut.
   */
  readonly splitter?: (() => Promise<Splitter>) | string | undefined;

  /**
   * Splits the corrected `raw` text of a dead letter for a replay. It returns each column's value as JSON, or
   * undefined if the text is not exactly one row.
   */
  splitRow?(raw: string, hints: ReadingHints): Map<string, string> | undefined;
}

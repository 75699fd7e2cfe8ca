import type { Schema } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { Context } from './context.js';

/**
 * An operator is what `Processor.open` returns. It processes the batches of one run, and holds whatever that
 * run must remember.
 */
export interface Operator {
  /**
   * Processes one batch. It is called for every batch, empty ones too, in source order and never
   * concurrently. It may change columns and drop rows, which count as filtered, but may not add rows. Every
   * call must return the same schema.
   *
   * A new `Batch` of the same length keeps the origin of the one given. Drop rows with `take` or `filter`
   * from `@rowmill/columns`, or later messages can't say where a row came from.
   */
  process(batch: Batch, context: Context): Batch | Promise<Batch>;

  /**
   * True while the operator has had no good row to learn its output's columns from. The engine then passes its empty
   * batches on only if the table ends that way, so later calls may return another schema.
   */
  readonly guessesColumns?: boolean;

  /** Frees what the operator holds. It is the last call, however the run ends. */
  close?(): void | Promise<void>;
}

/** What `add_columns` can fill a column with: a fixed value, or a fact about the row's place or about the run. */
export type AddedFrom = 'value' | 'file' | 'line' | 'row' | 'run_id' | 'run_started';

/** Where a column of a processor's output comes from: a column of its input, or something that the processor adds. */
export type Lineage = { readonly column: string } | { readonly from: AddedFrom };

/**
 * A processor changes a table's columns or drops its rows. A stateless processor has `process`. One that
 * remembers rows has `open` instead, so that each run starts afresh.
 *
 * @example
 * const countsRows: Processor = {
 *   open() {
 *     let rows = 0;
 *     return { process: (batch) => ((rows += batch.numRows), batch) };
 *   },
 * };
 */
export interface Processor extends Partial<Pick<Operator, 'process'>> {
  /**
   * Creates the operator for one run. It is called once, just before the first batch, with that batch's
   * schema.
   */
  open?(schema: Schema, context: Context): Operator | Promise<Operator>;

  /**
   * Chooses, from the names of the run's tables, those that this processor refers to. `context.rowsOf` gives all
   * their good rows, even in a run that loads only some, as a replay or a worker does. It opens no data.
   */
  needs?(tables: readonly string[]): readonly string[] | Promise<readonly string[]>;

  /**
   * Set this if the processor has no effects beyond the batches and messages that it produces. A run may then
   * start over.
   */
  readonly isPure?: boolean;
  /**
   * Set this to the processor's name if what happens to a row depends on other batches. A distributed run
   * then refuses the processor by that name.
   */
  readonly needsWholeTable?: string;
  /**
   * The values that the processor gives every row, such as a tenant, as any text. A rejected row is replayed or sent
   * out to be fixed only by a pipeline that has the same ones.
   */
  readonly fixedValues?: string;

  /**
   * Says where a column of the output comes from, without any data, so that the plan can follow it. A column that
   * is only converted exactly, or loses rows, still comes from the input's. Undefined means that it can't be told.
   */
  lineage?(column: string): Lineage | undefined;
}

import type { Batch } from '../batch.js';
import type { Context } from './context.js';

export interface Processor {
  /** It does nothing but give its batch and its messages, so a run that has it may start over. */
  readonly isPure?: boolean;
  /** What to call it, if a row's fate depends on other batches. A run that is spread over machines refuses it. */
  readonly needsWholeTable?: string;
  /**
   * Called once for each batch, empty ones too, in source order and never concurrently. It may change
   * columns and drop rows, which count as filtered, but not add rows. Every call must give the same schema.
   *
   * A fresh `Batch` of the same length keeps the origin of the one given. Drop rows with `take` or
   * `filter` from `@rowmill/columns`, or later messages can't say where a row came from.
   */
  process(batch: Batch, context: Context): Batch | Promise<Batch>;
}

import type { Batch } from '@rowmill/core';
import type { RowChanges } from '@rowmill/core/advanced';
import type { Loader, LoadPlan } from '../../contract/loading.js';

/** What one mode does to one table in one run. Each call is made in the transaction, once the run has the table's turn. */
export interface Mode {
  readonly plan: LoadPlan;
  readonly loader: Loader;
  /** What it has done so far, if it compares rows. */
  readonly changes?: Omit<RowChanges, 'unchanged'>;
  /** As `SinkWriter.keep`. */
  keep?(batch: Batch, why: 'rejected' | 'unread' | 'postponed'): Promise<void>;
  /** As `SinkWriter.clear`. */
  clear?(batch: Batch): Promise<void>;
  /**
   * Frees the unique values of the rows that the source no longer has. It must have been shown all the source's keys.
   * @param isAlone Whether the run writes no other table.
   */
  makeRoom?(isAlone: boolean): Promise<void>;
  /** Removes the rows that the source no longer has. */
  readonly removeAbsent?: () => Promise<void>;
}

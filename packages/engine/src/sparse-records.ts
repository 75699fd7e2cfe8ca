import type { RowRecord } from '@rowmill/columns';
import { refuseSparse } from '@rowmill/columns/internal';
import type { ReadContext } from '@rowmill/core';

const ADVICE =
  'Give the columns that you want, and set extraColumns to drop. To keep every field, put each record inside one field, which then holds its JSON.';

/** Counts the records of one read, and refuses them once they are a large table of mostly empty cells. */
export class SparseRecordsGuard {
  #rows = 0;
  #values = 0;

  constructor(private readonly context: ReadContext) {}

  /** @param columns How many of the table's columns nothing declares. */
  add(records: readonly RowRecord[], columns: number): void {
    if (columns === 0) return;
    const rows = (this.#rows += records.length);
    for (const record of records) this.#values += Object.keys(record).length;
    refuseSparse({ columns, rows, cells: rows * columns, values: this.#values }, this.context, ADVICE);
  }
}

import type { Schema, Table } from 'apache-arrow';
import type { Origin } from './origin.js';

/**
 * Some rows of a table on their way from a source to a sink. Nobody changes a batch or its buffers:
 * a stage that wants other rows or columns makes a new one.
 */
export class Batch {
  readonly origin?: Origin;

  /** @param table Held as given, not copied. */
  constructor(
    readonly table: Table,
    about: { origin?: Origin } = {},
  ) {
    this.origin = about.origin;
  }

  get schema(): Schema {
    return this.table.schema;
  }

  get numRows(): number {
    return this.table.numRows;
  }

  /** The same rows with other columns. To drop rows, use `take` or `filter` from `@rowmill/columns`. */
  withTable(table: Table): Batch {
    if (table.numRows !== this.numRows) {
      throw new RangeError(`withTable needs the batch's ${this.numRows} rows, but got ${table.numRows}`);
    }
    return new Batch(table, this);
  }
}

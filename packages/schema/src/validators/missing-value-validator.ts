import { columnIndices } from '@rowmill/columns';
import { nullRows } from '@rowmill/columns/internal';
import type { Batch, Context, Rejection } from '@rowmill/core';
import { TableValidator } from './table-validator.js';

/**
 * Checks that some columns have a value in every row, and reports `NULL_VALUE` for each null. The second argument can
 * give another severity, code or message.
 *
 * @example
 * const result = new MissingValueValidator(['email'], { severity: 'warning' }).validate(customers);
 */
export class MissingValueValidator extends TableValidator {
  constructor(
    private readonly columns: readonly string[],
    private readonly as: Partial<Pick<Rejection, 'severity' | 'code' | 'message' | 'problem' | 'hint'>> = {},
  ) {
    super();
  }

  override process(batch: Batch, context: Context): Batch {
    for (const [at, index] of columnIndices(batch.schema, this.columns).entries()) {
      const rejection = {
        code: 'NULL_VALUE',
        message: 'the column needs a value',
        column: this.columns[at],
        ...this.as,
      };
      for (const row of nullRows(batch.table, index)) context.reject(batch, row, rejection);
    }
    return batch;
  }
}

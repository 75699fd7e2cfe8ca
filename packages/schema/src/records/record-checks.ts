import { type RowRecord, toRecords } from '@rowmill/columns';
import {
  type Batch,
  codeOf,
  type Context,
  type Processor,
  quoted,
  type Rejection,
  ValidationSeverity,
} from '@rowmill/core';
import { thrownBy } from '@rowmill/core/advanced';
import type { RecordCheck, Violation } from './record-validator.js';

const REFUSED = 'This row is not accepted';

/** A record validator, with the name that messages call it by. */
export interface NamedCheck {
  readonly name: string;
  readonly check: RecordCheck;
}

/**
 * Runs a table's record validators. Every validator sees every row, so that a bad row is reported with all its reasons.
 */
export class RecordChecks implements Processor {
  constructor(
    private readonly checks: readonly NamedCheck[],
    private readonly key: readonly string[],
  ) {}

  async process(batch: Batch, context: Context): Promise<Batch> {
    for (const [row, record] of toRecords(batch.table).entries()) {
      for (const check of this.checks) {
        for (const rejection of await rejectionsBy(check, { ...record }))
          context.reject(batch, row, { ...rejection, label: this.#labelOf(record) });
      }
    }
    return batch;
  }

  #labelOf(record: RowRecord): Rejection['label'] {
    const text = this.key.map((column) => `${column} ${quoted(String(record[column]))}`).join(', ');
    return this.key.length > 0 ? { text, columns: this.key } : undefined;
  }
}

async function rejectionsBy({ name, check }: NamedCheck, record: RowRecord): Promise<Rejection[]> {
  const rejected = { code: 'REJECTED', message: `Rejected by ${name}` };
  try {
    if (!('validate' in check)) {
      const isValid: unknown = await check.isValid(record);
      // A validator that forgot to return would otherwise reject every row without saying why.
      if (isValid === undefined) throw new TypeError('isValid must return true or false');
      return isValid ? [] : [{ ...rejected, problem: REFUSED }];
    }
    const violations: unknown = await check.validate(record);
    if (!Array.isArray(violations)) throw new TypeError('validate must return a list');
    return (violations as Partial<Violation>[]).map(
      ({ code = rejected.code, field, severity = 'error', message = rejected.message }) => {
        if (!Object.values(ValidationSeverity).includes(severity))
          throw new TypeError('a severity is info, warning, error or critical');
        return {
          code: String(code),
          column: field ?? undefined,
          severity,
          message: String(message),
          problem: message === rejected.message ? REFUSED : String(message),
        };
      },
    );
  } catch (error) {
    if (codeOf(error) === 'COLUMN_NOT_FOUND') throw error;
    return [thrownBy(name, error)];
  }
}

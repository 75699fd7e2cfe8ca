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
import { isStandardSchema, parseRecord, thrownBy } from '@rowmill/core/advanced';
import type { ConvertedRows } from '../converted-rows.js';
import type { RecordCheck, Violation } from './record-validator.js';

const REFUSED = 'This row is not accepted';

/** A record validator, with the name that messages call it by. */
export interface NamedCheck {
  readonly name: string;
  readonly check: RecordCheck;
}

/** Names a validator after its class or its library, unless it has been given a name. */
export function named(validator: RecordCheck<never> | NamedCheck): NamedCheck {
  if (isStandardSchema(validator))
    return { name: `the ${validator['~standard'].vendor} schema`, check: validator };
  return 'check' in validator &&
    'name' in validator &&
    (typeof validator.check === 'object' || isStandardSchema(validator.check))
    ? validator
    : { name: validator.constructor.name, check: validator as RecordCheck };
}

/**
 * Runs a table's record validators. Every validator sees every row, so that a bad row is reported with all its reasons.
 * A Standard Schema expects nothing of its input, so it also sees the rows that broke a column's rule. Other code must
 * ask for them, since it may count on good values or remember the rows that it has seen.
 */
export class RecordChecks implements Processor {
  constructor(
    private readonly checks: readonly NamedCheck[],
    private readonly key: readonly string[],
    private readonly converted?: ConvertedRows,
  ) {}

  async process(good: Batch, context: Context): Promise<Batch> {
    const tolerant = this.checks.filter(
      ({ check }) => isStandardSchema(check) || ('seesBadRows' in check && check.seesBadRows),
    );
    const { batch, rejected } = (tolerant.length > 0 && this.converted?.withRejected(good)) || {
      batch: good,
    };
    for (const [row, record] of toRecords(batch.table).entries()) {
      for (const check of rejected?.[row] ? tolerant : this.checks) {
        for (const rejection of await rejectionsBy(check, record)) {
          // An unreadable value is null by now, so what is said of such a row as a whole may be untrue.
          if (rejected?.[row] && rejection.column === undefined) continue;
          context.reject(batch, row, { ...rejection, label: this.#labelOf(record) });
        }
      }
    }
    return good;
  }

  #labelOf(record: RowRecord): Rejection['label'] {
    const text = this.key.map((column) => `${column} ${quoted(String(record[column]))}`).join(', ');
    return this.key.length > 0 ? { text, columns: this.key } : undefined;
  }
}

async function rejectionsBy({ name, check }: NamedCheck, record: RowRecord): Promise<Rejection[]> {
  const rejected = { code: 'REJECTED', message: `Rejected by ${name}` };
  try {
    if (isStandardSchema(check)) return (await parseRecord(check, record)).rejections;
    if (!('validate' in check)) {
      const isValid: unknown = await check.isValid({ ...record });
      // A validator that forgot to return would otherwise reject every row without saying why.
      if (isValid === undefined) throw new TypeError('isValid must return true or false');
      return isValid ? [] : [{ ...rejected, problem: REFUSED }];
    }
    const violations: unknown = await check.validate({ ...record });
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

import type { RowRecord } from '@rowmill/columns';
import type { ValidationSeverity } from '@rowmill/core';

/** One thing that is wrong with a record. */
export class Violation {
  readonly code: string;
  readonly field?: string;
  readonly severity?: ValidationSeverity;
  readonly message: string;

  constructor({ code, field, severity = 'error', message }: Violation) {
    this.code = code;
    this.field = field;
    this.severity = severity;
    this.message = message;
  }
}

/** Any object with one of these two methods will do as a validator. Either may be async. */
export type RecordCheck<Row = RowRecord> =
  | { validate(record: Row): readonly Violation[] | Promise<readonly Violation[]> }
  | { isValid(record: Row): boolean | Promise<boolean> };

/** A base for validators that say why. */
export abstract class RecordValidator<Row = RowRecord> {
  abstract validate(record: Row): readonly Violation[] | Promise<readonly Violation[]>;

  async isValid(record: Row): Promise<boolean> {
    return (await this.validate(record)).every(
      ({ severity }) => severity === 'info' || severity === 'warning',
    );
  }
}

export function isRecordCheck(value: unknown): value is RecordCheck {
  const { validate, isValid } = (value ?? {}) as { validate?: unknown; isValid?: unknown };
  return typeof validate === 'function' || typeof isValid === 'function';
}

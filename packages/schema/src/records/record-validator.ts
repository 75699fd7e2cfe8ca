import type { RowRecord } from '@rowmill/columns';
import type { ValidationSeverity } from '@rowmill/core';
import { isStandardSchema, type StandardSchema } from '@rowmill/core/advanced';

/**
 * One problem that a record validator found in a record. The default severity, `error`, rejects the row, while `info`
 * and `warning` only add a message.
 *
 * @example
 * new Violation({ code: 'BAD_ZIP', field: 'zip', message: 'a postal code has five digits' });
 */
export class Violation {
  /** Names the kind of problem, in capitals. Messages are grouped by this code. */
  readonly code: string;
  /** The column that the problem is in, if it is in one. */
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

/**
 * What a table accepts as a record validator: any object with a `validate` method that lists a record's problems, or
 * with an `isValid` method that only passes or fails it. Either may be async. A Standard Schema, such as one of zod,
 * valibot or arktype, is one too. Only its issues count, and its output is not used.
 */
export type RecordCheck<Row = RowRecord> =
  | StandardSchema
  | {
      readonly seesBadRows?: boolean;
      validate(record: Row): readonly Violation[] | Promise<readonly Violation[]>;
    }
  | { isValid(record: Row): boolean | Promise<boolean> };

/**
 * The base class for a validator that checks one row at a time and says what is wrong with it. Use it for a rule that a
 * column's declaration can't express, such as one that compares two columns.
 *
 * @example
 * class EndsAfterStart extends RecordValidator<{ start: string; end: string }> {
 *   validate({ start, end }: { start: string; end: string }) {
 *     return end < start ? [new Violation({ code: 'BAD_PERIOD', field: 'end', message: 'is before start' })] : [];
 *   }
 * }
 */
export abstract class RecordValidator<Row = RowRecord> {
  /**
   * Set this to be given the rows that broke a column's type or rule too, so that they get all their problems at once.
   * A value that could not be read is null there.
   */
  declare readonly seesBadRows?: boolean;

  /** Returns the record's problems, or an empty list if it has none. */
  abstract validate(record: Row): readonly Violation[] | Promise<readonly Violation[]>;

  /** Resolves to true unless `validate` finds a problem with the severity `error` or `critical`. */
  async isValid(record: Row): Promise<boolean> {
    return (await this.validate(record)).every(
      ({ severity }) => severity === 'info' || severity === 'warning',
    );
  }
}

/** Whether a value can be used as a record validator, as a Standard Schema or by its `validate` or `isValid` method. */
export function isRecordCheck(value: unknown): value is RecordCheck {
  const { validate, isValid } = (value ?? {}) as { validate?: unknown; isValid?: unknown };
  return isStandardSchema(value) || typeof validate === 'function' || typeof isValid === 'function';
}

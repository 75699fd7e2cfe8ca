import type { RowRecord } from '@rowmill/columns';
import { exactNumber, scaledFloor } from '@rowmill/columns/text';
import { quoted, RowmillError } from '@rowmill/core';
import { RecordValidator, Violation } from './record-validator.js';

type Bound = number | bigint | null;

/**
 * A record validator that checks that fields are numbers within inclusive bounds, and reports `OUT_OF_RANGE` otherwise.
 * A null bound means no limit on that side, and a null value passes.
 *
 * @example
 * defineTable({ age: 'integer' }, { validators: [new NumericRangeValidator({ age: [0, 120] })] });
 */
export class NumericRangeValidator extends RecordValidator {
  override readonly seesBadRows = true;

  constructor(private readonly ranges: Readonly<Record<string, readonly [least: Bound, most: Bound]>>) {
    super();
  }

  validate(record: RowRecord): Violation[] {
    return Object.entries(this.ranges).flatMap(([field, [least, most]]) => {
      if (!Object.hasOwn(record, field))
        throw new RowmillError('COLUMN_NOT_FOUND', `there is no column ${quoted(field)}`, { column: field });
      const value = record[field] as string | Bound;
      if (value === null || (isInOrder(least, value) && isInOrder(value, most))) return [];
      const message = `${quoted(String(value))} is not a number from ${least ?? '-inf'} to ${most ?? 'inf'}`;
      return [new Violation({ code: 'OUT_OF_RANGE', field, message })];
    });
  }
}

/** Whether `low <= high`. A record holds a decimal as a string, which is compared exactly rather than as a float. */
function isInOrder(low: string | Bound, high: string | Bound): boolean {
  if (low === null || high === null || low === -Infinity || high === Infinity) return true;
  if (typeof low !== 'string' && typeof high !== 'string') return low <= high;
  const [first, second] = [exactNumber(String(low)), exactNumber(String(high))];
  if (!first || !second) return false;
  const scale = -Math.min(first.exponent, second.exponent);
  return scaledFloor(first, scale).floor <= scaledFloor(second, scale).floor;
}

import {
  Binary,
  Bool,
  type DataType,
  DateDay,
  Decimal,
  Float64,
  Int64,
  Time,
  Timestamp,
  TimeUnit,
  Utf8,
} from 'apache-arrow';
import { MAX_DECIMAL_DIGITS } from '@rowmill/columns/internal';
import type { Capacity } from './contract/catalog.js';

/** Undefined if the column has no precision, or one that Arrow's decimals can't match. */
export function decimalTypeOf({
  precision = Infinity,
  scale = 0,
}: Capacity & { kind: 'decimal' }): Decimal | undefined {
  return precision <= MAX_DECIMAL_DIGITS && scale >= 0 && scale <= precision
    ? new Decimal(scale, precision)
    : undefined;
}

/** The type that a column is read as, if it has a counterpart in Arrow. Its integers must fit in 64 signed bits. */
export function arrowTypeOf(capacity: Capacity): DataType | undefined {
  if (capacity.kind === 'decimal') return decimalTypeOf(capacity);
  const unit = 'places' in capacity && capacity.places === 9 ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND;
  const types: Partial<Record<Capacity['kind'], DataType>> = {
    integer: new Int64(),
    text: new Utf8(),
    binary: new Binary(),
    float: new Float64(),
    boolean: new Bool(),
    date: new DateDay(),
    time: new Time(unit, 64),
    timestamp: new Timestamp(unit),
    timestamptz: new Timestamp(unit, 'UTC'),
  };
  return types[capacity.kind];
}

import type { Problem } from '@rowmill/core';

const ZERO_DATE = /^0000-00-00( 00:00:00(\.0+)?Z?)?$/;

/** Whether a cell could not be read because it is MySQL's stand-in for no date. Such a cell is decoded as null. */
export function isZeroDate({ code, value }: Problem): boolean {
  return code === 'CONVERSION_FAILED' && typeof value === 'string' && ZERO_DATE.test(value);
}

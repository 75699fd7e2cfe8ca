import { type Data, type Float, Precision, util } from 'apache-arrow';

/** A 32-bit float times one of these is exact as a double, so it can be rounded without being spelled. */
const EXACT_SCALES = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12];

/**
 * Returns a function that reads a float column of any width. No value changes, since every narrower float is
 * exactly some double.
 */
export function floatsOf(data: Data): (index: number) => number {
  const values = data.values as Float64Array;
  if ((data.type as Float).precision !== Precision.HALF) return (index) => values[index];
  return (index) => util.uint16ToFloat64(values[index]);
}

/**
 * Returns the double that has a 32-bit float's shortest spelling, such as 0.1 rather than
 * 0.10000000149011612.
 */
export function shortestSingle(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const size = Math.abs(value);
  const wholeDigits = Math.floor(Math.log10(size)) + 1;
  for (let digits = 6; ; digits++) {
    const scale = EXACT_SCALES[digits - wholeDigits];
    const candidate = scale
      ? (Math.sign(value) * Math.round(size * scale)) / scale
      : Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
}

/** Returns a function that reads a float column as the doubles that its values are printed as. */
export function printedFloatsOf(data: Data): (index: number) => number {
  const floatAt = floatsOf(data);
  return (data.type as Float).precision === Precision.DOUBLE
    ? floatAt
    : (index) => shortestSingle(floatAt(index));
}

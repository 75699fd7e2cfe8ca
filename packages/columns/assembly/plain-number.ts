// The numbers that programs print, which are nearly all of them: a minus or none, digits with no zero in front, and
// perhaps a point and more digits. ./number.ts reads these too, among all the others, and is the plain twin.
import { byteAt, MINUS, POINT, ZERO } from './ascii';
import { digitRun, valueOfDigits, wholePowerOfTen } from './digits';

/** With its point, it then has at most 19 digits, and without one, at most 18. */
const LONGEST: u32 = 20;
const LONGEST_WHOLE: u32 = 18;

/** Where the digits start, if the text is such a number. */
export function digitsStartOf(start: usize): usize {
  return start + <usize>(byteAt(start) == MINUS);
}

/** How many digits come before the point or the end, or 0 if the text is no such number. */
export function plainWholeDigits(first: usize, end: usize): u32 {
  const length = <u32>(end - first);
  if (length - 1 >= LONGEST) return 0;
  const whole = digitRun(first, length);
  if ((<i32>(whole > LONGEST_WHOLE)) | ((<i32>(whole > 1)) & (<i32>(byteAt(first) == ZERO)))) return 0;
  if (whole == length) return whole;
  const places = length - whole - 1;
  return byteAt(first + whole) == POINT && places > 0 && digitRun(first + whole + 1, places) == places ? whole : 0;
}

export function placesOf(first: usize, whole: u32, end: usize): u32 {
  return <u32>max<i32>(<i32>(end - first - whole) - 1, 0);
}

/** All its digits as one integer. */
export function plainMantissa(first: usize, whole: u32, places: u32): u64 {
  const value = valueOfDigits(first, whole);
  return places == 0 ? value : value * wholePowerOfTen(places) + valueOfDigits(first + whole + 1, places);
}

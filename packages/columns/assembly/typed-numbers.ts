// This file stores the numbers of a declared column that has amounts, percentages or rounding. It is apart from
// decode.ts so that a column of bare numbers pays nothing for them.
import { readAmount, unit } from './amounts';
import { settleMark } from './decode';
import { end, isPlain, nullValueCount, start } from './grid';
import {
  endsInMinus,
  hasGroups,
  isShortened,
  readNumber,
  roundTo,
  storeInt64,
  storeScaled,
  takeAsPercent,
  toFloat,
  wholeDigits,
} from './number';
import { setBit, Storage } from './storage';
import { PERCENT } from './units';
import { isNullWord, nonFiniteAt, wordAt } from './words';

/** The members before `Stored` must stay in the order of `REMARKS` in ../src/text/amounts.ts. */
export const enum Outcome {
  Failed,
  Rounded,
  OtherCurrency,
  Stored,
}

const enum Rounding {
  None,
  HalfUp,
  HalfEven,
}

export let takesAmounts = false;
export let isPercent = false;
let currency: u32 = 0;
let rounding = Rounding.None;

/** Sets how the next column's numbers may be typed. `Amounts` in ../src/text/amounts.ts explains the parts. */
export function setAmounts(areTaken: bool, currencyBytes: u32, arePercent: bool, way: Rounding): void {
  takesAmounts = areTaken;
  currency = currencyBytes;
  isPercent = arePercent && !isPlain;
  rounding = way;
}

/** Stores the cell that was found last, as `storeCell` does, and returns what became of it. */
export function storeTyped(
  storage: Storage,
  places: i32,
  detail: i32,
  values: usize,
  validity: usize,
  row: i32,
): Outcome {
  if (start == end) return Outcome.Stored;
  if (!isPercent && readNumber(start, end)) {
    if (isPlain && (hasGroups || endsInMinus)) return Outcome.Failed;
  } else if (!isPlain && readAmount(start, end)) {
    if (isPercent != (unit == PERCENT)) return Outcome.Failed;
    if (!isPercent && unit != 0 && unit != currency)
      return currency == 0 ? Outcome.Failed : Outcome.OtherCurrency;
  } else {
    return storeWord(storage, values, validity, row) ? Outcome.Stored : Outcome.Failed;
  }
  if (!settleMark()) return Outcome.Failed;
  if (isPercent) takeAsPercent();
  const isRounded = rounding != Rounding.None && roundTo(places, rounding == Rounding.HalfEven);
  if (!storeNumber(storage, places, detail, values, row)) return Outcome.Failed;
  setBit(validity, row, 1);
  return isRounded ? Outcome.Rounded : Outcome.Stored;
}

/** Returns whether the cell is a word for null, or one such as `NaN` that it has stored in a column of floats. */
function storeWord(storage: Storage, values: usize, validity: usize, row: i32): bool {
  const value = storage == Storage.Float && !isPercent ? nonFiniteAt(start, end) : 0;
  if (value == 0) return nullValueCount < 0 && isNullWord(wordAt(start, end));
  store<f64>(values + 8 * row, value);
  setBit(validity, row, 1);
  return true;
}

function storeNumber(storage: Storage, places: i32, detail: i32, values: usize, row: i32): bool {
  if (storage == Storage.Float) {
    const value = toFloat();
    if (!isNaN(value)) store<f64>(values + 8 * row, value);
    return !isNaN(value);
  }
  if (places == 0 && !isPlain && isShortened()) return false;
  if (storage == Storage.Integer) return storeInt64(values + 8 * row);
  return wholeDigits() <= detail - places && storeScaled(values + 16 * row, places);
}

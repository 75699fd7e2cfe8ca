import { POINT } from './ascii';
import { Order, order } from './date-spellings';
import { powerOfTen } from './float';
import { end, findCell, isPlain, nullValueCount, start } from './grid';
import {
  days,
  epochSeconds,
  fitsNanoseconds,
  hasOffset,
  hasTime,
  nanoseconds,
  readIsoMoment,
  readSpelledMoment,
  readTime,
  seconds,
} from './moment';
import {
  endsInMinus,
  hasGroups,
  isShortened,
  mark,
  mayBeGroups,
  readNumber,
  storeInt64,
  storeScaled,
  takeAsGroups,
  toFloat,
  wholeDigits,
} from './number';
import { setBit, Storage } from './storage';
import { booleanOf, isNullWord, nonFiniteAt, wordAt } from './words';

export let decimalMark = POINT;
let isSure = false;
let dateOrder = Order.Unknown;

/**
 * Sets the spelling in which the next column is decoded. `Spelling` in ../src/text/spelling.ts explains the
 * parts.
 */
export function setSpelling(markByte: u32, isSureOfMark: bool, orderOfDates: Order): void {
  decimalMark = markByte;
  isSure = isSureOfMark;
  dateOrder = orderOfDates;
}

/**
 * Stores the cell that was found last, unless it is null. Returns false if the cell is neither null nor a
 * value of the type.
 */
export function storeCell(
  storage: Storage,
  places: i32,
  detail: i32,
  values: usize,
  validity: usize,
  row: i32,
): bool {
  if (start == end) return true;
  if (!storeValue(storage, places, detail, values, row))
    return nullValueCount < 0 && isNullWord(wordAt(start, end));
  setBit(validity, row, 1);
  return true;
}

/** Copies one cell's text to `to`, and returns its length. */
export function copyCell(column: i32, row: i32, emptyIsNull: bool, validity: usize, to: usize): u32 {
  if (!findCell(row, column) || (start == end && emptyIsNull)) return 0;
  for (let done: usize = 0; done < end - start; done += 16) v128.store(to + done, v128.load(start + done));
  setBit(validity, row, 1);
  return <u32>(end - start);
}

/** Returns false, and stores nothing, unless the cell is exactly a value of the type. */
function storeValue(storage: Storage, places: i32, detail: i32, values: usize, row: i32): bool {
  switch (storage) {
    case Storage.Integer:
      return inline.always(readQuantity()) && (isPlain || !isShortened()) && storeInt64(values + 8 * row);
    case Storage.Decimal:
      return (
        inline.always(readQuantity()) &&
        wholeDigits() <= detail - places &&
        !(places == 0 && !isPlain && isShortened()) &&
        storeScaled(values + 16 * row, places)
      );
    case Storage.Float: {
      const isNumber = inline.always(readQuantity());
      const value = isNumber ? toFloat() : nonFiniteAt(start, end);
      if (isNumber ? isNaN(value) : value == 0) return false;
      store<f64>(values + 8 * row, value);
      return true;
    }
    case Storage.Boolean: {
      const value = booleanOf(wordAt(start, end));
      setBit(values, row, max(value, 0));
      return value >= 0;
    }
    case Storage.Date:
      if (!readMoment() || hasTime) return false;
      store<i32>(values + 4 * row, days);
      return true;
    case Storage.Time:
      return readTime(start, end) && !hasOffset && storeTicks(values + 8 * row, seconds, places);
    default:
      if (!readMoment() || hasOffset != <bool>detail || (places == 9 && !fitsNanoseconds())) return false;
      return storeTicks(values + 8 * row, epochSeconds(), places);
  }
}

function readQuantity(): bool {
  if (!inline.always(readNumber(start, end)) || (isPlain && (hasGroups || endsInMinus))) return false;
  return inline.always(settleMark());
}

/** Returns whether the number that was read last has the column's marks. */
export function settleMark(): bool {
  if (mark == 0 || mark == decimalMark) return true;
  takeAsGroups();
  return mayBeGroups && isSure;
}

function readMoment(): bool {
  if (readIsoMoment(start, end)) return true;
  if (isPlain || !readSpelledMoment(start, end, dateOrder == Order.MonthFirst)) return false;
  if (order == Order.Either) return dateOrder != Order.Unknown;
  return order == Order.Unknown || dateOrder == Order.Unknown || order == dateOrder;
}

function storeTicks(to: usize, wholeSeconds: i64, places: i32): bool {
  const perTick = <u32>powerOfTen(9 - places);
  if (nanoseconds % perTick != 0) return false;
  store<i64>(to, wholeSeconds * <i64>powerOfTen(places) + nanoseconds / perTick);
  return true;
}

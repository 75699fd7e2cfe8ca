import { POINT } from './ascii';
import { Order, order } from './date-spellings';
import { floatOf, powerOfTen } from './float';
import { end, findCell, isPlain, nullValueCount, rowCount, start, takesShortcuts } from './grid';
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
  hasGroups,
  mark,
  mayBeGroups,
  readNumber,
  storeInt64,
  storeScaled,
  takeAsGroups,
  toFloat,
  wholeDigits,
} from './number';
import { digitsStartOf, placesOf, plainMantissa, plainWholeDigits } from './plain-number';
import { setBit, Storage } from './storage';
import { booleanOf, isNullWord, nonFiniteAt, wordAt } from './words';

let decimalMark = POINT;
let isSure = false;
let dateOrder = Order.Unknown;

/** How the next column is spelled: see `Spelling`. */
export function setSpelling(markByte: u32, isSureOfMark: bool, orderOfDates: Order): void {
  decimalMark = markByte;
  isSure = isSureOfMark;
  dateOrder = orderOfDates;
}

/**
 * Converts a column, and returns how many cells failed. Their rows are written to `failures`. `values` and
 * `validity` are zeroed; for text, `values` takes the offsets and `bytes` the text.
 *
 * @param places The digits after the point, of a decimal or of a time's seconds.
 * @param detail A decimal's precision; whether a timestamp has a zone; whether `""` is null in text.
 */
export function decodeColumn(
  column: i32,
  storage: Storage,
  places: i32,
  detail: i32,
  values: usize,
  validity: usize,
  bytes: usize,
  failures: usize,
): i32 {
  if (storage == Storage.Text) {
    copyText(column, <bool>detail, values, validity, bytes);
    return 0;
  }
  const takesPlain = takesShortcuts && (storage == Storage.Integer || storage == Storage.Float);
  let failed = 0;
  for (let row = 0; row < rowCount; row++) {
    if (!findCell(row, column) || start == end) continue;
    const isStored = takesPlain && inline.always(storePlain(storage == Storage.Float, values + 8 * row));
    if (isStored || storeValue(storage, places, detail, values, row)) setBit(validity, row, 1);
    else if (nullValueCount >= 0 || !isNullWord(wordAt(start, end))) store<i32>(failures + 4 * failed++, row);
  }
  return failed;
}

function copyText(column: i32, emptyIsNull: bool, offsets: usize, validity: usize, bytes: usize): void {
  let length: usize = 0;
  for (let row = 0; row < rowCount; row++) {
    if (findCell(row, column) && (start < end || !emptyIsNull)) {
      for (let done: usize = 0; done < end - start; done += 16)
        v128.store(bytes + length + done, v128.load(start + done));
      length += end - start;
      setBit(validity, row, 1);
    }
    store<u32>(offsets + 4 * row, length, 4);
  }
}

/** As `storeValue`, for a 64-bit number, but it may return false for a cell that would do. */
function storePlain(isFloat: bool, to: usize): bool {
  const first = digitsStartOf(start);
  const whole = inline.always(plainWholeDigits(first, end));
  const places = placesOf(first, whole, end);
  if (whole == 0 || (places > 0 && (!isFloat || decimalMark != POINT))) return false;
  const mantissa = inline.always(plainMantissa(first, whole, places));
  const sign = <u64>(first - start);
  if (!isFloat) {
    store<u64>(to, (mantissa ^ (0 - sign)) + sign);
    return true;
  }
  const size = floatOf(mantissa, -(<i32>places));
  if (isNaN(size)) return false;
  store<u64>(to, reinterpret<u64>(size) | (sign << 63));
  return true;
}

/** Returns false, and stores nothing, unless the cell is exactly a value of the type. */
function storeValue(storage: Storage, places: i32, detail: i32, values: usize, row: i32): bool {
  switch (storage) {
    case Storage.Integer:
      return inline.always(readQuantity()) && storeInt64(values + 8 * row);
    case Storage.Decimal:
      return (
        inline.always(readQuantity()) &&
        wholeDigits() <= detail - places &&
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
  if (!inline.always(readNumber(start, end)) || (hasGroups && isPlain)) return false;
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

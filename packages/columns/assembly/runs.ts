// These are the fast paths. Most cells are spelled as a program prints them, and like the cell above. Each
// function here takes such cells from `row` on, up to `limit` at most, and returns the first row that it
// leaves to the general code, which is its reference implementation.
//
// The functions count what they take, and store it unless `values` is 0. A run never crosses a multiple of 64
// rows, so its validity is one word. It takes only kinds that have been counted before, since the general
// code records each kind's first row.
import { byteAt, MINUS, NINE, POINT, SPACE, UPPER_T, ZERO } from './ascii';
import { daysOf, isDate, SECONDS_PER_DAY } from './calendar';
import { digitRun, overNine, pairsOf, valueOfDigits, valueOfEight, wholePowerOfTen, ZEROS } from './digits';
import { Fact, factAt, isCounted, lower, raise, Tally, tally } from './evidence';
import { floatOf } from './float';
import { isPlain, rows, spans, text } from './grid';
import { FLOAT_DIGITS } from './number';
import { FALSE, mayBeWord, TRUE } from './words';

/** These lengths give a number at most 19 digits if it has a point, and at most 18 if it has none. */
const LONGEST_NUMBER: u32 = 20;
const LONGEST_WHOLE: u32 = 18;
/**
 * In a mask with a bit for each number of places, this bit stands for the numbers whose mark may separate
 * thousands.
 */
const GROUPS_BIT: u32 = 31;
const FRACTION_BITS: u32 = 0x7ffffffe;
const DATE_LENGTH: u32 = 10;
const WHOLE_SECONDS_LENGTH: u32 = 19;
/** Every moment in these years fits 64 bits of nanoseconds. */
const FIRST_YEAR: u32 = 1678;
const LAST_YEAR: u32 = 2261;

/** Returns a cell's start and, in the upper half, its end. The result is negative if the cell is absent. */
function spanOf(firsts: usize, column: usize, row: i32): i64 {
  const first = load<i32>(firsts + 4 * row);
  return load<i64>(column + 4 * first) | (first >> 31);
}

function lengthOf(span: i64): u32 {
  return <u32>(span >> 32) - <u32>span;
}

function addBits(bitmap: usize, row: i32, bits: u64): void {
  const at = bitmap + 8 * (row >> 6);
  if (bitmap != 0) store<u64>(at, load<u64>(at) | bits);
}

/**
 * Takes a run of whole numbers of up to eight digits, the commonest cells of all. `numberRun` would take them too,
 * but it has more values in hand than there are registers.
 */
export function wholeRun(column: i32, row: i32, limit: i32, values: usize, validity: usize): i32 {
  if (!isCounted(Tally.Number)) return row;
  const firsts = rows;
  const own = spans + 8 * column;
  const bytes = text;
  const startRow = row;
  let valid: u64 = 0;
  // It has a bit for each number of digits that was seen. A lone 0 has none.
  let lengths: u32 = 0;
  for (; row < limit; row++) {
    const span = spanOf(firsts, own, row);
    if (span < 0) continue;
    const sign = <u32>(byteAt(bytes + <u32>span) == MINUS);
    const length = lengthOf(span) - sign;
    const head = load<u64>(bytes + <u32>span + sign) ^ ZEROS;
    const digits = head << u64(0 - 8 * length);
    const isZero = <u32>((head & 0xff) == 0);
    if (length - 1 >= 8 - 7 * isZero || overNine(digits) != 0) break;
    if (values != 0) store<u64>(values + 8 * row, (valueOfEight(digits) ^ (0 - <u64>sign)) + sign);
    valid |= (<u64>1) << row;
    lengths |= 1 << (length - isZero);
  }
  addBits(validity, startRow, valid);
  tally(Tally.Number, <i32>popcnt(valid));
  raise(Fact.WholeDigits, 31 - <i32>clz(lengths));
  return row;
}

/**
 * Takes a run of plain numbers: an optional minus, digits with no leading zero and, if `takesPoints`, an
 * optional point and more digits.
 *
 * @param isFloat Stores the numbers as doubles rather than as integers.
 */
export function numberRun(
  column: i32,
  row: i32,
  limit: i32,
  takesPoints: bool,
  isFloat: bool,
  values: usize,
  validity: usize,
): i32 {
  const firsts = rows;
  const own = spans + 8 * column;
  const bytes = text;
  const startRow = row;
  // Kinds count from `Tally.Number`, and each has a byte of `counts`.
  const pointKind: u32 = isPlain ? 0 : Tally.Point - Tally.Number;
  const groupsKind: u32 = isPlain ? 0 : Tally.PointOrGroups - Tally.Number;
  const known =
    (<u32>isCounted(Tally.Number)) |
    ((<u32>isCounted(Tally.Number + pointKind)) << pointKind) |
    ((<u32>isCounted(Tally.Number + groupsKind)) << groupsKind);
  const triesFloats = values == 0 && load<i32>(factAt(Fact.FitFloat)) == 1;
  let counts: u32 = 0;
  let valid: u64 = 0;
  let mostWhole: u32 = 0;
  // These masks have a bit for each number of places that was seen, and for each that was seen with a
  // trailing zero.
  let allPlaces: u32 = 0;
  let paddedPlaces: u32 = 0;

  for (; row < limit; row++) {
    const span = spanOf(firsts, own, row);
    if (span < 0) continue;
    const sign = <u32>(byteAt(bytes + <u32>span) == MINUS);
    const first = bytes + <u32>span + sign;
    const length = lengthOf(span) - sign;
    const head = load<u64>(first) ^ ZEROS;
    let whole = length;
    let places: u32 = 0;
    let mantissa: u64;
    if (length - 1 < 8) {
      let digits = head << u64(64 - 8 * length);
      const other = overNine(digits);
      if (other != 0) {
        const point = ctz(other) & 56;
        places = 7 - <u32>(point >> 3);
        whole = length - places - 1;
        if (((digits >> point) & 0xff) != (POINT ^ ZERO) || places == 0) break;
        const before = ((<u64>1) << point) - 1;
        digits = (digits & (~before << 8)) | ((digits & before) << 8);
        if (overNine(digits) != 0) break;
      }
      mantissa = valueOfEight(digits);
    } else {
      if (length - 1 >= LONGEST_NUMBER) break;
      whole = digitRun(first, length);
      if (whole - 1 >= LONGEST_WHOLE) break;
      mantissa = valueOfDigits(first, whole);
      if (whole < length) {
        places = length - whole - 1;
        if (byteAt(first + whole) != POINT || places == 0 || digitRun(first + whole + 1, places) != places)
          break;
        mantissa = mantissa * wholePowerOfTen(places) + valueOfDigits(first + whole + 1, places);
      }
    }
    const isZero = <u32>((head & 0xff) == 0);
    if ((<u32>(whole == 0)) | (isZero & (<u32>(whole > 1))) | ((<u32>(places > 0)) & (<u32>!takesPoints)))
      break;
    const mayBeGroups = (<u32>(places == 3)) & (<u32>(whole <= 3)) & (isZero ^ 1) & (<u32>(groupsKind != 0));
    const kind = mayBeGroups ? groupsKind : places > 0 ? pointKind : 0;
    if (((known >> kind) & 1) == 0) break;

    const isLong = <i32>(whole + places) > FLOAT_DIGITS;
    if (isFloat || (isLong && triesFloats)) {
      const size = inline.always(floatOf(mantissa, -(<i32>places)));
      if (isNaN(size)) break;
      if (values != 0) store<u64>(values + 8 * row, reinterpret<u64>(size) | ((<u64>sign) << 63));
    } else if (values != 0) {
      // Only the general code finds out whether a long integer would survive a float too.
      if (isLong && load<i32>(factAt(Fact.FitFloat)) == 1) break;
      store<u64>(values + 8 * row, (mantissa ^ (0 - <u64>sign)) + sign);
    }
    valid |= (<u64>1) << row;
    counts += 1 << (8 * kind);
    // The digits that a number with two readings needs are added later, once its reading is known.
    mostWhole = max(mostWhole, (whole - isZero) & (mayBeGroups - 1));
    const bit: u32 = 1 << (places | (GROUPS_BIT & (0 - mayBeGroups)));
    allPlaces |= bit;
    paddedPlaces |= bit & (0 - <u32>(byteAt(first + length - 1) == ZERO));
  }

  addBits(validity, startRow, valid);
  for (let kind = 0; counts != 0; kind++, counts >>= 8) tally(Tally.Number + kind, counts & 0xff);
  raise(Fact.WholeDigits, mostWhole);
  notePlaces(allPlaces, paddedPlaces);
  return row;
}

function notePlaces(allPlaces: u32, paddedPlaces: u32): void {
  raise(Fact.GroupEndsInZero, paddedPlaces >> GROUPS_BIT);
  const fractions = allPlaces & FRACTION_BITS;
  if (fractions == 0) return;
  raise(Fact.Scale, 31 - clz(fractions));
  store<i32>(factAt(Fact.AllWhole), 0);
  store<i32>(factAt(Fact.FitInteger), 0);
  if (isPlain) return;
  lower(Fact.FewestPlaces, ctz(fractions));
  raise(Fact.PaddedPlaces, 31 - <i32>clz(paddedPlaces & FRACTION_BITS));
}

function byteOf(word: u64, index: u64): u32 {
  return (<u32>(word >> (8 * index))) & 0xff;
}

/**
 * Takes a run of dates such as `2031-04-09`. If `hasTime`, each is followed by a `T` or a space, and a time
 * such as `02:30:00`.
 *
 * @param perSecond The ticks in a second, or 0 to store days.
 */
export function momentRun(
  column: i32,
  row: i32,
  limit: i32,
  hasTime: bool,
  perSecond: i64,
  values: usize,
  validity: usize,
): i32 {
  const kind = hasTime ? Tally.Timestamp : Tally.Date;
  if (!isCounted(kind) || !isCounted(Tally.FirstSpelling)) return row;
  const firsts = rows;
  const own = spans + 8 * column;
  const bytes = text;
  const startRow = row;
  let valid: u64 = 0;
  for (; row < limit; row++) {
    const span = spanOf(firsts, own, row);
    if (span < 0) continue;
    if (lengthOf(span) != (hasTime ? WHOLE_SECONDS_LENGTH : DATE_LENGTH)) break;
    const at = bytes + <u32>span;
    // Each separator becomes a 0.
    const date = load<u64>(at) ^ 0x2d30302d30303030;
    const rest = load<u32>(at, 8);
    const day = (<u64>(rest & 0xffff)) ^ 0x3030;
    const time = hasTime ? load<u64>(at, 11) ^ 0x30303a30303a3030 : 0;
    if (
      (overNine(date) |
        overNine(day) |
        overNine(time) |
        (date & 0xff0000ff00000000) |
        (time & 0x0000ff0000ff0000)) !=
      0
    )
      break;
    if (hasTime && byteOf(rest, 2) != SPACE && byteOf(rest, 2) != UPPER_T) break;
    const dates = pairsOf(date);
    const times = pairsOf(time);
    const year: u32 = 100 * byteOf(dates, 0) + byteOf(dates, 2);
    if (year < FIRST_YEAR || year > LAST_YEAR || !isDate(year, byteOf(dates, 5), byteOf(pairsOf(day), 0)))
      break;
    if (byteOf(times, 0) > 23 || byteOf(times, 3) > 59 || byteOf(times, 6) > 59) break;
    valid |= (<u64>1) << row;
    if (values == 0) continue;
    const days = daysOf(year, byteOf(dates, 5), byteOf(pairsOf(day), 0));
    const seconds = 3600 * byteOf(times, 0) + 60 * byteOf(times, 3) + byteOf(times, 6);
    if (perSecond == 0) store<i32>(values + 4 * row, days);
    else store<i64>(values + 8 * row, (SECONDS_PER_DAY * days + seconds) * perSecond);
  }
  addBits(validity, startRow, valid);
  tally(kind, <i32>popcnt(valid));
  tally(Tally.FirstSpelling, <i32>popcnt(valid));
  return row;
}

/** Takes a run of `true` and `false`, in lower case. */
export function booleanRun(column: i32, row: i32, limit: i32, values: usize, validity: usize): i32 {
  if (!isCounted(Tally.Boolean)) return row;
  const firsts = rows;
  const own = spans + 8 * column;
  const bytes = text;
  const startRow = row;
  let valid: u64 = 0;
  let truths: u64 = 0;
  for (; row < limit; row++) {
    const span = spanOf(firsts, own, row);
    if (span < 0) continue;
    const word = load<u64>(bytes + <u32>span);
    const isTrue = (<u64>(lengthOf(span) == 4)) & (<u64>((word & 0xffffffff) == TRUE));
    if ((isTrue | ((<u64>(lengthOf(span) == 5)) & (<u64>((word & 0xffffffffff) == FALSE)))) == 0) break;
    valid |= (<u64>1) << row;
    truths |= isTrue << row;
  }
  addBits(validity, startRow, valid);
  addBits(values, startRow, truths);
  tally(Tally.Boolean, <i32>popcnt(valid));
  return row;
}

/** Takes a run of cells whose first letters show that they can only be text. They are only counted. */
export function textRun(column: i32, row: i32, limit: i32): i32 {
  if (!isCounted(Tally.Text)) return row;
  const firsts = rows;
  const own = spans + 8 * column;
  const bytes = text;
  let count = 0;
  for (; row < limit; row++) {
    const span = spanOf(firsts, own, row);
    // Whether a cell is absent can't be predicted, so an absent one is tested too, and doesn't count.
    const isThere = <u32>(span >= 0);
    const start = load<u32>(bytes + ((<u32>span) & (0 - isThere)));
    const length = lengthOf(span);
    if (isThere & ((<u32>(length == 0)) | (<u32>((start & 0xff) <= NINE)) | mayBeWord(start, length))) break;
    count += isThere;
  }
  tally(Tally.Text, count);
  return row;
}

/**
 * Copies a run of a column's text after the first `length` bytes, and returns the new length. It counts
 * nothing.
 */
export function copyRun(
  column: i32,
  row: i32,
  limit: i32,
  emptyIsNull: bool,
  offsets: usize,
  validity: usize,
  to: usize,
  length: u32,
): u32 {
  const firsts = rows;
  const own = spans + 8 * column;
  const bytes = text;
  const startRow = row;
  let valid: u64 = 0;
  for (; row < limit; row++) {
    const span = spanOf(firsts, own, row);
    // Whether a cell is absent can't be predicted, so an absent one is copied as an empty one.
    const isThere = <u32>(span >= 0);
    const size = lengthOf(span) & (0 - isThere);
    const from = bytes + ((<u32>span) & (0 - isThere));
    v128.store(to + length, v128.load(from));
    for (let done: u32 = 16; done < size; done += 16) v128.store(to + length + done, v128.load(from + done));
    valid |= (<u64>(emptyIsNull ? <u32>(size > 0) : isThere)) << row;
    store<u32>(offsets + 4 * row, (length += size), 4);
  }
  addBits(validity, startRow, valid);
  return length;
}

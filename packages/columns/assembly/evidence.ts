import { byteAt, NINE, POINT, ZERO } from './ascii';
import { mayBeDate, Order, order, spelling } from './date-spellings';
import { end, findCell, isPlain, nullValueCount, rowCount, start, takesShortcuts } from './grid';
import { floatOf } from './float';
import { fitsNanoseconds, hasOffset, hasTime, nanoseconds, readIsoMoment, readSpelledMoment } from './moment';
import {
  fitsInt64,
  FLOAT_DIGITS,
  isWhole,
  looksLikeCode,
  looksLikeId,
  mark,
  mayBeGroups,
  readNumber,
  scale,
  survivesFloat,
  wholeDigits,
} from './number';
import { digitsStartOf, placesOf, plainMantissa, plainWholeDigits } from './plain-number';
import { FALSE, isNullWord, isSurelyText, nonFiniteAt, TRUE, wordAt } from './words';

/** In the order of `TALLIES`. */
const enum Tally {
  Text,
  Empty,
  NullWord,
  Code,
  Number,
  Point,
  Comma,
  PointOrGroups,
  CommaOrGroups,
  NonFinite,
  Boolean,
  Date,
  Timestamp,
  Timestamptz,
  LikeId,
  DayFirst,
  MonthFirst,
  EitherOrder,
  FirstSpelling,
}

/**
 * Writes seven facts as 32-bit integers, and to `tallies`, which is zeroed, each one's count and first row.
 * @param areFloats Every number is known to survive a float, since the column has been decoded so.
 */
export function gatherEvidence(column: i32, facts: usize, tallies: usize, areFloats: bool): void {
  const isQuick = takesShortcuts;
  let allWhole = true;
  let fitInteger = true;
  let fitFloat = true;
  let mostWholeDigits = 0;
  let largestScale = 0;
  let needNanoseconds = false;
  let fitNanoseconds = true;

  for (let row = 0; row < rowCount; row++) {
    if (!findCell(row, column)) continue;
    const last = end;
    if (isQuick && start < last && isSurelyText(start)) {
      count(tallies, Tally.Text, row);
      continue;
    }
    const first = digitsStartOf(start);
    const whole = isQuick ? inline.always(plainWholeDigits(first, last)) : 0;
    const places = placesOf(first, whole, last);
    const isZero = byteAt(first) == ZERO;
    if (whole > 0) {
      const mayBeGrouped = places == 3 && whole <= 3 && !isZero && !isPlain;
      count(tallies, places == 0 || isPlain ? Tally.Number : mayBeGrouped ? Tally.PointOrGroups : Tally.Point, row);
      if (mayBeGrouped) continue;
      mostWholeDigits = max(mostWholeDigits, <i32>whole - <i32>isZero);
      largestScale = max(largestScale, <i32>places);
      if (places > 0) allWhole = fitInteger = false;
      if (<i32>(whole + places) > FLOAT_DIGITS && fitFloat && !areFloats)
        fitFloat = !isNaN(floatOf(plainMantissa(first, whole, places), -(<i32>places)));
      continue;
    }
    let kind: Tally;
    const mayBeDigits = byteAt(start) <= NINE;
    const isIso = mayBeDigits && readIsoMoment(start, end);
    if (start == end) kind = Tally.Empty;
    else if (!isIso && mayBeDigits && inline.always(readNumber(start, end))) {
      kind = kindOfNumber();
      if (looksLikeId) count(tallies, Tally.LikeId, row);
      // What a number with two readings needs is added once its reading is known.
      if (isPlain || !mayBeGroups) {
        mostWholeDigits = max(mostWholeDigits, wholeDigits());
        largestScale = max(largestScale, scale());
        allWhole = allWhole && isWhole;
        fitInteger = fitInteger && isWhole && fitsInt64();
        fitFloat = fitFloat && (areFloats || survivesFloat());
      }
    } else if (isIso || (mayBeDate(start) && readSpelledMoment(start, end, false))) {
      kind = hasOffset ? Tally.Timestamptz : hasTime ? Tally.Timestamp : Tally.Date;
      count(tallies, Tally.FirstSpelling + spelling, row);
      if (order != Order.Unknown) count(tallies, Tally.DayFirst + order - Order.DayFirst, row);
      if (nanoseconds % 1000 != 0) needNanoseconds = true;
      if (!fitsNanoseconds()) fitNanoseconds = false;
    } else kind = kindOfWord();
    count(tallies, kind, row);
  }

  store<i32>(facts, fitInteger);
  store<i32>(facts, fitFloat, 4);
  store<i32>(facts, mostWholeDigits, 8);
  store<i32>(facts, largestScale, 12);
  store<i32>(facts, needNanoseconds, 16);
  store<i32>(facts, fitNanoseconds, 20);
  store<i32>(facts, allWhole, 24);
}

function count(tallies: usize, tally: i32, row: i32): void {
  const before = load<i32>(tallies + 8 * tally);
  store<i32>(tallies + 8 * tally, before + 1);
  if (before == 0) store<i32>(tallies + 8 * tally, row, 4);
}

function kindOfNumber(): Tally {
  if (isPlain) return Tally.Number;
  if (looksLikeCode) return Tally.Code;
  if (mark == 0) return Tally.Number;
  if (mark == POINT) return mayBeGroups ? Tally.PointOrGroups : Tally.Point;
  return mayBeGroups ? Tally.CommaOrGroups : Tally.Comma;
}

function kindOfWord(): Tally {
  const word = wordAt(start, end);
  if ((<i32>(word == TRUE)) | (<i32>(word == FALSE))) return Tally.Boolean;
  if (isNullWord(word) && nullValueCount < 0) return Tally.NullWord;
  return nonFiniteAt(start, end) == 0 ? Tally.Text : Tally.NonFinite;
}

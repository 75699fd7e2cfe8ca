import { readAmount, unit } from './amounts';
import { byteAt, isMinusSign, NINE, POINT } from './ascii';
import { mayBeDate, Order, order, spelling } from './date-spellings';
import { end, isPlain, nullValueCount, start } from './grid';
import { fitsNanoseconds, hasOffset, hasTime, nanoseconds, readIsoMoment, readSpelledMoment } from './moment';
import {
  endsInMinus,
  endsInZero,
  fitsInt64,
  hasExponent,
  hasGroups,
  isShortened,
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
import { PERCENT } from './units';
import { FALSE, isNullWord, nonFiniteAt, TRUE, wordAt } from './words';

/** The members must stay in the order of `TALLIES` in ../src/infer/evidence.ts. */
export const enum Tally {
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
  Grouped,
  Shortened,
  LastMinus,
  Amount,
  PointAmount,
  CommaAmount,
  Currency,
  Percent,
  TypedNumber,
  TypedPoint,
  TypedComma,
  TypedPointOrGroups,
  TypedCommaOrGroups,
  DayFirst,
  MonthFirst,
  EitherOrder,
  FirstSpelling,
  End = FirstSpelling + 7,
}

/** The members must stay in the order in which ../src/text/loaded-text.ts reads them. */
export const enum Fact {
  FitInteger,
  FitFloat,
  WholeDigits,
  Scale,
  NeedNanoseconds,
  FitNanoseconds,
  AllWhole,
  FewestPlaces,
  PaddedPlaces,
  GroupEndsInZero,
  End,
}

/** This is more places than any number has. It must equal `NO_PLACES` in ../src/infer/evidence.ts. */
const NO_PLACES = 1024;

let evidence: usize = 0;

/**
 * Starts a column's evidence at an address.
 *
 * @param isUnwanted Treats every kind as already seen, so that no run stops for the first cell of a kind.
 */
export function startEvidence(at: usize, isUnwanted: bool = false): void {
  evidence = at;
  store<i32>(factAt(Fact.FitInteger), 1);
  store<i32>(factAt(Fact.FitFloat), <i32>!isUnwanted);
  store<i32>(factAt(Fact.FitNanoseconds), 1);
  store<i32>(factAt(Fact.AllWhole), 1);
  store<i32>(factAt(Fact.FewestPlaces), NO_PLACES);
  for (let kind = 0; isUnwanted && kind < Tally.End; kind++) tally(kind, 1);
}

export function factAt(fact: Fact): usize {
  return evidence + 4 * fact;
}

function tallyAt(kind: i32): usize {
  return factAt(Fact.End) + 8 * kind;
}

export function isCounted(kind: i32): bool {
  return load<i32>(tallyAt(kind)) > 0;
}

export function tally(kind: i32, more: i32): void {
  store<i32>(tallyAt(kind), load<i32>(tallyAt(kind)) + more);
}

function count(kind: i32, row: i32): void {
  if (!isCounted(kind)) store<i32>(tallyAt(kind), row, 4);
  tally(kind, 1);
}

export function raise(fact: Fact, value: i32): void {
  store<i32>(factAt(fact), max(load<i32>(factAt(fact)), value));
}

export function lower(fact: Fact, value: i32): void {
  store<i32>(factAt(fact), min(load<i32>(factAt(fact)), value));
}

function holds(fact: Fact): bool {
  return load<i32>(factAt(fact)) == 1;
}

/** Adds the cell that was found last to the evidence, and returns its kind. */
export function noteCell(row: i32): Tally {
  let kind: Tally;
  const mayBeDigits = byteAt(start) <= NINE || isMinusSign(start);
  const isIso = mayBeDigits && readIsoMoment(start, end);
  if (start == end) kind = Tally.Empty;
  else if (!isIso && mayBeDigits && inline.always(readNumber(start, end))) {
    kind = kindOfNumber();
    if (looksLikeId) count(Tally.LikeId, row);
    if (!isPlain) noteSpelling(row);
    // The digits that a number with two readings needs are added later, once its reading is known.
    if (isPlain || !mayBeGroups) {
      raise(Fact.WholeDigits, wholeDigits());
      raise(Fact.Scale, scale());
      if (!isWhole) store<i32>(factAt(Fact.AllWhole), 0);
      if (!isWhole || !fitsInt64()) store<i32>(factAt(Fact.FitInteger), 0);
      if (holds(Fact.FitFloat) && !survivesFloat()) store<i32>(factAt(Fact.FitFloat), 0);
    }
  } else if (isIso || (mayBeDate(start) && readSpelledMoment(start, end, false))) {
    kind = hasOffset ? Tally.Timestamptz : hasTime ? Tally.Timestamp : Tally.Date;
    count(Tally.FirstSpelling + spelling, row);
    if (order != Order.Unknown) count(Tally.DayFirst + order - Order.DayFirst, row);
    if (nanoseconds % 1000 != 0) raise(Fact.NeedNanoseconds, 1);
    if (!fitsNanoseconds()) store<i32>(factAt(Fact.FitNanoseconds), 0);
  } else {
    kind = kindOfWord();
    if (kind == Tally.Text && readAmount(start, end)) noteAmount(row);
  }
  count(kind, row);
  return kind;
}

function noteSpelling(row: i32): void {
  if (hasGroups) count(Tally.Grouped, row);
  if (endsInMinus) count(Tally.LastMinus, row);
  if (isShortened()) count(Tally.Shortened, row);
  if (mayBeGroups) raise(Fact.GroupEndsInZero, <i32>endsInZero());
  else if (!isWhole && !hasExponent) {
    lower(Fact.FewestPlaces, scale());
    if (endsInZero()) raise(Fact.PaddedPlaces, scale());
  }
}

function noteAmount(row: i32): void {
  count(Tally.TypedNumber + kindOfMark() - Tally.Number, row);
  // In a column that isn't declared, `(1,5)` may as well be a pair, so brackets alone prove nothing.
  if (unit == 0) return;
  count(unit == PERCENT ? Tally.Percent : Tally.Currency, row);
  count(Tally.Amount, row);
  if (mark != 0 && !mayBeGroups) count(mark == POINT ? Tally.PointAmount : Tally.CommaAmount, row);
}

function kindOfNumber(): Tally {
  if (isPlain) return Tally.Number;
  return looksLikeCode ? Tally.Code : kindOfMark();
}

function kindOfMark(): Tally {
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

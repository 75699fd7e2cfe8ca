// This file makes the entries for the elements that the scanner meets. `Entries` in ../src/read/entries.ts
// explains their layout.
import {
  attributeName,
  attributeValue,
  byteAt,
  DAMAGED,
  GREATER,
  idAt,
  idOf,
  readAttribute,
  skipSpaces,
  SLASH,
  unexpected,
} from './scan-markup';
import { isPlainNumber, readNumber } from './scan-numbers';
import { hasHalves, joinHalves, startText, textEnd, unescapeCell } from './scan-text';

export const ENTRY_BYTES: usize = 32;
export const ROW_START = 7;
export const ROW_END = 8;
const NUMBER = 0;
const SHARED = 1;
export const INLINE = 2;
const FORMULA_TEXT = 3;
const BOOLEAN = 4;
const ERROR = 5;
const ISO = 6;

export const HAS_VALUE = 16;
export const HAS_FORMULA = 32;
const IS_PLAIN = 64;
const IS_HALVED = 128;
const NOT_GIVEN = -1;
/** A column from this one on is past any limit, and is counted no further. */
const FARTHEST_COLUMN = 1 << 26;

const R = idOf('r');
const S = idOf('s');
const T = idOf('t');
const REF = idOf('ref');
const ARRAY = idOf('array');
const INLINE_STR = idOf('inlineStr');
const STR = idOf('str');
const B = idOf('b');
const D = idOf('d');
const E = idOf('e');

/** Where the XML and the text start. Entries give their addresses from there. */
let xml: usize = 0;
let text: usize = 0;
/** Where the entry that is being made goes. */
export let entry: usize = 0;

export function startEntries(xmlAt: usize, textAt: usize, entriesAt: usize): void {
  xml = xmlAt;
  text = textAt;
  entry = entriesAt;
  startText(textAt);
}

/** The attributes that `readAttributes` found last, each from its value's start to its end. The start is 0 if it is missing. */
let rStart: usize = 0;
let rEnd: usize = 0;
let sStart: usize = 0;
let sEnd: usize = 0;
let refStart: usize = 0;
let type: u64 = 0;

/** Reads the rest of a start tag. If an attribute is repeated, the first counts. */
export function readAttributes(at: usize): usize {
  rStart = sStart = refStart = 0;
  type = 0;
  while (true) {
    at = skipSpaces(at);
    if (byteAt(at) == GREATER) return at + 1;
    if (byteAt(at) == SLASH) return byteAt(at + 1) == GREATER ? at + 2 : unexpected(at + 1);
    at = readAttribute(at);
    if (at <= DAMAGED) return at;
    if (attributeName == R && rStart == 0) {
      rStart = attributeValue;
      rEnd = at - 1;
    } else if (attributeName == S && sStart == 0) {
      sStart = attributeValue;
      sEnd = at - 1;
    } else if (attributeName == T && type == 0) type = idAt(attributeValue, at - 1);
    else if (attributeName == REF && refStart == 0) refStart = attributeValue;
  }
}

/** Returns an attribute's value if it is a few digits. Otherwise it returns the complement of the value's place. */
function integerIn(start: usize, end: usize): i32 {
  if (start == 0) return NOT_GIVEN;
  let value = 0;
  for (let at = start; at < end; at++) {
    if (byteAt(at) - 0x30 > 9 || at - start > 8) return ~(<i32>(start - xml));
    value = 10 * value + byteAt(at) - 0x30;
  }
  return value;
}

export function addRowEntry(kind: i32): void {
  store<i32>(entry, kind);
  store<i32>(entry, kind == ROW_START ? integerIn(rStart, rEnd) : 0, 4);
  store<i32>(entry, textEnd - text, 12);
  entry += ENTRY_BYTES;
}

/** Starts a cell's entry from its attributes, and returns its kind. */
export function startCell(): i32 {
  let column = rStart == 0 ? NOT_GIVEN : 0;
  for (let at = rStart; rStart != 0 && byteAt(at) >= 0x41; at++)
    column = min(26 * column + <i32>(byteAt(at) & 31), FARTHEST_COLUMN);
  store<i32>(entry, column, 4);
  store<i32>(entry, integerIn(sStart, sEnd), 8);
  store<i32>(entry, NOT_GIVEN, 24);
  if (type == 0) return NUMBER;
  if (type == S) return SHARED;
  if (type == INLINE_STR) return INLINE;
  return type == STR ? FORMULA_TEXT : type == B ? BOOLEAN : type == E ? ERROR : type == D ? ISO : NUMBER;
}

/** Notes the range that a formula fills, if its attributes say that it is an array formula. */
export function noteFormula(): void {
  if (type == ARRAY && refStart != 0) store<i32>(entry, ~(<i32>(refStart - xml)), 24);
}

/** Ends the entry of a cell or a shared string, whose text has been written from `start` on. */
export function endCell(kind: i32, flags: i32, start: usize): void {
  if (kind == INLINE || kind == FORMULA_TEXT) unescapeCell(start);
  else {
    store<f64>(entry, textEnd > start ? readNumber(start, textEnd) : NaN, 16);
    if (textEnd > start && isPlainNumber) flags |= IS_PLAIN;
  }
  if (hasHalves && joinHalves(start)) flags |= IS_HALVED;
  store<i32>(entry, kind | flags);
  store<i32>(entry, textEnd - text, 12);
  entry += ENTRY_BYTES;
}

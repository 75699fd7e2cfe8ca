// The byte scanner. It records where fields start and end.
//
// A chunk starts at a record's start and ends with a line break, so the search for an unquoted field's end
// needs no bounds check, and only a quoted field can run off the end. Its record is then left for the next
// chunk. A quote opens a field only as its first byte; anywhere else it is text. Doubled quotes are undone
// where they stand, since the shorter text fits in the place of the longer.
//
// ../src/split/split-with-library.ts is its plain twin, and the tests hold the two to the same result.

import { byteAt, CR, firstOf, LF, SPACE, stopsIn } from './bytes';

/** In the order of `SCAN_FAULTS`. */
const enum Fault {
  None,
  OpenQuote,
  TextAfterQuote,
  LongRecord,
  WideRecord,
}

const ABSENT = -1;

let delimiter: u32 = 0;
/** Past a byte's range if nothing is quoted, as `comment` is if there are none. */
let quote: u32 = 0;
let comment: u32 = 0;
let trim = false;

/** The arrays of `Records`. */
let spans: usize = 0;
let firstSpans: usize = 0;
let offsets: usize = 0;
let lines: usize = 0;

export let fault = Fault.None;
export let faultLine = 0;
export let quotedFields = 0;
export let trimmedFields = 0;

export function setDialect(delimiterByte: u32, quoteByte: u32, commentByte: u32, trims: bool): void {
  comment = commentByte;
  delimiter = delimiterByte;
  quote = quoteByte;
  trim = trims;
}

export function setOutput(spansAt: usize, firstSpansAt: usize, offsetsAt: usize, linesAt: usize): void {
  spans = spansAt;
  firstSpans = firstSpansAt;
  offsets = offsetsAt;
  lines = linesAt;
}

/** Splits records until the end, a fault, `mostRecords` or past `mostFields`, and returns how many. */
export function scan(
  text: usize,
  length: usize,
  mostRecords: i32,
  mostFields: usize,
  recordBytes: usize,
  columns: usize,
): i32 {
  const textEnd = text + length;
  const delimiters = i8x16.splat(<i8>delimiter);
  const quotes = i8x16.splat(<i8>quote);
  let at = text;
  let span = spans;
  let line = 0;
  let count = 0;
  fault = Fault.None;
  quotedFields = trimmedFields = 0;

  for (; ; count++) {
    store<u32>(firstSpans + 4 * count, (span - spans) >> 2);
    store<u32>(offsets + 4 * count, at - text);
    store<i32>(lines + 4 * count, line);
    if (at == textEnd || count == mostRecords || span - spans >= 8 * mostFields) break;

    const recordStart = at;
    const recordLine = line;
    const spanLimit = span + 8 * columns;
    let quoted = 0;
    let trimmed = 0;
    let isBlank = true;
    let byte: u32;
    if (byteAt(at) == comment) {
      at = nextStop(at, i8x16.splat(<i8>LF));
      byte = byteAt(at++);
    } else
      do {
        let isTrimmed = false;
        for (byte = byteAt(at); byte == SPACE && trim; byte = byteAt(++at)) isTrimmed = true;
        let start = at;
        let end: usize;

        if (byte == quote) {
          const openedOn = line;
          let hasDoubled = false;
          for (start = ++at; ; at++) {
            if (at == textEnd) return refuse(Fault.OpenQuote, openedOn, count);
            at = nextStop(at, quotes);
            byte = byteAt(at);
            if (byte != quote) line += <i32>(byte == LF || byteAt(at + 1) != LF);
            else if (byteAt(at + 1) != quote) break;
            else {
              hasDoubled = true;
              at++;
            }
          }
          end = hasDoubled ? undouble(start, at) : at;
          for (byte = byteAt(++at); byte == SPACE && delimiter != SPACE; byte = byteAt(++at))
            isTrimmed = true;
          if (byte != delimiter && byte != LF && byte != CR)
            return refuse(Fault.TextAfterQuote, openedOn, count);
          quoted++;
        } else {
          at = nextStop(at, delimiters);
          byte = byteAt(at);
          for (end = at; byteAt(end - 1) == SPACE && trim && end > start; end--) isTrimmed = true;
          if (end == start) end = text + ABSENT;
        }

        if (span == spanLimit) return refuse(Fault.WideRecord, recordLine, count);
        store<u32>(span, start - text);
        store<u32>(span, end - text, 4);
        span += 8;
        trimmed += <i32>isTrimmed;
        if (end != text + ABSENT) isBlank = false;
        at++;
      } while (byte == delimiter);

    if (byte == CR && at < textEnd && byteAt(at) == LF) at++;
    if (at - recordStart > recordBytes) return refuse(Fault.LongRecord, recordLine, count);
    line++;
    quotedFields += quoted;
    if (!isBlank) trimmedFields += trimmed;
  }
  return count;
}

function nextStop(at: usize, marks: v128): usize {
  let step: u32;
  do at += step = firstOf(stopsIn(v128.load(at), marks));
  while (step == 16);
  return at;
}

function refuse(kind: Fault, line: i32, count: i32): i32 {
  fault = kind;
  faultLine = line;
  return count;
}

/** Returns where the field's text now ends. */
function undouble(start: usize, end: usize): usize {
  let to = start;
  for (let from = start; from < end; from += byteAt(to++) == quote ? 2 : 1) store<u8>(to, byteAt(from));
  return to;
}

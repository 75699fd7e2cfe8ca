// The byte scanner. It records where fields start and end.
//
// A chunk starts at a record's start and ends with a line break, so the search for an unquoted field's end
// needs no bounds check, and only a quoted field can run off the end. Its record is then left for the next
// chunk. The bytes that can end a field are found 64 at a time, as the bits of a mask. A quote opens a field only as its first byte; anywhere else it is text. Doubled quotes are undone
// where they stand, since the shorter text fits in the place of the longer.
//
// Text after a closing quote makes its record malformed, and reaches to the next delimiter. Excel's `="00417"` is a quoted field.
//
// ../src/split/split-with-library.ts is its reference implementation, and the tests hold the two to the same result.

import { BACKSLASH_N, byteAt, CR, LF, SPACE, stopsIn } from './bytes';

/** The members must stay in the order of `SCAN_FAULTS` in ../src/split/scanner.ts. */
const enum Fault {
  None,
  OpenQuote,
  LongRecord,
  WideRecord,
}

const ABSENT = -1;
/** This must equal `NULL_MARK` in ../src/split/records.ts. */
const NULL_MARK = -2;
/** `="`, as one integer. */
const EQUALS_QUOTE: u32 = 0x223d;
const DOUBLE_QUOTE: u32 = 0x22;

let delimiter: u32 = 0;
/** The quote byte, or a value past a byte's range if nothing is quoted. The same goes for `comment`. */
let quote: u32 = 0;
let comment: u32 = 0;
let trim = false;
let hasNullMark = false;
/** Whether the present record is malformed. As a local of `scan`, it would cost every field a register. */
let isMalformed = false;
/** Flags the bytes that may start something other than a plain field, so that a plain one costs a single branch. */
const SPECIAL_STARTS = memory.data(256);

/** The addresses of the arrays of `Records`. */
let spans: usize = 0;
let firstSpans: usize = 0;
let offsets: usize = 0;
let lines: usize = 0;
let malformed: usize = 0;
let forced: usize = 0;

export let fault = Fault.None;
export let faultLine = 0;
export let quotedFields = 0;
export let trimmedFields = 0;
export let malformedCount = 0;
export let forcedCount = 0;
/** How many fields every record has, or -1 if they differ or one is blank. */
export let evenWidth = 0;

export function setDialect(
  delimiterByte: u32,
  quoteByte: u32,
  commentByte: u32,
  trims: bool,
  nullMark: bool,
): void {
  hasNullMark = nullMark && delimiterByte != (BACKSLASH_N & 0xff) && delimiterByte != BACKSLASH_N >> 8;
  for (let byte: u32 = 0; byte < 256; byte++)
    store<bool>(
      SPECIAL_STARTS + byte,
      byte == SPACE || byte == quoteByte || byte == (EQUALS_QUOTE & 0xff) || byte == (BACKSLASH_N & 0xff),
    );
  comment = commentByte;
  delimiter = delimiterByte;
  quote = quoteByte;
  trim = trims;
}

export function setOutput(
  spansAt: usize,
  firstSpansAt: usize,
  offsetsAt: usize,
  linesAt: usize,
  malformedAt: usize,
  forcedAt: usize,
): void {
  malformed = malformedAt;
  forced = forcedAt;
  spans = spansAt;
  firstSpans = firstSpansAt;
  offsets = offsetsAt;
  lines = linesAt;
}

/**
 * Splits records until the end, a fault, `mostRecords` records or more than `mostFields` fields, and returns
 * how many it split.
 */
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
  const trims = trim;
  const delimiterByte = delimiter;
  const quoteByte = quote;
  let at = text;
  let span = spans;
  let line = 0;
  let count = 0;
  // The stops in the 64 bytes from `block` that have not been passed.
  let block = text - 64;
  let stops: u64 = 0;
  fault = Fault.None;
  isMalformed = false;
  quotedFields = trimmedFields = evenWidth = malformedCount = forcedCount = 0;

  for (; ; count++) {
    store<u32>(firstSpans + 4 * count, (span - spans) >> 2);
    store<u32>(offsets + 4 * count, at - text);
    store<i32>(lines + 4 * count, line);
    if (at == textEnd || count == mostRecords || span - spans >= 8 * mostFields) break;

    const recordStart = at;
    const recordLine = line;
    const firstSpan = span;
    const spanLimit = span + 8 * columns;
    let quoted = 0;
    let trimmed = 0;
    let hasText: usize = 0;
    let byte: u32;
    if (byteAt(at) == comment) {
      do byte = byteAt(at++);
      while (byte != LF && byte != CR);
    } else
      do {
        // Most fields are plain and end at a delimiter. This loop takes those, and leaves any other as it found it.
        for (; span != spanLimit && !load<u8>(SPECIAL_STARTS + byteAt(at)); span += 8) {
          if (stops == 0) stops = inline.always(stopsFrom((block += 64), delimiters, quotes));
          const stop = block + <usize>ctz(stops);
          const pair = <u32>load<u16>(stop - 1);
          if (stops == 0 || stop < at || pair >> 8 != delimiterByte || (pair & 0xff) == SPACE) break;
          stops &= stops - 1;
          const size = stop - at;
          hasText |= size;
          store<u32>(span, at - text);
          store<u32>(span, (stop - text) | (0 - <usize>(size == 0)), 4);
          at = stop + 1;
        }
        let start = at;
        let end = at;
        let isTrimmed = false;
        let isUnquoted = true;
        byte = byteAt(at);
        if (load<u8>(SPECIAL_STARTS + byte)) {
          for (; byte == SPACE && trims; byte = byteAt(++at)) isTrimmed = true;
          start = at;
          if (byte != quoteByte && <u32>load<u16>(at) == EQUALS_QUOTE && isForcedText(at + 2)) {
            store<u32>(forced + 4 * forcedCount++, (span - spans) >> 2);
            byte = byteAt(++at);
          }
          if (byte == quoteByte) {
            isUnquoted = false;
            const openedOn = line;
            // The text from `unmoved` on is still to be moved back to `end`.
            let unmoved = (end = start = ++at);
            for (; ; at++) {
              if (at == textEnd) return refuse(Fault.OpenQuote, openedOn, count);
              let stop: usize;
              do {
                while (stops == 0) stops = inline.always(stopsFrom((block += 64), delimiters, quotes));
                stop = block + <usize>ctz(stops);
                stops &= stops - 1;
              } while (stop < at);
              byte = byteAt((at = stop));
              if (byte == quoteByte) {
                const isDoubled = byteAt(at + 1) == quoteByte;
                const length = at - unmoved + <usize>isDoubled;
                if (end != unmoved) memory.copy(end, unmoved, length);
                end += length;
                if (!isDoubled) break;
                unmoved = ++at + 1;
              } else if (byte != delimiterByte) line += <i32>(byte == LF || byteAt(at + 1) != LF);
            }
            for (byte = byteAt(++at); byte == SPACE && delimiterByte != SPACE; byte = byteAt(++at))
              isTrimmed = true;
            for (; byte != delimiterByte && byte != LF && byte != CR; byte = byteAt(++at)) isMalformed = true;
            quoted++;
            hasText = 1;
          } else if (hasNullMark && <u32>load<u16>(at) == BACKSLASH_N) {
            let after = at + 2;
            while (byteAt(after) == SPACE && trims && delimiterByte != SPACE) after++;
            byte = byteAt(after);
            if (byte == delimiterByte || byte == LF || byte == CR) {
              isTrimmed = isTrimmed || after > at + 2;
              isUnquoted = false;
              end = text + NULL_MARK;
              at = after;
              hasText = 1;
            }
          }
        }
        if (isUnquoted) {
          do {
            while (stops == 0) stops = inline.always(stopsFrom((block += 64), delimiters, quotes));
            at = block + <usize>ctz(stops);
            stops &= stops - 1;
            byte = byteAt(at);
          } while (at < start || !(byte == delimiterByte || byte == LF || byte == CR));
          for (end = at; byteAt(end - 1) == SPACE && trims && end > start; end--) isTrimmed = true;
          hasText |= end - start;
          // Whether a field is empty can't be predicted, so there is no branch on it.
          end += (text + ABSENT - end) & (0 - <usize>(end == start));
        }

        if (span == spanLimit) return refuse(Fault.WideRecord, recordLine, count);
        store<u32>(span, start - text);
        store<u32>(span, end - text, 4);
        span += 8;
        trimmed += <i32>isTrimmed;
        at++;
      } while (byte == delimiterByte);

    if (byte == CR && at < textEnd && byteAt(at) == LF) at++;
    if (at - recordStart > recordBytes) return refuse(Fault.LongRecord, recordLine, count);
    line++;
    if (isMalformed) {
      isMalformed = false;
      store<u32>(malformed + 4 * malformedCount++, count);
      evenWidth = -1;
      continue;
    }
    quotedFields += quoted;
    if (hasText) trimmedFields += trimmed;
    const width = <i32>((span - firstSpan) >> 3);
    evenWidth = hasText && (count == 0 || width == evenWidth) ? width : -1;
  }
  return count;
}

/**
 * Returns whether a quote that opened before `at` closes on this line and ends its field. Otherwise the field
 * is a formula, such as `="a"&"b"`.
 */
function isForcedText(at: usize): bool {
  if (quote != DOUBLE_QUOTE) return false;
  for (let byte = byteAt(at); byte != DOUBLE_QUOTE || byteAt(++at) == DOUBLE_QUOTE; byte = byteAt(++at))
    if (byte == LF || byte == CR) return false;
  while (byteAt(at) == SPACE && delimiter != SPACE) at++;
  return byteAt(at) == delimiter || byteAt(at) == LF || byteAt(at) == CR;
}

/** A bit for each of 64 bytes that is a delimiter, a quote or a line break. */
function stopsFrom(at: usize, delimiters: v128, quotes: v128): u64 {
  let stops: u64 = 0;
  for (let done: usize = 0; done < 64; done += 16) {
    const bytes = v128.load(at + done);
    stops |=
      (<u64>i8x16.bitmask(v128.or(stopsIn(bytes, delimiters), i8x16.eq(bytes, quotes)))) << (<u64>done);
  }
  return stops;
}

function refuse(kind: Fault, line: i32, count: i32): i32 {
  fault = kind;
  faultLine = line;
  return count;
}

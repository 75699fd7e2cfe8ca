// Joins columns of text into lines. ../src/write/join-rows.ts has its plain twin.

import { byteAt, CR, firstOf, LF, SPACE, stopsIn, TAB } from './bytes';

const BYTE_ORDER_MARK: u32 = 0xbfbbef;

/**
 * Returns where the lines end.
 * @param columns For each, the addresses of its bytes, its offsets and its validity, which is 0 without nulls.
 */
export function joinRows(
  columns: usize,
  columnCount: i32,
  rowCount: i32,
  delimiter: u32,
  quote: u32,
  endsWithCrlf: bool,
  to: usize,
): usize {
  const delimiters = i8x16.splat(<i8>delimiter);
  const quotes = i8x16.splat(<i8>quote);
  for (let row = 0; row < rowCount; row++) {
    for (let column = columns; column < columns + 12 * columnCount; column += 12) {
      const validity = load<usize>(column, 8);
      if (validity == 0 || (byteAt(validity + (row >> 3)) >> (row & 7)) & 1) {
        const offset = load<usize>(column, 4) + 4 * row;
        const start = load<usize>(column) + load<usize>(offset);
        const length = load<usize>(offset, 4) - load<usize>(offset);
        let needsQuotes = length == 0 || hasFragileEdge(start, length);
        for (let done: usize = 0; done < length && !needsQuotes; done += 16) {
          const bytes = v128.load(start + done);
          v128.store(to + done, bytes);
          needsQuotes =
            firstOf(v128.or(stopsIn(bytes, delimiters), i8x16.eq(bytes, quotes))) <
            <u32>min(length - done, 16);
        }
        to = needsQuotes ? writeQuoted(start, start + length, quote, to) : to + length;
      }
      store<u8>(to++, delimiter);
    }
    if (endsWithCrlf) store<u8>(to++ - 1, CR);
    store<u8>(to - 1, LF);
  }
  return to;
}

/** Readers trim edge spaces, and drop a byte order mark. */
function hasFragileEdge(start: usize, length: usize): bool {
  const first = byteAt(start);
  const last = byteAt(start + length - 1);
  return (
    first == SPACE ||
    first == TAB ||
    last == SPACE ||
    last == TAB ||
    (load<u32>(start) & 0xffffff) == BYTE_ORDER_MARK
  );
}

function writeQuoted(start: usize, end: usize, quote: u32, to: usize): usize {
  store<u8>(to++, quote);
  for (let at = start; at < end; at++) {
    if (byteAt(at) == quote) store<u8>(to++, quote);
    store<u8>(to++, byteAt(at));
  }
  store<u8>(to, quote);
  return to + 1;
}

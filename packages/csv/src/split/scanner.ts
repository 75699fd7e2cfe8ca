// The byte scanner. It records where fields start and end, and makes no strings.
//
// A chunk starts at a record's start and ends with a line break, so the loop over an unquoted field needs no
// bounds check, and only a quoted field can run off the end. Its record is then left for the next chunk.
// A quote opens a field only as its first byte; anywhere else it is text. Doubled quotes are undone in a
// copy of the chunk, where the shorter text fits in the place of the longer.
//
// `split-with-library.ts` is its plain twin, and the tests hold the two to the same result.

import { ABSENT } from '@rowmill/columns';
import type { Dialect } from '../dialect.js';
import type { Records, SplitLimits } from './records.js';

// Constants of this module, unlike imported ones, are compiled into the loops.
const [LF, CR, SPACE] = [0x0a, 0x0d, 0x20];

let scratch = new Uint8Array(0);

export function scan(bytes: Uint8Array, dialect: Dialect, limits: SplitLimits, records: Records): void {
  const delimiter = dialect.delimiter.charCodeAt(0);
  const quote = dialect.quote ? dialect.quote.charCodeAt(0) : -1;
  const { trim } = dialect;
  const { length } = bytes;
  let at = 0;
  let line = 0;
  let span = 0;

  while (at < length && records.count < limits.records) {
    const spanLimit = span + 2 * limits.columns;
    const spans = records.reserveSpans(Math.min(spanLimit, span + 2 * (length - at)) + 2);
    let quotedFields = 0;
    let trimmedFields = 0;
    let byte;
    do {
      const fieldStart = at;
      byte = bytes[at];
      if (trim) while (byte === SPACE) byte = bytes[++at];
      let start = at;
      let end;
      let isTrimmed = start > fieldStart;

      if (byte === quote) {
        const openedOn = line;
        let hasDoubled = false;
        for (start = ++at; ; at++) {
          if (at === length) return void records.refuse('openQuote', openedOn);
          byte = bytes[at];
          if (byte === quote) {
            if (bytes[at + 1] !== quote) break;
            hasDoubled = true;
            at++;
          } else if (byte <= CR && (byte === LF || (byte === CR && bytes[at + 1] !== LF))) line++;
        }
        end = hasDoubled ? undouble(bytes, start, at, quote, records) : at;
        byte = bytes[++at];
        for (; byte === SPACE && delimiter !== SPACE; byte = bytes[++at]) isTrimmed = true;
        if (byte !== delimiter && byte !== LF && byte !== CR)
          return void records.refuse('textAfterQuote', openedOn);
        quotedFields++;
      } else {
        while (byte !== delimiter && (byte > CR || (byte !== LF && byte !== CR))) byte = bytes[++at];
        end = at;
        if (trim) for (; end > start && bytes[end - 1] === SPACE; end--) isTrimmed = true;
        if (end === start) end = ABSENT;
      }

      if (isTrimmed) trimmedFields++;
      spans[span++] = start;
      spans[span++] = end;
      at++;
    } while (byte === delimiter && span <= spanLimit);

    if (byte === CR && at < length && bytes[at] === LF) at++;
    if (!records.endRecord(span, at, ++line, limits)) return;
    records.quotedFields += quotedFields;
    records.trimmedFields += trimmedFields;
  }
}

/** Returns where the field's text now ends. */
function undouble(bytes: Uint8Array, start: number, end: number, quote: number, records: Records): number {
  if (records.text === bytes) {
    if (scratch.length < bytes.length) scratch = new Uint8Array(bytes.length + (bytes.length >> 2));
    scratch.set(bytes);
    records.text = scratch;
  }
  let to = start;
  for (let from = start; from < end; from += bytes[from] === quote ? 2 : 1) scratch[to++] = bytes[from];
  return to;
}

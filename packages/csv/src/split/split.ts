import { isUtf8 } from 'node:buffer';
import { type Dialect, isPlain } from '../dialect.js';
import { countLines, nextLineStart, Records, type SplitLimits } from './records.js';
import { scan } from './scanner.js';
import { splitWithLibrary } from './split-with-library.js';

const records = new Records();

/**
 * Splits a chunk that starts with a record and ends with a line break. The result is only good until the
 * thread's next call.
 */
export function split(bytes: Uint8Array, dialect: Dialect, limits: SplitLimits): Records {
  const valid = isUtf8(bytes) ? bytes : bytes.subarray(0, firstInvalidLine(bytes));
  records.reset(valid);
  (isPlain(dialect) ? scan : splitWithLibrary)(valid, dialect, limits, records);
  const hasReachedIt = records.fault ? records.fault.kind === 'openQuote' : records.count < limits.records;
  if (valid === bytes || !hasReachedIt) return records;
  // A line past the limit was cut short, perhaps inside a character.
  const isCutShort =
    nextLineStart(bytes, valid.length) - records.offset[records.count] > limits.recordBytes + 2;
  if (isCutShort) records.refuse('longRecord');
  else records.refuse('badEncoding', countLines(bytes, 0, valid.length));
  return records;
}

function firstInvalidLine(bytes: Uint8Array): number {
  let start = 0;
  for (let end; isUtf8(bytes.subarray(start, (end = nextLineStart(bytes, start))));) start = end;
  return start;
}

import { countLines, nextLineStart, validLines } from '@rowmill/columns';
import { type Dialect, isPlain } from '../dialect.js';
import { longestRecord, type Records, type SplitLimits } from './records.js';
import { scan } from './scanner.js';
import { splitWithLibrary } from './split-with-library.js';

/**
 * Splits a chunk that starts with a record and ends with a line break. The result is only good until the
 * thread's next call.
 */
export function split(bytes: Uint8Array, dialect: Dialect, limits: SplitLimits): Records {
  const valid = validLines(bytes);
  const records = (isPlain(dialect) ? scan : splitWithLibrary)(valid, dialect, limits);
  const { count, offset, line, fault } = records;
  const hasReachedIt = fault
    ? fault.kind === 'openQuote'
    : offset[count] === valid.length && count < limits.records;
  if (valid === bytes || !hasReachedIt) return records;

  // A line past the limit was cut short, perhaps inside a character.
  const isCutShort = nextLineStart(bytes, valid.length) - offset[count] > longestRecord(limits);
  const badLine = countLines(bytes, 0, valid.length);
  return {
    ...records,
    fault: isCutShort ? { kind: 'longRecord', line: line[count] } : { kind: 'badEncoding', line: badLine },
  };
}

import type { CellFailure } from '@rowmill/columns/text';
import { isFailure, type Limits } from '@rowmill/core';
import { Walker } from '../document/walker.js';
import { Kind, ROOT, type Tape } from './tape.js';

/** Yields a failure for each line that gave no record, which says why it didn't. */
export function* badLinesOn(tape: Tape, limits: Limits): Generator<CellFailure> {
  for (const value of tape.valuesOf(ROOT, Kind.NoRecord)) {
    const message = whatIsWrong(tape, value, limits);
    // The text that the message quotes may be part of any column's value.
    const quotes = message.includes('"') ? ['*'] : undefined;
    yield { index: tape.placeOf(value).index, problem: { code: 'MALFORMED_FILE', message, quotes } };
  }
}

function whatIsWrong(tape: Tape, value: number, limits: Limits): string {
  const [kind, text] = [tape.kindOf(value), tape.textOf(value, 100)];
  if (kind === Kind.RepeatedKey)
    return 'an object in this record has one key twice, or one that parent_fields adds, so it has two readings';
  if (kind === Kind.HalfPair)
    return 'a string in this record has half of a surrogate pair, which is no character';
  if (/^(\[|\{\s*$)/.test(text))
    return 'this is not an object, so it has no columns. If the file is one document, set its format to json; if the rows are elsewhere, set records.';
  return syntaxErrorIn(tape.lineOf(value), limits) ?? 'this is not an object, so it has no columns';
}

/**
 * Describes a line's syntax error. The scanner only knows that a line is bad, so the walker reads it again to
 * find out why.
 */
function syntaxErrorIn(line: Uint8Array, limits: Limits): string | undefined {
  const skipping = { visit: () => 'skip' as const, take: () => undefined, leave: () => undefined };
  const walker = new Walker(skipping, '', limits, { isOneLine: true });
  try {
    walker.feed(line);
    walker.end();
    return undefined;
  } catch (error) {
    if (isFailure(error)) return error.message;
    throw error;
  }
}

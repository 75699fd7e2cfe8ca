import type { CellFailure } from '@rowmill/columns';
import { WHAT_TO_LOOK_FOR } from '../document/walker.js';
import { Kind, ROOT, type Tape } from './tape.js';

/** Says of each line that gave no record why it didn't. */
export function badLinesOn(tape: Tape): CellFailure[] {
  return Array.from(tape.valuesOf(ROOT, Kind.NoRecord), (value) => ({
    index: tape.placeOf(value).index,
    problem: { code: 'MALFORMED_FILE', message: whatIsWrong(tape.kindOf(value), tape.textOf(value, 100)) },
  }));
}

function whatIsWrong(kind: Kind, text: string): string {
  if (kind === Kind.RepeatedKey)
    return 'an object in this record has one key twice, or one that parent_fields adds, so it has two readings';
  if (kind === Kind.HalfPair)
    return 'a string in this record has half of a surrogate pair, which is no character';
  if (/^(\[|\{\s*$)/.test(text))
    return 'this is not an object, so it has no columns. If the file is one document, set its format to json; if the rows are elsewhere, set records.';
  return text.startsWith('{')
    ? `this line is not valid JSON. ${WHAT_TO_LOOK_FOR}`
    : 'this is not an object, so it has no columns';
}

import { byteAt, NINE } from './ascii';
import { end, findCell, nullValueCount, rowCount, start } from './grid';
import { fitsNanoseconds, hasOffset, hasTime, nanoseconds, readMoment } from './moment';
import { fitsInt64, isWhole, looksLikeCode, readNumber, scale, survivesFloat, wholeDigits } from './number';
import { FALSE, isNullWord, nonFiniteAt, TRUE, wordAt } from './words';

/** In the order of `CELL_KINDS`. */
const enum Kind {
  Text,
  Empty,
  NullWord,
  Code,
  Whole,
  Fraction,
  NonFinite,
  Boolean,
  Date,
  Timestamp,
  Timestamptz,
}

/** Writes six facts as 32-bit integers, and to `kinds`, which is zeroed, each kind's count and first row. */
export function gatherEvidence(column: i32, facts: usize, kinds: usize): void {
  let fitInteger = true;
  let fitFloat = true;
  let mostWholeDigits = 0;
  let largestScale = 0;
  let needNanoseconds = false;
  let fitNanoseconds = true;

  for (let row = 0; row < rowCount; row++) {
    if (!findCell(row, column)) continue;
    let kind: Kind;
    const mayBeDigits = byteAt(start) <= NINE;
    if (start == end) kind = Kind.Empty;
    else if (mayBeDigits && readMoment(start, end)) {
      kind = hasOffset ? Kind.Timestamptz : hasTime ? Kind.Timestamp : Kind.Date;
      if (nanoseconds % 1000 != 0) needNanoseconds = true;
      if (!fitsNanoseconds()) fitNanoseconds = false;
    } else if (mayBeDigits && readNumber(start, end)) {
      kind = looksLikeCode ? Kind.Code : isWhole ? Kind.Whole : Kind.Fraction;
      mostWholeDigits = max(mostWholeDigits, wholeDigits());
      largestScale = max(largestScale, scale());
      fitInteger = fitInteger && isWhole && fitsInt64();
      fitFloat = fitFloat && survivesFloat();
    } else kind = kindOfWord();

    const count = load<i32>(kinds + 8 * kind);
    store<i32>(kinds + 8 * kind, count + 1);
    if (count == 0) store<i32>(kinds + 8 * kind, row, 4);
  }

  store<i32>(facts, fitInteger);
  store<i32>(facts, fitFloat, 4);
  store<i32>(facts, mostWholeDigits, 8);
  store<i32>(facts, largestScale, 12);
  store<i32>(facts, needNanoseconds, 16);
  store<i32>(facts, fitNanoseconds, 20);
}

function kindOfWord(): Kind {
  const word = wordAt(start, end);
  if ((<i32>(word == TRUE)) | (<i32>(word == FALSE))) return Kind.Boolean;
  if (isNullWord(word) && nullValueCount < 0) return Kind.NullWord;
  return nonFiniteAt(start, end) == 0 ? Kind.Text : Kind.NonFinite;
}

import { isUtf8 } from 'node:buffer';
import type { Data } from 'apache-arrow';
import { textColumnOf, textsOf } from '@rowmill/columns';
import { byteValuesOf } from '@rowmill/columns/internal';
import { WriterError } from '@rowmill/core';
import { withCommas } from '@rowmill/core/advanced';

/** Excel counts in UTF-16, in which no text is longer than in UTF-8. */
const LONGEST_TEXT = 32_767;

/**
 * Returns a column that `toText` made as one that cells can hold, and fails if a value is too long for that. Bytes
 * that aren't UTF-8 become U+FFFD, since they would make the whole workbook unreadable.
 */
export function cellTexts(texts: Data, column: string): Data {
  if (isSurelyFit(texts)) return texts;
  const values = textsOf(texts);
  if (values.some((text) => text !== null && text.length > LONGEST_TEXT)) {
    const message = `a value is longer than the ${withCommas(LONGEST_TEXT)} characters that a cell in Excel holds`;
    throw new WriterError('LIMIT_EXCEEDED', message, { column });
  }
  return textColumnOf(values);
}

function isSurelyFit(texts: Data): boolean {
  const { bytes, offsets } = byteValuesOf(texts);
  const end = offsets[texts.length];
  for (let row = 0; row < texts.length; row++) {
    const start = offsets[row];
    const startsInCharacter = start < end && (bytes[start] & 0xc0) === 0x80;
    if (startsInCharacter || offsets[row + 1] - start > LONGEST_TEXT) return false;
  }
  return isUtf8(bytes.subarray(offsets[0], end));
}

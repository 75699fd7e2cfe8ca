import { isUtf8 } from 'node:buffer';
import type { Data } from 'apache-arrow';
import { byteValuesOf } from '../arrow/byte-values.js';

/** A string that is cut from another may keep that one alive, so no more than this is decoded at once. */
const WINDOW_BYTES = 4096;

/**
 * Gives a text column's values as strings, without regard to nulls. Neighbours are decoded together and cut apart,
 * because a call to Node's decoder costs several times as much as a short value does.
 */
export function stringsOf(data: Data): string[] {
  const { bytes, offsets } = byteValuesOf(data);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const strings = new Array<string>(data.length);
  for (let row = 0; row < data.length;) {
    const start = offsets[row];
    let last = row + 1;
    while (last < data.length && offsets[last + 1] - start <= WINDOW_BYTES) last++;
    const window = buffer.subarray(start, offsets[last]);
    if (!isUtf8(window)) {
      for (; row < last; row++) strings[row] = buffer.toString('utf8', offsets[row], offsets[row + 1]);
      continue;
    }
    const text = window.toString();
    const isAscii = text.length === window.length;
    for (let at = 0; row < last; row++) {
      const length = isAscii
        ? offsets[row + 1] - offsets[row]
        : utf16Length(bytes, offsets[row], offsets[row + 1]);
      strings[row] = text.slice(at, (at += length));
    }
  }
  return strings;
}

function utf16Length(bytes: Uint8Array, start: number, end: number): number {
  let length = 0;
  // A character has one byte that is not a continuation, and takes two units if it has four bytes.
  for (let at = start; at < end; at++)
    length += Number((bytes[at] & 0xc0) !== 0x80) + Number(bytes[at] >= 0xf0);
  return length;
}

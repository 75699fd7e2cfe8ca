import { type Data, type DataType, Type } from 'apache-arrow';
import { ByteWriter } from '../text/byte-writer.js';
import { validityOf } from './validity.js';

/** The values of a text or binary column. Value `i` is `bytes` from `offsets[i]` up to `offsets[i + 1]`. */
export interface ByteValues {
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
}

const VIEW_WORDS = 4;
const LONGEST_INLINE = 12;

/** Returns whether a type is UTF-8 text in any of Arrow's layouts: plain, large or view. */
export function isText({ typeId }: DataType): boolean {
  return typeId === Type.Utf8 || typeId === Type.LargeUtf8 || typeId === Type.Utf8View;
}

/** Returns whether a type is binary in any of Arrow's layouts: plain, large, view or of fixed size. */
export function isBinary({ typeId }: DataType): boolean {
  return [Type.Binary, Type.LargeBinary, Type.BinaryView, Type.FixedSizeBinary].includes(typeId);
}

export function isView({ typeId }: DataType): boolean {
  return typeId === Type.Utf8View || typeId === Type.BinaryView;
}

/**
 * Returns where each value of a list or string column starts, and where the last one ends, as 32-bit offsets
 * whatever the layout.
 */
export function offsetsOf(data: Data): Int32Array {
  const offsets = data.valueOffsets as Int32Array | BigInt64Array | undefined;
  if (data.length === 0) return new Int32Array(1);
  if (!offsets) return Int32Array.from({ length: data.length + 1 }, (_, index) => index * data.stride);
  if (offsets.BYTES_PER_ELEMENT === 4) return offsets as Int32Array;
  return lowWordsOf(new Int32Array(offsets.buffer, offsets.byteOffset, 2 * (data.length + 1)));
}

function lowWordsOf(words: Int32Array): Int32Array {
  const low = new Int32Array(words.length / 2);
  for (let at = 0; at < low.length; at++) low[at] = words[2 * at];
  return low;
}

/**
 * Returns the values of a text or binary column as bytes and offsets, so that one loop serves every Arrow
 * layout.
 */
export function byteValuesOf(data: Data): ByteValues {
  return isView(data.type) ? fromViews(data) : { bytes: data.values as Uint8Array, offsets: offsetsOf(data) };
}

function fromViews(data: Data): ByteValues {
  const views = data.values as Uint8Array;
  const words = new Int32Array(views.buffer, views.byteOffset, data.length * VIEW_WORDS);
  const isValid = validityOf(data);
  const offsets = new Int32Array(data.length + 1);
  const out = new ByteWriter();
  for (let index = 0; index < data.length; index++) {
    const at = index * VIEW_WORDS;
    const length = isValid(index) ? words[at] : 0;
    if (length <= LONGEST_INLINE) out.copy(views, 4 * at + 4, 4 * at + 4 + length);
    else out.copy(data.variadicBuffers[words[at + 2]], words[at + 3], words[at + 3] + length);
    offsets[index + 1] = out.length;
  }
  return { bytes: out.written(), offsets };
}

/** Builds Arrow's view layout for these values, with `bytes` as its only buffer. */
export function toViews({ bytes, offsets }: ByteValues): Uint8Array {
  const words = new Int32Array((offsets.length - 1) * VIEW_WORDS);
  const views = new Uint8Array(words.buffer);
  for (let index = 0; index < offsets.length - 1; index++) {
    const start = offsets[index];
    const length = offsets[index + 1] - start;
    const at = index * VIEW_WORDS;
    const inline = length <= LONGEST_INLINE ? length : 4;
    words[at] = length;
    for (let byte = 0; byte < inline; byte++) views[4 * at + 4 + byte] = bytes[start + byte];
    if (length > LONGEST_INLINE) words[at + 3] = start;
  }
  return views;
}

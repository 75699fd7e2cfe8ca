import { Data, type DataType, Utf8 } from 'apache-arrow';
import { byteValuesOf } from '../arrow/byte-values.js';
import { bitmapFor, setBit, validityOf } from '../arrow/validity.js';
import { ByteWriter } from './byte-writer.js';

/** Makes a `Utf8` or `Binary` column by calling `write` for each row. It returns false for a null. */
export function buildBytes(
  type: DataType,
  length: number,
  write: (index: number, out: ByteWriter) => boolean,
): Data {
  const out = new ByteWriter(16 * length);
  const offsets = new Int32Array(length + 1);
  const nullBitmap = bitmapFor(length);
  for (let index = 0; index < length; index++) {
    if (write(index, out)) setBit(nullBitmap, index);
    offsets[index + 1] = out.length;
  }
  return new Data(type, 0, length, -1, [offsets, out.written(), nullBitmap] as never);
}

export function textColumnOf(values: readonly (string | null)[]): Data {
  return buildBytes(new Utf8(), values.length, (index, out) => {
    out.text(values[index] ?? '');
    return values[index] !== null;
  });
}

/** A text column's values. Arrow's own `get` drops a leading byte order mark. */
export function textsOf(data: Data): (string | null)[] {
  const { bytes, offsets } = byteValuesOf(data);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isValid = validityOf(data);
  return Array.from({ length: data.length }, (_, index) =>
    isValid(index) ? buffer.toString('utf8', offsets[index], offsets[index + 1]) : null,
  );
}

import { type Data, Type } from 'apache-arrow';

export function bitAt(bits: Uint8Array, index: number): boolean {
  return (bits[index >> 3] & (1 << (index & 7))) !== 0;
}

export function setBit(bits: Uint8Array, index: number): void {
  bits[index >> 3] |= 1 << (index & 7);
}

export function bitmapFor(length: number): Uint8Array {
  return new Uint8Array(((length + 63) >> 6) << 3);
}

/** Use this rather than `data.nullCount`, which is wrong for a slice of the `Null` type. */
export function nullCountOf(data: Data): number {
  return data.typeId === Type.Null ? data.length : Math.max(data.nullCount, 0);
}

/** Tells whether a row has a value. Unlike values and offsets, a slice's bitmap starts at `data.offset`. */
export function validityOf(data: Data): (index: number) => boolean {
  const nulls = nullCountOf(data);
  if (nulls === 0) return () => true;
  if (nulls === data.length) return () => false;
  const { nullBitmap, offset } = data;
  return (index) => bitAt(nullBitmap, offset + index);
}

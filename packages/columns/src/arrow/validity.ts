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

/** A column's bits, of validity or of truth, moved so that its first row is bit 0. */
export function alignedBits(bits: Uint8Array, { offset, length }: Data): Uint8Array {
  if (offset % 8 === 0) return bits.subarray(offset / 8, Math.ceil((offset + length) / 8));
  const aligned = bitmapFor(length);
  for (let index = 0; index < length; index++) if (bitAt(bits, offset + index)) setBit(aligned, index);
  return aligned;
}

/** The bitmap for a new column with the same nulls. Undefined if there are none. */
export function nullBitmapOf(data: Data): Uint8Array | undefined {
  if (nullCountOf(data) === 0) return undefined;
  return data.typeId === Type.Null ? bitmapFor(data.length) : alignedBits(data.nullBitmap, data);
}

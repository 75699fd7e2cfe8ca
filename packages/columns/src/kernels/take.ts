import { Data, type DataType, Type } from 'apache-arrow';
import { RowmillError } from '@rowmill/core';
import { type ByteValues, byteValuesOf, isView, offsetsOf, toViews } from '../arrow/byte-values.js';
import { nameOfType } from '../arrow/type-names.js';
import { bitmapFor, nullCountOf } from '../arrow/validity.js';
import { copyBytes } from '../text/byte-writer.js';
import { range } from './indices.js';

const MOST_UNITS_BY_HAND = 64;
/** The most bytes of text that are copied in steps of 16. */
const MOST_IN_STEPS = 64;

type Values = Uint8Array | Uint16Array | Int32Array;

/** Copies a column's rows at these indices into buffers of their own. Only a dictionary stays shared. */
export function takeData(data: Data, indices: Uint32Array): Data {
  const { type } = data;
  const { nullBitmap, nullCount } = takeValidity(data, indices);
  const make = (offsets?: Int32Array, values?: ArrayBufferView, children?: Data[], extra?: Uint8Array[]) => {
    const buffers = [offsets && asOffsetsOf(type, offsets), values, nullBitmap];
    return new Data(type, 0, indices.length, nullCount, buffers as never, children, data.dictionary, extra);
  };

  switch (type.typeId) {
    case Type.Null:
      // A null column's bitmap is never written out, but without one a slice of the column miscounts its
      // nulls.
      return make();
    case Type.Bool:
      return make(undefined, takeBits(data.values as Uint8Array, data.offset, indices).bits);
    case Type.Utf8:
    case Type.LargeUtf8:
    case Type.Utf8View:
    case Type.Binary:
    case Type.LargeBinary:
    case Type.BinaryView: {
      const taken = takeBytes(byteValuesOf(data), indices);
      return isView(type)
        ? make(undefined, toViews(taken), [], [taken.bytes])
        : make(taken.offsets, taken.bytes);
    }
    case Type.List:
    case Type.LargeList:
    case Type.Map:
    case Type.FixedSizeList: {
      const from = offsetsOf(data);
      const offsets = takeOffsets(from, indices);
      const items = takeData(data.children[0], itemIndices(from, indices, offsets));
      return make(type.typeId === Type.FixedSizeList ? undefined : offsets, undefined, [items]);
    }
    case Type.Struct:
      return make(
        undefined,
        undefined,
        data.children.map((child) => takeData(child, indices)),
      );
    case Type.Union:
      throw new RowmillError('DTYPE_MISMATCH', `a column of the type ${nameOfType(type)} is not supported`);
    default:
      return make(undefined, takeFixed(data, indices));
  }
}

/** Copies a sliced column, so that it keeps nothing of the larger column that it was cut from. */
export function compact(data: Data): Data {
  return takeData(data, range(0, data.length));
}

function takeValidity(data: Data, indices: Uint32Array): { nullBitmap: Uint8Array; nullCount: number } {
  if (nullCountOf(data) === 0) return { nullBitmap: new Uint8Array(0), nullCount: 0 };
  if (nullCountOf(data) === data.length)
    return { nullBitmap: bitmapFor(indices.length), nullCount: indices.length };
  const { bits, count } = takeBits(data.nullBitmap, data.offset, indices);
  return { nullBitmap: bits, nullCount: indices.length - count };
}

/**
 * Takes the bits at these indices, and counts those that are set. The loop has no branch, since nulls and
 * booleans are unpredictable.
 */
function takeBits(from: Uint8Array, offset: number, indices: Uint32Array) {
  const bits = bitmapFor(indices.length);
  let count = 0;
  for (let index = 0; index < indices.length; index++) {
    const at = offset + indices[index];
    const bit = (from[at >> 3] >> (at & 7)) & 1;
    bits[index >> 3] |= bit << (index & 7);
    count += bit;
  }
  return { bits, count };
}

function takeFixed(data: Data, indices: Uint32Array): ArrayBufferView {
  const values = data.values as Values;
  const Own = values.constructor as new (buffer: ArrayBuffer) => Values;
  const bytesEach = values.BYTES_PER_ELEMENT * data.stride;
  // Copying integers keeps every bit of a NaN, and makes no bigints.
  const Unit = values.BYTES_PER_ELEMENT >= 4 ? Int32Array : Uint8Array;
  const width = bytesEach / Unit.BYTES_PER_ELEMENT;
  const from = new Unit(values.buffer as ArrayBuffer, values.byteOffset, data.length * width);
  const to = new Unit(indices.length * width);
  for (let index = 0, next; index < indices.length; index = next) {
    next = endOfRun(indices, index);
    const start = indices[index] * width;
    const at = index * width;
    const units = (next - index) * width;
    if (units > MOST_UNITS_BY_HAND) to.set(from.subarray(start, start + units), at);
    else for (let unit = 0; unit < units; unit++) to[at + unit] = from[start + unit];
  }
  return new Own(to.buffer);
}

/**
 * Finds where a run of consecutive indices ends. Such rows are copied together, since most batches lose only
 * a few rows.
 */
function endOfRun(indices: Uint32Array, start: number): number {
  let end = start + 1;
  while (end < indices.length && indices[end] === indices[end - 1] + 1) end++;
  return end;
}

function takeOffsets(from: Int32Array, indices: Uint32Array): Int32Array {
  const offsets = new Int32Array(indices.length + 1);
  for (let index = 0, end = 0; index < indices.length; index++)
    offsets[index + 1] = end += from[indices[index] + 1] - from[indices[index]];
  return offsets;
}

function takeBytes(from: ByteValues, indices: Uint32Array): ByteValues {
  const offsets = takeOffsets(from.offsets, indices);
  const bytes = new Uint8Array(offsets[indices.length]);
  // Scattered rows are not in the cache. A loop of its own, and copies with few branches, let the processor fetch many
  // at once.
  const starts = new Int32Array(indices.length);
  for (let index = 0; index < indices.length; index++) starts[index] = from.offsets[indices[index]];
  const source = new DataView(from.bytes.buffer, from.bytes.byteOffset, from.bytes.length);
  const target = new DataView(bytes.buffer);
  const [lastStart, lastAt] = [from.bytes.length - MOST_IN_STEPS, bytes.length - MOST_IN_STEPS];
  for (let index = 0, next; index < indices.length; index = next) {
    next = endOfRun(indices, index);
    const start = starts[index];
    const at = offsets[index];
    const length = offsets[next] - at;
    if (length > MOST_IN_STEPS || start > lastStart || at > lastAt)
      copyBytes(from.bytes, start, start + length, bytes, at);
    else for (let done = 0; done < length; done += 16) copy16(source, start + done, target, at + done);
  }
  return { bytes, offsets };
}

/** Copies 16 bytes. Those past a value's end are overwritten by the next values. */
function copy16(from: DataView, start: number, to: DataView, at: number): void {
  to.setInt32(at, from.getInt32(start, true), true);
  to.setInt32(at + 4, from.getInt32(start + 4, true), true);
  to.setInt32(at + 8, from.getInt32(start + 8, true), true);
  to.setInt32(at + 12, from.getInt32(start + 12, true), true);
}

function itemIndices(from: Int32Array, indices: Uint32Array, offsets: Int32Array): Uint32Array {
  const items = new Uint32Array(offsets[indices.length]);
  for (let index = 0; index < indices.length; index++) {
    const shift = from[indices[index]] - offsets[index];
    for (let item = offsets[index]; item < offsets[index + 1]; item++) items[item] = item + shift;
  }
  return items;
}

export function asOffsetsOf(type: DataType, offsets: Int32Array): Int32Array | BigInt64Array {
  const isLarge = [Type.LargeUtf8, Type.LargeBinary, Type.LargeList].includes(type.typeId);
  return isLarge ? BigInt64Array.from(offsets, BigInt) : offsets;
}

// Arrow for JavaScript trusts its input, and reads a damaged column as zeros or as another row's bytes.
import { isUtf8 } from 'node:buffer';
import { type Data, DataType, Type } from 'apache-arrow';

const VIEW_BYTES = 16;
const LONGEST_INLINE = 12;
const NOT_UTF8 = 'some text is not UTF-8';
const TOO_SHORT = 'a buffer is too short for its rows';

/** Says what is wrong with a column that has just been loaded, if anything is. */
export function faultIn(data: Data<DataType>): string | undefined {
  const { type, length, nullBitmap } = data;
  if (!(length >= 0)) return 'a length is negative';
  if (length === 0 || type.typeId === Type.Null) return undefined;
  if (nullBitmap.length > 0 ? nullBitmap.length * 8 < length : data.nullCount > 0) return TOO_SHORT;
  if (nullBitmap.length > 0 && countNulls(nullBitmap, length) !== data.nullCount)
    return 'a count of nulls is wrong';
  return faultInValues(data) ?? data.children.map(faultIn).find(Boolean);
}

function faultInValues(data: Data<DataType>): string | undefined {
  const { type, length, stride, children } = data;
  const values = data.values as Uint8Array;
  switch (type.typeId) {
    case Type.Bool:
      return values.length * 8 < length ? TOO_SHORT : undefined;
    case Type.Struct:
    case Type.FixedSizeList:
      return children.some((child) => child.length < length * stride) ? TOO_SHORT : undefined;
    case Type.List:
    case Type.LargeList:
    case Type.Map:
      return faultInOffsets(data, children[0].length);
    case Type.Binary:
    case Type.LargeBinary:
      return faultInOffsets(data, values.length);
    case Type.Utf8:
    case Type.LargeUtf8:
      return faultInOffsets(data, values.length) ?? faultInText(data);
    case Type.BinaryView:
    case Type.Utf8View:
      return values.length < length * VIEW_BYTES ? TOO_SHORT : faultInViews(data);
    default:
      if (values.length < length * stride) return TOO_SHORT;
      return DataType.isDictionary(type) ? faultInKeys(data) : undefined;
  }
}

function countNulls(bitmap: Uint8Array, length: number): number {
  let valid = 0;
  for (let row = 0; row < length; row++) valid += (bitmap[row >> 3] >> (row & 7)) & 1;
  return length - valid;
}

function faultInOffsets({ length, valueOffsets }: Data, end: number): string | undefined {
  const offsets = valueOffsets as Int32Array | BigInt64Array;
  if (offsets.length <= length) return TOO_SHORT;
  let isRising = offsets[0] >= 0 && offsets[length] <= end;
  for (let row = 0; isRising && row < length; row++) isRising = offsets[row] <= offsets[row + 1];
  return isRising ? undefined : 'its offsets are out of order';
}

function faultInText(data: Data): string | undefined {
  const [bytes, offsets] = [data.values as Uint8Array, data.valueOffsets as Int32Array | BigInt64Array];
  const between = (from: number, to: number) => bytes.subarray(Number(offsets[from]), Number(offsets[to]));
  let isWhole = isUtf8(between(0, data.length));
  for (let row = 1; isWhole && row < data.length; row++)
    isWhole = (bytes[Number(offsets[row])] & 0xc0) !== 0x80;
  // The bytes under a null may be anything.
  for (let row = 0; !isWhole && row < data.length; row++)
    if (data.getValid(row) && !isUtf8(between(row, row + 1))) return NOT_UTF8;
  return undefined;
}

function faultInViews(data: Data<DataType>): string | undefined {
  const views = data.values as Uint8Array;
  const words = new DataView(views.buffer, views.byteOffset);
  for (let row = 0, at = 0; row < data.length; row++, at += VIEW_BYTES) {
    if (!data.getValid(row)) continue;
    const length = words.getInt32(at, true);
    const isInline = length <= LONGEST_INLINE;
    const bytes = isInline
      ? views
      : (data.variadicBuffers[words.getInt32(at + 8, true)] as Uint8Array | undefined);
    const start = isInline ? at + 4 : words.getInt32(at + 12, true);
    if (!bytes || length < 0 || start < 0 || start + length > bytes.length)
      return 'a value lies outside its buffer';
    if (data.typeId === Type.Utf8View && !isTextAt(bytes, start, start + length)) return NOT_UTF8;
  }
  return undefined;
}

function isTextAt(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && bytes[at] < 0x80) at++;
  return at === end || isUtf8(bytes.subarray(at, end));
}

function faultInKeys(data: Data): string | undefined {
  const [keys, size] = [data.values as Int32Array | BigInt64Array, data.dictionary?.length ?? 0];
  for (let row = 0; row < data.length; row++)
    if ((keys[row] < 0 || keys[row] >= size) && data.getValid(row)) return 'a key is not in its dictionary';
  return undefined;
}

import { type Data, Type } from 'apache-arrow';
import { byteValuesOf, isBinary, isText } from '../arrow/byte-values.js';

/** Hashes the bytes of each value (FNV-1a). Undefined for nested, dictionary, boolean and null columns. */
export function cellHasher(data: Data): ((index: number) => number) | undefined {
  if (
    data.dictionary ||
    data.children.length > 0 ||
    [Type.Bool, Type.Null, Type.Struct].includes(data.typeId)
  ) {
    return undefined;
  }
  if (isText(data.type) || isBinary(data.type)) {
    const { bytes, offsets } = byteValuesOf(data);
    return (index) => hashBytes(bytes, offsets[index], offsets[index + 1]);
  }
  const values = data.values as Int32Array;
  const width = values.BYTES_PER_ELEMENT * data.stride;
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  return (index) => hashBytes(bytes, index * width, (index + 1) * width);
}

function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash;
}

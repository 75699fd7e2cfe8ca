import duckdb from '@duckdb/node-bindings';
import { type Data, DataType, DateUnit, type Field, makeVector, Precision, TimeUnit } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import {
  alignedBits,
  bitAt,
  bitmapFor,
  byteValuesOf,
  hasTag,
  integersOf,
  intervalsOf,
  isBinary,
  isText,
  nullBitmapOf,
  nullCountOf,
  offsetsOf,
} from '@rowmill/columns/internal';
import { decimalBytes, LONGEST_INLINE, turnedUuids, UnfitValue } from './types.js';

const MS_PER_DAY = 86_400_000;
/** Reused for every vector of strings, since fresh buffers would soon cost a collection of the whole heap. */
let scratch = new Uint32Array(0);

const NANOSECONDS = [1_000_000_000n, 1_000_000n, 1000n, 1n];

/**
 * Copies a column into a DuckDB vector of the type that `sqlTypeOf` names.
 * @param outer The validity of the struct that holds it. DuckDB expects the members of a null struct to be null.
 */
export function writeVector(
  vector: duckdb.Vector,
  field: Field<DataType>,
  data: Data,
  outer?: Uint8Array,
): void {
  const { type } = field;
  if (data.length === 0) return;
  const validity = validityWithin(data, outer);
  if (validity) {
    duckdb.vector_ensure_validity_writable(vector);
    duckdb.copy_data_to_vector_validity(vector, 0, validity.buffer as ArrayBuffer, 0, validity.length);
  }
  if (DataType.isNull(type) || hasTag(field, 'untyped')) {
    if (nullCountOf(data) < data.length && !outer)
      throw new UnfitValue('a column that had no values and no type has one');
  } else if (DataType.isStruct(type)) {
    for (const [index, child] of fieldsOf(type).entries())
      writeVector(duckdb.struct_vector_get_child(vector, index), child, data.children[index], validity);
  } else if (type.children) writeLists(vector, fieldsOf(type)[0], data);
  else if (isBinary(type) && hasTag(field, 'uuid'))
    copy(vector, turnedUuids(byteValuesOf(data).bytes, data.length, 15));
  else if (isText(type) || isBinary(type)) writeStrings(vector, data);
  else copy(vector, fixedValues(type, data, validity));
}

function validityWithin(data: Data, outer?: Uint8Array): Uint8Array | undefined {
  const own = nullBitmapOf(data);
  if (!own) return outer;
  const bits = bitmapFor(data.length);
  for (let at = 0; 8 * at < data.length; at++) bits[at] = own[at] & (outer ? outer[at] : 0xff);
  return bits;
}

function copy(vector: duckdb.Vector, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
  duckdb.copy_data_to_vector(vector, 0, buffer as ArrayBuffer, byteOffset, byteLength);
}

function writeLists(vector: duckdb.Vector, item: Field<DataType>, data: Data): void {
  const offsets = offsetsOf(data);
  const [first, count] = [offsets[0], offsets[data.length] - offsets[0]];
  const entries = new Uint32Array(4 * data.length);
  for (let row = 0; row < data.length; row++) {
    entries[4 * row] = offsets[row] - first;
    entries[4 * row + 2] = offsets[row + 1] - offsets[row];
  }
  copy(vector, entries);
  duckdb.list_vector_reserve(vector, count);
  duckdb.list_vector_set_size(vector, count);
  writeVector(duckdb.list_vector_get_child(vector), item, data.children[0].slice(first, count));
}

/** A call for each value would be slow, so all the bytes go in as one string, and each long value points into that. */
function writeStrings(vector: duckdb.Vector, data: Data): void {
  const { bytes, offsets } = byteValuesOf(data);
  const all = bytes.subarray(offsets[0], offsets[data.length]);
  let address = [0, 0];
  if (all.length > LONGEST_INLINE) {
    duckdb.vector_assign_string_element_len(vector, 0, all);
    const [length, , ...pointer] = new Uint32Array(duckdb.vector_get_data(vector, 16).slice().buffer);
    if (length !== all.length) throw new UnfitValue('its text is not UTF-8');
    address = pointer;
  }
  copy(vector, stringsAt(address[0], address[1], bytes, offsets, data.length));
}

function stringsAt(
  low: number,
  high: number,
  bytes: Uint8Array,
  offsets: Int32Array,
  count: number,
): Uint32Array {
  if (scratch.length < 4 * count) scratch = new Uint32Array(4 * count);
  const words = scratch.subarray(0, 4 * count).fill(0);
  const inline = new Uint8Array(words.buffer);
  for (let row = 0; row < count; row++) {
    const start = offsets[row];
    const length = (words[4 * row] = offsets[row + 1] - start);
    for (let at = length > LONGEST_INLINE ? 4 : length; at-- > 0;)
      inline[16 * row + 4 + at] = bytes[start + at];
    if (length <= LONGEST_INLINE) continue;
    const address = low + start - offsets[0];
    words[4 * row + 2] = address;
    words[4 * row + 3] = address >= 2 ** 32 ? high + 1 : high;
  }
  return words;
}

function fixedValues(type: DataType, data: Data, validity?: Uint8Array): ArrayBufferView {
  const { length } = data;
  const each = <Value>(value: (row: number) => Value, absent: Value) =>
    Array.from({ length }, (_, row) => (!validity || bitAt(validity, row) ? value(row) : absent));
  if (DataType.isBool(type)) return bytesOfBits(alignedBits(data.values as Uint8Array, data), length);
  if (DataType.isDecimal(type)) return resized(data, type.bitWidth / 8, decimalBytes(type.precision));
  if (DataType.isFloat(type) && type.precision === Precision.HALF)
    return Float32Array.from(makeVector(data) as Iterable<number>);
  if (DataType.isInterval(type)) return intervals(each(intervalsOf(data, type.unit), [0, 0, 0n]));
  if (DataType.isDuration(type)) {
    const at = integersOf(data);
    return intervals(each((row) => [0, 0, BigInt(at(row)) * NANOSECONDS[type.unit]] as const, [0, 0, 0n]));
  }
  if (DataType.isDate(type) && type.unit === DateUnit.MILLISECOND) {
    const at = integersOf(data);
    return Int32Array.from(each((row) => Math.floor(Number(at(row)) / MS_PER_DAY), 0));
  }
  if (
    (DataType.isTime(type) || (DataType.isTimestamp(type) && type.timezone)) &&
    type.unit < TimeUnit.MICROSECOND
  ) {
    const at = integersOf(data);
    return BigInt64Array.from(each((row) => microseconds(BigInt(at(row)) * NANOSECONDS[type.unit]), 0n));
  }
  return (data.values as Uint8Array).subarray(0, length * data.stride);
}

function bytesOfBits(bits: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let row = 0; row < length; row++) bytes[row] = (bits[row >> 3] >> (row & 7)) & 1;
  return bytes;
}

/** Cuts or extends little-endian integers, whose values fit either size. */
function resized({ values, length }: Data, fromBytes: number, toBytes: number): Int16Array {
  const { buffer, byteOffset } = values as Uint32Array;
  const [from, to] = [fromBytes / 2, toBytes / 2];
  const [given, made] = [new Int16Array(buffer, byteOffset, from * length), new Int16Array(to * length)];
  for (let row = 0; row < length; row++)
    for (let at = 0; at < to; at++)
      made[row * to + at] = at < from ? given[row * from + at] : given[row * from + from - 1] >> 15;
  return made;
}

function intervals(values: (readonly [months: number, days: number, nanoseconds: bigint])[]): Int32Array {
  const words = new Int32Array(4 * values.length);
  const longs = new BigInt64Array(words.buffer);
  for (const [row, [months, days, nanoseconds]] of values.entries()) {
    words.set([months, days], 4 * row);
    longs[2 * row + 1] = microseconds(nanoseconds);
  }
  return words;
}

function microseconds(nanoseconds: bigint): bigint {
  const value = nanoseconds / 1000n;
  if (value * 1000n !== nanoseconds) throw new UnfitValue("DuckDB's intervals have no nanoseconds");
  if (value !== BigInt.asIntN(64, value)) throw new UnfitValue("a time is out of DuckDB's range");
  return value;
}

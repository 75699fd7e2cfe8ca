import duckdb from '@duckdb/node-bindings';
import { Data, DataType, type Field } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { bitAt, bitmapFor, MAX_DECIMAL_DIGITS, release, setBit, takeData } from '@rowmill/columns/internal';
import { decimalBytes, LONGEST_INLINE, turnedUuids, UnfitValue } from './types.js';

const { Type } = duckdb;
const DECIMAL_LIMIT = 10n ** BigInt(MAX_DECIMAL_DIGITS);
const MOST = 2 ** 31 - 1;

/**
 * Copies a vector of a result into a column of the type that `fieldOf` gave. It throws `UnfitValue` for a value that
 * the type can't hold.
 * @param wanted The rows that the list or struct around it refers to. The memory of any other row may hold anything.
 */
export function readVector(
  vector: duckdb.Vector,
  { type }: Field<DataType>,
  length: number,
  wanted?: Uint8Array,
): Data {
  const id = duckdb.get_type_id(duckdb.vector_get_column_type(vector));
  const validity = id === Type.SQLNULL ? bitmapFor(length) : validityOf(vector, length, wanted);
  const make = (offsets?: Int32Array, values?: ArrayBufferView, children?: Data[]) =>
    new Data(type, 0, length, validity ? -1 : 0, [offsets, values, validity] as never, children);
  // The binding gives a copy, in a buffer of its own.
  const bytes = (each: number) =>
    length > 0 ? duckdb.vector_get_data(vector, each * length) : new Uint8Array(0);
  const eachValid = (visit: (row: number) => void) => {
    for (let row = 0; row < length; row++) if (!validity || bitAt(validity, row)) visit(row);
  };

  if (id === Type.SQLNULL) return make(new Int32Array(length + 1), new Uint8Array(0));
  if (id === Type.BOOLEAN) return make(undefined, bitsOfBytes(bytes(1)));
  if (id === Type.VARCHAR || id === Type.BLOB) return make(...stringsOf(bytes(16), length, validity));
  if (id === Type.UUID) return make(undefined, turnedUuids(bytes(16), length, 0));
  if (id === Type.STRUCT) {
    const member = (child: Field<DataType>, index: number) =>
      readVector(duckdb.struct_vector_get_child(vector, index), child, length, validity);
    return make(undefined, undefined, fieldsOf(type).map(member));
  }
  if (type.children) {
    const size = id === Type.ARRAY ? duckdb.array_type_array_size(duckdb.vector_get_column_type(vector)) : 0;
    const entries = size > 0 ? undefined : new Uint32Array(bytes(16).buffer);
    const [offsets, items] = itemsOf(length, validity, (row) =>
      entries ? [entries[4 * row], entries[4 * row + 2]] : [row * size, size],
    );
    const count = entries ? duckdb.list_vector_get_size(vector) : size * length;
    const child = entries ? duckdb.list_vector_get_child(vector) : duckdb.array_vector_get_child(vector);
    const used = bitmapFor(count);
    for (const item of items) setBit(used, item);
    return make(offsets, undefined, [takeData(readVector(child, fieldsOf(type)[0], count, used), items)]);
  }
  if (DataType.isDecimal(type)) {
    const size = decimalBytes(type.precision);
    const words = widened(bytes(size), size, length);
    if (id !== Type.DECIMAL) eachValid((row) => refuseWide(words, 4 * row, id === Type.HUGEINT));
    return make(undefined, new Uint32Array(words.buffer));
  }
  if (id === Type.INTERVAL) {
    const longs = new BigInt64Array(bytes(16).buffer);
    eachValid((row) => (longs[2 * row + 1] = nanoseconds(longs[2 * row + 1])));
    return make(undefined, new Int32Array(longs.buffer));
  }
  const Values = type.ArrayType as typeof Int32Array;
  const { buffer } = bytes(Values.BYTES_PER_ELEMENT);
  if (DataType.isDate(type) || DataType.isTimestamp(type)) {
    const words = new Int32Array(buffer);
    eachValid((row) => refuseInfinite(words, row, id === Type.DATE));
  }
  return make(undefined, new Values(buffer));
}

function validityOf(vector: duckdb.Vector, length: number, wanted?: Uint8Array): Uint8Array | undefined {
  const bits = bitmapFor(length);
  const own = length > 0 ? (duckdb.vector_get_validity(vector, bits.length) as Uint8Array | null) : null;
  if (!own || own.every((byte) => byte === 0xff)) return wanted;
  for (let at = 0; at < bits.length; at++) bits[at] = own[at] & (wanted ? wanted[at] : 0xff);
  return bits;
}

function bitsOfBytes(bytes: Uint8Array): Uint8Array {
  const bits = bitmapFor(bytes.length);
  for (let row = 0; row < bytes.length; row++) bits[row >> 3] |= (bytes[row] & 1) << (row & 7);
  return bits;
}

function itemsOf(
  length: number,
  validity: Uint8Array | undefined,
  entryAt: (row: number) => [start: number, count: number],
): [offsets: Int32Array, items: Uint32Array] {
  const [offsets, items] = [new Int32Array(length + 1), [] as number[]];
  for (let row = 0; row < length; offsets[++row] = items.length) {
    const [start, count] = !validity || bitAt(validity, row) ? entryAt(row) : [0, 0];
    for (let item = start; item < start + count; item++) items.push(item);
  }
  return [offsets, Uint32Array.from(items)];
}

/** Long strings mostly lie one after another in DuckDB's memory, and each such run is fetched with one call. */
function stringsOf(strings: Uint8Array, length: number, validity?: Uint8Array): [Int32Array, Uint8Array] {
  const words = new Uint32Array(strings.buffer);
  const offsets = new Int32Array(length + 1);
  let total = 0;
  for (let row = 0; row < length; offsets[++row] = total)
    if (!validity || bitAt(validity, row)) total += words[4 * row];
  if (total > MOST) throw new UnfitValue('its text is longer than 2 GiB');

  const values = new Uint8Array(total);
  const sizeOf = (row: number) => offsets[row + 1] - offsets[row];
  let [run, used] = [new Uint8Array(0) as Uint8Array, 0];
  for (let row = 0; row < length; row++) {
    const [size, to] = [sizeOf(row), offsets[row]];
    if (size <= LONGEST_INLINE) {
      for (let at = 0; at < size; at++) values[to + at] = strings[16 * row + 4 + at];
      continue;
    }
    if (used === run.length) {
      let runSize = size;
      for (let next = row + 1; next < length; next++) {
        if (sizeOf(next) <= LONGEST_INLINE) continue;
        if (
          words[4 * next + 2] !== words[4 * row + 2] + runSize ||
          words[4 * next + 3] !== words[4 * row + 3]
        )
          break;
        runSize += sizeOf(next);
      }
      [run, used] = [duckdb.get_data_from_pointer(strings.buffer as ArrayBuffer, 16 * row + 8, runSize), 0];
    }
    for (let at = 0; at < size; at++) values[to + at] = run[used + at];
    used += size;
  }
  release([strings]);
  return [offsets, values];
}

/** Extends little-endian integers of this many bytes to 128 bits. */
function widened({ buffer }: Uint8Array, size: number, length: number): Int32Array {
  if (size === 16) return new Int32Array(buffer);
  const [given, each] = size === 2 ? [new Int16Array(buffer), 1] : [new Int32Array(buffer), size / 4];
  const words = new Int32Array(4 * length);
  for (let row = 0; row < length; row++)
    for (let at = 0; at < 4; at++)
      words[4 * row + at] = at < each ? given[row * each + at] : given[row * each + each - 1] >> 31;
  return words;
}

function refuseWide(words: Int32Array, at: number, isSigned: boolean): void {
  if (words[at + 3] === 0 || (isSigned && words[at + 3] === -1)) return;
  const bits = words.subarray(at, at + 4).reduceRight((sum, word) => (sum << 32n) | BigInt(word >>> 0), 0n);
  const value = isSigned ? BigInt.asIntN(128, bits) : bits;
  if (value >= DECIMAL_LIMIT || value <= -DECIMAL_LIMIT)
    throw new UnfitValue(`the result has more than ${MAX_DECIMAL_DIGITS} digits`);
}

/** DuckDB stores infinity as the largest integer, and its opposite as that integer's negative. */
function refuseInfinite(words: Int32Array, row: number, isDate: boolean): void {
  const isInfinite = isDate
    ? Math.abs(words[row]) === MOST
    : (words[2 * row + 1] === MOST && words[2 * row] === -1) ||
      (words[2 * row + 1] === ~MOST && words[2 * row] === 1);
  if (isInfinite) throw new UnfitValue('the result is an infinite date');
}

function nanoseconds(microseconds: bigint): bigint {
  const value = microseconds * 1000n;
  if (value !== BigInt.asIntN(64, value))
    throw new UnfitValue("the result's hours are too many for an interval");
  return value;
}

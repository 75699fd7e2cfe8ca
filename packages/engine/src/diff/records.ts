// A record is one row as bytes, so that two rows are equal exactly when their cells' bytes are. It is never stored
// beyond a run. Its header has three words: the bytes of all its cells, the bytes of its key's cells, which come first,
// and its position in its table. A cell starts with 0 for a null, with its length plus one, or with 255 and its length.
import { type Data, DataType, type Field, makeData } from 'apache-arrow';
import { bitmapFor, byteValuesOf, nullBitmapOf, setBit } from '@rowmill/columns/internal';
import { buildBytes } from '@rowmill/columns/text';
import { kernel } from './kernel.js';

export const HEADER_BYTES = 12;
const LONG_CELL = 255;
const LONGEST_PREFIX = 5;

/** Encodes columns of text or of a fixed width as records, end to end in a buffer of their own. */
export function encodeRecords(columns: readonly Data[], keyCount: number, firstPosition: number): Uint8Array {
  const [{ length }] = columns;
  let size = length * (HEADER_BYTES + LONGEST_PREFIX * columns.length);
  kernel.reset();
  const layout = columns.flatMap((data) => {
    const nulls = nullBitmapOf(data);
    const validity = nulls ? kernel.put(nulls) : 0;
    if (!DataType.isUtf8(data.type)) {
      const values = (data.values as Uint8Array).subarray(0, length * data.stride);
      size += values.byteLength;
      return [kernel.put(values), 0, validity, widthOf(data)];
    }
    const { bytes, offsets } = byteValuesOf(data);
    const own = bytes.subarray(offsets[0], offsets[length]);
    size += own.length;
    return [kernel.put(own) - offsets[0], kernel.put(offsets.subarray(0, length + 1)), validity, 0];
  });
  const [address, to] = [kernel.put(Uint32Array.from(layout)), kernel.reserve(size)];
  const end = kernel.call.encodeRows(address, columns.length, keyCount, length, firstPosition, to);
  return kernel.bytes(to, (end >>> 0) - to).slice();
}

function widthOf({ values, stride }: Data): number {
  return (values as Uint8Array).BYTES_PER_ELEMENT * stride;
}

/** One record among others. It is valid as long as their bytes are. */
export class Row {
  constructor(
    readonly bytes: Buffer,
    readonly start: number,
  ) {}

  get end(): number {
    return this.start + HEADER_BYTES + this.bytes.readUInt32LE(this.start);
  }

  get position(): number {
    return this.bytes.readUInt32LE(this.start + 8);
  }

  /** The bytes of its key, as a string for a `Map`. */
  get key(): string {
    const from = this.start + HEADER_BYTES;
    return this.bytes.toString('latin1', from, from + this.bytes.readUInt32LE(this.start + 4));
  }

  copy(): Row {
    return new Row(Buffer.from(this.bytes.subarray(this.start, this.end)), 0);
  }

  /** The bytes of the cells at these indices, which must rise, as a string for a `Set`. */
  cellsAt(indices: readonly number[]): string {
    let text = '';
    for (let at = this.start + HEADER_BYTES, cell = 0, next = 0; next < indices.length; cell++) {
      const end = cellEnd(this.bytes, at);
      if (cell === indices[next]) [text, next] = [text + this.bytes.toString('latin1', at, end), next + 1];
      at = end;
    }
    return text;
  }

  /** The indices of the cells in which another row of the same columns differs. */
  cellsUnlike(other: Row): number[] {
    const { bytes, end } = this;
    const unlike: number[] = [];
    let theirs = other.start + HEADER_BYTES;
    for (let at = this.start + HEADER_BYTES, cell = 0; at < end; cell++) {
      // A cell starts with its length, so cells of different lengths differ before the shorter one ends.
      const size = cellEnd(bytes, at) - at;
      let same = 0;
      while (same < size && bytes[at + same] === other.bytes[theirs + same]) same++;
      if (same < size) unlike.push(cell);
      at += size;
      theirs = cellEnd(other.bytes, theirs);
    }
    return unlike;
  }
}

function cellEnd(bytes: Buffer, at: number): number {
  return bytes[at] === LONG_CELL
    ? at + LONGEST_PREFIX + bytes.readUInt32LE(at + 1)
    : at + Math.max(bytes[at], 1);
}

export function rowsIn(records: Uint8Array): Row[] {
  const bytes = Buffer.from(records.buffer, records.byteOffset, records.length);
  const rows: Row[] = [];
  for (let at = 0; at < bytes.length; at = rows[rows.length - 1].end) rows.push(new Row(bytes, at));
  return rows;
}

/** Decodes rows to the columns that they were made from. A row that is undefined has only nulls. */
export function decodeRows(rows: readonly (Row | undefined)[], fields: readonly Field<DataType>[]): Data[] {
  const { length } = rows;
  const next = rows.map((row) => (row?.start ?? 0) + HEADER_BYTES);
  /** Passes over a row's next cell, and gives its value to `use` unless it is null. */
  const read = (index: number, use: (bytes: Buffer, start: number, end: number) => void): boolean => {
    const [bytes, at] = [rows[index]?.bytes, next[index]];
    if (!bytes) return false;
    next[index] = cellEnd(bytes, at);
    if (bytes[at] > 0) use(bytes, at + (bytes[at] === LONG_CELL ? LONGEST_PREFIX : 1), next[index]);
    return bytes[at] > 0;
  };
  return fields.map(({ type }) => {
    if (DataType.isUtf8(type))
      return buildBytes(type, length, (index, out) => read(index, (...value) => out.copy(...value)));
    const width = widthOf(makeData({ type }));
    const [data, nullBitmap] = [new Uint8Array(width * length), bitmapFor(length)];
    for (let index = 0; index < length; index++) {
      const hasValue = read(index, (bytes, start) => {
        for (let byte = 0; byte < width; byte++) data[width * index + byte] = bytes[start + byte];
      });
      if (hasValue) setBit(nullBitmap, index);
    }
    return makeData({ type, length, nullBitmap, data } as never) as Data;
  });
}

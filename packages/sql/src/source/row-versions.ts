// A row that comes back with an old cursor, as from a backup, looks like one that was read long ago. Only a list of what
// the source had last time tells them apart. The sink's own rows can't, since it lacks the filtered and rejected ones.
import type { Table } from 'apache-arrow';
import { fieldsOf, piecesOf, toText } from '@rowmill/columns';
import { byteValuesOf } from '@rowmill/columns/internal';

const DIGEST_BYTES = 6;
/** The list is part of the saved cursor, which is one text. */
const MOST_VERSIONS = 10_000_000;

/** The sorted digests of a source's rows, in base64. */
export interface SavedVersions {
  readonly version: number;
  readonly digests: string;
}

/** Gathers a digest of each row's key and cursor, to compare with those of the last run. */
export class RowVersions {
  #parts: Float64Array[] = [];
  #count = 0;

  add(table: Table): void {
    if ((this.#count += table.numRows) > MOST_VERSIONS) return void (this.#parts = []);
    const fields = fieldsOf(table.schema);
    for (const { length, columns } of piecesOf(table)) {
      const [high, low] = [new Int32Array(length), new Int32Array(length)];
      for (const [at, data] of columns.entries()) {
        const { bytes, offsets } = byteValuesOf(toText(fields[at], data));
        mix(high, low, bytes, offsets);
      }
      this.#parts.push(digestsOf(high, low));
    }
  }

  /** Whether an earlier run lacked any of the rows so far. It is false if that is not known. */
  hasAnyBeyond(saved?: SavedVersions): boolean {
    if (saved?.version !== 1) return false;
    const known = Buffer.from(saved.digests, 'base64');
    const knownAt = (at: number) => (at < known.length ? known.readUIntBE(at, DIGEST_BYTES) : Infinity);
    let at = 0;
    return this.#sorted().some((digest) => {
      while (knownAt(at) < digest) at += DIGEST_BYTES;
      return knownAt(at) !== digest;
    });
  }

  /** Gives undefined if there are too many rows. */
  toSaved(): SavedVersions | undefined {
    if (this.#count > MOST_VERSIONS) return undefined;
    const bytes = Buffer.alloc(DIGEST_BYTES * this.#count);
    this.#sorted().forEach((digest, at) => bytes.writeUIntBE(digest, DIGEST_BYTES * at, DIGEST_BYTES));
    return { version: 1, digests: bytes.toString('base64') };
  }

  #sorted(): Float64Array {
    const all = new Float64Array(this.#parts.reduce((sum, { length }) => sum + length, 0));
    this.#parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
    this.#parts = [all.sort()];
    return all;
  }
}

/** Mixes one column's text into two hashes of each row. A library's hash would cost a call for each value. */
function mix(high: Int32Array, low: Int32Array, bytes: Uint8Array, offsets: ArrayLike<number>): void {
  for (let row = 0; row < high.length; row++) {
    let [a, b] = [high[row], low[row]];
    const end = offsets[row + 1];
    // 256 ends the value, since no byte is that.
    for (let at = offsets[row]; at <= end; at++) {
      const byte = at < end ? bytes[at] : 256;
      a = Math.imul(a + byte + 1, 0x85ebca6b);
      a ^= a >>> 15;
      b = Math.imul(b + a, 0xc2b2ae35);
      b ^= b >>> 13;
    }
    high[row] = a;
    low[row] = b;
  }
}

function digestsOf(high: Int32Array, low: Int32Array): Float64Array {
  return new Float64Array(high.length).map((_, row) => (high[row] >>> 16) * 2 ** 32 + (low[row] >>> 0));
}

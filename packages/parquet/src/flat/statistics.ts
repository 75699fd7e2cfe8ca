import { Statistics } from '../format/ids.js';
import { StructWriter } from '../format/struct-writer.js';
import { type FlatType, Order } from './flat-types.js';
import { kernel, type Region } from './kernel.js';

const LONGEST_BOUND = 64;

interface Bound {
  readonly bytes: Uint8Array;
  readonly isExact: boolean;
}

/**
 * Returns a column chunk's statistics, encoded.
 *
 * @param values PLAIN-encoded values that include each of the column's at least once.
 */
export function statisticsOf(values: Region, flat: FlatType, count: number, nulls: number): Uint8Array {
  const [least, greatest] = count > 0 ? boundsOf(values, flat, count) : [];
  const out = new StructWriter(7, 4 * LONGEST_BOUND);
  if (!least || !greatest) return out.i64(Statistics.nullCount, nulls).end();
  // Older readers know only the first two fields, and compare them as signed.
  if (flat.order !== Order.Bytes)
    out.binary(Statistics.signedMax, greatest.bytes).binary(Statistics.signedMin, least.bytes);
  return out
    .i64(Statistics.nullCount, nulls)
    .binary(Statistics.maxValue, greatest.bytes)
    .binary(Statistics.minValue, least.bytes)
    .boolean(Statistics.isMaxValueExact, greatest.isExact)
    .boolean(Statistics.isMinValueExact, least.isExact)
    .end();
}

function boundsOf({ start, end }: Region, { width, order }: FlatType, count: number): (Bound | undefined)[] {
  const exact = (bytes: Uint8Array) => ({ bytes, isExact: true });
  if (width === undefined || order === undefined) {
    const bits = kernel.bytes(start, end - start);
    const isAllTrue = bits.every((byte, at) => byte === 2 ** Math.min(count - 8 * at, 8) - 1);
    return [isAllTrue, bits.some(Boolean)].map((value) => exact(Uint8Array.of(Number(value))));
  }
  if (!kernel.call.findRange(start, end, order)) return [];
  const [least, greatest] = [kernel.call.least.value, kernel.call.greatest.value].map((at) => {
    if (width > 0) return kernel.bytes(at, width).slice();
    return kernel
      .bytes(at + 4, Math.min(Buffer.from(kernel.bytes(at, 4)).readUInt32LE(), LONGEST_BOUND + 1))
      .slice();
  });
  if (order === Order.Double) {
    // The format asks for a lower bound of -0 and an upper bound of +0, so that a zero bound covers both
    // zeros.
    const [low, high] = [least, greatest].map(({ buffer }) => new Float64Array(buffer));
    if (low[0] === 0) low[0] = -0;
    if (high[0] === 0) high[0] = 0;
  }
  return [
    least.length > LONGEST_BOUND ? startOf(least) : exact(least),
    greatest.length > LONGEST_BOUND ? justPast(greatest) : exact(greatest),
  ];
}

/** Shortens a long value to a lower bound. The cut is made between characters. */
function startOf(value: Uint8Array): Bound {
  return {
    bytes: value.subarray(
      0,
      Math.max(
        value.findLastIndex((byte) => byte >> 6 !== 2),
        0,
      ),
    ),
    isExact: false,
  };
}

/**
 * Shortens a long value to an upper bound, by raising its last ASCII byte. Only an ASCII character is sure to
 * have a valid successor.
 */
function justPast(value: Uint8Array): Bound | undefined {
  const last = value.subarray(0, LONGEST_BOUND).findLastIndex((byte) => byte < 0x7f);
  if (last < 0) return undefined;
  value[last]++;
  return { bytes: value.subarray(0, last + 1), isExact: false };
}

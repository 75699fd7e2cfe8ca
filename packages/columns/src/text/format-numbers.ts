import type { ByteWriter } from './byte-writer.js';
import { POWERS_OF_TEN } from './number-text.js';

const [MINUS, POINT] = [0x2d, 0x2e];
const MOST_EXACT = 1e15;

export function writeInteger(value: number | bigint, out: ByteWriter): void {
  if (typeof value === 'bigint') return out.ascii(value.toString());
  if (value < 0) out.byte(MINUS);
  out.digits(Math.abs(value));
}

/** Writes `unscaled / 10 ** scale` with all `scale` places. */
export function writeDecimal(unscaled: number | bigint, scale: number, out: ByteWriter): void {
  if (scale <= 0) return writeInteger(scale === 0 ? unscaled : BigInt(unscaled) * 10n ** BigInt(-scale), out);
  if (unscaled < 0) out.byte(MINUS);
  if (typeof unscaled === 'number') out.digits(Math.abs(unscaled), scale + 1);
  else out.ascii((unscaled < 0n ? -unscaled : unscaled).toString().padStart(scale + 1, '0'));
  out.byte(POINT);
  const { bytes, length } = out;
  for (let at = length - 1; at >= length - scale; at--) bytes[at] = bytes[at - 1];
  bytes[length - scale - 1] = POINT;
}

/** Writes the shortest text that reads back as the same double. */
export function writeFloat(value: number, out: ByteWriter): void {
  const size = Math.abs(value);
  // Most floats came from short decimals, and the first scale that gives the value back finds them.
  for (let scale = 0; size >= 1e-6 && size * POWERS_OF_TEN[scale] < MOST_EXACT; scale++) {
    const unscaled = Math.round(value * POWERS_OF_TEN[scale]);
    if (unscaled / POWERS_OF_TEN[scale] === value) return writeDecimal(unscaled, scale, out);
  }
  out.ascii(floatText(value));
}

export function floatText(value: number): string {
  if (Object.is(value, -0)) return '-0';
  if (Math.abs(value) === Infinity) return value < 0 ? '-inf' : 'inf';
  // Padded with zeros, a large float would read as an integer that it is not equal to.
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

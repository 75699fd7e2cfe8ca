import { kernel, MOST_BYTES, OVERRUN_BYTES } from './kernel.js';

/** Decompresses a Snappy page to its `size` bytes, or returns undefined to leave it to the codec. */
export function unsnappy(stored: Uint8Array, size: number): Uint8Array | undefined {
  if (Math.max(stored.length, size) > MOST_BYTES) return undefined;
  kernel.reset();
  const [from, to] = [kernel.put(stored), kernel.reserve(size + OVERRUN_BYTES)];
  return kernel.call.decompress(from, from + stored.length, to, size)
    ? kernel.bytes(to, size).slice()
    : undefined;
}

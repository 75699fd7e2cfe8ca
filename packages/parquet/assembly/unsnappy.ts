// This file reads Snappy's block format, which ./snappy.ts describes.

/**
 * Decompresses bytes, and returns whether they were sound and made exactly `size` bytes. It may write up to 80 bytes
 * past those.
 */
export function decompress(from: usize, end: usize, start: usize, size: u32): bool {
  let claimed: u64 = 0;
  for (let shift: u64 = 0, byte: u32 = 0x80; byte >= 0x80; shift += 7) {
    if (from == end || shift > 28) return false;
    claimed |= (<u64>((byte = load<u8>(from++)) & 0x7f)) << shift;
  }
  if (claimed != size) return false;
  const limit = start + size;
  let to = start;
  while (from < end && to <= limit) {
    const word = load<u32>(from);
    const kind = word & 3;
    let length = ((word & 0xff) >> 2) + 1;
    if (kind == 0) {
      if (length <= 16) v128.store(to, v128.load(from, 1));
      else {
        if (length > 60) {
          const bytes = length - 60;
          length = (load<u32>(from, 1) & (u32.MAX_VALUE >> (32 - 8 * bytes))) + 1;
          from += bytes;
        }
        if (from >= end || length - 1 >= <u32>min(end - from - 1, limit - to)) return false;
        for (let done: u32 = 0; done < length; done += 16) v128.store(to + done, v128.load(from + done, 1));
      }
      from += 1 + length;
      to += length;
      continue;
    }
    // Whether a copy is short or long can't be predicted, so it is told with a mask.
    const isShort = (kind >> 1) - 1;
    let distance = ((word >> 8) & (0xffff ^ (isShort & 0xff00))) | ((word << 3) & isShort & 0x700);
    length ^= (length ^ (((word >> 2) & 7) + 4)) & isShort;
    if (kind == 3) {
      distance = load<u32>(from, 1);
      from++;
    }
    from += 1 + kind;
    if (distance - 1 >= <u32>(to - start)) return false;
    if (length <= 16 && distance >= length) v128.store(to, v128.load(to - distance));
    else repeat(to, distance, length);
    to += length;
  }
  return from == end && to == limit;
}

/** Copies bytes that may overlap their source. Each store doubles a pattern, until it is as long as a store. */
function repeat(to: usize, distance: u32, length: u32): void {
  for (const end = to + length; to < end;) {
    v128.store(to, v128.load(to - distance));
    if (distance >= 16) to += 16;
    else {
      to += distance;
      distance *= 2;
    }
  }
}

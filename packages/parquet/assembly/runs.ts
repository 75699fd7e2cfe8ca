// These functions read Parquet's hybrid of runs and bit packing, passing over its first `skip` values. Each returns a
// negative number, or false, if the bytes end too soon or hold a value that is out of range.

/** Where the run that `nextRun` read has its value or its packed values, and how many values it has. */
let body: usize = 0;
let runLength: u32 = 0;
let isPacked = false;

/** How many of the bits that `readBits` passed over were set. */
export let onesSkipped: u32 = 0;

/** Reads a run's header, and returns where the run ends, or 0 if it is damaged. */
function nextRun(at: usize, end: usize, width: u32): usize {
  let header: u32 = 0;
  for (let shift: u32 = 0, byte: u32 = 0x80; byte >= 0x80; shift += 7) {
    if (at >= end || shift > 21) return 0;
    header |= ((byte = load<u8>(at++)) & 0x7f) << shift;
  }
  body = at;
  isPacked = <bool>(header & 1);
  runLength = isPacked ? 8 * (header >> 1) : header >> 1;
  const bytes = isPacked ? <u64>(header >> 1) * width : <u64>((width + 7) >> 3);
  return runLength == 0 || bytes > <u64>(end - at) ? 0 : at + <usize>bytes;
}

/** Returns up to 32 bits, from any bit on. */
function bitsAt(bits: usize, first: u32, count: u32): u64 {
  return (load<u64>(bits + (first >> 3)) >> (first & 7)) & (((<u64>1) << count) - 1);
}

/**
 * Copies `count` bits from bit `first` of `bits`, or that many set bits if `bits` is 0, to bit `at` of `to`, which must
 * be zeroed from there. Returns how many are set.
 */
export function copyBits(bits: usize, first: u32, count: u32, to: usize, at: u32): u32 {
  let ones: u32 = 0;
  for (let done: u32 = 0; done < count; done += 32) {
    const size = min(count - done, 32);
    const some = bits == 0 ? ((<u64>1) << size) - 1 : bitsAt(bits, first + done, size);
    const place = to + ((at + done) >> 3);
    store<u64>(place, (<u64>load<u8>(place)) | (some << u64(at & 7)));
    ones += <u32>popcnt(some);
  }
  return ones;
}

/** Reads values of one bit as `copyBits` does, and returns how many are set. */
export function readBits(from: usize, end: usize, skip: u32, count: u32, to: usize, at: u32): i32 {
  let ones: u32 = 0;
  for (onesSkipped = 0; count > 0;) {
    if ((from = nextRun(from, end, 1)) == 0) return -1;
    const passed = min(skip, runLength);
    const taken = min(count, runLength - passed);
    if (isPacked) {
      for (let done: u32 = 0; done < passed; done += 32)
        onesSkipped += <u32>popcnt(bitsAt(body, done, min(passed - done, 32)));
      ones += copyBits(body, passed, taken, to, at);
    } else if (load<u8>(body) == 1) {
      onesSkipped += passed;
      ones += copyBits(0, 0, taken, to, at);
    } else if (load<u8>(body) != 0) return -1;
    skip -= passed;
    count -= taken;
    at += taken;
  }
  return ones;
}

/** Reads a bit width, and then indices into a dictionary of this many entries, to 32 bits each. */
export function readIndices(from: usize, end: usize, skip: u32, count: u32, entries: u32, to: usize): bool {
  const width = <u32>load<u8>(from++);
  if (width > 32) return false;
  while (count > 0) {
    if ((from = nextRun(from, end, width)) == 0) return false;
    const passed = min(skip, runLength);
    const taken = min(count, runLength - passed);
    if (!isPacked) {
      const index = <u32>bitsAt(body, 0, (width + 7) & ~7);
      if (index >= entries) return false;
      for (let done: u32 = 0; done < taken; done += 4) v128.store(to + 4 * done, i32x4.splat(index));
    } else if (!unpack(body + (passed >> 3) * width, (passed & 7) * width, width, taken, entries, to))
      return false;
    skip -= passed;
    count -= taken;
    to += 4 * taken;
  }
  return true;
}

function unpack(from: usize, bit: u32, width: u32, count: u32, entries: u32, to: usize): bool {
  for (const end = to + 4 * count; to < end; to += 4, bit += width) {
    const index = <u32>bitsAt(from, bit, width);
    if (index >= entries) return false;
    store<u32>(to, index);
  }
  return true;
}

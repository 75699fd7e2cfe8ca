// This file writes Snappy's block format: the length, and then literals and copies of earlier bytes. A table
// holds the last place where each hash of four bytes was seen. The longer nothing matches, the more bytes are
// skipped.

/** Input is compressed in blocks of this size, because some decoders accept no copy from further back. */
const BLOCK_BYTES: u32 = 1 << 16;
const TABLE_BITS: u32 = 14;
const INTEGER_TABLE_BITS: u32 = 12;
const TABLE = memory.data(2 << TABLE_BITS, 16);
/** No copy starts this close to a block's end. */
const MARGIN: u32 = 16;
/** A block of integers is given up if this many of its bytes don't shrink. */
const FIRST_LOOK: u32 = 2048;
const SHORTEST_COPY: u32 = 4;
const LONGEST_COPY: u32 = 64;
const HASH_FACTOR: u32 = 0x1e35a7bd;

/**
 * Compresses bytes, and returns where the output ends. The output is at most a sixth plus 32 bytes larger
 * than the input.
 *
 * @param integers How many 64-bit integers the bytes end with, if that is known.
 */
export function compress(start: usize, length: u32, integers: u32, to: usize): usize {
  let rest = length;
  for (; rest >= 0x80; rest >>= 7) store<u8>(to++, rest | 0x80);
  store<u8>(to++, rest);
  const others = length - 8 * integers;
  for (let done: u32 = 0; done < others; done += BLOCK_BYTES)
    to = compressBlock(start + done, min(others - done, BLOCK_BYTES), to);
  for (let done = others; done < length; done += BLOCK_BYTES)
    to = compressIntegers(start + done, min(length - done, BLOCK_BYTES), to);
  return to;
}

/**
 * Compresses a block of 64-bit integers, each as a literal of its low bytes and a copy of the others. The copy is from
 * the integer before it, or from the last that differed only in its lowest byte. A search finds little more, and takes
 * four times as long, since it can't start on an integer before it has finished the last.
 */
function compressIntegers(start: usize, length: u32, to: usize): usize {
  memory.fill(TABLE, 0, 2 << INTEGER_TABLE_BITS);
  let out = writeLiteral(start, 8, to);
  let at: u32 = 8;
  for (let last = load<u64>(start); at < length; at += 8) {
    const value = load<u64>(start + at);
    const slot = TABLE + 2 * ((<u32>(value >> 8) * HASH_FACTOR) >> (32 - INTEGER_TABLE_BITS));
    const earlier = <u32>load<u16>(slot);
    store<u16>(slot, at);
    const sharedWithLast = (<u32>clz((value ^ last) | 1)) >> 3;
    const sharedWithEarlier = (<u32>clz((value ^ load<u64>(start + earlier)) | 1)) >> 3;
    // None of these choices can be predicted, so they are made with masks.
    const isEarlier = 0 - <u32>(sharedWithEarlier > sharedWithLast);
    const shared = sharedWithLast ^ ((sharedWithLast ^ sharedWithEarlier) & isEarlier);
    const isCopied = 0 - <u32>(shared >= SHORTEST_COPY);
    store<u8>(out, (7 - (shared & isCopied)) << 2);
    store<u64>(out, value, 1);
    out += 9 - (shared & isCopied);
    out += (writeLastCopy(8 + ((at - earlier - 8) & isEarlier), shared, out) - out) & isCopied;
    last = value;
    if (at == FIRST_LOOK && out - to > at) break;
  }
  return at < length || out - to > length ? writeLiteral(start, length, to) : out;
}

function compressBlock(start: usize, length: u32, to: usize): usize {
  const bits = min(32 - clz(length), TABLE_BITS);
  memory.fill(TABLE, 0, 2 << bits);
  const shift = 32 - bits;
  const end = start + length;
  let pending = start;
  for (let at = start + 1, misses: u32 = 32; at + MARGIN <= end;) {
    const bytes = load<u32>(at);
    const slot = TABLE + 2 * ((bytes * HASH_FACTOR) >> shift);
    const earlier = start + load<u16>(slot);
    store<u16>(slot, at - start);
    if (load<u32>(earlier) != bytes) {
      at += misses++ >> 5;
      continue;
    }
    if (at > pending) to = inline.always(writeLiteral(pending, <u32>(at - pending), to));
    const size = inline.always(matchLength(earlier, at, end));
    to = inline.always(writeCopy(<u32>(at - earlier), size, to));
    pending = at += size;
    misses = 32;
  }
  return pending < end ? writeLiteral(pending, <u32>(end - pending), to) : to;
}

function matchLength(earlier: usize, at: usize, end: usize): u32 {
  let size: u32 = 4;
  let differing: u64;
  do {
    differing = load<u64>(earlier + size) ^ load<u64>(at + size);
    size += (<u32>ctz(differing)) >> 3;
  } while (differing == 0 && at + size < end);
  return min(size, <u32>(end - at));
}

function writeLiteral(from: usize, length: u32, to: usize): usize {
  if (length <= 60) store<u8>(to++, (length - 1) << 2);
  else {
    store<u32>(to, (61 << 2) | ((length - 1) << 8));
    to += 3;
  }
  v128.store(to, v128.load(from));
  for (let done: u32 = 16; done < length; done += 16) v128.store(to + done, v128.load(from + done));
  return to + length;
}

function writeCopy(distance: u32, size: u32, to: usize): usize {
  for (; size > LONGEST_COPY; size -= LONGEST_COPY, to += 3)
    store<u32>(to, 2 | ((LONGEST_COPY - 1) << 2) | (distance << 8));
  return writeLastCopy(distance, size, to);
}

function writeLastCopy(distance: u32, size: u32, to: usize): usize {
  const isShort = (<u32>(size - 4 < 8)) & (<u32>(distance < 2048));
  const short = 1 | ((size - 4) << 2) | ((distance >> 8) << 5) | ((distance & 0xff) << 8);
  const long = 2 | ((size - 1) << 2) | (distance << 8);
  // Whether the copy is short or long can't be predicted, so it is chosen without a branch.
  store<u32>(to, long ^ ((long ^ short) & (0 - isShort)));
  return to + 3 - isShort;
}

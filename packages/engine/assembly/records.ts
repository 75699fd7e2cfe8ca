// ../src/diff/records.ts describes a record's layout.

export const HEADER_BYTES: usize = 12;
const LONG_CELL: usize = 255;

export function sizeOf(record: usize): usize {
  return HEADER_BYTES + load<usize>(record);
}

/** How many bytes after a record's header identify it: those of its key, or those of all its cells. */
export function comparedBytes(record: usize, byKey: bool): usize {
  return byKey ? load<usize>(record, 4) : load<usize>(record);
}

/** Copies bytes in order, and may write up to 16 more. */
export function copy(to: usize, from: usize, length: usize): void {
  v128.store(to, v128.load(from));
  for (let at: usize = 16; at < length; at += 16) v128.store(to + at, v128.load(from + at));
}

/** The first `length` bytes at an address, which are fewer than eight. */
export function tailAt(at: usize, length: usize): u64 {
  return load<u64>(at) & ((u64(1) << u64(8 * length)) - 1);
}

function mixed(value: u64): u64 {
  value *= 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93;
  return value ^ (value >> 32);
}

export function hashOf(at: usize, length: usize, seed: u32): u32 {
  let hash = mixed((u64(seed) << 32) | u64(length));
  for (; length >= 8; length -= 8, at += 8) hash = mixed(hash ^ load<u64>(at));
  return <u32>mixed(hash ^ tailAt(at, length));
}

/**
 * Writes each row as a record, and returns where they end.
 * @param columns For each, the addresses of its bytes, its offsets and its validity, and then its width. A column of
 * fixed width has 0 for its offsets, and one without nulls for its validity.
 */
export function encodeRows(
  columns: usize,
  columnCount: i32,
  keyCount: i32,
  rowCount: i32,
  firstPosition: u32,
  to: usize,
): usize {
  for (let row = 0; row < rowCount; row++) {
    const record = to;
    to += HEADER_BYTES;
    let keyEnd = to;
    for (let index = 0; index < columnCount; index++) {
      to = writeCell(columns + 16 * index, row, to);
      if (index < keyCount) keyEnd = to;
    }
    store<u32>(record, to - record - HEADER_BYTES);
    store<u32>(record, keyEnd - record - HEADER_BYTES, 4);
    store<u32>(record, firstPosition + row, 8);
  }
  return to;
}

function writeCell(column: usize, row: i32, to: usize): usize {
  const validity = load<usize>(column, 8);
  if (validity != 0 && (((<u32>load<u8>(validity + (row >> 3))) >> (row & 7)) & 1) == 0) {
    store<u8>(to, 0);
    return to + 1;
  }
  const offsets = load<usize>(column, 4);
  let length = load<usize>(column, 12);
  let start = length * row;
  if (offsets != 0) {
    start = load<usize>(offsets + 4 * row);
    length = load<usize>(offsets + 4 * row, 4) - start;
  }
  store<u8>(to++, min(length + 1, LONG_CELL));
  if (length + 1 >= LONG_CELL) {
    store<u32>(to, length);
    to += 4;
  }
  copy(to, load<usize>(column) + start, length);
  return to + length;
}

/**
 * Sorts records into buckets by their hashes, and keeps their order within each. Each bucket is followed by 16 spare bytes.
 * @param buckets For each, three words that start as zeros, and get its address, its bytes and its records.
 * @param choices Room for a byte for each record.
 */
export function scatter(
  records: usize,
  length: usize,
  byKey: bool,
  seed: u32,
  buckets: usize,
  bucketCount: u32,
  choices: usize,
  to: usize,
): void {
  for (let at = records, choice = choices; at < records + length; at += sizeOf(at), choice++) {
    const index = hashOf(at + HEADER_BYTES, comparedBytes(at, byKey), seed) % bucketCount;
    const bucket = buckets + 12 * index;
    store<u8>(choice, index);
    store<usize>(bucket, load<usize>(bucket, 4) + sizeOf(at), 4);
    store<u32>(bucket, load<u32>(bucket, 8) + 1, 8);
  }
  for (let bucket = buckets; bucket < buckets + 12 * bucketCount; bucket += 12) {
    store<u32>(bucket, to);
    to += load<u32>(bucket, 4) + 16;
    store<u32>(bucket, 0, 4);
  }
  for (let at = records, choice = choices; at < records + length; at += sizeOf(at), choice++) {
    const bucket = buckets + 12 * <usize>load<u8>(choice);
    copy(load<usize>(bucket) + load<usize>(bucket, 4), at, sizeOf(at));
    store<usize>(bucket, load<usize>(bucket, 4) + sizeOf(at), 4);
  }
}

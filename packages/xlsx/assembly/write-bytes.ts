// Each function that writes does so at `to` and returns where its text ends. It may spoil the 16 bytes after that.

export const MINUS: u32 = 0x2d;
export const POINT: u32 = 0x2e;
export const ZERO: u32 = 0x30;

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

export function isDigit(byte: u32): bool {
  return byte - ZERO <= 9;
}

/** Returns whether a row has a value, in a column that `putTextColumns` laid out. */
export function hasValue(column: usize, row: i32): bool {
  const validity = load<usize>(column, 8);
  return validity == 0 || ((byteAt(validity + (row >> 3)) >> (row & 7)) & 1) != 0;
}

/** Returns where a row's text starts, which is where that of the row before it ends. */
export function startOf(column: usize, row: i32): usize {
  return load<usize>(column) + load<usize>(load<usize>(column, 4) + 4 * row);
}

/** Writes a literal of up to 16 ASCII characters, which AssemblyScript keeps as UTF-16. */
export function writeAscii(to: usize, literal: string): usize {
  const from = changetype<usize>(literal);
  v128.store(to, i8x16.narrow_i16x8_u(v128.load(from), v128.load(from, 16)));
  return to + literal.length;
}

export function writeBytes(to: usize, start: usize, end: usize): usize {
  for (let done: usize = 0; done < end - start; done += 16) v128.store(to + done, v128.load(start + done));
  return to + (end - start);
}

/** Writes the bytes of an integer from the lowest, up to the last that isn't 0. */
export function writePacked(to: usize, packed: u64): usize {
  store<u64>(to, packed);
  return to + 8 - ((<usize>clz(packed)) >> 3);
}

/** Returns a number of up to eight digits as `writePacked` takes it. */
export function packedDigits(value: u32): u64 {
  let packed: u64 = 0;
  do packed = (packed << 8) | (ZERO + (value % 10));
  while ((value /= 10) > 0);
  return packed;
}

/** How a column's values are stored, in the order of `STORAGES`. */
export const enum Storage {
  Text,
  Boolean,
  Integer,
  Unsigned,
  Float,
  Decimal,
  Date,
  Time,
  Timestamp,
}

export function bitAt(bits: usize, index: i32): bool {
  return <bool>((load<u8>(bits + (index >> 3)) >> (<u8>(index & 7))) & 1);
}

export function setBit(bits: usize, index: i32, value: i32): void {
  store<u8>(bits + (index >> 3), load<u8>(bits + (index >> 3)) | (<u8>(value << (index & 7))));
}

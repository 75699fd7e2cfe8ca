// Rows in the binary form of PostgreSQL's COPY: a count of fields, and then each field's length and bytes, all big-endian.
// ../src/postgres/binary-rows.ts lays out the memory, and leaves room after each buffer for a load or store of 16 bytes.

/** In the order of `FORMS` in ../src/postgres/binary-rows.ts. */
const enum Form {
  Bytes,
  Jsonb,
  Numeric,
  Uuid,
  Bool,
  Int2,
  Int4,
  Int8,
  Float4,
  Float8,
  Date,
  Time,
  Timestamp,
}

/** A column is four words: its form, and the addresses of its values, its offsets, and its validity or 0. */
const COLUMN_BYTES: usize = 16;
const DAY_MICROS: i64 = 86_400_000_000;
/** The server counts from the year 2000, and Arrow from 1970. */
const EPOCH_DAYS: i32 = 10_957;
/** The first days of the years 1 and 10000, as Arrow counts them. */
const FIRST_DAY: i64 = -719_162;
const END_DAY: i64 = 2_932_897;
/** The NaNs that the server makes of the text `NaN`. */
const NAN_32: u32 = 0x7fc00000;
const NAN_64: u64 = 0x7ff8000000000000;
const JSONB_VERSION: u8 = 1;
const NUMERIC_NEGATIVE: u16 = 0x4000;
/** It keeps a numeric's counts of digits well within their 14 bits. */
const LONGEST_NUMERIC: usize = 1000;
const UUID_CHARACTERS: usize = 36;
/** A bit for each place in a UUID's text that has a hyphen. */
const UUID_HYPHENS: u64 = (1 << 8) | (1 << 13) | (1 << 18) | (1 << 23);
const MINUS: u32 = 0x2d;
const POINT: u32 = 0x2e;
const ZERO: u32 = 0x30;

function bitAt(bits: usize, row: i32): u32 {
  return ((<u32>load<u8>(bits + (row >> 3))) >> (row & 7)) & 1;
}

function isNull(column: usize, row: i32): bool {
  const validity = load<usize>(column, 12);
  return validity != 0 && bitAt(validity, row) == 0;
}

/** Where a row's bytes start, in a column that has offsets. */
function startOf(column: usize, row: i32): usize {
  return load<usize>(column, 4) + load<usize>(load<usize>(column, 8) + 4 * row);
}

/** Whether the binary form of each chosen row's value is sure to mean to the server what its text would. */
export function areExactInBinary(column: usize, rows: usize, rowCount: i32): bool {
  for (let index = 0; index < rowCount; index++) {
    const row = load<i32>(rows + 4 * index);
    if (!isNull(column, row) && !isExact(column, row)) return false;
  }
  return true;
}

function isExact(column: usize, row: i32): bool {
  const values = load<usize>(column, 4);
  switch (load<i32>(column)) {
    case Form.Numeric:
      return isPlainNumber(startOf(column, row), startOf(column, row + 1));
    case Form.Uuid:
      return isPlainUuid(startOf(column, row), startOf(column, row + 1));
    case Form.Float4:
      return !isBetweenSingles(load<f64>(values + 8 * row));
    case Form.Date:
      return isWithin(load<i32>(values + 4 * row), FIRST_DAY, END_DAY);
    case Form.Time:
      return isWithin(load<i64>(values + 8 * row), 0, 1000 * DAY_MICROS);
    case Form.Timestamp:
      return isWithin(load<i64>(values + 8 * row), FIRST_DAY * DAY_MICROS, END_DAY * DAY_MICROS);
    default:
      return true;
  }
}

/** A double halfway between two singles is rounded to the even one, but its text may be nearer to the other. */
function isBetweenSingles(value: f64): bool {
  const near = <f64>(<f32>value);
  const far = 2 * value - near;
  return near != value && <f64>(<f32>far) == far;
}

function isWithin(value: i64, first: i64, end: i64): bool {
  return value >= first && value < end;
}

function afterDigits(at: usize, end: usize): usize {
  while (at < end && <u32>load<u8>(at) - ZERO < 10) at++;
  return at;
}

/** Digits, perhaps with a minus before them and a point among them. */
function isPlainNumber(at: usize, end: usize): bool {
  if (at == end || end - at > LONGEST_NUMERIC) return false;
  if (<u32>load<u8>(at) == MINUS) at++;
  const point = afterDigits(at, end);
  return (
    point > at && (point == end || (<u32>load<u8>(point) == POINT && afterDigits(point + 1, end) == end))
  );
}

function isPlainUuid(at: usize, end: usize): bool {
  if (end - at != UUID_CHARACTERS) return false;
  for (let place: usize = 0; place < UUID_CHARACTERS; place++) {
    const byte = <u32>load<u8>(at + place);
    const isHex = byte - ZERO < 10 || (byte | 0x20) - 0x61 < 6;
    if (((UUID_HYPHENS >> place) & 1) != 0 ? byte != MINUS : !isHex) return false;
  }
  return true;
}

/** Writes the chosen rows, whose values must have passed `areExactInBinary`, and returns where they end. */
export function writeBinaryRows(
  columns: usize,
  columnCount: i32,
  rows: usize,
  rowCount: i32,
  to: usize,
): usize {
  const end = columns + COLUMN_BYTES * columnCount;
  for (let index = 0; index < rowCount; index++) {
    const row = load<i32>(rows + 4 * index);
    to = put16(to, columnCount);
    for (let column = columns; column < end; column += COLUMN_BYTES) {
      if (isNull(column, row)) {
        to = put32(to, -1);
        continue;
      }
      const after = inline.always(writeValue(column, row, to + 4));
      put32(to, <u32>(after - to - 4));
      to = after;
    }
  }
  return to;
}

function writeValue(column: usize, row: i32, to: usize): usize {
  const values = load<usize>(column, 4);
  const wide = values + 8 * row;
  switch (load<i32>(column)) {
    case Form.Jsonb:
      store<u8>(to++, JSONB_VERSION);
    // falls through
    case Form.Bytes:
      return writeBytes(startOf(column, row), startOf(column, row + 1), to);
    case Form.Numeric:
      return writeNumeric(startOf(column, row), startOf(column, row + 1), to);
    case Form.Uuid:
      return writeUuid(startOf(column, row), to);
    case Form.Bool:
      store<u8>(to, bitAt(values, row));
      return to + 1;
    case Form.Int2:
      return put16(to, load<i32>(wide));
    case Form.Int4:
      return put32(to, load<i32>(wide));
    case Form.Float4:
      return put32(to, isNaN(load<f64>(wide)) ? NAN_32 : reinterpret<u32>(<f32>load<f64>(wide)));
    case Form.Float8:
      return put64(to, isNaN(load<f64>(wide)) ? NAN_64 : load<u64>(wide));
    case Form.Date:
      return put32(to, load<i32>(values + 4 * row) - EPOCH_DAYS);
    case Form.Time:
      return put64(to, load<i64>(wide) / 1000);
    case Form.Timestamp:
      return put64(to, load<i64>(wide) - DAY_MICROS * EPOCH_DAYS);
    default:
      return put64(to, load<u64>(wide));
  }
}

function put16(to: usize, value: u32): usize {
  store<u8>(to, value >> 8);
  store<u8>(to, value, 1);
  return to + 2;
}

function put32(to: usize, value: u32): usize {
  store<u32>(to, bswap<u32>(value));
  return to + 4;
}

function put64(to: usize, value: u64): usize {
  store<u64>(to, bswap<u64>(value));
  return to + 8;
}

function writeBytes(at: usize, end: usize, to: usize): usize {
  for (let done: usize = 0; done < end - at; done += 16) v128.store(to + done, v128.load(at + done));
  return to + (end - at);
}

/** A numeric is groups of four digits, counted from its point. The server drops the groups of zeros at either end. */
function writeNumeric(at: usize, end: usize, to: usize): usize {
  const isNegative = <u32>load<u8>(at) == MINUS;
  if (isNegative) at++;
  const point = afterDigits(at, end);
  const scale: usize = point == end ? 0 : end - point - 1;
  const wholeGroups = (point - at + 3) >> 2;
  const groups = wholeGroups + ((scale + 3) >> 2);
  to = put16(put16(to, <u32>groups), <u32>wholeGroups - 1);
  to = put16(put16(to, isNegative ? NUMERIC_NEGATIVE : 0), <u32>scale);
  for (let group: usize = 0, next = point - 4 * wholeGroups; group < groups; group++) {
    if (next == point) next++;
    let value: u32 = 0;
    for (const last = next + 4; next < last; next++)
      value = 10 * value + (next >= at && next < end ? <u32>load<u8>(next) - ZERO : 0);
    to = put16(to, value);
  }
  return to;
}

function writeUuid(at: usize, to: usize): usize {
  for (const end = at + UUID_CHARACTERS; at < end; at += 2) {
    if (<u32>load<u8>(at) == MINUS) at++;
    store<u8>(to++, (hexDigit(load<u8>(at)) << 4) | hexDigit(load<u8>(at, 1)));
  }
  return to;
}

function hexDigit(character: u32): u32 {
  return (character & 15) + 9 * (character >> 6);
}

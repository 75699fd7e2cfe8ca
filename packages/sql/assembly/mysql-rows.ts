// Rows of MySQL's binary protocol. Each has a zero byte, a bitmap of its nulls from bit 2 on, and then the other values.
// Numbers are stored as they are. Any other value becomes a cell of a text grid, spelled out if it didn't come as text.

/** How a value is sent, in the order of `WIRES` in ../src/mysql/result-columns.ts. */
const enum Wire {
  Bytes,
  Nothing,
  Signed,
  Unsigned,
  Bits,
  Single,
  Double,
  Date,
  DateTime,
  Instant,
  Time,
}

const COLUMN_BYTES: usize = 16;
const NULL_BITS_SKIPPED = 2;
const MOST_PLACES: u32 = 6;
const ZERO: u32 = 0x30;
const MINUS: u32 = 0x2d;
const COLON: u32 = 0x3a;
const POINT: u32 = 0x2e;
const SPACE: u32 = 0x20;
const UPPER_Z: u32 = 0x5a;

/**
 * Splits rows into columns of numbers and a text grid. Returns where the grid's text ends, or 0 if a row's values don't
 * fill it exactly.
 *
 * @param bounds Where each row starts and ends, counted from `bytes`, as the grid's spans are.
 * @param columns Four words for each: its `Wire`, an integer's bytes or a time's places, and the addresses of its
 * 64-bit values and their validity. Those must be zeroed, and are 0 for a column of the grid.
 * @param to Where to spell values, which is after the rows.
 */
export function splitMysqlRows(
  bytes: usize,
  bounds: usize,
  rowCount: i32,
  columns: usize,
  columnCount: i32,
  spans: usize,
  to: usize,
): usize {
  for (let row = 0; row < rowCount; row++) {
    const nulls = bytes + load<u32>(bounds + 8 * row) + 1;
    const end = bytes + load<u32>(bounds + 8 * row, 4);
    let at = nulls + ((columnCount + NULL_BITS_SKIPPED + 7) >> 3);
    if (at > end || load<u8>(nulls - 1) != 0) return 0;

    for (let index = 0; index < columnCount; index++) {
      const column = columns + COLUMN_BYTES * index;
      const wire = load<Wire>(column);
      const detail = load<u32>(column, 4);
      const values = load<usize>(column, 8);
      const bit = index + NULL_BITS_SKIPPED;
      if (((<u32>load<u8>(nulls + (bit >> 3))) >> (bit & 7)) & 1 || wire == Wire.Nothing) {
        if (values == 0) spans = addSpan(spans, 0, -1);
        continue;
      }

      let length = <u64>detail;
      if (wire == Wire.Bytes || wire == Wire.Bits || wire >= Wire.Date) {
        length = load<u8>(at++);
        if (length > 0xfa) {
          const size: u32 = length == 0xfc ? 2 : length == 0xfd ? 3 : 8;
          length = unsignedAt(at, size);
          at += size;
        }
      }
      if (at > end || length > <u64>(end - at)) return 0;
      const start = at;
      at += <usize>length;

      if (values != 0) {
        store<u64>(values + 8 * row, numberAt(start, <u32>length, wire));
        const validity = load<usize>(column, 12) + (row >> 3);
        store<u8>(validity, (<u32>load<u8>(validity)) | (1 << (row & 7)));
      } else if (wire == Wire.Bytes) spans = addSpan(spans, start - bytes, <i32>(at - bytes));
      else {
        const first = to;
        to = spell(to, start, <u32>length, wire, detail);
        spans = addSpan(spans, first - bytes, <i32>(to - bytes));
      }
    }
    if (at != end) return 0;
  }
  return to;
}

function addSpan(spans: usize, start: usize, end: i32): usize {
  store<usize>(spans, start);
  store<i32>(spans, end, 4);
  return spans + 8;
}

function unsignedAt(at: usize, length: u32): u64 {
  const unused = <u64>(64 - 8 * length);
  return (load<u64>(at) << unused) >> unused;
}

/** The 64 bits of an integer, or of a float as a double. */
function numberAt(at: usize, length: u32, wire: Wire): u64 {
  const unused = <u64>(64 - 8 * length);
  if (wire == Wire.Signed) return (load<i64>(at) << unused) >> unused;
  if (wire == Wire.Single) return reinterpret<u64>(<f64>load<f32>(at));
  if (wire != Wire.Bits) return unsignedAt(at, length);
  return length == 0 ? 0 : bswap(load<u64>(at)) >> unused;
}

function spell(to: usize, at: usize, length: u32, wire: Wire, places: u32): usize {
  if (wire == Wire.Time) return spellTime(to, at, length, places);
  if (wire >= Wire.Date) return spellMoment(to, at, length, wire, places);
  const value = numberAt(at, length, wire);
  return wire == Wire.Signed && <i64>value < 0
    ? writeDigits(writeByte(to, MINUS), -value, 1)
    : writeDigits(to, value, 1);
}

/** A date has its year, month, day, hour, minute, second and microseconds, less those at the end that are zero. */
function spellMoment(to: usize, at: usize, length: u32, wire: Wire, places: u32): usize {
  const date = length < 4 ? 0 : load<u32>(at);
  const year = date & 0xffff;
  to = writePair(writePair(to, year / 100), year % 100);
  to = writePair(writeByte(to, MINUS), (date >> 16) & 0xff);
  to = writePair(writeByte(to, MINUS), date >> 24);
  if (wire == Wire.Date && length < 7) return to;
  const clock = length < 7 ? 0 : load<u32>(at, 4);
  to = writePair(writeByte(to, SPACE), clock & 0xff);
  to = writeAfterHours(to, clock, length < 11 ? 0 : load<u32>(at, 7), places);
  return wire == Wire.Instant ? writeByte(to, UPPER_Z) : to;
}

/** A time has its sign, days, hour, minute, second and microseconds, less those at the end that are zero. */
function spellTime(to: usize, at: usize, length: u32, places: u32): usize {
  if (length < 8) return writeAfterHours(writePair(to, 0), 0, 0, places);
  if (load<u8>(at) != 0) to = writeByte(to, MINUS);
  const clock = load<u32>(at, 5);
  to = writeDigits(to, 24 * <u64>load<u32>(at, 1) + (clock & 0xff), 2);
  return writeAfterHours(to, clock, length < 12 ? 0 : load<u32>(at, 8), places);
}

/** Writes as many places as the column has or, if it states none, as the value needs. */
function writeAfterHours(to: usize, clock: u32, microseconds: u32, places: u32): usize {
  to = writePair(writeByte(to, COLON), (clock >> 8) & 0xff);
  to = writePair(writeByte(to, COLON), (clock >> 16) & 0xff);
  const isStated = places > 0 && places <= MOST_PLACES;
  if (!isStated && microseconds == 0) return to;
  to = writePair(writeByte(to, POINT), microseconds / 10_000);
  to = writePair(writePair(to, (microseconds / 100) % 100), microseconds % 100);
  if (isStated) return to - (MOST_PLACES - places);
  while (<u32>load<u8>(to - 1) == ZERO) to--;
  return to;
}

function writeByte(to: usize, byte: u32): usize {
  store<u8>(to, byte);
  return to + 1;
}

function writePair(to: usize, value: u32): usize {
  if (value > 99) return writeDigits(to, value, 2);
  store<u16>(to, ZERO + value / 10 + ((ZERO + (value % 10)) << 8));
  return to + 2;
}

/** Writes an integer, with leading zeros up to `width` digits. */
function writeDigits(to: usize, value: u64, width: u32): usize {
  let count: u32 = 1;
  for (let rest = value; rest > 9; rest /= 10) count++;
  const end = to + max(count, width);
  for (let at = end; at > to; value /= 10) store<u8>(--at, ZERO + <u32>(value % 10));
  return end;
}

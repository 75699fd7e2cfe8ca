import { MINUS, UPPER_Z } from './ascii';
import { floorDivide, SECONDS_PER_DAY } from './calendar';
import { bitAt, Storage } from './storage';
import { FALSE, TRUE } from './words';
import { writeByte, writeDigits, writeFloat, writeScaled, writeScaledWide } from './write-numbers';
import { writeDate, writeTime, writeTimestamp } from './write-times';

/**
 * Writes each value's text to `text` and where it ends to `offsets`, after a first 0.
 *
 * @param width The bytes of one value.
 * @param validity 0 if there are no nulls.
 */
export function formatColumn(
  storage: Storage,
  width: i32,
  places: i32,
  isUtc: bool,
  count: i32,
  values: usize,
  validity: usize,
  offsets: usize,
  text: usize,
): void {
  store<u32>(offsets, 0);
  if (storage == Storage.Integer && width >= 4)
    return formatIntegers(width, count, values, validity, offsets, text);
  let at = text;
  for (let row = 0; row < count; row++) {
    if (validity == 0 || bitAt(validity, row)) {
      at =
        storage == Storage.Boolean
          ? writeBoolean(at, bitAt(values, row))
          : writeValue(at, storage, values + row * width, width, places);
      if (isUtc) at = writeByte(at, UPPER_Z);
    }
    store<u32>(offsets + 4 * row, at - text, 4);
  }
}

/** The commonest columns have a loop of their own, which makes no call for a value of up to eight digits. */
function formatIntegers(
  width: i32,
  count: i32,
  values: usize,
  validity: usize,
  offsets: usize,
  text: usize,
): void {
  const spare = <i64>(64 - 8 * width);
  for (let at = text, row = 0; row < count; row++) {
    if (validity == 0 || bitAt(validity, row)) {
      const value = (load<i64>(values + row * width) << spare) >> spare;
      store<u8>(at, MINUS);
      at = inline.always(writeDigits(at + <usize>(value < 0), <u64>abs(value), 1));
    }
    store<u32>(offsets + 4 * row, at - text, 4);
  }
}

function writeBoolean(at: usize, value: bool): usize {
  store<u64>(at, value ? TRUE : FALSE);
  return at + 5 - <usize>value;
}

function writeValue(at: usize, storage: Storage, from: usize, width: i32, places: i32): usize {
  // Shifting up and down again keeps the value's own bytes, and extends its sign or not.
  const spare = <i64>(64 - 8 * min(width, 8));
  const shifted = load<i64>(from) << spare;
  const value = shifted >> spare;
  switch (storage) {
    case Storage.Unsigned:
      return writeDigits(at, shifted >>> spare, 1);
    case Storage.Float:
      return writeFloat(at, load<f64>(from));
    case Storage.Date:
      return width == 4 ? writeDate(at, value) : writeDateInMilliseconds(at, value);
    case Storage.Time:
      return writeTime(at, value, places);
    case Storage.Timestamp:
      return writeTimestamp(at, value, places);
    default:
      return width > 8 ? writeScaledWide(at, from, width, places) : writeScaled(at, value, places);
  }
}

/**
 * Writes a 64-bit date, with its time if it has one. Arrow asks for whole days in this type, but not every
 * producer obeys.
 */
function writeDateInMilliseconds(at: usize, milliseconds: i64): usize {
  const days = floorDivide(milliseconds, 1000 * SECONDS_PER_DAY);
  return days * 1000 * SECONDS_PER_DAY == milliseconds
    ? writeDate(at, days)
    : writeTimestamp(at, milliseconds, 3);
}

// Spells a sheet's rows from columns of text. ../test/plain-spelling.ts has the reference implementation.

import {
  byteAt,
  hasValue,
  isDigit,
  MINUS,
  packedDigits,
  POINT,
  startOf,
  writeAscii,
  writeBytes,
  writePacked,
  ZERO,
} from './write-bytes';
import { writeTextCell } from './write-text';

/** The order is that of `CELL_KINDS` in ../src/write/cell-kinds.ts. */
const enum Kind {
  Text,
  Boolean,
  Exact,
  Float,
  Serial,
}

const EXCEL_DIGITS = 15;
const LOWER_E: u32 = 0x65;
const LOWER_T: u32 = 0x74;
/** The bytes of one column in the layout of `putTextColumns`. */
const TEXT_COLUMN = 12;

/**
 * Writes the rows' XML, and returns where it ends.
 * @param texts The columns, as `putTextColumns` lays them out.
 * @param serials In that layout, the serial numbers of those columns that are dates or times.
 * @param layout For each column, three words: its kind, its letters as bytes, and its style.
 * @param marks 0, or a byte for each cell, row by row, which is set if the cell has `markedStyle`.
 */
export function writeRows(
  texts: usize,
  serials: usize,
  layout: usize,
  columnCount: i32,
  rowCount: i32,
  firstLine: i32,
  marks: usize,
  markedStyle: u32,
  to: usize,
): usize {
  for (let row = 0; row < rowCount; row++) {
    const line = packedDigits(firstLine + row);
    // A row with no cells is listed too, or rows of nulls at the end would leave no trace.
    to = writeAscii(writePacked(writeAscii(to, '<row r="'), line), '">');
    let nextSerials = serials;
    for (let index = 0; index < columnCount; index++) {
      const column = texts + TEXT_COLUMN * index;
      const about = layout + 12 * index;
      const kind = load<Kind>(about);
      const ownSerials = nextSerials;
      if (kind == Kind.Serial) nextSerials += TEXT_COLUMN;
      const style =
        marks != 0 && load<bool>(marks + row * columnCount + index) ? markedStyle : load<u32>(about, 8);
      const isNull = !hasValue(column, row);
      if (isNull && style == 0) continue;

      to = writePacked(writePacked(writeAscii(to, '<c r="'), load<u32>(about, 4)), line);
      if (style > 0) to = writePacked(writeAscii(to, '" s="'), packedDigits(style));
      to = writeAscii(to, '"');
      if (isNull) to = writeAscii(to, '/>');
      else if (kind == Kind.Serial && isDigit(byteAt(startOf(ownSerials, row))))
        to = writeNumberCell(to, startOf(ownSerials, row), startOf(ownSerials, row + 1));
      else to = writeCell(to, kind, startOf(column, row), startOf(column, row + 1));
    }
    to = writeAscii(to, '</row>');
  }
  return to;
}

/** Writes the rest of a cell after its style. A value that no cell of its kind holds exactly is written as text. */
function writeCell(to: usize, kind: Kind, start: usize, end: usize): usize {
  if (kind == Kind.Boolean)
    return writeAscii(writeAscii(to, byteAt(start) == LOWER_T ? ' t="b"><v>1' : ' t="b"><v>0'), '</v></c>');
  if (kind == Kind.Exact) {
    const last = withoutTrailingZeros(start, end);
    if (<i32>(last - start) <= EXCEL_DIGITS || digitCount(start, last) <= EXCEL_DIGITS)
      return writeNumberCell(to, start, last);
  } else if (kind == Kind.Float && isDigit(byteAt(end - 1)) && !isTooSmall(start, end)) {
    const isMinusZero = end - start == 2 && byteAt(start) == MINUS && byteAt(start + 1) == ZERO;
    return writeNumberCell(to, start + <usize>isMinusZero, end);
  }
  return writeTextCell(to, start, end);
}

function writeNumberCell(to: usize, start: usize, end: usize): usize {
  return writeAscii(writeBytes(writeAscii(to, '><v>'), start, end), '</v></c>');
}

/** Returns where a number ends without the zeros that don't change its value. */
function withoutTrailingZeros(start: usize, end: usize): usize {
  let last = end;
  while (last > start && byteAt(last - 1) == ZERO) last--;
  if (last == end) return end;
  if (last == start) return start + 1;
  for (let at = start; at < last; at++) if (byteAt(at) == POINT) return at == last - 1 ? at : last;
  return end;
}

/** Counts a number's digits from the first that isn't 0. */
function digitCount(start: usize, end: usize): i32 {
  let count = 0;
  for (let at = start; at < end; at++) if (isDigit(byteAt(at)) && (count > 0 || byteAt(at) != ZERO)) count++;
  return count;
}

/** Returns whether a float is nearer to 0 than 2.2251e-308, which is the smallest that Excel holds. */
function isTooSmall(start: usize, end: usize): bool {
  if (end - start < 6 || byteAt(end - 5) != LOWER_E || byteAt(end - 4) != MINUS) return false;
  const exponent = leadingDigits(end - 3, end, 3);
  return exponent > 308 || (exponent == 308 && leadingDigits(start, end - 5, 5) < 22_251);
}

/** Returns the value of a text's first digits, with zeros after them if it has fewer than `count`. */
function leadingDigits(start: usize, end: usize, count: i32): u32 {
  let value: u32 = 0;
  for (let at = start; count > 0; at++) {
    if (at < end && !isDigit(byteAt(at))) continue;
    value = 10 * value + (at < end ? byteAt(at) - ZERO : 0);
    count--;
  }
  return value;
}

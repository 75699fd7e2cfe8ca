// The text that PostgreSQL's COPY and MySQL's LOAD DATA share: tabs, LF, backslash escapes, and \N for null.
// ../src/bulk-text.ts lays out the memory, and leaves room after each buffer for a load or store of 16 bytes.

const TAB: u32 = 0x09;
const LF: u32 = 0x0a;
const CR: u32 = 0x0d;
const BACKSLASH: u32 = 0x5c;
const HEADER_BYTES: usize = 5;
/** `\N` as two little-endian bytes. */
const NULL: u32 = 0x4e5c;
/** The letters for the bytes 8 to 13: b, t, n, v, f and r. */
const LETTERS = memory.data<u8>([0x62, 0x74, 0x6e, 0x76, 0x66, 0x72]);

/** How many of the next 16 bytes come before a backslash or a control character up to CR. */
function plainBytes(at: usize): usize {
  const bytes = v128.load(at);
  const stops = v128.or(i8x16.le_u(bytes, i8x16.splat(<i8>CR)), i8x16.eq(bytes, i8x16.splat(<i8>BACKSLASH)));
  const low = i64x2.extract_lane(stops, 0);
  return (<usize>(low != 0 ? ctz(low) : 64 + ctz(i64x2.extract_lane(stops, 1)))) >> 3;
}

/**
 * Writes the chosen rows, and returns where they end.
 * @param columns For each, the addresses of its bytes, its offsets and its validity, which is 0 without nulls.
 */
export function joinRows(columns: usize, columnCount: i32, rows: usize, rowCount: i32, to: usize): usize {
  for (let index = 0; index < rowCount; index++) {
    const row = load<i32>(rows + 4 * index);
    for (let column = columns; column < columns + 12 * columnCount; column += 12) {
      const validity = load<usize>(column, 8);
      if (validity == 0 || (((<u32>load<u8>(validity + (row >> 3))) >> (row & 7)) & 1) != 0) {
        const offset = load<usize>(column, 4) + 4 * row;
        to = writeEscaped(
          load<usize>(column) + load<usize>(offset),
          load<usize>(column) + load<usize>(offset, 4),
          to,
        );
      } else {
        store<u16>(to, NULL);
        to += 2;
      }
      store<u8>(to++, TAB);
    }
    store<u8>(to - 1, LF);
  }
  return to;
}

function writeEscaped(at: usize, end: usize, to: usize): usize {
  while (at < end) {
    const plain = min(plainBytes(at), end - at);
    v128.store(to, v128.load(at));
    at += plain;
    to += plain;
    if (at == end || plain == 16) continue;
    const byte = <u32>load<u8>(at++);
    const isBreak = byte == TAB || byte == LF || byte == CR;
    if (isBreak || byte == BACKSLASH) store<u8>(to++, BACKSLASH);
    store<u8>(to++, isBreak ? <u32>load<u8>(LETTERS + byte - 8) : byte);
  }
  return to;
}

/**
 * Records the span of each field, undoing escapes where they stand, and returns how many there are. Each
 * line comes as PostgreSQL sent it, after the five bytes of its message's header.
 */
export function splitFields(text: usize, length: usize, spans: usize): i32 {
  let count = 0;
  for (let at = text + HEADER_BYTES; at < text + length; count++) {
    const start = at;
    const isNull = <u32>load<u16>(at) == NULL;
    let to = at;
    for (; ; to++) {
      let plain: usize;
      do {
        plain = plainBytes(at);
        if (to != at) memory.copy(to, at, plain);
        at += plain;
        to += plain;
      } while (plain == 16);
      const byte = <u32>load<u8>(at++);
      if (byte == LF) at += HEADER_BYTES;
      if (byte == TAB || byte == LF) break;
      store<u8>(to, byte == BACKSLASH ? unescaped(load<u8>(at++)) : byte);
    }
    store<u32>(spans + 8 * count, start - text);
    store<i32>(spans + 8 * count, isNull ? -1 : <i32>(to - text), 4);
  }
  return count;
}

function unescaped(letter: u32): u32 {
  for (let byte: u32 = 8; byte <= CR; byte++) if (<u32>load<u8>(LETTERS + byte - 8) == letter) return byte;
  return letter;
}

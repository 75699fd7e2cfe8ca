// Writes a cell of text, escaped as `escaped` of ../src/write/xml.ts does.

import { byteAt, isDigit, writeAscii, writeBytes, ZERO } from './write-bytes';

const TAB: u32 = 0x09;
const LF: u32 = 0x0a;
const SPACE: u32 = 0x20;
const QUOTE: u32 = 0x22;
const AMPERSAND: u32 = 0x26;
const LESS: u32 = 0x3c;
const GREATER: u32 = 0x3e;
const UPPER_A: u32 = 0x41;
const UNDERSCORE: u32 = 0x5f;
const LOWER_A: u32 = 0x61;
const LOWER_X: u32 = 0x78;
/** U+FFFE in UTF-8, as one integer. U+FFFF differs in the lowest bit of the last byte. */
const NONCHARACTER: u32 = 0xbebfef;

/** Writes the rest of a cell after its style. The text must be valid UTF-8, and grows at most seven times. */
export function writeTextCell(to: usize, start: usize, end: usize): usize {
  to = writeAscii(writeAscii(to, ' t="inlineStr">'), '<is><t');
  const isPlain = !mayNeedCare(start, end);
  const hasEdgeSpace = start < end && (byteAt(start) == SPACE || byteAt(end - 1) == SPACE);
  if (hasEdgeSpace || (!isPlain && hasTabOrBreak(start, end)))
    to = writeAscii(writeAscii(to, ' xml:space='), '"preserve"');
  to = writeAscii(to, '>');
  return writeAscii(isPlain ? writeBytes(to, start, end) : writeEscaped(to, start, end), '</t></is></c>');
}

function equalTo(bytes: v128, byte: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(<i8>byte));
}

/** Returns whether a text has a control character, markup, or a byte that may start something to escape. */
function mayNeedCare(start: usize, end: usize): bool {
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const markup = v128.or(
      v128.or(equalTo(bytes, QUOTE), equalTo(bytes, AMPERSAND)),
      v128.or(equalTo(bytes, LESS), equalTo(bytes, GREATER)),
    );
    const starts = v128.or(equalTo(bytes, UNDERSCORE), equalTo(bytes, NONCHARACTER));
    const found = v128.or(v128.or(markup, starts), i8x16.lt_u(bytes, i8x16.splat(<i8>SPACE)));
    if (v128.any_true(found)) return at + ctz(i8x16.bitmask(found)) < end;
  }
  return false;
}

function hasTabOrBreak(start: usize, end: usize): bool {
  for (let at = start; at < end; at++) if (byteAt(at) == TAB || byteAt(at) == LF) return true;
  return false;
}

function writeEscaped(to: usize, start: usize, end: usize): usize {
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    if (byte == AMPERSAND) to = writeAscii(to, '&amp;');
    else if (byte == LESS) to = writeAscii(to, '&lt;');
    else if (byte == GREATER) to = writeAscii(to, '&gt;');
    else if (byte == QUOTE) to = writeAscii(to, '&quot;');
    else if (byte < SPACE && byte != TAB && byte != LF) to = writeCode(to, byte);
    else if (byte == UNDERSCORE && looksLikeCode(at, end)) to = writeCode(to, byte);
    else if (isNoncharacter(at)) {
      at += 2;
      to = writeCode(to, 0xfffe | (byteAt(at) & 1));
    } else store<u8>(to++, byte);
  }
  return to;
}

function isNoncharacter(at: usize): bool {
  return (load<u32>(at) & 0xfeffff) == NONCHARACTER;
}

/** Returns whether the text from an underscore on reads as `_x000D_`, or would once its seventh character is escaped. */
function looksLikeCode(at: usize, end: usize): bool {
  if (end - at < 7 || byteAt(at + 1) != LOWER_X) return false;
  for (let digit = at + 2; digit < at + 6; digit++)
    if (!isDigit(byteAt(digit)) && (byteAt(digit) | SPACE) - LOWER_A > 5) return false;
  return byteAt(at + 6) == UNDERSCORE || byteAt(at + 6) < SPACE || isNoncharacter(at + 6);
}

/** Writes Excel's escape for a character, such as `_x000D_`. */
function writeCode(to: usize, code: u32): usize {
  to = writeAscii(to, '_x');
  for (let shift = 12; shift >= 0; shift -= 4) {
    const digit = (code >> shift) & 15;
    store<u8>(to++, digit < 10 ? ZERO + digit : UPPER_A + digit - 10);
  }
  return writeAscii(to, '_');
}

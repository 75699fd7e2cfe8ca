// These functions write the text of cells, one after another, without its escapes. No escape is shorter than
// what it stands for, so the text takes no more room than its XML.
import { byteAt, firstOf, idAt, idOf, LESS, UNFINISHED, xmlEnd } from './scan-markup';

const LF: u32 = 0x0a;
const CR: u32 = 0x0d;
const HASH: u32 = 0x23;
const AMPERSAND: u32 = 0x26;
const SEMICOLON: u32 = 0x3b;
const UNDERSCORE: u32 = 0x5f;
const LOWER_X: u32 = 0x78;
const LAST_POINT: u32 = 0x10ffff;
const NO_DIGIT: u32 = 16;

const AMP = idOf('amp');
const LT = idOf('lt');
const GT = idOf('gt');
const QUOT = idOf('quot');
const APOS = idOf('apos');

/** Where the next byte of text goes. */
export let textEnd: usize = 0;
/** Whether an escape has stood for half of a surrogate pair since `joinHalves` was last called. */
export let hasHalves = false;

/** Starts a new text at this address. */
export function startText(at: usize): void {
  textEnd = at;
}

function writeByte(byte: u32): void {
  store<u8>(textEnd++, byte);
}

/** Writes a code point as UTF-8. Half of a surrogate pair gets three bytes, as if it were a character. */
function writePoint(point: u32): void {
  if (point >> 11 == 0x1b) hasHalves = true;
  if (point < 0x80) return writeByte(point);
  const following: u32 = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  writeByte((0xff80 >> following) | (point >> (6 * following)));
  for (let left = following; left > 0; left--) writeByte(0x80 | ((point >> (6 * (left - 1))) & 0x3f));
}

/**
 * Joins the surrogate pairs in the text that has been written from `start` on, since some programs escape each
 * half. Returns whether a half is left without its other.
 */
export function joinHalves(start: usize): bool {
  const end = textEnd;
  let isLeft = false;
  textEnd = start;
  for (let at = start; at < end;) {
    const half = halfAt(at, end);
    const next = half >> 10 == 0x36 ? halfAt(at + 3, end) : 0;
    if (next >> 10 == 0x37) {
      writePoint(0x10000 + ((half & 0x3ff) << 10) + (next & 0x3ff));
      at += 6;
    } else {
      if (half != 0) isLeft = true;
      writeByte(byteAt(at++));
    }
  }
  hasHalves = false;
  return isLeft;
}

/** Returns the half of a surrogate pair that was written at this address, or 0. */
function halfAt(at: usize, end: usize): u32 {
  if (at + 3 > end || byteAt(at) != 0xed || byteAt(at + 1) < 0xa0) return 0;
  return 0xd000 | ((byteAt(at + 1) & 0x3f) << 6) | (byteAt(at + 2) & 0x3f);
}

function hexDigitAt(at: usize): u32 {
  const byte = byteAt(at);
  return byte - 0x30 <= 9 ? byte - 0x30 : (byte | 0x20) - 0x61 < 6 ? (byte | 0x20) - 0x57 : NO_DIGIT;
}

/** Writes what the entity at `start` stands for. Any other than XML's own is left as it is. */
function copyEntity(start: usize): usize {
  let at = start + 1;
  let point = LAST_POINT + 1;
  if (byteAt(at) == HASH) {
    const base: u32 = byteAt(++at) == LOWER_X ? 16 : 10;
    if (base == 16) at++;
    if (hexDigitAt(at) < base) point = 0;
    for (; hexDigitAt(at) < base; at++) point = min(point * base + hexDigitAt(at), LAST_POINT + 1);
  } else {
    while (at < start + 5 && byteAt(at) - 0x61 < 26) at++;
    const name = idAt(start + 1, at);
    if (name == AMP) point = AMPERSAND;
    else if (name == LT) point = LESS;
    else if (name == GT) point = 0x3e;
    else if (name == QUOT) point = 0x22;
    else if (name == APOS) point = 0x27;
  }
  const isEntity = point <= LAST_POINT && byteAt(at) == SEMICOLON;
  writePoint(isEntity ? point : AMPERSAND);
  return isEntity ? at + 1 : start + 1;
}

/** Copies text up to the next `<`, whose address it returns, and decodes its entities and line ends. */
export function copyText(at: usize): usize {
  while (at < xmlEnd) {
    const bytes = v128.load(at);
    v128.store(textEnd, bytes);
    const escapes = v128.or(
      i8x16.eq(bytes, i8x16.splat(<i8>AMPERSAND)),
      i8x16.eq(bytes, i8x16.splat(<i8>CR)),
    );
    const plain = firstOf(v128.or(escapes, i8x16.eq(bytes, i8x16.splat(<i8>LESS))));
    at += plain;
    textEnd += plain;
    if (plain == 16 || at >= xmlEnd) continue;
    if (byteAt(at) == LESS) return at;
    if (byteAt(at) == AMPERSAND) at = copyEntity(at);
    else {
      writeByte(LF);
      at += byteAt(at + 1) == LF ? 2 : 1;
    }
  }
  return UNFINISHED;
}

export function copyVerbatim(start: usize, end: usize): void {
  memory.copy(textEnd, start, end - start);
  textEnd += end - start;
}

/** Decodes the format's own escapes, such as `_x000D_` for CR, in the text that has been written from `start` on. */
export function unescapeCell(start: usize): void {
  const end = textEnd;
  let at = start;
  while (at < end) {
    const plain = firstOf(i8x16.eq(v128.load(at), i8x16.splat(<i8>UNDERSCORE)));
    at += plain;
    if (plain < 16) break;
  }
  if (at >= end) return;
  startText(at);
  while (at < end) {
    const unit = end - at >= 7 ? escapedUnitAt(at) : -1;
    if (unit < 0) writeByte(byteAt(at));
    else writePoint(unit);
    at += unit < 0 ? 1 : 7;
  }
}

function escapedUnitAt(at: usize): i32 {
  if (byteAt(at) != UNDERSCORE || byteAt(at + 1) != LOWER_X || byteAt(at + 6) != UNDERSCORE) return -1;
  let unit = 0;
  for (let digit = at + 2; digit < at + 6; digit++) {
    if (hexDigitAt(digit) == NO_DIGIT) return -1;
    unit = 16 * unit + hexDigitAt(digit);
  }
  return unit;
}

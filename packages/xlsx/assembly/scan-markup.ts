// These functions find the parts of XML's markup. Each returns where the next part starts, or one of the two
// outcomes below, which no address equals.

/** The XML ends inside this part, and the rest is still to come. */
export const UNFINISHED: usize = 0;
export const DAMAGED: usize = 1;

export const LESS: u32 = 0x3c;
export const GREATER: u32 = 0x3e;
export const SLASH: u32 = 0x2f;
const QUOTE: u32 = 0x22;
const APOSTROPHE: u32 = 0x27;
const COLON: u32 = 0x3a;
const EQUALS: u32 = 0x3d;
/** A name is known by its characters as the digits of a number in this base, which is exact for up to nine. */
const NAME_BASE: u64 = 131;

/** Where the XML ends. A zero byte must follow, which stops the loops that have no other bound. */
export let xmlEnd: usize = 0;

export function setXmlEnd(end: usize): void {
  xmlEnd = end;
  store<u8>(end, 0);
}

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

export function idOf(name: string): u64 {
  let id: u64 = 0;
  for (let index = 0; index < name.length; index++) id = id * NAME_BASE + name.charCodeAt(index);
  return id;
}

export function isSpace(byte: u32): bool {
  return byte == 0x20 || byte - 0x09 <= 4;
}

export function skipSpaces(at: usize): usize {
  while (isSpace(byteAt(at))) at++;
  return at;
}

/** Returns the outcome for a byte that may not stand where it does. */
export function unexpected(at: usize): usize {
  return at >= xmlEnd ? UNFINISHED : DAMAGED;
}

/** Returns the index of the first byte that is set in a mask, or 16. */
export function firstOf(marks: v128): u32 {
  const low = i64x2.extract_lane(marks, 0);
  return (<u32>(low != 0 ? ctz(low) : 64 + ctz(i64x2.extract_lane(marks, 1)))) >> 3;
}

/** Returns the address of the next such byte. */
export function find(at: usize, byte: u32): usize {
  for (; at < xmlEnd; at += 16) {
    const index = firstOf(i8x16.eq(v128.load(at), i8x16.splat(<i8>byte)));
    if (index < 16) return at + index < xmlEnd ? at + index : UNFINISHED;
  }
  return UNFINISHED;
}

/** Skips to the `>` that follows `count` of this byte, as in `-->`, and past it. */
export function skipPast(start: usize, byte: u32, count: usize): usize {
  for (let at = find(start, GREATER); at != UNFINISHED; at = find(at + 1, GREATER))
    if (byteAt(at - 1) == byte && byteAt(at - count) == byte) return at + 1;
  return UNFINISHED;
}

/** Skips the rest of a tag, in whose quoted values `>` may stand. */
export function skipTag(at: usize): usize {
  for (; at < xmlEnd; at++) {
    const byte = byteAt(at);
    if (byte == GREATER) return at + 1;
    if (byte != QUOTE && byte != APOSTROPHE) continue;
    at = find(at + 1, byte);
    if (at == UNFINISHED) break;
  }
  return UNFINISHED;
}

/** The ids of the name that `readName` read last, with its prefix and without. */
export let fullName: u64 = 0;
export let localName: u64 = 0;

function isLetter(byte: u32): bool {
  return (byte | 0x20) - 0x61 < 26 || byte == 0x5f;
}

export function startsName(byte: u32): bool {
  return isLetter(byte) || byte == COLON;
}

/** Reads an element's name, whose first byte has been checked. */
export function readName(at: usize): usize {
  let full: u64 = 0;
  let local: u64 = 0;
  let hasPrefix = false;
  let byte = byteAt(at);
  do {
    full = full * NAME_BASE + byte;
    local = local * NAME_BASE + byte;
    if (byte == COLON && !hasPrefix) {
      hasPrefix = true;
      local = 0;
    }
    byte = byteAt(++at);
    // The hyphen, the point, the digits and the colon lie together, with only the slash among them.
  } while (isLetter(byte) || (byte - 0x2d <= 13 && byte != SLASH));
  fullName = full;
  localName = local;
  return at;
}

/** The attribute that `readAttribute` read last. Its value ends before the address that was returned, at its quote. */
export let attributeName: u64 = 0;
export let attributeValue: usize = 0;

export function readAttribute(at: usize): usize {
  let name: u64 = 0;
  for (let byte = byteAt(at); byte > 0x20 && byte != EQUALS && byte != GREATER; byte = byteAt(++at))
    name = name * NAME_BASE + byte;
  if (byteAt(at) != EQUALS) at = skipSpaces(at);
  if (byteAt(at) != EQUALS) return unexpected(at);
  at = skipSpaces(at + 1);
  const quote = byteAt(at);
  if (quote != QUOTE && quote != APOSTROPHE) return unexpected(at);
  attributeName = name;
  attributeValue = at + 1;
  const end = find(at + 1, quote);
  return end == UNFINISHED ? end : end + 1;
}

/** Returns the id of a short word, such as an attribute's value, as `idOf` gives it. */
export function idAt(start: usize, end: usize): u64 {
  let id: u64 = 0;
  for (let at = start; at < end; at++) id = id * NAME_BASE + byteAt(at);
  return id;
}

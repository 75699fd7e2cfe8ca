// This file reads a number as people type it: with a currency or a percent sign, or in brackets if it is negative.
// Other units don't count, because `1.6 TDI` is spelled with a point in every country.

import { byteAt, isMinusSign, MINUS, PLUS, SPACE } from './ascii';
import { hasExponent, isNegative, negate, readNumber } from './number';
import { unitLength } from './units';

const LONGEST_AMOUNT: usize = 80;
const LONGEST_UNIT: u32 = 3;
const NO_BREAK_SPACE: u32 = 0xa0c2;
const NARROW_SPACE: u32 = 0xaf80e2;
const OPENING: u32 = 0x28;
const CLOSING: u32 = 0x29;

/** The UTF-8 of the unit of the amount that was read last, or 0 if it had only brackets. */
export let unit: u32 = 0;
/** The part of the cell that is still to be read. */
let from: usize = 0;
let to: usize = 0;

/**
 * Returns whether the cell is an amount, such as `4,50 €`, `-$5`, `(12.00)`, `($12.00)` or `$(12.00)`. If so, the
 * variables of number.ts describe it.
 */
export function readAmount(start: usize, end: usize): bool {
  if (end - start > LONGEST_AMOUNT) return false;
  from = start;
  to = end;
  let isBelowZero = takeBrackets() || takeMinus();
  if (!isBelowZero && byteAt(from) == PLUS) from++;
  takeUnit();
  if (!isBelowZero && unit != 0) isBelowZero = takeBrackets();
  const hasBrackets = byteAt(start) == OPENING && isBelowZero;
  if ((unit == 0 && !hasBrackets) || from >= to || !readNumber(from, to) || hasExponent) return false;
  if (!isBelowZero) return true;
  // With two signs, nobody can tell what was meant.
  if (isNegative || byteAt(from) == PLUS) return false;
  negate();
  return true;
}

function takeBrackets(): bool {
  if (from + 2 >= to || byteAt(from) != OPENING || byteAt(to - 1) != CLOSING) return false;
  from++;
  to--;
  return true;
}

function takeMinus(): bool {
  const length: usize = isMinusSign(from) ? 3 : <usize>(byteAt(from) == MINUS);
  from += length;
  return length > 0;
}

function takeUnit(): void {
  unit = 0;
  const first = unitLength(load<u32>(from));
  if (first > 0 && from + first < to) {
    unit = bytesAt(from, first);
    from += first;
    // Accounting formats put several spaces after the sign.
    while (from < to && spaceAt(from) > 0) from += spaceAt(from);
    return;
  }
  for (let length = LONGEST_UNIT; length > 0; length--) {
    if (from + length >= to || unitLength(bytesAt(to - length, length)) != length) continue;
    unit = bytesAt(to - length, length);
    to = withoutSpace(from, to - length);
    return;
  }
}

function bytesAt(at: usize, length: u32): u32 {
  return load<u32>(at) & ((1 << (8 * length)) - 1);
}

function holds(at: usize, bytes: u32, length: u32): bool {
  return (load<u32>(at) ^ bytes) << (32 - 8 * length) == 0;
}

/** The length of the space that starts here, or 0. */
function spaceAt(at: usize): usize {
  if (byteAt(at) == SPACE) return 1;
  return holds(at, NO_BREAK_SPACE, 2) ? 2 : holds(at, NARROW_SPACE, 3) ? 3 : 0;
}

function withoutSpace(start: usize, end: usize): usize {
  for (let length: usize = 1; length <= 3 && start + length < end; length++)
    if (spaceAt(end - length) == length) return end - length;
  return end;
}

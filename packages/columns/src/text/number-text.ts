import { textAt } from './cells.js';

const [PLUS, MINUS, POINT, ZERO, LOWER_E] = [0x2b, 0x2d, 0x2e, 0x30, 0x65];

/** Every decimal of this many digits has a double of its own, and every such integer is exact in one. */
const EXACT_DIGITS = 15;
const LONGEST_NUMBER = 512;
const LARGEST_EXPONENT = 9999;

/** The powers of ten that a double holds exactly. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The value `digits * 10 ** exponent`. */
export interface ExactNumber {
  readonly digits: bigint;
  readonly exponent: number;
}

/** Reads plain numbers out of bytes. One instance is reused for a whole column, so `read` allocates nothing. */
export class NumberText {
  isNegative = false;
  /** Spelled as no program prints a quantity: `0042`, `+47` or `12E3`. */
  looksLikeCode = false;
  /** Has neither a point nor an exponent. */
  isWhole = false;

  #bytes: Uint8Array = new Uint8Array(0);
  #start = 0;
  #end = 0;
  /** All the digits as one integer, which is exact only if there are few. */
  #mantissa = 0.5;
  /** How many there are, from the first that isn't zero. */
  #digitCount = 0;
  /** The value is `mantissa * 10 ** power`. */
  #power = 0;

  /** Returns false if the cell is not a number, and leaves the other members meaningless. */
  read(bytes: Uint8Array, start: number, end: number): boolean {
    if (end - start > LONGEST_NUMBER) return false;
    const sign = bytes[start];
    const first = sign === MINUS || sign === PLUS ? start + 1 : start;
    let at = first;
    let point = -1;
    let mantissa = 0;
    let digitCount = 0;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        mantissa = mantissa * 10 + digit;
        if (mantissa > 0) digitCount++;
      } else if (digit === POINT - ZERO && point < 0) point = at;
      else break;
    }
    if (at === first || at === point + 1) return false;

    const wholeLength = (point < 0 ? at : point) - first;
    this.looksLikeCode = sign === PLUS || (wholeLength > 1 && bytes[first] === ZERO);
    this.isNegative = sign === MINUS;
    this.isWhole = point < 0 && at === end;
    this.#mantissa = mantissa;
    this.#digitCount = digitCount;
    this.#power = point < 0 ? 0 : point + 1 - at;
    this.#bytes = bytes;
    this.#start = start;
    this.#end = end;
    return at === end || this.#readExponent(at, point >= 0);
  }

  #readExponent(at: number, hasPoint: boolean): boolean {
    const bytes = this.#bytes;
    if ((bytes[at++] | 0x20) !== LOWER_E || at === this.#end) return false;
    const sign = bytes[at];
    if (sign === MINUS || sign === PLUS) at++;
    else if (!hasPoint) this.looksLikeCode = true;
    if (at === this.#end) return false;
    let exponent = 0;
    for (; at < this.#end; at++) {
      const digit = bytes[at] - ZERO;
      exponent = exponent * 10 + digit;
      if (digit < 0 || digit > 9 || exponent > LARGEST_EXPONENT) return false;
    }
    this.#power += sign === MINUS ? -exponent : exponent;
    return true;
  }

  /** How many digits a decimal column needs before its point to hold this. */
  get wholeDigits(): number {
    return this.#digitCount === 0 ? 0 : Math.max(this.#digitCount + this.#power, 0);
  }

  /** And after it. */
  get scale(): number {
    return Math.max(-this.#power, 0);
  }

  /** Whether the shortest spelling of the nearest double has this same value. */
  survivesFloat(): boolean {
    if (this.#digitCount <= EXACT_DIGITS && Math.abs(this.#power) < 290) return true;
    const float = Math.abs(this.toFloat());
    if (float === 0 || float === Infinity) return this.#digitCount === 0;
    // Two spellings that give one double have the same magnitude, so only their digits can differ.
    return significantDigits(float.toExponential()) === significantDigits(this.#text());
  }

  /** The nearest double. */
  toFloat(): number {
    const power = this.#power;
    if (this.#digitCount > EXACT_DIGITS || Math.abs(power) >= POWERS_OF_TEN.length)
      return Number(this.#text());
    // Both operands are exact, so the one rounding is the right one.
    const value = power < 0 ? this.#mantissa / POWERS_OF_TEN[-power] : this.#mantissa * POWERS_OF_TEN[power];
    return this.isNegative ? -value : value;
  }

  /** The value times `10 ** scale`, or undefined if that isn't whole. A `number` if it is short. */
  toScaled(scale: number): number | bigint | undefined {
    const shift = this.#power + scale;
    if (shift >= 0 && this.#digitCount + shift <= EXACT_DIGITS) {
      const value = this.#mantissa * POWERS_OF_TEN[shift];
      return this.isNegative ? 0 - value : value;
    }
    const { floor, isExact } = scaledFloor(this.toExact(), scale);
    return isExact ? floor : undefined;
  }

  toExact(): ExactNumber {
    const digits = BigInt(this.#text().replace(/e.*|\D/gi, ''));
    return { digits: this.isNegative ? -digits : digits, exponent: this.#power };
  }

  #text(): string {
    return textAt(this.#bytes, this.#start, this.#end);
  }
}

function significantDigits(text: string): string {
  return text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
}

/** The largest integer that is at most `value * 10 ** scale`. */
export function scaledFloor(
  { digits, exponent }: ExactNumber,
  scale: number,
): { floor: bigint; isExact: boolean } {
  const shift = exponent + scale;
  if (shift >= 0) return { floor: digits * 10n ** BigInt(shift), isExact: true };
  const divisor = 10n ** BigInt(-shift);
  const rest = digits % divisor;
  return { floor: digits / divisor - (rest < 0n ? 1n : 0n), isExact: rest === 0n };
}

/** Reads a whole string as a number, if it is one. */
export function numberIn(text: string): NumberText | undefined {
  const number = new NumberText();
  const bytes = Buffer.from(text);
  return bytes.length > 0 && number.read(bytes, 0, bytes.length) ? number : undefined;
}

export const LONGEST_VARINT = 10;
const BLOCK_BYTES = 2 ** 14;
/** Below this length, a loop copies faster than a call of `set` does. */
const LONGEST_BY_HAND = 16;

// A buffer for each of a footer's many tiny values would cost more than encoding them, so they share blocks.
let block = new Uint8Array(0);
let buffer = block.buffer;
let used = 0;

/**
 * Builds a few bytes of metadata. One must be ended before the next is made. The result shares its buffer with others,
 * so it must be copied before it is transferred to another thread.
 */
export class Output {
  readonly #start: number;

  /** @param most The most bytes that will be added. */
  constructor(most: number) {
    if (used + most > block.length) {
      block = new Uint8Array(Math.max(most, BLOCK_BYTES));
      [buffer, used] = [block.buffer, 0];
    }
    this.#start = used;
  }

  byte(value: number): this {
    block[used++] = value;
    return this;
  }

  bytes(values: Uint8Array): this {
    const { length } = values;
    if (length > LONGEST_BY_HAND) block.set(values, used);
    else for (let at = 0; at < length; at++) block[used + at] = values[at];
    used += length;
    return this;
  }

  /** Adds a variable-length integer. It uses arithmetic, because bit operations would truncate an offset past 4 GiB. */
  varint(value: number): this {
    for (; value >= 0x80; value = Math.floor(value / 0x80)) this.byte(0x80 + (value % 0x80));
    return this.byte(value);
  }

  signed(value: number): this {
    return this.varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  end(): Uint8Array {
    return new Uint8Array(buffer, this.#start, used - this.#start);
  }
}

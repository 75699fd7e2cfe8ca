import { CR, LF } from '@rowmill/columns';
import { byteSize, type Limits, ReaderError } from '@rowmill/core';
import { CUT_SHORT, INVALID, OPEN_LIST, OPEN_OBJECT, QUOTE, stringEnd, wordEnd } from './tokens.js';

/** Hears of the values at the top of a document and in the containers that it enters. */
export interface Visitor {
  /** @param key Undefined for an item of a list, and at the top. */
  visit(firstByte: number, key: string | undefined, line: number): 'enter' | 'take' | 'skip';
  /** The text of the value that it chose to take, which it must copy to keep. */
  take(text: Buffer, line: number): void;
  /** The end of the container that it entered last. */
  leave(line: number): void;
}

enum Expected {
  Value,
  ValueOrEnd,
  Key,
  KeyOrEnd,
  Colon,
  CommaOrEnd,
}

const [COMMA, COLON] = [0x2c, 0x3a];
/** How far a container's closing byte is from its opening one. */
const TO_CLOSE = 2;
const LOUD = Infinity;

export const WHAT_TO_LOOK_FOR =
  'Look for a stray comma, a comment, NaN or Infinity, or a quote or line break in a string.';

/**
 * Checks the grammar of JSON values, one after another, as their bytes come. It holds only the token that a
 * block ends in and the value that is being taken.
 */
export class Walker {
  readonly #open: number[] = [];
  #expected = Expected.Value;
  #key?: string;
  /** The depth of the value that is being taken or skipped. */
  #quietFrom = LOUD;
  #taken?: { start: number; line: number };
  #held: Buffer = Buffer.alloc(0);
  #at = 0;
  #waiting: Uint8Array[] = [];

  constructor(
    private readonly visitor: Visitor,
    private readonly file: string,
    private readonly limits: Limits,
    private line = 1,
  ) {}

  feed(block: Uint8Array): void {
    this.#waiting.push(block);
    // Waiting until the text has doubled keeps the time for one very long value linear.
    if (
      this.#waiting.reduce((sum, { length }) => sum + length, 0) >=
      Math.min(this.#held.length, this.limits.recordBytes / 4)
    )
      this.#walk();
  }

  end(): void {
    this.#waiting.push(Buffer.from(' '.repeat(6)));
    this.#walk();
    if (this.#open.length > 0 || this.#at < this.#held.length)
      throw this.#fault(
        'MALFORMED_FILE',
        'the JSON ends before it is complete. The file may have been cut short.',
      );
  }

  #walk(): void {
    const bytes = Buffer.concat([this.#held, ...this.#waiting.splice(0)]);
    let at = this.#at;
    while (at < bytes.length) {
      const byte = bytes[at];
      if (byte === CR && at + 1 === bytes.length) break;
      if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) this.line++;
      const end =
        byte === 0x20 || byte === LF || byte === CR || byte === 0x09 ? at + 1 : this.#token(bytes, at);
      if (end === CUT_SHORT) break;
      if (end === INVALID) throw this.#invalid(byte);
      at = end;
    }
    const from = this.#taken?.start ?? at;
    this.#held = bytes.subarray(from);
    this.#at = at - from;
    if (this.#taken) this.#taken.start = 0;
    if (this.#held.length > this.limits.recordBytes)
      throw this.#fault(
        'LIMIT_EXCEEDED',
        `this record is longer than the limit of ${byteSize(this.limits.recordBytes)}`,
        this.#taken?.line,
      );
  }

  #token(bytes: Buffer, at: number): number {
    const byte = bytes[at];
    const open = this.#open;
    const expected = this.#expected;
    const innermost = open.length > 0 ? open[open.length - 1] : 0;
    const mayEnd =
      expected === Expected.CommaOrEnd || expected === Expected.KeyOrEnd || expected === Expected.ValueOrEnd;
    if (mayEnd && byte === innermost + TO_CLOSE) {
      open.pop();
      if (this.#quietFrom === LOUD) this.visitor.leave(this.line);
      return this.#endValue(bytes, at + 1);
    }
    if (expected === Expected.Value || expected === Expected.ValueOrEnd) return this.#value(bytes, at);
    if (expected === Expected.Colon || expected === Expected.CommaOrEnd) {
      this.#expected = byte === COMMA && innermost === OPEN_OBJECT ? Expected.Key : Expected.Value;
      return byte === (expected === Expected.Colon ? COLON : COMMA) ? at + 1 : INVALID;
    }
    const end = byte === QUOTE ? stringEnd(bytes, at) : INVALID;
    if (end < 0) return end;
    if (this.#quietFrom === LOUD) this.#key = JSON.parse(bytes.toString('utf8', at, end)) as string;
    this.#expected = Expected.Colon;
    return end;
  }

  #value(bytes: Buffer, at: number): number {
    const byte = bytes[at];
    const isContainer = byte === OPEN_LIST || byte === OPEN_OBJECT;
    const end = isContainer ? at + 1 : byte === QUOTE ? stringEnd(bytes, at) : wordEnd(bytes, at);
    if (end < 0) return end;
    if (this.#quietFrom === LOUD) {
      const choice = this.visitor.visit(byte, this.#key, this.line);
      this.#key = undefined;
      if (choice !== 'enter') this.#quietFrom = this.#open.length;
      if (choice === 'take') this.#taken = { start: at, line: this.line };
    }
    if (!isContainer) return this.#endValue(bytes, end);
    if (this.#open.push(byte) > this.limits.nesting)
      throw this.#fault('LIMIT_EXCEEDED', tooDeep(this.limits));
    this.#expected = byte === OPEN_LIST ? Expected.ValueOrEnd : Expected.KeyOrEnd;
    return end;
  }

  #endValue(bytes: Buffer, end: number): number {
    this.#expected = this.#open.length > 0 ? Expected.CommaOrEnd : Expected.Value;
    if (this.#quietFrom !== this.#open.length) return end;
    if (this.#taken) this.visitor.take(bytes.subarray(this.#taken.start, end), this.#taken.line);
    [this.#quietFrom, this.#taken] = [LOUD, undefined];
    return end;
  }

  #invalid(byte: number): ReaderError {
    if (byte === 0 || byte >= 0xfe)
      return this.#fault(
        'BAD_ENCODING',
        "this line is not text in the file's encoding. Set encoding, such as utf-16le.",
      );
    return this.#fault('MALFORMED_FILE', `this is not valid JSON. ${WHAT_TO_LOOK_FOR}`);
  }

  #fault(code: string, message: string, line = this.line): ReaderError {
    return new ReaderError(code, message, { file: this.file, line });
  }
}

export function tooDeep({ nesting }: Limits): string {
  return `the JSON is nested deeper than the limit of ${nesting} levels`;
}

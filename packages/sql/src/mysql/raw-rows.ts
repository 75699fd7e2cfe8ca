// mysql2 has no way to ask for a result's rows unparsed, so this file gives its command a row parser that only notes
// where each row is. The driver still joins split packets, inflates, counts sequence numbers and reads the result's
// ending. What is relied on is `buildParserFromFields` and the members of `RowPacket`.

import type { Query } from 'mysql2';
import { PART_BYTES } from '../source/result-text.js';

/** A row is `buffer` from `offset` to `end`. The driver reuses this object, but not the buffer, of which its own blobs are views. */
interface RowPacket {
  readonly buffer: Uint8Array;
  readonly offset: number;
  readonly end: number;
}

const HEADER_BYTES = 4;
/** What a cell takes once it is decoded, even if it is null. */
const CELL_BYTES = 8;

/** Has a command of `execute` pass each row to `take`. It fails, rather than lose rows, if the driver parses them itself. */
export function takeRawRows(
  command: Query,
  take: (packet: RowPacket) => void,
  fail: (error: Error) => void,
): void {
  class Parser {
    next = take;
  }
  Object.assign(command, { buildParserFromFields: () => Parser });
  command.on('result', (row) => {
    if (row !== undefined)
      fail(new Error("this version of mysql2 doesn't hand over a result's rows as Rowmill expects"));
  });
}

/** Gathers some rows of a result. Rows that arrived together are kept as one piece, with the headers between them. */
export class RawRows {
  readonly #pieces: Uint8Array[] = [];
  readonly #bounds: Int32Array;
  #buffer?: Uint8Array;
  #start = 0;
  #end = 0;
  count = 0;
  byteLength = 0;

  constructor(private readonly width: number) {
    this.#bounds = new Int32Array(2 * Math.ceil(PART_BYTES / (CELL_BYTES * width)));
  }

  /** Whether the rows so far are enough for a part. No more may be added then. */
  get isFull(): boolean {
    return this.byteLength + CELL_BYTES * this.width * this.count >= PART_BYTES;
  }

  add({ buffer, offset, end }: RowPacket): void {
    if (buffer === this.#buffer && offset === this.#end + HEADER_BYTES) this.byteLength += HEADER_BYTES;
    else {
      this.#endPiece();
      this.#buffer = buffer;
      this.#start = offset;
    }
    this.#end = end;
    this.#bounds[2 * this.count] = this.byteLength;
    this.#bounds[2 * this.count++ + 1] = this.byteLength += end - offset;
  }

  /** Where each row starts and ends in what `copyTo` writes. */
  bounds(): Int32Array {
    return this.#bounds.subarray(0, 2 * this.count);
  }

  copyTo(target: Uint8Array): void {
    this.#endPiece();
    let at = 0;
    for (const piece of this.#pieces) {
      target.set(piece, at);
      at += piece.length;
    }
  }

  #endPiece(): void {
    if (this.#buffer) this.#pieces.push(this.#buffer.subarray(this.#start, this.#end));
    this.#buffer = undefined;
  }
}

import { ByteWriter, type TextGrid } from '@rowmill/columns/text';
import type { BlockData } from './sheet-block.js';

const SPACE = 0x20;

/** The text from which a block's cells are converted. It may be changed, and the block is copied only then. */
export class BlockText {
  #spans: Int32Array;
  #out?: ByteWriter;

  constructor(private readonly data: BlockData) {
    this.#spans = data.cells;
  }

  /** Returns a grid of one column with no rows. Any of the block's cells can be selected as its rows. */
  grid(): TextGrid {
    return {
      bytes: this.#out?.written() ?? this.data.bytes,
      spans: this.#spans,
      rows: new Int32Array(),
      width: 1,
    };
  }

  isEmpty(cell: number): boolean {
    return this.#spans[cell] === this.#spans[cell + 1];
  }

  /** Removes spaces and nothing else from around a cell, as the CSV reader does. Returns whether it had any. */
  trim(cell: number): boolean {
    const { bytes, cells } = this.data;
    let start = cells[cell];
    let end = cells[cell + 1];
    while (start < end && bytes[start] === SPACE) start++;
    while (end > start && bytes[end - 1] === SPACE) end--;
    if (start === cells[cell] && end === cells[cell + 1]) return false;
    this.#setSpan(cell, start, end);
    return true;
  }

  replace(cell: number, text: string): void {
    const { bytes } = this.data;
    if (!this.#out) (this.#out = new ByteWriter(2 * bytes.length)).copy(bytes, 0, bytes.length);
    const start = this.#out.length;
    this.#out.text(text);
    this.#setSpan(cell, start, this.#out.length);
  }

  #setSpan(cell: number, start: number, end: number): void {
    if (this.#spans === this.data.cells) this.#spans = this.#spans.slice();
    this.#spans[cell] = start;
    this.#spans[cell + 1] = end;
  }
}

import { textAt } from '@rowmill/columns/text';
import type { Cell } from './cell-values.js';

export const KINDS = [
  'text',
  'error',
  'number',
  'boolean',
  'moment',
  'time',
  'code',
  'uncalculated',
  'halved',
] as const;
/** The words that a block has for each cell. A cell is known by the index of its first word. */
export const CELL_WORDS = 4;

/** The cells of a row that hold something, each with its column from 0. */
export interface SheetRow {
  readonly line: number;
  readonly cells: readonly (readonly [column: number, cell: Cell])[];
}

/** A block's rows and cells, as plain data. */
export interface BlockData {
  readonly lines: Uint32Array;
  /** Each row's first cell, and then the end of the last row's. */
  readonly firsts: Int32Array;
  /**
   * For each cell: where its text starts and ends, its column, and the index of its kind plus 16 times its
   * currency's. The first two words are a span, as a `TextGrid` has them.
   */
  readonly cells: Int32Array;
  /** The cells' text in UTF-8. A code's digits follow its text. */
  readonly bytes: Uint8Array;
  readonly currencies: readonly (string | undefined)[];
}

/** Some rows of a sheet, held with no object or string for a cell. `Cell` says what a cell's parts mean. */
export class SheetBlock {
  readonly length: number;
  readonly #cells: Int32Array;
  readonly #bytes: Buffer;

  constructor(readonly data: BlockData) {
    this.length = data.lines.length;
    this.#cells = data.cells;
    this.#bytes = Buffer.from(data.bytes.buffer, data.bytes.byteOffset, data.bytes.length);
  }

  /** Returns other rows of the same cells. */
  withRows(lines: readonly number[], firsts: readonly number[]): SheetBlock {
    return new SheetBlock({ ...this.data, lines: Uint32Array.from(lines), firsts: Int32Array.from(firsts) });
  }

  /** How many of a row's cells hold something. */
  cellsIn(index: number): number {
    return (this.data.firsts[index + 1] - this.data.firsts[index]) / CELL_WORDS;
  }

  column(cell: number): number {
    return this.#cells[cell + 2];
  }

  kind(cell: number): Cell['kind'] {
    return KINDS[this.#cells[cell + 3] & 15];
  }

  currency(cell: number): string | undefined {
    return this.data.currencies[this.#cells[cell + 3] >> 4];
  }

  text(cell: number): string {
    return textAt(this.#bytes, this.#cells[cell], this.#cells[cell + 1]);
  }

  /** Whether a cell's text, once trimmed, is this one. Most cells are told from it by their first byte. */
  says(cell: number, text: string | null): boolean {
    const start = this.#cells[cell];
    const first = start < this.#cells[cell + 1] ? this.#bytes[start] : 0;
    return (!isVisibleAscii(first) || first === text?.charCodeAt(0)) && this.text(cell).trim() === text;
  }

  cell(cell: number): Cell {
    const [kind, text, currency] = [this.kind(cell), this.text(cell), this.currency(cell)];
    if (kind !== 'code') return currency ? { kind, text, currency } : { kind, text };
    return {
      kind,
      text,
      digits: textAt(this.#bytes, this.#cells[cell + 1], this.#cells.at(cell + CELL_WORDS)),
    };
  }

  row(index: number): SheetRow {
    const { lines, firsts } = this.data;
    const cells: [number, Cell][] = [];
    for (let cell = firsts[index]; cell < firsts[index + 1]; cell += CELL_WORDS)
      cells.push([this.column(cell), this.cell(cell)]);
    return { line: lines[index], cells };
  }

  /** Returns the last row that has cells, if any has. */
  lastFilledRow(): SheetRow | undefined {
    for (let index = this.length - 1; index >= 0; index--)
      if (this.cellsIn(index) > 0) return this.row(index);
    return undefined;
  }
}

export function isVisibleAscii(byte: number): boolean {
  return byte > 0x20 && byte < 0x7f;
}

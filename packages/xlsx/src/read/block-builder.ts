import { ByteWriter, textAt } from '@rowmill/columns/text';
import { type Limits, ReaderError } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { tooLong } from '../package/xml.js';
import { damaged } from '../package/zip.js';
import { CellTexts } from './cell-texts.js';
import type { Entries } from './entries.js';
import { CELL_WORDS, isVisibleAscii, KINDS, SheetBlock } from './sheet-block.js';
import { ArrayRanges } from './uncalculated.js';
import type { Workbook } from './workbook.js';

const MOST_ROWS = 1_048_576;
const BLOCK_BYTES = 2 ** 21;

/** Gathers a sheet's entries into blocks of whole rows, and checks their order and the limits. */
export class BlockBuilder {
  readonly #out = new ByteWriter();
  readonly #texts: CellTexts;
  readonly #arrays = new ArrayRanges();
  readonly #currencies = new Map<string | undefined, number>([[undefined, 0]]);
  #lines: number[] = [];
  #firsts = [0];
  #cells = new Int32Array(1024);
  /** Where the next cell goes in `#cells`. */
  #next = 0;

  /** The members from here on describe the open row. Its line and its last column are counted from 1. */
  #isInRow = false;
  #line = 0;
  #column = 0;
  #isFilled = false;
  /** How much of `#out` has been counted, and how many of the row's characters that is. */
  #countedTo = 0;
  #characters = 0;

  /**
   * @param blockCells How many cells and rows make a block.
   * @param keepsSpaces Whether a row of white space keeps its cells.
   */
  constructor(
    private readonly workbook: Workbook,
    private readonly limits: Limits,
    private readonly blockCells: number,
    private readonly keepsSpaces: boolean,
  ) {
    this.#texts = new CellTexts(workbook, this.#out);
  }

  /** Adds entries, and yields each block that they fill. */
  *add(entries: Entries): Generator<SheetBlock> {
    for (let index = this.#fill(entries, 0); index >= 0; index = this.#fill(entries, index))
      yield this.take();
  }

  /** Returns the rows that are not yet in a block. No row may be open. */
  take(): SheetBlock {
    const block = new SheetBlock({
      lines: Uint32Array.from(this.#lines),
      firsts: Int32Array.from(this.#firsts),
      cells: this.#cells.slice(0, this.#next),
      bytes: this.#out.written().slice(),
      currencies: [...this.#currencies.keys()],
    });
    [this.#lines, this.#firsts, this.#next, this.#out.length] = [[], [0], 0, 0];
    return block;
  }

  /** Adds entries until the block is full, and returns the index of the next, or -1 if they run out first. */
  #fill(entries: Entries, from: number): number {
    for (let index = from; index < entries.length; index++) {
      const type = entries.type(index);
      if (type === 'rowStart') this.#startRow(entries.place(index, this.#line));
      else if (type !== 'rowEnd') this.#addCell(entries, index);
      else {
        this.#endRow();
        const size = this.#next / CELL_WORDS + this.#lines.length;
        if (size >= this.blockCells || this.#out.length >= BLOCK_BYTES) return index + 1;
      }
    }
    return -1;
  }

  /** Rows must come in order, as their cells must, or one could overwrite another. */
  #startRow(line: number): void {
    if (this.#isInRow || !Number.isInteger(line) || line < 1 || line > MOST_ROWS)
      throw damaged(this.workbook.zip.name);
    if (line <= this.#line) throw this.#outOfOrder('this row', line);
    this.#isInRow = true;
    this.#line = line;
    this.#column = this.#characters = 0;
    this.#isFilled = this.keepsSpaces;
    this.#countedTo = this.#out.length;
  }

  #endRow(): void {
    const first = this.#firsts[this.#lines.length];
    if (!this.#isFilled && this.#next > first) [this.#out.length, this.#next] = [this.#cells[first], first];
    this.#isInRow = false;
    this.#lines.push(this.#line);
    this.#firsts.push(this.#next);
  }

  #addCell(entries: Entries, index: number): void {
    const column = entries.place(index, this.#column) - 1;
    if (!this.#isInRow || column < 0) throw damaged(this.workbook.zip.name);
    if (column < this.#column) throw this.#outOfOrder('a cell of this row', this.#line);
    this.#column = column + 1;
    const out = this.#out;
    const start = out.length;
    const awaitsValue = this.workbook.isUncalculated && this.#isFormula(entries, index, column);
    const kind = this.#texts.write(entries, index, awaitsValue);
    if (!kind) return;
    if (column >= this.limits.columns || this.#isTooLong()) throw this.#pastLimit(column);

    const { currency, digits } = this.#texts;
    const end = out.length - digits;
    this.#isFilled ||=
      start < end && (isVisibleAscii(out.bytes[start]) || textAt(out.bytes, start, end).trim() !== '');
    if (this.#next === this.#cells.length) this.#grow();
    const cells = this.#cells;
    const cell = this.#next;
    cells[cell] = start;
    cells[cell + 1] = end;
    cells[cell + 2] = column;
    cells[cell + 3] = KINDS.indexOf(kind) + (currency ? 16 * this.#indexOf(currency) : 0);
    this.#next += CELL_WORDS;
  }

  /** Returns whether a cell has a formula, or is filled by an array formula. */
  #isFormula(entries: Entries, index: number, column: number): boolean {
    const range = entries.arrayRange(index);
    if (range !== undefined) this.#arrays.add(column, range);
    return this.#arrays.covers(column, this.#line) || entries.hasFormula(index);
  }

  /** The limit counts a row's characters. They are no more than its bytes, so few rows need counting. */
  #isTooLong(): boolean {
    const { bytes, length } = this.#out;
    if (this.#characters + length - this.#countedTo <= this.limits.recordBytes) return false;
    this.#characters += textAt(bytes, this.#countedTo, length).length;
    this.#countedTo = length;
    return this.#characters > this.limits.recordBytes;
  }

  #outOfOrder(subject: string, line: number): ReaderError {
    const message = `${subject} is stored twice or out of order, so the workbook is damaged. Have it written again.`;
    return new ReaderError('MALFORMED_FILE', message, { file: this.workbook.zip.name, line });
  }

  #pastLimit(column: number): ReaderError {
    const [file, { columns, recordBytes }] = [this.workbook.zip.name, this.limits];
    if (column < columns) return tooLong(file, recordBytes, this.#line);
    const message = `this row has more than the limit of ${counted(columns, 'column')}`;
    return new ReaderError('LIMIT_EXCEEDED', message, { file, line: this.#line });
  }

  #indexOf(currency: string): number {
    const index = this.#currencies.get(currency) ?? this.#currencies.size;
    this.#currencies.set(currency, index);
    return index;
  }

  #grow(): void {
    const larger = new Int32Array(2 * this.#cells.length);
    larger.set(this.#cells);
    this.#cells = larger;
  }
}

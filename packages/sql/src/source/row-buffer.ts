import { Data, DataType, Precision, type Schema } from 'apache-arrow';
import { fieldsOf, tableOf } from '@rowmill/columns';
import { ABSENT, ByteWriter, floatText } from '@rowmill/columns/text';
import type { ResultPart } from '../contract/reading.js';
import { type Cell, decodeColumns, evenRows, PART_BYTES } from './result-text.js';

/** Each cell has a slot of 8 bytes. It holds a span of the text, or else a number that has not been spelled. */
const [SPAN, INTEGER, FLOAT] = [0, 1, 2];
const SLOT_BYTES = 8;

/**
 * Turns the rows that a driver gives as arrays into the parts that `Dialect.read` yields.
 *
 * @example
 * const buffer = new RowBuffer();
 * for (const row of rows) {
 *   buffer.add(row);
 *   if (buffer.isFull) yield buffer.take(schema);
 * }
 * yield buffer.take(schema);
 */
export class RowBuffer {
  readonly #text = new ByteWriter();
  #count = 0;
  #kinds = new Uint8Array(0);
  #spans = new Int32Array(0);
  #integers = new BigInt64Array(0);
  #floats = new Float64Array(0);

  /** Whether the rows so far are enough for a part. */
  get isFull(): boolean {
    return this.#text.length + SLOT_BYTES * this.#count >= PART_BYTES;
  }

  /** Adds one row, with a cell for each column. */
  add(row: readonly Cell[]): void {
    if (this.#count + row.length > this.#kinds.length) this.#grow(2 * (this.#count + row.length));
    for (let column = 0; column < row.length; column++) {
      const [cell, at] = [row[column], this.#count++];
      if (typeof cell === 'number') {
        this.#kinds[at] = FLOAT;
        this.#floats[at] = cell;
      } else if (typeof cell === 'bigint' && BigInt.asIntN(64, cell) === cell) {
        this.#kinds[at] = INTEGER;
        this.#integers[at] = cell;
      } else this.#write(at, typeof cell === 'bigint' ? String(cell) : cell);
    }
  }

  /** Decodes the rows so far, and starts afresh. */
  take(schema: Schema, binary: 'raw' | 'hex' = 'raw'): ResultPart {
    const fields = fieldsOf(schema);
    const width = fields.length;
    const length = this.#count / width;
    const numbers = fields.map(({ type }, column) => this.#takeNumbers(column, width, kindFor(type)));
    const spans = this.#spans.subarray(0, 2 * this.#count);
    const grid = { bytes: this.#text.written(), spans, rows: evenRows(length, width), width };
    const { columns, failures } = decodeColumns(grid, fields, binary);
    this.#count = this.#text.length = 0;
    const whole = columns.map((data, column) =>
      numbers[column] ? withNumbers(data, numbers[column]) : data,
    );
    return { table: tableOf(schema, [{ length, columns: whole }]), failures };
  }

  #write(at: number, cell: string | Uint8Array | null): void {
    const text = this.#text;
    this.#kinds[at] = SPAN;
    this.#spans[2 * at] = text.length;
    if (typeof cell === 'string') text.text(cell);
    else if (cell) text.copy(cell, 0, cell.length);
    this.#spans[2 * at + 1] = cell === null ? ABSENT : text.length;
  }

  /** Takes a column's numbers of its own kind out of their slots, and spells the others, which the decoder must judge. */
  #takeNumbers(column: number, width: number, own: number): Numbers | undefined {
    const [kinds, spans, length] = [this.#kinds, this.#spans, this.#count / width];
    let numbers: Numbers | undefined;
    for (let row = 0, at = column; row < length; row++, at += width) {
      if (kinds[at] === SPAN) continue;
      if (kinds[at] !== own) {
        this.#write(at, this.#spelled(at));
        continue;
      }
      numbers ??= { words: new Int32Array(2 * length), validity: new Uint8Array(Math.ceil(length / 8)) };
      numbers.words[2 * row] = spans[2 * at];
      numbers.words[2 * row + 1] = spans[2 * at + 1];
      numbers.validity[row >> 3] |= 1 << (row & 7);
      spans[2 * at] = 0;
      spans[2 * at + 1] = ABSENT;
    }
    return numbers;
  }

  #spelled(at: number): string {
    if (this.#kinds[at] === FLOAT) return floatText(this.#floats[at]);
    // Most are booleans, and a small number is spelled far sooner than a BigInt.
    return String(this.#spans[2 * at + 1] === 0 ? this.#spans[2 * at] >>> 0 : this.#integers[at]);
  }

  #grow(cells: number): void {
    const [kinds, spans] = [new Uint8Array(cells), new Int32Array(2 * cells)];
    kinds.set(this.#kinds);
    spans.set(this.#spans);
    [this.#kinds, this.#spans] = [kinds, spans];
    [this.#integers, this.#floats] = [new BigInt64Array(spans.buffer), new Float64Array(spans.buffer)];
  }
}

/** Some values of a 64-bit column, each as two words. */
interface Numbers {
  readonly words: Int32Array;
  readonly validity: Uint8Array;
}

function kindFor(type: DataType): number {
  if (DataType.isInt(type) && type.bitWidth === 64 && type.isSigned) return INTEGER;
  return DataType.isFloat(type) && type.precision === Precision.DOUBLE ? FLOAT : SPAN;
}

/** Fills the rows that were left out of a decoded column. */
function withNumbers({ type, length, values, nullBitmap }: Data, { words, validity }: Numbers): Data {
  const { buffer, byteOffset } = values as Float64Array;
  const target = new Int32Array(buffer, byteOffset, words.length);
  for (let at = 0; at < words.length; at++)
    if ((validity[at >> 4] >> ((at >> 1) & 7)) & 1) target[at] = words[at];
  const bitmap = validity.map((bits, at) => bits | nullBitmap[at]);
  return new Data(type, 0, length, -1, [undefined, values, bitmap] as never);
}

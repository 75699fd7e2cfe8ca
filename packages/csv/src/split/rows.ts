import { ABSENT, type TextCells } from '@rowmill/columns';
import type { Records } from './records.js';

/** What a table's rows look like in its file. */
export interface RowShape {
  readonly width: number;
  /** In a file of one column, an empty line is a null. */
  readonly keepsEmptyLines: boolean;
}

export interface RaggedRow {
  readonly index: number;
  readonly width: number;
}

/** The records of a chunk that count as rows. A ragged one is among them, with every cell absent. */
export class Rows {
  readonly lines: Int32Array;
  readonly ragged: RaggedRow[] = [];
  /** How many rows there are up to the last that isn't an empty line. */
  readonly filled: number = 0;
  /** The fields of the records that aren't blank. */
  readonly fields: number = 0;
  readonly #starts: Int32Array;
  readonly #absent: number;

  constructor(
    private readonly records: Records,
    private readonly shape: RowShape,
  ) {
    this.#absent = records.firstSpan[records.count];
    const absentEnd = this.#absent + 2 * shape.width;
    const spans = records.reserveSpans(absentEnd);
    for (let at = this.#absent; at < absentEnd; at += 2) [spans[at], spans[at + 1]] = [0, ABSENT];

    const starts = new Int32Array(records.count);
    const lines = new Int32Array(records.count);
    let count = 0;
    for (let record = 0; record < records.count; record++) {
      const width = records.width(record);
      if (!records.isBlank(record)) {
        this.filled = count + 1;
        this.fields += width;
      } else if (!shape.keepsEmptyLines || width > 1) continue;
      if (width !== shape.width) this.ragged.push({ index: count, width });
      starts[count] = width === shape.width ? records.firstSpan[record] : this.#absent;
      lines[count++] = records.line[record];
    }
    this.#starts = starts.subarray(0, count);
    this.lines = lines.subarray(0, count);
  }

  get length(): number {
    return this.lines.length;
  }

  isRagged(index: number): boolean {
    return this.#starts[index] === this.#absent;
  }

  /** Gives the cells of any column, for all rows or for these. Past the rows' width every cell is absent. */
  cells(indices?: Uint32Array): (column: number) => TextCells {
    const { text: bytes, spans } = this.records;
    const rows = indices ? Int32Array.from(indices, (index) => this.#starts[index]) : this.#starts;
    return (column) =>
      column < this.shape.width
        ? { bytes, spans, rows, column }
        : { bytes, spans, rows: new Int32Array(rows.length).fill(this.#absent), column: 0 };
  }
}

import { ABSENT, type TextGrid } from '@rowmill/columns';
import { isBlank, type Records, widthOf } from './records.js';

/** What a table's rows look like in its file. */
export interface RowShape {
  readonly width: number;
  /** In a file of one column, an empty line is a null. */
  readonly keepsEmptyLines: boolean;
  /** A short row has nulls for the rest. */
  readonly pads?: boolean;
}

/** Short rows are padded, so a chunk's bytes alone don't bound its cells. */
const MOST_CELLS = 2 ** 23;

export function mostRowsOf(width: number): number {
  return Math.ceil(MOST_CELLS / width);
}

/** The records of a chunk that count as rows. */
export interface Rows {
  /** A ragged row is among them, with every cell absent. */
  readonly grid: TextGrid;
  readonly lines: Int32Array;
  /** Where each row starts in the chunk, and where the last record ends. */
  readonly offsets: Int32Array;
  /** The index and then the width of each ragged row. */
  readonly ragged: Uint32Array;
  /** How many rows there are up to the last that isn't an empty line. */
  readonly filled: number;
  /** How many fields the records have that aren't blank. */
  readonly fields: number;
}

export function rowsOf(records: Records, shape: RowShape): Rows {
  const { text: bytes, spans, count, firstSpan, line, evenWidth: width } = records;
  if (width !== shape.width) return unevenRowsOf(records, shape);
  const grid = { bytes, spans, rows: firstSpan.subarray(0, count), width };
  return {
    grid,
    lines: line.slice(0, count),
    offsets: records.offset.slice(0, count + 1),
    ragged: new Uint32Array(0),
    filled: count,
    fields: count * width,
  };
}

function unevenRowsOf(records: Records, shape: RowShape): Rows {
  const starts = new Int32Array(records.count);
  const lines = new Int32Array(records.count);
  const offsets = new Int32Array(records.count + 1).fill(records.offset[records.count]);
  const ragged: number[] = [];
  const short: number[] = [];
  let [count, filled, fields] = [0, 0, 0];
  for (let record = 0; record < records.count; record++) {
    const width = widthOf(records, record);
    if (!isBlank(records, record)) {
      filled = count + 1;
      fields += width;
    } else if (!shape.keepsEmptyLines || width !== 1) continue;
    if (width !== shape.width) (shape.pads && width < shape.width ? short : ragged).push(count, width);
    starts[count] =
      width === shape.width || (shape.pads && width < shape.width) ? records.firstSpan[record] : ABSENT;
    offsets[count] = records.offset[record];
    lines[count++] = records.line[record];
  }
  const grid = {
    bytes: records.text,
    spans: short.length > 0 ? padded(records.spans, starts, short, shape.width) : records.spans,
    rows: starts.subarray(0, count),
    width: shape.width,
  };
  return {
    grid,
    lines: lines.subarray(0, count),
    offsets: offsets.subarray(0, count + 1),
    ragged: Uint32Array.from(ragged),
    filled,
    fields,
  };
}

/** Gives each short row, listed by its index and its width, whole spans after the others, and points `starts` at them. */
function padded(spans: Int32Array, starts: Int32Array, short: readonly number[], width: number): Int32Array {
  const all = new Int32Array(spans.length + short.length * width).fill(ABSENT, spans.length);
  all.set(spans);
  for (let at = 0; at < short.length; at += 2) {
    const [from, to] = [starts[short[at]], spans.length + at * width];
    all.copyWithin(to, from, from + 2 * short[at + 1]);
    starts[short[at]] = to;
  }
  return all;
}

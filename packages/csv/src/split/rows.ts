import { type Cells, isSameHeader, namesIn } from '@rowmill/columns/internal';
import { ABSENT, type TextGrid } from '@rowmill/columns/text';
import { cellsOf, isBlank, type Records, widthOf } from './records.js';

/**
 * A row shape says which records count as a table's rows. Checkpoints and dead letters store it, so a member
 * that is added must be optional.
 */
export interface RowShape {
  readonly width: number;
  /** Whether an empty line between values is a null, as it is in a file of one column. */
  readonly keepsEmptyLines: boolean;
  /** Whether every blank record is a row of nulls. */
  readonly keepsBlankRows?: boolean;
  /** Whether a short row is padded with nulls. */
  readonly pads?: boolean;
  /** The header's names, if a row that repeats them is to be rejected. */
  readonly header?: Cells;
}

/** A flaw is the reason why a record is not a row of the table. */
export const Flaw = { Ragged: 0, LastSeparator: 1, Malformed: 2, RepeatedHeader: 3 } as const;
export type Flaw = (typeof Flaw)[keyof typeof Flaw];

/** The most cells in one chunk. Short rows are padded, so a chunk's bytes alone don't bound its cells. */
const MOST_CELLS = 2 ** 23;

const LONGEST_NAME = 256;

export function mostRowsOf(width: number): number {
  return Math.ceil(MOST_CELLS / width);
}

/** The records of a chunk that count as rows. */
export interface Rows {
  /** The rows' cells. A bad row is included, with every cell absent. */
  readonly grid: TextGrid;
  readonly lines: Int32Array;
  /** Where each row starts in the chunk, and where the last record ends. */
  readonly offsets: Int32Array;
  /** Three numbers for each bad row: its index, its `Flaw` and its width. */
  readonly bad: Uint32Array;
  /** The records that have two or more of the header's names, in any order. */
  readonly namesakes: readonly number[];
  /** Whether some record has a different width from the table. */
  readonly isRagged: boolean;
  /** How many rows there are up to the last that isn't an empty line. */
  readonly filled: number;
  /** The total number of fields in the records that are neither blank nor malformed. */
  readonly fields: number;
  /** How many of the skipped records are as wide as the table, as a row of nulls is. */
  readonly blank: number;
}

export function rowsOf(records: Records, shape: RowShape): Rows {
  const { text: bytes, spans, count, firstSpan, line, evenWidth: width } = records;
  const { header } = shape;
  const namesakes = header ? namesakesOf(header, records) : [];
  const repeats = new Set(
    namesakes.filter((record) => isSameHeader(cellsOf(records, record), header as Cells)),
  );
  if (width !== shape.width || repeats.size > 0)
    return { ...unevenRowsOf(records, shape, repeats), namesakes };
  return {
    grid: { bytes, spans, rows: firstSpan.subarray(0, count), width },
    lines: line.slice(0, count),
    offsets: records.offset.slice(0, count + 1),
    bad: new Uint32Array(0),
    namesakes,
    isRagged: false,
    filled: count,
    fields: count * width,
    blank: 0,
  };
}

function unevenRowsOf(
  records: Records,
  shape: RowShape,
  repeats: ReadonlySet<number>,
): Omit<Rows, 'namesakes'> {
  const starts = new Int32Array(records.count);
  const lines = new Int32Array(records.count);
  const offsets = new Int32Array(records.count + 1).fill(records.offset[records.count]);
  const malformed = new Set(records.malformed);
  const bad: number[] = [];
  const short: number[] = [];
  let [count, filled, fields, blank, isRagged] = [0, 0, 0, 0, false];
  for (let record = 0; record < records.count; record++) {
    const width = widthOf(records, record);
    let flaw: Flaw | undefined;
    if (isBlank(records, record)) {
      const isKept = shape.keepsBlankRows ? width > 0 : shape.keepsEmptyLines && width === 1;
      if (!isKept && width === shape.width) blank++;
      if (!isKept) continue;
      // Editors leave empty lines at the end of a file, so those only count where a row could be nothing else.
      if (shape.keepsBlankRows && (width > 1 || shape.width === 1)) filled = count + 1;
      if (width < shape.width) short.push(count, width);
    } else {
      filled = count + 1;
      if (malformed.size > 0 && malformed.has(record)) flaw = Flaw.Malformed;
      else if (repeats.size > 0 && repeats.has(record)) flaw = Flaw.RepeatedHeader;
      else if (width < shape.width && shape.pads) short.push(count, width);
      else if (width !== shape.width) [flaw, isRagged] = [raggedFlaw(records, record, shape), true];
      if (flaw !== Flaw.Malformed) fields += width;
    }
    if (flaw !== undefined) bad.push(count, flaw, width);
    starts[count] = flaw === undefined ? records.firstSpan[record] : ABSENT;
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
    bad: Uint32Array.from(bad),
    isRagged,
    filled,
    fields,
    blank,
  };
}

function raggedFlaw({ spans, firstSpan }: Records, record: number, { width }: RowShape): Flaw {
  const extra = spans.subarray(firstSpan[record] + 2 * width, firstSpan[record + 1]);
  const areEmpty = extra.length > 0 && extra.every((end, at) => at % 2 === 0 || end === ABSENT);
  return areEmpty ? Flaw.LastSeparator : Flaw.Ragged;
}

/**
 * Finds the records that have two or more of the header's names. For speed, it only examines those whose
 * first or second field has a name's first byte and length.
 */
function namesakesOf(header: Cells, records: Records): number[] {
  const lengthsByStart = new Int32Array(256);
  for (const name of header) if (name) lengthsByStart[Buffer.from(name)[0]] |= 1 << Buffer.byteLength(name);
  const found: number[] = [];
  for (let record = -1; (record = nextLikeName(records, record + 1, lengthsByStart)) < records.count;)
    if (namesIn(cellsOf(records, record, LONGEST_NAME), header) > 1) found.push(record);
  return found;
}

/** This loop sees every record. It stands alone and calls nothing, so that V8 has little to optimise. */
function nextLikeName(
  { text, spans, firstSpan, count }: Records,
  from: number,
  lengthsByStart: Int32Array,
): number {
  let record = from;
  for (; record < count; record++) {
    const at = firstSpan[record];
    if (at + 2 >= firstSpan[record + 1]) continue;
    const first = lengthsByStart[text[spans[at]]] >> (spans[at + 1] - spans[at]);
    if ((first | (lengthsByStart[text[spans[at + 2]]] >> (spans[at + 3] - spans[at + 2]))) & 1) break;
  }
  return record;
}

/**
 * Pads short rows, which `short` lists as pairs of an index and a width. Each gets a full set of spans after
 * the others, and `starts` is pointed at them.
 */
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

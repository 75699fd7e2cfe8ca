import { ByteWriter } from './byte-writer.js';

/**
 * One column of text, as ranges of a buffer. Row `i` starts at `spans[rows[i] + 2 * column]` and ends at the
 * entry after that. A cell with nothing in it, not even `""`, ends before it starts.
 */
export interface TextCells {
  /** UTF-8. */
  readonly bytes: Uint8Array;
  readonly spans: Int32Array;
  readonly rows: Int32Array;
  readonly column: number;
}

/** The end of a cell that has nothing in it. */
export const ABSENT = -1;

/** Which cells are null, beside the absent ones. */
export interface NullRules {
  /** Null in every column. Without it, `NA`, `N/A`, `NULL` and `\N` are null in a column that isn't text. */
  readonly nullValues?: readonly string[];
  /** `""` is null in a text column too, as it is in all others. */
  readonly emptyIsNull?: boolean;
}

/** Keeps a byte order mark, which is part of a value anywhere but at the start of a file. */
export function textAt(bytes: Uint8Array, start: number, end: number): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('utf8', start, end);
}

export function cellText({ bytes, spans, rows, column }: TextCells, index: number): string | null {
  const at = rows[index] + 2 * column;
  return spans[at + 1] < spans[at] ? null : textAt(bytes, spans[at], spans[at + 1]);
}

/** Makes a column by calling `write` for each row. It returns false for a null. */
export function writeCells(length: number, write: (index: number, out: ByteWriter) => boolean): TextCells {
  const out = new ByteWriter(16 * length);
  const spans = new Int32Array(2 * length);
  const rows = new Int32Array(length);
  for (let index = 0; index < length; index++) {
    rows[index] = 2 * index;
    spans[2 * index] = out.length;
    spans[2 * index + 1] = write(index, out) ? out.length : ABSENT;
  }
  return { bytes: out.bytes, spans, rows, column: 0 };
}

export function cellsFromStrings(values: readonly (string | null)[]): TextCells {
  return writeCells(values.length, (index, out) => {
    const value = values[index];
    if (value !== null) out.text(value);
    return value !== null;
  });
}

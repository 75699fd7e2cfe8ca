// Two stray quotes, as in `"Untitled` and `Single 12"`, make one field of all the rows between them. The file
// is valid either way, so only the values can tell: swallowed lines are whole rows, and fit the table's typed
// columns.
import { CR, evidenceOf, type Family, familyOf, LF } from '@rowmill/columns/internal';
import { textAt } from '@rowmill/columns/text';
import type { Problem } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { type Dialect, splitLine, WHITESPACE } from '../dialect.js';
import { cellsOf, type Records, widthOf } from '../split/records.js';

/** A suspect is a record whose lines could each be a row. Its lines count from its chunk's start. */
export interface Suspect {
  readonly line: number;
  readonly lastLine: number;
  /**
   * Why the record is suspect: it has text after its closing quote, it has three lines or more, or its lines
   * fit a typed column.
   */
  readonly sign: 'malformed' | 'lines' | { readonly column: number; readonly family: Family };
}

/** Among many swallowed rows, one in this many may be short or have an odd value. */
const ODD_ROWS = 10;

/**
 * Finds the records of a chunk that may have swallowed rows. It returns only the first suspect with each
 * sign.
 */
export function swallowedRows(
  bytes: Uint8Array,
  records: Records,
  dialect: Dialect,
  width: number,
): Suspect[] {
  const { count, line, offset } = records;
  if (!dialect.quote || line[count] === count) return [];
  const malformed = new Set(records.malformed);
  const [separator] = Buffer.from(dialect.delimiter);
  const suspects = new Map<string, Suspect>();
  const add = (record: number, sign: Suspect['sign']) => {
    const key = JSON.stringify(sign);
    if (!suspects.has(key)) suspects.set(key, { line: line[record], lastLine: line[record + 1] - 1, sign });
  };

  const mayHaveRows = (record: number) =>
    dialect.delimiter === WHITESPACE ||
    malformed.has(record) ||
    mayEndWithRow(bytes, offset[record], offset[record + 1], separator, width);
  for (const record of spreadOverLines(records).filter(mayHaveRows)) {
    if (malformed.has(record)) {
      const [, ...later] = linesOf(textAt(bytes.subarray(offset[record], offset[record + 1])));
      if (later.some((text) => splitLine(text, dialect.delimiter).length >= width)) add(record, 'malformed');
    } else {
      for (const rows of rowsWithoutQuotes(records, record, dialect, width)) {
        for (const fit of fitsOf(rows)) add(record, fit);
        if (rows.length > 2) add(record, 'lines');
      }
    }
  }
  return [...suspects.values()];
}

export function swallowedRowsProblem({ line, lastLine, sign }: Suspect): Problem {
  const advice = 'If quotes are ordinary text in this file, set quote to false.';
  if (sign === 'malformed') {
    const message = `a quote opens here, and the next one, some rows further on, is followed by more text. ${advice} Otherwise close the first.`;
    return { code: 'MALFORMED_FILE', message, line };
  }
  const message = `a quote that opens here closes on line ${lastLine}, but without it these ${counted(lastLine - line + 1, 'line')} would be whole rows. ${advice} If they enclose one value, set quote to '"'.`;
  return { code: 'AMBIGUOUS_VALUE', message, line };
}

function spreadOverLines({ count, line }: Records): number[] {
  const spread: number[] = [];
  for (let record = 0; record < count; record++) if (line[record + 1] - line[record] > 1) spread.push(record);
  return spread;
}

function linesOf(text: string): string[] {
  return text.split(/\r\n|\n|\r/);
}

/**
 * Returns whether a record's last line has enough separators to be a row. This rules out most multi-line
 * fields without making a string.
 */
function mayEndWithRow(
  bytes: Uint8Array,
  start: number,
  end: number,
  separator: number,
  width: number,
): boolean {
  let separators = 0;
  // The record's own line break may take its last two bytes.
  for (let at = end - 1; at >= start && (at >= end - 2 || (bytes[at] !== LF && bytes[at] !== CR)); at--)
    if (bytes[at] === separator) separators++;
  return separators >= width - 1;
}

/**
 * Yields the rows that a multi-line field would become if its quotes were text, for each field where those
 * rows are whole.
 */
function* rowsWithoutQuotes(
  records: Records,
  record: number,
  { delimiter, quote }: Dialect,
  width: number,
): Generator<(string | null)[][]> {
  const cells = cellsOf(records, record);
  for (let column = 0; column < widthOf(records, record); column++) {
    const lines = linesOf(quote + (cells[column] ?? '') + quote).filter((text) => text.trim() !== '');
    if (lines.length < 2) continue;
    const rows: (string | null)[][] = lines.map((text) =>
      splitLine(text, delimiter).map((cell) => cell.trim()),
    );
    rows[0].unshift(...cells.slice(0, column));
    rows[rows.length - 1].push(...cells.slice(column + 1));
    const whole = rows.filter(({ length }) => length === width);
    if (rows.length - whole.length <= rows.length / ODD_ROWS) yield whole;
  }
}

function* fitsOf(rows: readonly (string | null)[][]): Generator<Suspect['sign']> {
  for (let column = 0; column < rows[0].length; column++) {
    const evidence = evidenceOf(rows.map((row) => row[column]));
    const found = familyOf(evidence);
    if (found && found.others <= rows.length / ODD_ROWS) yield { column, family: found.family };
  }
}

import type { Data, Table } from 'apache-arrow';
import { chunksOf } from '../arrow/tables.js';
import { nullCountOf, validityOf } from '../arrow/validity.js';

/** The chosen columns of each chunk, or all, with the table's index of its first row. */
export function* piecesOf(
  table: Table,
  columns?: readonly number[],
): Generator<{ first: number; length: number; columns: readonly Data[] }> {
  let first = 0;
  for (const chunk of chunksOf(table)) {
    yield {
      first,
      length: chunk.length,
      columns: columns?.map((index) => chunk.columns[index]) ?? chunk.columns,
    };
    first += chunk.length;
  }
}

/** The rows in which a column is null. */
export function nullRows(table: Table, column: number): number[] {
  const rows: number[] = [];
  for (const { first, length, columns } of piecesOf(table, [column])) {
    if (nullCountOf(columns[0]) === 0) continue;
    const isValid = validityOf(columns[0]);
    for (let row = 0; row < length; row++) if (!isValid(row)) rows.push(first + row);
  }
  return rows;
}

/** Tells whether a row has a value in every part of a key. */
export function wholeRows(parts: readonly Data[]): (row: number) => boolean {
  const checks = parts.filter((data) => nullCountOf(data) > 0).map(validityOf);
  return checks.length === 0 ? () => true : (row) => checks.every((isValid) => isValid(row));
}

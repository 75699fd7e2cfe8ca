// The driver takes three times as long to return a row as to pass its values to a function. So rows are read by a
// statement whose condition calls a function with every column.

import type { Database } from 'better-sqlite3';
import type { Cell } from '../source/result-text.js';

const FUNCTION = 'rowmill_cells';
/** SQLite's limit was 127 before version 3.48. */
const MOST_ARGUMENTS = 100;

const prepared = new WeakSet<Database>();
/** What the function does during the statement that is running. The driver is synchronous, so there is only one. */
let takeCells: ((cells: Cell[]) => 1 | null) | undefined;

/**
 * Gives a function that passes a table's rows after some rowid to `take`, in order, until that returns false. It returns
 * the rowid at which it stopped, or undefined at the table's end. `take` must not use the database.
 */
export function scanner(database: Database, table: string, columns: readonly string[]) {
  if (!prepared.has(database)) {
    const options = { varargs: true, safeIntegers: true, directOnly: true };
    prepared.add(database.function(FUNCTION, options, (...cells: Cell[]) => takeCells?.(cells)));
  }
  const calls: string[] = [];
  for (let at = 0; at < columns.length; at += MOST_ARGUMENTS)
    calls.push(`${FUNCTION}(${columns.slice(at, at + MOST_ARGUMENTS).join()})`);
  // COALESCE evaluates from left to right.
  const statement = database
    .prepare<[number], number>(
      `select rowid from ${table} where rowid > ? and coalesce(${calls.join()}, 0) order by rowid limit 1`,
    )
    .pluck()
    .safeIntegers(false);

  return (after: number, take: (row: Cell[]) => boolean): number | undefined => {
    let begun: Cell[] | undefined;
    takeCells = (cells) => {
      const row = begun ? begun.concat(cells) : cells;
      begun = row.length < columns.length ? row : undefined;
      return begun || take(row) ? null : 1;
    };
    try {
      return statement.get(after);
    } finally {
      takeCells = undefined;
    }
  };
}

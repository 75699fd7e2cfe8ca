import { looseName } from '@rowmill/columns/internal';
import { quoted, RowmillError } from '@rowmill/core';
import type { Column } from './column.js';

/**
 * Normalizes a column's name, so that two names are equal if they differ only in case and in which separator they use.
 */
export function wordsOf(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '_');
}

/**
 * Returns the declared column for each of a source's column names, or undefined where none matches. An exact match
 * with its name wins. Otherwise its aliases count too, and letter case, spaces, `-`, `_` and `.` are ignored.
 * An ambiguous match throws `SCHEMA_MISMATCH`.
 */
export function matchNames(names: readonly string[], columns: readonly Column[]): (Column | undefined)[] {
  const exact = new Map(columns.map((column) => [column.name, column]));
  const present = new Set(names);
  const unclaimed = new Map<string, Column[]>();
  for (const column of columns.filter(({ name }) => !present.has(name)))
    for (const loose of new Set(column.headers.map(looseName)))
      unclaimed.set(loose, [...(unclaimed.get(loose) ?? []), column]);

  const holders = new Map<Column, string>();
  return names.map((name) => {
    const column = exact.get(name) ?? nearest(name, unclaimed.get(looseName(name)) ?? []);
    const holder = column && holders.get(column);
    if (holder !== undefined)
      throw mismatch(`both ${quoted(holder)} and ${quoted(name)} could be this column`, column?.name);
    if (column) holders.set(column, name);
    return column;
  });
}

/** Chooses among declared columns that all match a name loosely. Given `a_b` and `ab`, the name `A B` matches `a_b`. */
function nearest(name: string, alike: readonly Column[]): Column | undefined {
  if (alike.length <= 1) return alike[0];
  const same = alike.find((column) => column.headers.some((header) => wordsOf(header) === wordsOf(name)));
  if (same) return same;
  const [first, second] = alike.map((column) => quoted(column.name));
  throw mismatch(`this column could be either ${first} or ${second}`, name);
}

function mismatch(what: string, column?: string): RowmillError {
  const message = `${what}. Declare it by the very spelling that is meant.`;
  return new RowmillError('SCHEMA_MISMATCH', message, { column });
}

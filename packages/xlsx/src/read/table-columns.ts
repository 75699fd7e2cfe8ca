import { isTooSparse } from '@rowmill/columns/internal';
import { type ReadContext, ReaderError } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { columnLetters } from '../cell-names.js';

export interface TableSpan {
  readonly file: string;
  /** The index of the sheet's column where the table starts. */
  readonly left: number;
  readonly rows: number;
  /** For each column from `left` on, whether it has no name, no value and no declaration. */
  readonly isEmpty: readonly boolean[];
}

/**
 * Guards against a stray cell far to the right of a table, which makes thousands of empty columns. Past the limit
 * on sparse tables, it returns the places in the table of the other columns if the rules would drop the empty ones
 * anyway, and otherwise refuses the sheet. Within the limit it returns undefined, and every column is read.
 */
export function withoutEmptyColumns(
  { file, left, rows, isEmpty }: TableSpan,
  context: ReadContext,
): number[] | undefined {
  const kept = [...isEmpty.keys()].filter((at) => !isEmpty[at]);
  const columns = isEmpty.length - kept.length;
  if (!isTooSparse({ columns, rows, cells: columns * rows, values: 0 }, context)) return undefined;
  if (context.declared?.extraColumns === 'drop') return kept;
  const [first, last] = [isEmpty.indexOf(true), isEmpty.length - 1].map((at) => columnLetters(left + at));
  const message = `the table reaches to column ${last}, and has ${counted(columns, 'column')} with no name and no value, from ${first} on. With ${counted(rows, 'row')}, that is past the limit for so sparse a table. Delete the stray cells, or declare the columns that you want and set extra_columns to drop.`;
  throw new ReaderError('LIMIT_EXCEEDED', message, { file });
}

// The omissions that several dialects meet, so that each reads the same whatever the database.
import { quoted } from '@rowmill/core';
import type { Omission } from './contract.js';

export const NOT_PLAIN = 'only indexes on whole columns and all rows are copied';

export function omittedDefault(column: string): Omission {
  const why = 'it is neither the current time nor a literal that suits the column';
  return { what: `the default of the column ${quoted(column)}`, why, column };
}

export function omittedExpression(column: string): Omission {
  const why = 'expressions are not translated. The column holds the values that it had';
  return { what: `the expression that generates the column ${quoted(column)}`, why, column };
}

export function omittedIdentity(column: string, why: string): Omission {
  return { what: `the identity of the column ${quoted(column)}`, why, column };
}

export function omittedLength(column: string, characters: number, why: string): Omission {
  return { what: `the length ${characters} of the column ${quoted(column)}`, why, column };
}

export function omittedTrigger(name: string): Omission {
  return { what: `the trigger ${quoted(name)}`, why: 'code is not copied' };
}

export function omittedCollation(collation: string, columns: readonly string[], why: string): Omission {
  const what = `the collation ${quoted(collation)} of ${columns.map(quoted).join(', ')}`;
  return { what, why, column: columns.length === 1 ? columns[0] : undefined };
}

/** @param commented The columns that have a comment. */
export function omittedComments(hasOwn: boolean, commented: readonly string[]): Omission[] {
  const places = [...(hasOwn ? ['the table'] : []), ...commented.map(quoted)];
  if (places.length === 0) return [];
  return [{ what: `the comment on ${places.join(', ')}`, why: 'only what affects the rows is copied' }];
}

export const OMITTED_PARTITIONS: Omission = {
  what: "the table's partitioning",
  why: 'all its rows go into one plain table',
};

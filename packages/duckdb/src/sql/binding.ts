// What happens where a user's SQL meets the columns of real tables.
import { DataType, type Field, Schema } from 'apache-arrow';
import { columnIndices, fieldsOf } from '@rowmill/columns';
import { codeOf, type Finding, quoted, RowmillError } from '@rowmill/core';
import { DuckDbError } from '../session.js';
import type { Statement } from './parse.js';
import { dividesDecimals, folded, namesIn } from './syntax-tree.js';

/** Gives the indices of the columns that a statement names. Of those that differ only in case, it means the exact one. */
export function namedColumns({ tree }: Statement, schema: Schema): number[] {
  const names = new Set(namesIn(tree));
  const present = new Set(schema.fields.map(({ name }) => name));
  const loose = new Set([...names].filter((name) => !present.has(name)).map(folded));
  return fieldsOf(schema).flatMap(({ name }, index) =>
    names.has(name) || loose.has(folded(name)) ? index : [],
  );
}

/**
 * Words DuckDB's complaint about a statement as a whole. Any other error is returned as it is.
 * @param fields All the columns that the statement could have meant.
 */
export function explained(error: unknown, { title }: Statement, fields: readonly Field[]): unknown {
  if (!(error instanceof DuckDbError)) return error;
  const [, column] =
    /(?:Referenced column|does not have a column named) "(.+?)"(?: not found|$)/.exec(error.message) ?? [];
  try {
    if (column !== undefined) columnIndices(new Schema([...fields]), [column]);
  } catch (missing) {
    if (codeOf(missing) === 'COLUMN_NOT_FOUND')
      return new RowmillError('COLUMN_NOT_FOUND', `in ${title}, ${(missing as Error).message}`, { column });
  }
  if (error.kind === 'Permission')
    return new RowmillError(
      'QUERY_FAILED',
      `${title} can't read files. Make each a table of the pipeline, and use its name.`,
    );
  const advice = /out of memory|failed to (allocate|pin)|could not allocate|no space/i.test(
    `${error.kind} ${error.message}`,
  )
    ? '. Raise memory_limit, or make room in TMPDIR.'
    : '';
  const isOfSql = ['Binder', 'Catalog', 'Parser'].includes(error.kind);
  // A failure while the rows are read may quote any of their values.
  return Object.assign(new RowmillError('QUERY_FAILED', `${title} failed: ${error.message}${advice}`), {
    quotes: isOfSql ? undefined : ['*'],
  });
}

/** Gives the warning for a statement that turns exact decimals into floats by dividing, if it does. */
export function divisionWarning(
  { tree, title }: Statement,
  fields: readonly Field<DataType>[],
  remedy: string,
): Finding | undefined {
  const decimals = fields.filter(({ type }) => DataType.isDecimal(type)).map(({ name }) => folded(name));
  if (!dividesDecimals(tree, (name) => decimals.includes(folded(name)))) return undefined;
  const message = `${title} divides decimals, and DuckDB's / makes floats of them, which are not exact. ${remedy} If floats will do, cast the decimals with ${quoted('::double')}.`;
  return { severity: 'warning', code: 'FLOAT_DIVISION', message };
}

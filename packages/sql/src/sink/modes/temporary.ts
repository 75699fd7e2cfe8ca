import type { TemporaryPlan } from '../../contract/loading.js';
import type { TableName } from '../../contract/queries.js';
import { type Dialect, quoteAll, quoteTable } from '../../dialect.js';

/** The integer column that a temporary table has if its plan asks for one. */
export const MARK = 'rowmill_mark';

let made = 0;

/** A new name for a temporary table. Several tables may be loaded on one connection. */
export function temporaryName(): string {
  return `rowmill_stage_${++made}`;
}

/** The query that gives a temporary table the types of another table's columns. */
export function sameColumns(
  dialect: Pick<Dialect, 'quote'>,
  like: TableName,
  { columns, hasMark }: TemporaryPlan,
): string {
  return `select ${quoteAll(dialect, columns)}${hasMark ? `, 0 as ${MARK}` : ''} from ${quoteTable(dialect, like)} limit 0`;
}

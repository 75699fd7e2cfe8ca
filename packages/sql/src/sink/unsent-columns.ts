import { type Context, quoted } from '@rowmill/core';
import type { TableColumn } from '../contract/catalog.js';
import type { TableName } from '../contract/queries.js';
import type { DatabaseError } from '../failures.js';
import type { Session } from '../session.js';
import { refusalOf } from './savepoint.js';

/** A column that was never filled would otherwise have a large table read to its end every night. */
const ROWS_LOOKED_AT = 100_000;

/**
 * Warns of each column that the source seems to have stopped sending: the rows lack it, the database doesn't fill it,
 * and the table has values there.
 */
export async function reportUnsent(
  session: Session,
  table: TableName,
  lacking: readonly TableColumn[],
  context: Context,
): Promise<void> {
  const doubtful = lacking.filter(({ isGenerated, hasDefault }) => !isGenerated && !hasDefault);
  if (doubtful.length === 0) return;
  const names = doubtful.map(({ name }) => session.nameOf({ name }));
  const counts = names.map((name, at) => `count(${name}) as n${at}`);
  const sql = `select ${counts.join(', ')} from (select ${names.join(', ')} from ${session.nameOf(table)} limit ${ROWS_LOOKED_AT}) q`;
  let found: Record<string, unknown> = {};
  const look = async () => void ([found] = await session.rows<typeof found>(sql));
  // An account may be allowed to add rows, but not to read them.
  const isForbidden = ({ reason }: DatabaseError) => reason === 'permission';
  if (session.isInTransaction || session.knex.isTransaction) await refusalOf(session, look, isForbidden);
  else await look().catch((error: DatabaseError) => (isForbidden(error) ? undefined : Promise.reject(error)));

  for (const { name: column } of doubtful.filter((_, at) => Number(found[`n${at}`]) > 0)) {
    const message = `the rows have no column ${quoted(column)}, in which the table has values. New rows get null there.`;
    context.report({ severity: 'warning', code: 'SCHEMA_CHANGED', column, message });
  }
}

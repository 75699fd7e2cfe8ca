import { type Context, quoted, RowmillError } from '@rowmill/core';
import { jsonNote } from '@rowmill/core/advanced';
import type { TableName } from '../contract/queries.js';
import type { RunTransaction } from './run-transaction.js';

/** Fails if a table has rows. It takes the table's turn first, so that of two runs at once, the later sees the other's. */
export async function requireEmpty(
  transaction: RunTransaction,
  table: TableName,
  context: Context,
): Promise<void> {
  const { session } = transaction;
  // A resumed run finds the rows that it has committed itself.
  const notes = context.notes?.('was empty');
  if (notes?.saved.length) return;
  await transaction.takeTurn(table);
  if ((await session.rows(`select 1 from ${session.nameOf(table)} limit 1`)).length === 0)
    return notes?.add(jsonNote(true));
  const message = `the table ${quoted(table.name)} already has rows, which this run might double. Say what to do with them: --mode replace, upsert or append, or in a pipeline file, mode in place of require_empty.`;
  throw new RowmillError('TABLE_NOT_EMPTY', message);
}

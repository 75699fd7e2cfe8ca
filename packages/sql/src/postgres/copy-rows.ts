import type { Client } from 'pg';
import type { TableColumn } from '../contract/catalog.js';
import type { RowSet } from '../contract/loading.js';
import { type DialectSession, quoteAll } from '../dialect.js';
import { bulkLines } from '../sink/wire-text.js';
import { copyIn } from './copy.js';
import { quote } from './quote.js';

const STYLE = { hexPrefix: '\\x', isBare: false };

/** Sends rows to a table by COPY, and resolves to the number that the server stored. */
export function copyInto(
  session: DialectSession<Client>,
  table: string,
  columns: readonly TableColumn[],
  sets: readonly RowSet[],
): Promise<number> {
  const sql = `copy ${table} (${quoteAll({ quote }, columns)}) from stdin (encoding 'UTF8')`;
  return session.guard(() => copyIn(session.connection, sql, bulkLines(sets, STYLE)));
}

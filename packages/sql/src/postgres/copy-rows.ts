import type { Client } from 'pg';
import type { TableColumn } from '../contract/catalog.js';
import type { RowSet } from '../contract/loading.js';
import { type DialectSession, quoteAll } from '../dialect.js';
import { bulkLines } from '../sink/wire-text.js';
import { binaryForms } from './binary-forms.js';
import { areExactInBinary, binaryRows } from './binary-rows.js';
import { copyIn } from './copy.js';
import { quote } from './quote.js';

const STYLE = { hexPrefix: '\\x', isBare: false };
/**
 * Fewer rows go as text, since the binary form costs a round trip. So does the single row that a refusal is traced to,
 * and `explain` finds the column in the server's error about its text.
 */
const FEWEST_IN_BINARY = 64;

/** Sends rows to a table by COPY, and resolves to the number that the server stored. */
export async function copyInto(
  session: DialectSession<Client>,
  table: string,
  columns: readonly TableColumn[],
  sets: readonly RowSet[],
): Promise<number> {
  const copy = `copy ${table} (${quoteAll({ quote }, columns)}) from stdin`;
  const count = sets.reduce((sum, { rows }) => sum + rows.length, 0);
  const forms = count >= FEWEST_IN_BINARY && (await binaryForms(session, table, columns));
  // The server reads the text in a binary COPY in the session's encoding, whatever the statement says.
  const [sql, pieces] =
    forms && areExactInBinary(sets, forms)
      ? [`set local client_encoding = 'UTF8'; ${copy} (format binary)`, binaryRows(sets, forms)]
      : [`${copy} (encoding 'UTF8')`, bulkLines(sets, STYLE)];
  return session.guard(() => copyIn(session.connection, sql, pieces));
}

// A table's own ON CONFLICT clause can skip a row or replace another. OR ABORT overrides that clause, but it also
// overrides the OR IGNORE and OR REPLACE of the statements in triggers, so it is used only where there is such a clause.

import type { Database } from 'better-sqlite3';
import type { TableName } from '../contract/queries.js';
import type { DialectSession } from '../dialect.js';
import type { DriverError } from '../failures.js';
import type { Cell } from '../source/result-text.js';
import { tablesWrittenBy } from './catalog.js';

/** Runs a statement, and returns the number of rows that it changed. */
export type Write = (cells: Cell[]) => number;

export interface Writes {
  /** A statement that writes several rows may fail where each alone would not. */
  readonly isRowByRow: boolean;
  prepare(verb: 'insert' | 'update', rest: string, rows: number): Write;
}

/** @param statements Plain forms of the statements that will be prepared. They are not run. */
export async function writesTo(
  session: DialectSession<Database>,
  table: TableName,
  statements: readonly string[],
): Promise<Writes> {
  const database = session.connection;
  const definitionsOf = async (name: string) => {
    const rows = await session.rows<{ type: string; sql: string }>(
      `select type, sql from ${session.nameOf({ schema: table.schema ?? 'main', name: 'sqlite_master' })}
      where type <> 'index' and tbl_name = ? collate nocase`,
      [name],
    );
    const opaque = new RegExp(session.dialect.opaque, 'gs');
    return rows.map(({ type, sql }) => ({ type, sql: sql.replace(opaque, ' ') }));
  };
  const own = await definitionsOf(table.name);
  const triggers = own.filter(({ type }) => type === 'trigger');
  const stores = [...own];
  if (own.some(({ type }) => type === 'view')) {
    for (const statement of statements)
      for (const name of await tablesWrittenBy(session, statement, table.schema))
        stores.push(...(await definitionsOf(name)));
  }
  const hasClause = stores.some(({ type, sql }) => type === 'table' && /\bon\s+conflict\b/i.test(sql));
  // An AFTER trigger runs only once the row has passed the table's own constraints. If such a trigger then meets a
  // conflict, the row can safely be written again without OR ABORT.
  const isRowByRow =
    hasClause &&
    triggers.length > 0 &&
    triggers.every(({ sql }) => /\bafter\s+(insert|update)\b|\bdelete\s+on\b/i.test(sql));
  const isTriggersConflict = ({ code = '', message = '' }: DriverError) =>
    code.startsWith('SQLITE_CONSTRAINT') &&
    !message.toLowerCase().includes(`failed: ${table.name.toLowerCase()}.`);

  return {
    isRowByRow,
    prepare(verb, rest, rows) {
      const first = database.prepare(`${verb} ${hasClause ? 'or abort ' : ''}${rest}`);
      if (!isRowByRow || rows > 1) return (cells) => first.run(...cells).changes;
      const plain = database.prepare(`${verb} ${rest}`);
      return (cells) => {
        try {
          return first.run(...cells).changes;
        } catch (error) {
          if (!isTriggersConflict(error as DriverError)) throw error;
          return plain.run(...cells).changes;
        }
      };
    },
  };
}

import { quoted } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';
import { quoteTable } from '../dialect.js';
import type { DatabaseError } from '../failures.js';
import type { Session } from '../session.js';

/** Takes back a change to a table that was committed apart from the run's rows. */
export type Undo = (session: Session) => Promise<void>;

/** Drops a new table, or a new column of one, unless another session has put values there or is using the table. */
export function unlessUsed(table: TableName, column: string | undefined): Undo {
  return async (session) => {
    const { dialect } = session;
    const target = quoteTable(dialect, table);
    const [filter, drop] =
      column === undefined
        ? ['', `drop table ${target}`]
        : [
            `where ${dialect.quote(column)} is not null`,
            `alter table ${target} drop column ${dialect.quote(column)}`,
          ];
    const leave = (why: string) => {
      const what = column === undefined ? 'table' : `column ${quoted(column)} of the table`;
      session.surroundings.logger?.log(
        'warning',
        `the new ${what} ${quoted(table.name)} stays, because ${why}.`,
      );
    };
    await dialect.ddl
      ?.exclusively(session, table, async () => {
        const used = await session.rows(`select 1 from ${target} ${filter} limit 1`.replaceAll('?', '\\?'));
        if (used.length > 0) leave('another session has written to it');
        else await session.execute(drop);
      })
      .catch((error: DatabaseError) => {
        if (error.reason === 'locked') leave('another session is using the table');
        else if (['permission', 'noDatabase'].includes(error.reason))
          leave('this user may not lock or drop it');
        else throw error;
      });
  };
}

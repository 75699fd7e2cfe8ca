import type { TableName } from '../contract/queries.js';
import { type DialectSession, quoteTable } from '../dialect.js';
import { deleteEveryRow } from '../sink/old-rows.js';
import { beneath } from './catalog.js';

/** Looking for rows that are left takes a scan and the SELECT privilege, so it is done only where a delete can leave some. */
export async function deleteRows(session: DialectSession, table: TableName): Promise<void> {
  const target = quoteTable(session.dialect, table);
  const sql = `
    with recursive ${beneath('emptied', 'select to_regclass(?)::oid', true)}
    select from emptied join pg_class on pg_class.oid = id
    where has_any_column_privilege(to_regclass(?), 'select') and (relrowsecurity or relhasrules or relkind = 'f'
      or exists (select from pg_trigger where tgrelid = id and not tgisinternal))`;
  const mayKeepRows = (await session.rows(sql, [target, target])).length > 0;
  await (mayKeepRows ? deleteEveryRow(session, table) : session.execute(`delete from ${target}`));
}

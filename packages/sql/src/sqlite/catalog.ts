import type { TableInfo, TableName } from '../dialect.js';
import type { Session } from '../session.js';
import { capacityOf } from './types.js';

export async function describe(
  session: Session,
  { schema = 'main', name: table }: TableName,
): Promise<TableInfo | undefined> {
  const sql = 'select name, type, pk as position, "notnull" as required from pragma_table_xinfo(?, ?)';
  const rows = await session.rows<{ name: string; type: string; position: number; required: number }>(sql, [
    table,
    schema,
  ]);
  if (rows.length === 0) return undefined;
  const key = rows
    .filter(({ position }) => position > 0)
    .sort((a, b) => Number(a.position) - Number(b.position));
  return {
    columns: rows.map(({ name, type, required }) => ({
      name,
      type,
      capacity: capacityOf(type),
      refusesNull: required > 0,
    })),
    primaryKey: key.map(({ name }) => name),
    hasTransactions: true,
  };
}

export async function cascades(
  session: Session,
  { schema = 'main', name: table }: TableName,
): Promise<string[]> {
  const sql = `
    select t.name from pragma_table_list t, pragma_foreign_key_list(t.name, t.schema) f
    where t.schema = ? and t.type = 'table' and f."table" = ? collate nocase and t.name <> f."table" collate nocase
      and f.on_delete not in ('RESTRICT', 'NO ACTION')`;
  return (await session.rows<{ name: string }>(sql, [schema, table])).map(({ name }) => name);
}

import { quoteTable, type TableInfo, type TableName } from '../dialect.js';
import type { Session } from '../session.js';
import { quote } from './driver.js';
import { capacityOf } from './types.js';

const IS_THE_TABLE = 'table_schema = coalesce(?, database()) and table_name = ?';

export async function describe(
  session: Session,
  { schema, name: table }: TableName,
): Promise<TableInfo | undefined> {
  const about = <Row>(what: string, where = '') =>
    session.rows<Row>(`select ${what} where ${IS_THE_TABLE} ${where}`, [schema ?? null, table]);
  const columns = await about<{
    name: string;
    type: string | Buffer;
    nullable: string;
    extra: string;
    comment: string;
  }>(
    'column_name as name, column_type as type, is_nullable as nullable, extra as extra, column_comment as comment from information_schema.columns',
    'order by ordinal_position',
  );
  if (columns.length === 0) return undefined;
  const key = await about<{ name: string }>(
    'column_name as name from information_schema.statistics',
    "and index_name = 'PRIMARY' order by seq_in_index",
  );
  const unsafe = await about(
    '1 from information_schema.tables join information_schema.engines using (engine)',
    "and transactions <> 'YES'",
  );
  return {
    columns: columns.map(({ name, type, nullable, extra, comment }) => ({
      name,
      type: String(type).replace(/^(enum|set)\(.*/s, '$1'),
      capacity: capacityOf(String(type), comment),
      refusesNull: nullable === 'NO' && !extra.includes('auto_increment'),
    })),
    primaryKey: key.map(({ name }) => name),
    hasTransactions: unsafe.length === 0,
  };
}

export async function cascades(session: Session, { schema, name: table }: TableName): Promise<string[]> {
  const sql = `
    select table_name as name from information_schema.referential_constraints
    where unique_constraint_schema = coalesce(?, database()) and referenced_table_name = ?
      and delete_rule not in ('RESTRICT', 'NO ACTION')
      and (constraint_schema, table_name) <> (unique_constraint_schema, referenced_table_name)`;
  return (await session.rows<{ name: string }>(sql, [schema ?? null, table])).map(({ name }) => name);
}

/** InnoDB checks a foreign key at each row, and would not delete a parent before its children. */
export async function unlinkRows(session: Session, table: TableName): Promise<void> {
  const sql = `
    select distinct column_name as name from information_schema.key_column_usage
    join information_schema.columns using (table_schema, table_name, column_name)
    where ${IS_THE_TABLE} and (referenced_table_schema, referenced_table_name) = (table_schema, table_name) and is_nullable = 'YES'`;
  const links = await session.rows<{ name: string }>(sql, [table.schema ?? null, table.name]);
  if (links.length > 0)
    await session.execute(
      `update ${quoteTable({ quote }, table)} set ${links.map(({ name }) => `${quote(name)} = null`).join()}`,
    );
}

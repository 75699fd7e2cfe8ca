import type { TableInfo } from '../contract/catalog.js';
import type { TableName } from '../contract/queries.js';
import type { DialectSession } from '../dialect.js';
import { baseTables } from './base-tables.js';
import { capacityOf } from './types.js';

const IS_THE_TABLE = 'table_schema = coalesce(?, database()) and table_name = ?';

export async function describe(
  session: DialectSession,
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
    filled: unknown;
  }>(
    "column_name as name, column_type as type, is_nullable as nullable, extra as extra, column_comment as comment, coalesce(column_default, 'NULL') <> 'NULL' as filled from information_schema.columns",
    'order by ordinal_position',
  );
  if (columns.length === 0) return undefined;
  const uniqueKeys = new Map<string, string[]>();
  const parts = await about<{ id: string; name: string }>(
    'index_name as id, column_name as name from information_schema.statistics',
    'and non_unique = 0 order by seq_in_index',
  );
  for (const { id, name } of parts) uniqueKeys.set(id, [...(uniqueKeys.get(id) ?? []), name]);
  const tables = await baseTables(session, { schema, name: table });
  return {
    columns: columns.map(({ name, type, nullable, extra, comment, filled }) => ({
      name,
      type: String(type).replace(/^(enum|set)\(.*/s, '$1'),
      capacity: capacityOf(String(type), comment),
      refusesNull: nullable === 'NO' && !extra.includes('auto_increment'),
      isGenerated: /(VIRTUAL|STORED) GENERATED/.test(extra),
      hasDefault: Number(filled) > 0 || /auto_increment|on update/i.test(extra),
      isInvisible: extra.includes('INVISIBLE'),
    })),
    primaryKey: uniqueKeys.get('PRIMARY') ?? [],
    uniqueKeys,
    hasTransactions: tables?.every(({ hasTransactions }) => hasTransactions) ?? true,
  };
}

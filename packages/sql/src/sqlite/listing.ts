import type { SchemaObject } from '../contract/catalog.js';
import type { DialectSession } from '../dialect.js';

/** Lists tables and views. It leaves out SQLite's own tables, and the shadow tables that hold a virtual table's data. */
export async function listObjects(session: DialectSession, schema = 'main'): Promise<SchemaObject[]> {
  const rows = await session.rows<{ name: string; type: string }>(
    "select name, type from pragma_table_list where schema = ? collate nocase and type <> 'shadow'",
    [schema],
  );
  return rows
    .filter(({ name }) => !/^sqlite_/i.test(name))
    .map(({ name, type }) => ({ name, kind: type === 'virtual' ? 'virtual table' : type, hasRows: true }));
}

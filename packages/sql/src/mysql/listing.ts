import type { SchemaObject } from '../contract/catalog.js';
import type { DialectSession } from '../dialect.js';

/** The kinds of `information_schema.tables` that are not ordinary tables. A partition is never listed there. */
const KINDS: Record<string, string | undefined> = {
  VIEW: 'view',
  'SYSTEM VIEW': 'view',
  SEQUENCE: 'sequence',
};

export async function listObjects(session: DialectSession, schema?: string): Promise<SchemaObject[]> {
  // Each is asked by itself, since the columns' collations differ too much for a union.
  const about = (subject: string, type: string) =>
    session.rows<{ name: string; type: string | Buffer }>(
      `select ${subject}_name as name, ${type} as type from information_schema.${subject}s where ${subject}_schema = coalesce(?, database())`,
      [schema ?? null],
    );
  const tables = await about('table', 'table_type');
  const others = [...(await about('routine', 'routine_type')), ...(await about('event', "'event'"))];
  return [
    ...tables.map(({ name, type }) => {
      const kind = KINDS[String(type)] ?? 'table';
      return { name, kind, hasRows: kind !== 'sequence' };
    }),
    ...others.map(({ name, type }) => ({ name, kind: String(type).toLowerCase(), hasRows: false })),
  ];
}

import type { Client } from 'pg';
import type { LoadPlan, Shortlist } from '../contract/loading.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import { temporaryName } from '../sink/modes/temporary.js';
import { quote } from './quote.js';

/** As `Editor.shortlist`. The keys go in a temporary table, which ends with its transaction. */
export async function shortlist(
  session: DialectSession<Client>,
  { table, key = [] }: LoadPlan,
  condition: string,
): Promise<Shortlist> {
  const list = temporaryName();
  const rows = `select ${quoteAll({ quote }, key)} from ${quoteTable({ quote }, table)} t where ${condition}`;
  await session.execute(`create temporary table ${list} on commit drop as ${rows}; analyze ${list}`);
  const matches = key.map(({ name }) => `t.${quote(name)} = s.${quote(name)}`).join(' and ');
  const isListed = `exists (select from ${list} s where ${matches})`;
  const sql = `select (select count(*) from ${list}) as count, exists (select from ${list} t where not ${isListed}) as "hasNull"`;
  const [{ count, hasNull }] = await session.rows<{ count: unknown; hasNull: boolean }>(
    sql.replaceAll('?', '\\?'),
  );
  return { count: Number(count), isListed: hasNull ? undefined : isListed };
}

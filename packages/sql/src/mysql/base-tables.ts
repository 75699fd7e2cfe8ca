import type { TableName } from '../contract/queries.js';
import type { DialectSession } from '../dialect.js';

export interface BaseTable extends TableName {
  readonly hasTransactions: boolean;
  /** It is neither partitioned nor versioned. */
  readonly isPlain: boolean;
  /** It was reached through a view, which may show only some of its rows. */
  readonly isBeneathView: boolean;
}

const NAME = '`((?:[^`]|``)*)`';
/** The server stores a view's query in one spelling, where each table follows FROM or JOIN and has its database's name. */
const TOKEN = new RegExp(
  `'(?:[^'\\\\]|\\\\.)*'|${NAME}(?:\\.${NAME})?|\\((?:select|with)\\b|[()]|\\w+`,
  'gis',
);

/** The table itself, or the tables that a write to a view can change. It is undefined if this account can't see them all. */
export async function baseTables(
  session: DialectSession,
  table: TableName,
  isBeneathView = false,
): Promise<BaseTable[] | undefined> {
  const where = [table.schema ?? null, table.name];
  const isTheTable = 'table_schema = coalesce(?, database()) and table_name = ?';
  const [found] = await session.rows<{ type: string; options: string | null; transactions: string | null }>(
    `select table_type as type, create_options as options, transactions as transactions
    from information_schema.tables left join information_schema.engines using (engine) where ${isTheTable}`,
    where,
  );
  if (!found) return undefined;
  if (found.type !== 'VIEW') {
    const isPlain = found.type === 'BASE TABLE' && !found.options?.includes('partitioned');
    return [{ ...table, hasTransactions: found.transactions !== 'NO', isPlain, isBeneathView }];
  }
  const [view] = await session.rows<{ query: string | null }>(
    `select view_definition as query from information_schema.views where ${isTheTable}`,
    where,
  );
  const tables: BaseTable[] = [];
  for (const source of sourcesOf(view?.query ?? '')) {
    const beneath = await baseTables(session, source, true);
    if (!beneath) return undefined;
    tables.push(...beneath);
  }
  return tables.length > 0 ? tables : undefined;
}

/** The tables in a view's own FROM clause. Those of its subqueries are only read. */
function sourcesOf(query: string): TableName[] {
  const sources: TableName[] = [];
  const open: string[] = [];
  let previous = '';
  for (const [token, schema, name] of query.matchAll(TOKEN)) {
    if (token.startsWith('(')) open.push(token);
    else if (token === ')') open.pop();
    else if (name && /^(from|join|straight_join)$/i.test(previous) && open.every((each) => each === '('))
      sources.push({ schema: schema.replaceAll('``', '`'), name: name.replaceAll('``', '`') });
    if (token !== '(') previous = token;
  }
  return sources;
}

import { type Context, quoted, RowmillError } from '@rowmill/core';
import type { TableListing } from '@rowmill/core/advanced';
import type { Database } from '../database.js';
import { Session } from '../session.js';

const OWN = /^rowmill_/i;

/** Lists a schema's tables in name order, and what else it has. Rowmill's own tables are left out. */
export async function listTables(
  database: Database,
  schema: string | undefined,
  context: Context,
): Promise<TableListing> {
  const { dialect } = database;
  if (!dialect.listObjects) throw new RowmillError('CONFIG_INVALID', "this dialect can't list its tables");
  const session = await Session.open(database, 'reading', context);
  const found = await dialect.listObjects(session, schema).finally(() => session.close());
  // The server's own order depends on its collation, and workers must agree on the order.
  const objects = found
    .filter(({ name }) => !OWN.test(name))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const article = (kind: string) => `is ${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind}`;
  return {
    tables: objects
      .filter(({ hasRows }) => hasRows)
      .map(({ name, kind, parent }) => {
        if (kind === 'table') return { name };
        if (kind === 'partition') return { name, onlyByName: true };
        const why = parent === undefined ? '' : `, whose rows are copied as those of ${quoted(parent)}`;
        return { name, onlyByName: `${article(kind)}${why}. To copy its rows as a table, name it in full.` };
      }),
    others: objects
      .filter(({ hasRows }) => !hasRows)
      .map(({ name, kind }) => ({
        name,
        reason:
          kind === 'schema'
            ? 'is another schema with tables. To copy them, name that schema in a run of its own.'
            : `${article(kind)}, and only tables are copied`,
      })),
  };
}

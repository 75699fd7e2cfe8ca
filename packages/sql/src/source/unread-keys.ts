import { Schema } from 'apache-arrow';
import { fieldsOf, projectTable } from '@rowmill/columns';
import { withKeyPart } from '@rowmill/columns/internal';
import { Batch, type ReadContext } from '@rowmill/core';
import type { Cursor } from './cursor.js';
import { RowVersions, type SavedVersions } from './row-versions.js';
import type { SourceQueries } from './source-queries.js';

/**
 * Lists the keys of the rows that an incremental run doesn't read, if the sink must know that they are still there.
 * @param saved The versions that the last run gave.
 * @returns The versions for the next run, and whether a row that is not to be read has never been read as it is now.
 */
export async function listUnread(
  queries: SourceQueries,
  cursor: Cursor,
  since: string | null,
  saved: SavedVersions | undefined,
  { unread }: ReadContext,
): Promise<{ rows?: SavedVersions; hasMissed?: boolean }> {
  if (!unread) return {};
  const fields = fieldsOf(await queries.columns()).map((field) => withKeyPart(field, queries.primaryKey));
  const names = await unread.columns(new Schema(fields));
  const columns = [...new Set([...names, cursor.name])].map((name) => `q.${queries.dialect.quote(name)}`);
  const versions = new RowVersions();
  if (since !== null) {
    const behind = queries.selection().where((bind) => `not (${cursor.window(since, bind)})`);
    for await (const { table } of queries.stream(behind.select(columns.join(', ')))) {
      versions.add(table);
      await unread.add(new Batch(projectTable(table, [...names.keys()])));
    }
  }
  const hasMissed = versions.hasAnyBeyond(saved);
  if (hasMissed) unread.clear();
  const window = cursor.narrow(queries.selection(), since);
  for await (const { table } of queries.stream(window.select(columns.join(', ')))) versions.add(table);
  return { rows: versions.toSaved(), hasMissed };
}

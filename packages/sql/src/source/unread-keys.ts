import { Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { withKeyPart } from '@rowmill/columns/internal';
import { Batch, type ReadContext } from '@rowmill/core';
import type { Cursor } from './cursor.js';
import type { SourceQueries } from './source-queries.js';

/** Lists the keys of the rows that an incremental run doesn't read, if the sink must know that they are still there. */
export async function listUnread(
  queries: SourceQueries,
  cursor: Cursor,
  since: string | null,
  { unread }: ReadContext,
): Promise<void> {
  if (!unread || since === null) return;
  const fields = fieldsOf(await queries.columns()).map((field) => withKeyPart(field, queries.primaryKey));
  const names = await unread.columns(new Schema(fields));
  const query = queries
    .selection()
    .where((bind) => `not (${cursor.window(since, bind)})`)
    .select(names.map((name) => `q.${queries.dialect.quote(name)}`).join(', '));
  for await (const { table } of queries.stream(query)) await unread.add(new Batch(table));
}

import { createHash } from 'node:crypto';
import { quoted, type ReadContext } from '@rowmill/core';
import { cannotGoOn, jsonNote, lastNote } from '@rowmill/core/advanced';
import type { Cursor, Floor } from './cursor.js';
import type { SourceQueries } from './source-queries.js';

/** Where a finished run left its cursor. */
export interface SavedCursor {
  /** A hash of the table or query and the column, since a cursor means nothing in another. */
  readonly of: string;
  /** The value in the database's own text, or null if there has been none. */
  readonly cursor: string | null;
  /** The names of the source's columns. Older state has none. */
  readonly columns?: readonly string[];
  /** Into an append, the run's lookback, since versions were remembered only that far back. */
  readonly lookback?: number;
  /** Into an append, where the window stood each time that the lookback was raised. No run reads behind those. */
  readonly floors?: readonly Floor[];
}

/** What one run reads, and where it will leave the cursor. */
export interface Increment extends SavedCursor {
  /** The value that the run reads from, or null if it reads every row. */
  readonly since: string | null;
}

/** Decides what this run reads. A resumed run keeps what its first attempt decided, so no change falls behind the cursor. */
export async function planIncrement(
  queries: SourceQueries,
  cursor: Cursor,
  saved: Partial<SavedCursor>,
  context: ReadContext,
): Promise<Increment> {
  const of = createHash('sha256')
    .update(JSON.stringify([queries.identity, cursor.sql]))
    .digest('hex');
  if (saved.of !== undefined && saved.of !== of)
    throw cannotGoOn('SOURCE_CHANGED', 'the source or its cursor has changed since the last run');
  const notes = context.notes?.('cursor');
  const noted = lastNote<SavedCursor & Partial<Increment>>(notes);
  if (noted?.since !== undefined) return noted as Increment;

  const { cursor: last = null } = saved;
  const isInFuture = last !== null && (await cursor.isInFuture(last));
  // A note with no `since` is from an attempt that trusted any cursor. If it was wrong to, the next run reads it all.
  if (noted) return { of, since: last, cursor: isInFuture ? null : noted.cursor };
  const columns = (await queries.columns()).fields.map(({ name }) => name);
  const increment = context.state?.versions
    ? { of, columns, ...(await planAppend(cursor, saved, isInFuture, context)) }
    : { of, columns, ...(await planUpsert(cursor, saved, isInFuture, columns, context)) };
  notes?.add(jsonNote(increment));
  return increment;
}

/** An upsert takes any row again, so it can start over when the saved cursor would miss something. */
async function planUpsert(
  cursor: Cursor,
  saved: Partial<SavedCursor>,
  isInFuture: boolean,
  columns: string[],
  context: ReadContext,
) {
  const column = saved.columns && columns.find((name) => !saved.columns?.includes(name));
  const why = isInFuture
    ? `the saved cursor of ${quoted(cursor.name)} is in the future`
    : column !== undefined && `the source has the new column ${quoted(column)}`;
  if (why) {
    const message = `${why}, so every row is read this once`;
    context.report({ severity: 'info', code: 'CURSOR_RESET', column, message });
  }
  const last = isInFuture ? null : (saved.cursor ?? null);
  return { since: why ? null : last, cursor: (await cursor.newest(context)) ?? last };
}

/** An append remembers only the versions in the last window, so the window must never move back. */
async function planAppend(
  cursor: Cursor,
  saved: Partial<SavedCursor>,
  isInFuture: boolean,
  context: ReadContext,
) {
  const { cursor: since = null, floors = [] } = saved;
  if (isInFuture) {
    const message = `the saved cursor of ${quoted(cursor.name)} is ahead of the database's clock. Rows that change before then, by more than the lookback, are missed.`;
    context.report({ severity: 'warning', code: 'FUTURE_CURSOR', column: cursor.name, message });
  }
  const lookback = cursor.lookback?.amount ?? 0;
  const isRaised = since !== null && saved.lookback !== undefined && lookback > saved.lookback;
  return {
    since,
    cursor: (await cursor.newest(context, since)) ?? since,
    lookback,
    floors: isRaised ? [...floors, [since, saved.lookback] as Floor] : floors,
  };
}

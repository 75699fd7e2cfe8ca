import { createHash } from 'node:crypto';
import { quoted, type ReadContext } from '@rowmill/core';
import { cannotGoOn, jsonNote, lastNote } from '@rowmill/core/advanced';
import { Cursor, type Incremental } from './cursor.js';
import { type Increment, planIncrement, type SavedCursor } from './increments.js';
import { OverlapMarks } from './overlap.js';
import type { Selection } from './selection.js';
import type { SavedVersions } from './row-versions.js';
import type { SourceQueries } from './source-queries.js';
import { listUnread } from './unread-keys.js';

/** A hash of each fact that `Dialect.identify` gave, or null if it was unknown. */
export type Hashes = readonly (string | null)[];

/** Which database the state is about. */
interface DatabaseIdentity {
  readonly version: 1;
  readonly hashes: Hashes;
}

/** What a source keeps between finished runs. One with only a checkpoint has no cursor, and old state no database. */
interface Saved extends Partial<SavedCursor> {
  readonly database?: DatabaseIdentity;
  /** Only for a sink that removes absent rows. */
  readonly rows?: SavedVersions;
}

/** How a run goes on from a source's saved state. */
export interface Continuation {
  /** It is there only if the source is incremental. */
  readonly increment?: Increment;
  /** Starts a selection of the rows that this run is to read. */
  readonly selection: () => Selection;
  /** It is there only if the source is incremental and the sink appends. */
  readonly overlap?: (key: readonly string[]) => Promise<OverlapMarks>;
  /** Gives the engine the state to save if the run succeeds. */
  readonly remember: () => void;
}

/** Checks that the saved state is about this database, and works out which rows are new. */
export async function continueFromState(
  queries: SourceQueries,
  incremental: Incremental | undefined,
  context: ReadContext,
): Promise<Continuation> {
  const { state } = context;
  const saved = (state?.cursor ?? {}) as Saved;
  const database = state && (await checkDatabase(queries, saved, context));
  if (state?.phase === 'resume') {
    const message =
      'this run resumes a checkpoint, so its rows come from a new snapshot of the database. They may not agree with the rows that are already loaded.';
    // As a warning, it would keep a pipeline with `halt_on: warning` from ever resuming.
    context.report({ severity: 'info', code: 'NEW_SNAPSHOT', message });
  }
  if (!incremental) {
    return {
      selection: () => queries.selection(),
      remember: () => state?.setCursor({ database } satisfies Saved, 'every row has been read'),
    };
  }
  const column = await Cursor.open(queries, incremental);
  const planned = await planIncrement(queries, column, saved, context);
  const { rows, hasMissed } = await listUnread(queries, column, planned.since, saved.rows, context);
  if (hasMissed) {
    const message = `a row has come or changed with a value of ${quoted(column.name)} that is behind the saved cursor, so every row is read this once`;
    context.report({ severity: 'info', code: 'CURSOR_RESET', column: column.name, message });
  }
  const increment = hasMissed ? { ...planned, since: null } : planned;
  const { since, ...next } = increment;
  const [{ cursor }, versions] = [next, state?.versions];
  context.record?.({ cursor: { before: unquoted(saved.cursor ?? null), after: unquoted(cursor) } });
  const summary = `${quoted(incremental.cursor)} has reached ${cursor ?? 'no value yet'}`;
  return {
    increment,
    selection: () => column.narrow(queries.selection(), since, increment.floors),
    overlap: versions && ((key) => OverlapMarks.open(versions, column, increment, key)),
    remember: () => state?.setCursor({ ...next, database, rows } satisfies Saved, summary),
  };
}

/** SQLite's cursors are saved as SQL literals. */
function unquoted(cursor: string | null): string | null {
  return cursor?.replace(/^'(.*)'$/s, (_, text: string) => text.replaceAll("''", "'")) ?? null;
}

/** Gives the identity to save, or fails with `SOURCE_CHANGED` if the state has another. */
async function checkDatabase(
  queries: SourceQueries,
  saved: Saved,
  context: ReadContext,
): Promise<DatabaseIdentity> {
  const notes = context.notes?.('database');
  const earlier = lastNote<DatabaseIdentity>(notes) ?? saved.database;
  const known = context.state?.hasMoved ? [] : (earlier?.hashes ?? []);
  const hashes = await hashesOf(queries, known);
  if (isAnother(hashes, known)) {
    throw cannotGoOn(
      'SOURCE_CHANGED',
      'the source is another database than the one that the saved state is about. If it is the same one in a new place, run with --source-moved',
    );
  }
  const identity = { version: 1, hashes } as const;
  notes?.add(jsonNote(identity));
  return identity;
}

/** Hashes the facts that identify the source's database. One that can't be learnt is taken to be as it was known. */
export async function hashesOf(queries: SourceQueries, known: Hashes = []): Promise<Hashes> {
  return (await queries.identifyDatabase()).map((fact, at) =>
    fact === null ? (known.at(at) ?? null) : createHash('sha256').update(fact).digest('hex'),
  );
}

/** Whether any fact that is known of both databases differs. */
export function isAnother(hashes: Hashes, known: Hashes): boolean {
  return hashes.some((hash, at) => hash !== (known.at(at) ?? hash));
}

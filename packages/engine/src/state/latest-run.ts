// A replay must not overwrite a newer row of an upsert, nor add a row that a later run has given as it replaced rows. So
// it needs to know which run was the last to write the table, and which was the last to replace each part of it.
import { codeOf } from '@rowmill/core';
import type { Workspace } from '@rowmill/core/advanced';
import { loadState, type LogRecord } from './format.js';
import { StateWriter } from './state-writer.js';
import { storeIn } from './stores.js';

/** The last run to write a table. */
export interface LatestRun {
  readonly id?: string;
  /**
   * Whether a run has replaced the rows of one of these marks since a row was rejected, and did not reject it too.
   * @param ref That of the row's dead letter.
   */
  mayHaveGiven(rejectedBy: string, marks: readonly string[], ref?: string): boolean;
}

/** Starts the mark of a dead letter that a run has rejected again. The rest is its ref. */
const REPEATED = '=';
/** The oldest such marks beyond these are forgotten. */
const MOST_REPEATED = 50_000;

const keyOf = (name: string, destination: string) => ({ name, purpose: 'latest', destination });

export async function readLatestRun(
  workspace: Workspace,
  name: string,
  destination: string,
): Promise<LatestRun> {
  const saved = await loadState(await storeIn(workspace, keyOf(name, destination)));
  const all = marksIn(saved?.records ?? []);
  return {
    id: saved?.head.run,
    mayHaveGiven(rejectedBy, marks, ref = '') {
      const runs = marks.flatMap((mark) => all.get(mark) ?? []);
      const last = runs
        .filter((run) => !isUpTo(run, rejectedBy))
        .sort()
        .at(-1);
      return last !== undefined && all.get(REPEATED + ref) !== last;
    },
  };
}

/**
 * @param replaced The marks of what the run replaces.
 * @param repeated The refs of the earlier dead letters whose rows it has rejected again.
 */
export async function writeLatestRun(
  workspace: Workspace,
  name: string,
  destination: string,
  run: string,
  replaced?: ReadonlySet<string>,
  repeated: Iterable<string> = [],
): Promise<void> {
  const key = keyOf(name, destination);
  const store = await storeIn(workspace, key);
  // Only a replay depends on this note, so a damaged one must not stop the loads.
  const saved = await loadState(store).catch((error: unknown) => {
    if (codeOf(error) !== 'STATE_INVALID') throw error;
  });
  const writer = new StateWriter(store, key, saved?.head);
  if (!replaced?.size) return writer.save({ run });
  const all = marksIn(saved?.records ?? []);
  for (const mark of replaced) all.set(mark, run);
  for (const ref of repeated) {
    all.delete(REPEATED + ref);
    all.set(REPEATED + ref, run);
  }
  const repeats = [...all.keys()].filter((mark) => mark.startsWith(REPEATED));
  for (const mark of repeats.slice(0, -MOST_REPEATED)) all.delete(mark);
  await writer.save({ run }, recordsOf(all), true);
}

/** Whether one run is another, or is known to have begun before it. An id of UUID version 7 starts with its time. */
function isUpTo(one: string, other: string): boolean {
  return one === other || (one[14] === '7' && other[14] === '7' && one < other);
}

/** Gives the last run to leave each mark. */
function marksIn(records: readonly LogRecord[]): Map<string, string> {
  const all = new Map<string, string>();
  for (const [run, bytes] of records)
    for (const mark of new TextDecoder().decode(bytes).split(' ')) all.set(mark, run);
  return all;
}

function recordsOf(all: ReadonlyMap<string, string>): LogRecord[] {
  const byRun = new Map<string, string[]>();
  for (const [mark, run] of all) if (!byRun.get(run)?.push(mark)) byRun.set(run, [mark]);
  return [...byRun.keys()].sort().map((run) => [run, Buffer.from((byRun.get(run) as string[]).join(' '))]);
}

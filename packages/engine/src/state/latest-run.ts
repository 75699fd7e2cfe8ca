// A replay must not overwrite a newer row of an upsert, nor add a row that a later run has given as it replaced rows. So
// it needs to know which run was the last to write the table, and which was the last to replace each part of it.
import { codeOf } from '@rowmill/core';
import type { Workspace } from '@rowmill/core/advanced';
import { MOST_REJECTED, type ReplacedRows } from '../replay/replaced-rows.js';
import { loadState, type LogRecord } from './format.js';
import { StateWriter } from './state-writer.js';
import { storeIn } from './stores.js';

/** The last run to write a table. */
export interface LatestRun {
  readonly id?: string;
  /**
   * Whether a run has replaced the rows of one of these marks since a row was rejected, and did not reject it too.
   * @param place The mark of the row's place.
   */
  mayHaveGiven(rejectedBy: string, marks: readonly string[], place: string): boolean;
}

/** The last run to leave a mark. That of a rejected row's place has the mark of its values, and the first run to reject those. */
interface Marked {
  readonly run: string;
  readonly values?: string;
  readonly since?: string;
}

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
    mayHaveGiven(rejectedBy, marks, place) {
      const runs = marks.flatMap((mark) => all.get(mark)?.run ?? []);
      const last = runs
        .filter((run) => !isUpTo(run, rejectedBy))
        .sort()
        .at(-1);
      const { run, since = '' } = all.get(place) ?? {};
      return last !== undefined && !(run === last && isUpTo(since, rejectedBy));
    },
  };
}

export async function writeLatestRun(
  workspace: Workspace,
  name: string,
  destination: string,
  run: string,
  replaced?: ReplacedRows,
): Promise<void> {
  const key = keyOf(name, destination);
  const store = await storeIn(workspace, key);
  // Only a replay depends on this note, so a damaged one must not stop the loads.
  const saved = await loadState(store).catch((error: unknown) => {
    if (codeOf(error) !== 'STATE_INVALID') throw error;
  });
  const writer = new StateWriter(store, key, saved?.head);
  if (!replaced?.marks.size) return writer.save({ run });
  const all = marksIn(saved?.records ?? []);
  for (const mark of replaced.marks) all.set(mark, { run });
  for (const [place, values] of replaced.rejected) {
    const before = all.get(place);
    all.delete(place);
    all.set(place, { run, values, since: before?.values === values ? before.since : run });
  }
  const places = [...all].filter(([, { values }]) => values);
  for (const [place] of places.slice(0, -MOST_REJECTED)) all.delete(place);
  await writer.save({ run }, recordsOf(all), true);
}

/** Whether one run is another, or is known to have begun before it. An id of UUID version 7 starts with its time. */
function isUpTo(one: string, other: string): boolean {
  return one === other || (one[14] === '7' && other[14] === '7' && one < other);
}

function marksIn(records: readonly LogRecord[]): Map<string, Marked> {
  const all = new Map<string, Marked>();
  for (const [run, bytes] of records)
    for (const word of new TextDecoder().decode(bytes).split(' ')) {
      const [mark, values, since] = word.split(':');
      all.set(mark, { run, values, since });
    }
  return all;
}

function recordsOf(all: ReadonlyMap<string, Marked>): LogRecord[] {
  const byRun = new Map<string, string[]>();
  for (const [mark, { run, values, since }] of all) {
    const word = values ? [mark, values, since].join(':') : mark;
    if (!byRun.get(run)?.push(word)) byRun.set(run, [word]);
  }
  return [...byRun.keys()].sort().map((run) => [run, Buffer.from((byRun.get(run) as string[]).join(' '))]);
}

// A replay must not overwrite a newer row of an upsert, nor add a row that a file has given since it was sent again. So it
// needs to know which run was the last to write the table, and which was the last to replace each file's rows.
import { codeOf } from '@rowmill/core';
import type { Workspace } from '@rowmill/core/advanced';
import { hashOf } from '../plan/hash.js';
import { loadState, type LogRecord } from './format.js';
import { StateWriter } from './state-writer.js';
import { storeIn } from './stores.js';

/** The last run to write a table. */
export interface LatestRun {
  readonly id?: string;
  /** Gives the last run that replaced this file's rows, if any has. */
  readonly ofFile: (file: string) => string | undefined;
}

const keyOf = (name: string, destination: string) => ({ name, purpose: 'latest', destination });
const markOf = (file: string) => hashOf([file]).slice(0, 16);

export async function readLatestRun(
  workspace: Workspace,
  name: string,
  destination: string,
): Promise<LatestRun> {
  const saved = await loadState(await storeIn(workspace, keyOf(name, destination)));
  const runs = new Map<string, string>();
  for (const [run, marks] of saved?.records ?? [])
    for (const mark of new TextDecoder().decode(marks).split(' ')) runs.set(mark, run);
  return { id: saved?.head.run, ofFile: (file) => runs.get(markOf(file)) };
}

/** @param files Those whose earlier rows this run replaces. */
export async function writeLatestRun(
  workspace: Workspace,
  name: string,
  destination: string,
  run: string,
  files: readonly string[],
): Promise<void> {
  const key = keyOf(name, destination);
  const store = await storeIn(workspace, key);
  // Only a replay depends on this note, so a damaged one must not stop the loads.
  const saved = await loadState(store).catch((error: unknown) => {
    if (codeOf(error) !== 'STATE_INVALID') throw error;
  });
  const records: LogRecord[] = files.length > 0 ? [[run, Buffer.from(files.map(markOf).join(' '))]] : [];
  await new StateWriter(store, key, saved?.head).save({ run }, records);
}

// A commit has three steps: the manifest lists the run's parts as pending, they are put in place, and the manifest
// lists them as live. So a part that can be seen is always in the manifest, and if its run dies, the next deletes it.
import { setTimeout } from 'node:timers/promises';
import pMap from 'p-map';
import type { Logger } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import { extensionOf } from '../glob.js';
import { AT_ONCE, type Folder } from './folder.js';
import { partitionOf } from './hive.js';
import { layoutToKeep, type Mode, refuseOtherLayout } from './layout.js';
import { type Layout, type Manifest, readManifest, updateManifest } from './manifest.js';
import type { Part } from './part-files.js';
import { isAbandoned, isOwnPart, isResumable } from './tags.js';

const REMEMBERED_RUNS = 100;
/** How long another process, which may or may not be alive, may take over its commit before it is taken for dead. */
const PATIENCE = { ms: 10_000, msPerPart: 10, pollMs: 100 };

/** All that a commit needs. It is plain data, so that a later run can finish it. */
export interface Commit {
  readonly run: string;
  readonly mode: Mode;
  readonly addColumns?: boolean;
  readonly layout: Layout;
  readonly parts: readonly Part[];
  /** The partitions that go even if they get no rows: those with one of these rows' values in some of their columns. */
  readonly cleared?: {
    version: 1;
    columns: readonly string[];
    rows: readonly (readonly (string | null)[])[];
  };
}

/**
 * Makes a run's parts live. Committing twice is harmless. It resolves to false if the parts are neither staged nor
 * live.
 */
export async function commitParts(folder: Folder, commit: Commit, logger?: Logger): Promise<boolean> {
  const { run, parts, mode } = commit;
  let manifest = await claim(folder, commit, await overdueRuns(folder, run));
  if (!manifest.runs.includes(run)) {
    await removeDropped(folder, manifest);
    // Every call must have ended before the parts can be taken back.
    const placed = await pMap(
      parts,
      ({ path, receipt }) => folder.storage.publish(folder.path + path, receipt),
      {
        ...AT_ONCE,
        stopOnError: false,
      },
    ).catch((error: AggregateError) => Promise.reject(error.errors[0] as Error));
    if (placed.includes(false)) return false;
    manifest = await makeLive(folder, commit);
  }
  const logged = (error: Error) =>
    logger?.log('warning', `${folder.path} could not be tidied: ${error.message}`);
  // If old parts stay after a replace, other programs still see their rows, so that is a failure. After an append it is
  // only logged, since a failure would have the rows loaded again.
  await removeDropped(folder, manifest).catch((error: Error) => {
    if (mode === 'append') return logged(error);
    const message = `the new parts are live, but other programs still see old ones: ${error.message} Run again to delete them.`;
    throw new FileSystemError('CLEANUP_FAILED', message, { file: folder.path, cause: error });
  });
  await folder.discard((tag) => tag === run || isAbandoned(tag, run)).catch(logged);
  return true;
}

/** Takes back a commit that failed, unless it went through after all. */
export async function withdraw(folder: Folder, { run, parts }: Commit): Promise<void> {
  if (!(await readManifest(folder))) return;
  const manifest = await updateManifest(folder, (now) => without(now as Manifest, (other) => other === run));
  if (!manifest.runs.includes(run)) await folder.remove(parts.map(({ path }) => path));
}

/** Gives a test for the live parts that a commit makes obsolete. */
export function replacedBy({
  mode,
  parts,
  cleared,
}: Pick<Commit, 'mode' | 'parts' | 'cleared'>): (part: Manifest['parts'][number]) => boolean {
  const keyOf = ({ path }: { path: string }) => JSON.stringify([...partitionOf(path)]);
  const written = new Set(
    mode === 'replace_partitions' ? parts.filter(({ rows }) => rows > 0).map(keyOf) : [],
  );
  const gone = new Set(cleared?.rows.map((values) => JSON.stringify(values)));
  const isCleared = (values: Map<string, string | null>) =>
    gone.has(JSON.stringify(cleared?.columns.map((name) => values.get(name))));
  // A part with no rows is only there to show the columns, so any new part replaces it.
  return (part) =>
    mode === 'replace' ||
    (part.rows === 0 && parts.length > 0) ||
    (gone.size > 0 && isCleared(partitionOf(part.path))) ||
    (written.size > 0 && written.has(keyOf(part)));
}

/** Makes the manifest for a folder that has none. All its files with this extension become live. */
export async function firstManifest(folder: Folder, extension: string): Promise<Manifest> {
  const paths = (await folder.files()).filter((path) => extensionOf(path) === extension);
  return { parts: paths.map((path) => ({ path })), pending: [], dropped: [], runs: [] };
}

function claim(folder: Folder, commit: Commit, overdue: ReadonlySet<string>): Promise<Manifest> {
  const { run, layout } = commit;
  const paths = commit.parts.map(({ path }) => path);
  return updateManifest(folder, async (found) => {
    const before = found ?? (await firstManifest(folder, layout.extension));
    if (before.runs.includes(run)) return before;
    refuseOtherLayout(layoutToKeep(before, commit.mode), layout, folder.path, commit.addColumns);
    const { pending, dropped, ...rest } = without(
      before,
      (other) => other === run || overdue.has(other) || isAbandoned(other, run),
    );
    const own = new Set(paths);
    return {
      ...rest,
      pending: [...pending, { run, since: new Date().toISOString(), paths }],
      dropped: dropped.filter((path) => !own.has(path)),
    };
  });
}

async function makeLive(folder: Folder, commit: Commit): Promise<Manifest> {
  const { run, mode, layout, parts } = commit;
  const isReplaced = replacedBy(commit);
  const changed = (before?: Manifest) => {
    if (before?.runs.includes(run)) return before;
    if (!before?.pending.some((other) => other.run === run)) {
      const message = `another run took this one for dead, and undid its ${counted(parts.length, 'part')}. Run again.`;
      throw new FileSystemError('ALREADY_RUNNING', message, { file: folder.path });
    }
    const kept = layoutToKeep(before, mode);
    refuseOtherLayout(kept, layout, folder.path, commit.addColumns);
    const obsolete = before.parts.filter(isReplaced).map(({ path }) => path);
    return {
      layout: commit.addColumns ? layout : (kept ?? layout),
      parts: [
        ...before.parts.filter((part) => !isReplaced(part)),
        ...parts.map(({ path, rows, bytes }) => ({ path, rows, bytes })),
      ],
      pending: before.pending.filter((other) => other.run !== run),
      dropped: [...before.dropped, ...obsolete.filter(isOwnPart)],
      runs: [...before.runs, run].slice(-REMEMBERED_RUNS),
    };
  };
  return updateManifest(folder, changed).catch(async (error: unknown) => {
    // The manifest may have been written, and only the storage's answer lost.
    const now = await readManifest(folder).catch(() => undefined);
    if (!now?.runs.includes(run)) throw error;
    return now;
  });
}

async function removeDropped(folder: Folder, { dropped, parts }: Manifest): Promise<void> {
  if (dropped.length === 0) return;
  const [live, gone] = [new Set(parts.map(({ path }) => path)), new Set(dropped)];
  await folder.remove(dropped.filter((path) => isOwnPart(path) && !live.has(path)));
  await updateManifest(folder, (now) => {
    const before = now as Manifest;
    return { ...before, dropped: before.dropped.filter((path) => !gone.has(path)) };
  });
}

function without(manifest: Manifest, isUndone: (run: string) => boolean): Manifest {
  const undone = manifest.pending.filter(({ run }) => isUndone(run));
  if (undone.length === 0) return manifest;
  return {
    ...manifest,
    pending: manifest.pending.filter((each) => !undone.includes(each)),
    dropped: [...manifest.dropped, ...undone.flatMap(({ paths }) => paths)],
  };
}

/** Waits for the commits of processes that may or may not be alive, and gives the runs that never finish theirs. */
async function overdueRuns(folder: Folder, own: string): Promise<Set<string>> {
  const doubtful = async () =>
    ((await readManifest(folder))?.pending ?? []).filter(
      ({ run }) => run !== own && !isResumable(run) && !isAbandoned(run, own),
    );
  const deadlines = new Map(
    (await doubtful()).map(({ run, since, paths }) => [
      run,
      Math.min(Date.parse(since), Date.now()) + PATIENCE.ms + PATIENCE.msPerPart * paths.length,
    ]),
  );
  let waiting = [...deadlines.keys()];
  while (waiting.some((run) => Date.now() < (deadlines.get(run) as number))) {
    await setTimeout(PATIENCE.pollMs);
    waiting = (await doubtful()).map(({ run }) => run).filter((run) => deadlines.has(run));
  }
  return new Set(waiting);
}

// These are the operations of `LocalFileSystem` that only a folder of parts needs.
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pMap from 'p-map';
import type { StagedFile } from '@rowmill/core';
import { unlessMissing } from './errors.js';
import { versionOf } from './local-file.js';
import { AT_ONCE } from './parts/folder.js';
import { pathIn } from './real-path.js';
import { STAGED } from './staged-names.js';
import { removeEmptyFolders } from './staging.js';
import { tryLock } from './lock.js';

const LOCK_POLL_MS = 5;

export async function removeWithin(file: string, folder: string): Promise<void> {
  await rm(file, { force: true });
  const [first] = path.relative(folder, path.dirname(file)).split(path.sep);
  if (first !== '' && first !== '..')
    await removeEmptyFolders(path.resolve(path.dirname(file)), path.resolve(folder, first));
}

export async function discardStaged(root: string, isUnwanted: (name: string) => boolean): Promise<void> {
  for (let level = [root]; level.length > 0;) {
    const [below, unwanted]: string[][] = [[], []];
    const visit = async (folder: string) => {
      for (const entry of (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? []) {
        if (entry.isDirectory()) below.push(pathIn(folder, entry.name));
        else if (entry.name.startsWith(STAGED) && isUnwanted(entry.name))
          unwanted.push(pathIn(folder, entry.name));
      }
    };
    await pMap(level, visit, AT_ONCE);
    await pMap(unwanted, (file) => removeWithin(file, root), AT_ONCE);
    level = below;
  }
}

/**
 * Replaces a file only if it has this version. No system renames on a condition, so a lock covers the check and the
 * rename.
 */
export async function swapFile(
  staged: StagedFile,
  target: string,
  bytes: Uint8Array,
  version: string | undefined,
): Promise<boolean> {
  let unlock: Awaited<ReturnType<typeof tryLock>>;
  let isSwapped = false;
  try {
    await staged.write(bytes);
    await staged.prepare();
    while (!(unlock = await tryLock(target))) await setTimeout(LOCK_POLL_MS);
    const found = await unlessMissing(stat(target));
    if ((found && versionOf(found)) !== version) return false;
    await staged.commit();
    return (isSwapped = true);
  } finally {
    await unlock?.();
    if (!isSwapped) await staged.abort();
  }
}

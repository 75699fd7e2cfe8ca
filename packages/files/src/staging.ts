import { constants, type Stats } from 'node:fs';
import { type FileHandle, mkdir, open, rename, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, type StagedFile } from '@rowmill/core';
import { whileWriting } from './errors.js';

/** How a system says that it can't open or sync a folder at all. */
const NO_FOLDER_SYNC = ['EISDIR', 'EINVAL', 'EPERM', 'EACCES', 'ENOTSUP'];

/** It is always opened exclusively, so it needs to be unlikely rather than unguessable. */
export function uniqueName(): string {
  return `.rowmill-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
}

export async function writeAll(handle: FileHandle, bytes: Uint8Array): Promise<void> {
  for (let at = 0; at < bytes.length;) at += (await handle.write(bytes, at)).bytesWritten;
}

/** Writes a hidden file in the target's folder, which a rename then puts in its place. */
export async function stageBeside(name: string, target: string, replaced?: Stats): Promise<StagedFile> {
  const folder = path.dirname(target);
  const temporary = path.join(folder, uniqueName());
  const firstMade = await mkdir(folder, { recursive: true });
  const removeFolders = () => removeEmptyFolders(folder, firstMade);
  // Private until it has the old file's mode, so that it is never more open than that file.
  const handle = await open(temporary, 'wx', replaced ? 0o600 : 0o666).catch(async (error: unknown) => {
    await removeFolders();
    throw error;
  });

  return named(name, {
    write: (bytes) => writeAll(handle, bytes),
    async prepare() {
      if (replaced) await takeOver(handle, replaced);
      await handle.sync();
      await handle.close();
    },
    async commit() {
      await rename(temporary, target);
      await syncFolder(folder);
    },
    async abort() {
      await handle.close().finally(() => rm(temporary, { force: true }));
      await removeFolders();
    },
  });
}

/** A pipe or a device can't be staged: what is written is gone. */
export async function writeStraight(name: string, target: string): Promise<StagedFile> {
  const handle = await open(target, constants.O_WRONLY);
  const close = () => handle.close();
  return named(name, {
    write: (bytes) => writeAll(handle, bytes),
    prepare: close,
    commit: close,
    abort: close,
  });
}

function named(name: string, file: StagedFile): StagedFile {
  return {
    write: (bytes) => whileWriting(name, file.write(bytes)),
    prepare: () => whileWriting(name, file.prepare()),
    commit: () => whileWriting(name, file.commit()),
    abort: () => whileWriting(name, file.abort()),
  };
}

async function takeOver(handle: FileHandle, replaced: Stats): Promise<void> {
  // Only root can keep another's ownership, and only a member can keep the group.
  const ignore = () => undefined;
  await handle.chown(replaced.uid, replaced.gid).catch(() => handle.chown(-1, replaced.gid).catch(ignore));
  await handle.chmod(replaced.mode & 0o777);
}

export async function syncFolder(folder: string): Promise<void> {
  try {
    const handle = await open(folder, 'r');
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    if (!NO_FOLDER_SYNC.includes(codeOf(error) ?? '')) throw error;
  }
}

/** Removes `folder` and its parents up to `top`, leaving any that someone else has put something in. */
async function removeEmptyFolders(folder: string, top: string | undefined): Promise<void> {
  for (let at = folder; top !== undefined && at.length >= top.length; at = path.dirname(at)) {
    await rmdir(at).catch(() => undefined);
  }
}

import { constants, createReadStream, type Stats } from 'node:fs';
import { type FileHandle, open, rename, rm, rmdir, stat, truncate } from 'node:fs/promises';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import type { StagedFile } from '@rowmill/core';
import { cannotGoOn, jsonNote, lastNote, type Notes, type StageHints } from '@rowmill/core/advanced';
import { EarlyFlush } from './early-flush.js';
import { isMissing, whileWriting } from './errors.js';
import { makeFolder } from './make-folder.js';
import { pathIn, realPath } from './real-path.js';
import { STAGED, stagedEnding, stagedName, sweep } from './staged-names.js';
import { syncFolder } from './sync-folder.js';

/**
 * Writes all the bytes, even if the system takes only some at a time. Without `position`, they go at the file's current
 * one.
 */
export async function writeAll(handle: FileHandle, bytes: Uint8Array, position?: number): Promise<void> {
  for (let at = 0; at < bytes.length;)
    at += (await handle.write(bytes, at, bytes.length - at, position === undefined ? null : position + at))
      .bytesWritten;
}

/** Says which file is staged, and how much of it is written. */
interface Progress {
  /** The ending of the file's name. The rest comes from the target's name, which may hold the value of a variable. */
  readonly part: string;
  length: number;
  crc: number;
}

/** Writes a hidden file in the target's folder, which a rename then puts in its place. */
export async function stageBeside(
  name: string,
  target: string,
  replaced?: Stats,
  notes?: Notes,
  hints?: StageHints,
): Promise<StagedFile> {
  const folder = path.dirname(target);
  const noted = lastNote<Progress>(notes);
  const progress = noted ?? { part: stagedEnding(notes ? 'part' : 'tmp'), length: 0, crc: 0 };
  const temporary = path.join(folder, stagedName(target, progress.part));
  const firstMade = await makeFolder(folder);
  const removeFolders = () => removeEmptyFolders(folder, firstMade);
  if (!hints?.isUnique) await sweep(target, notes !== undefined && !noted);
  // The staged file is private until it gets the old file's mode, so that it is never more open than that file.
  const opening = noted ? reopen(name, temporary, noted) : open(temporary, 'wx', replaced ? 0o600 : 0o666);
  const handle = await opening.catch(async (error: unknown) => {
    await removeFolders();
    throw error;
  });
  let isKept = noted !== undefined;
  const flusher = new EarlyFlush(handle);

  const file = named(name, {
    async write(bytes, done) {
      await writeAll(handle, bytes, progress.length);
      progress.length += bytes.length;
      flusher.wrote(bytes.length);
      if (notes && bytes.length > 0) progress.crc = crc32(bytes, progress.crc);
      done?.();
    },
    async prepare() {
      if (replaced) await takeOver(handle, replaced);
      const parents = Array.from(foldersUpTo(folder, firstMade), (made) => syncFolder(path.dirname(made)));
      await Promise.all([flusher.sync().then(() => handle.close()), ...parents]);
      return JSON.stringify(progress);
    },
    commit: () => putInPlace(temporary, target),
    async abort() {
      await handle.close().finally(() => isKept || rm(temporary, { force: true }));
      await removeFolders();
    },
  });
  const checkpoint = async () => {
    await flusher.sync();
    if (!isKept) await syncFolder(folder);
    isKept = true;
    notes?.add(jsonNote(progress));
  };
  return {
    ...file,
    checkpoint: () => whileWriting(name, checkpoint()),
  };
}

/** Renames a staged file to its target, unless that has been done. Resolves to whether the file is now in place. */
export async function publishBeside(file: string, committable: string): Promise<boolean> {
  const { part, length } = JSON.parse(committable) as Progress;
  const isWhole = async (each: string) => (await stat(each).catch(() => undefined))?.size === length;
  const move = async (target: string) => {
    const temporary = pathIn(path.dirname(target), stagedName(target, part));
    if (!(await isWhole(temporary))) return false;
    await putInPlace(temporary, target);
    return true;
  };
  // A staged file's name is made from its real target's, so finding it here shows that `file` is no link.
  if (!part.startsWith(STAGED) && (await move(file))) return true;
  const target = await realPath(file);
  if (await move(target)) return true;
  if (!(await isWhole(target))) return false;
  // The process that renamed the file may have been killed before it did this.
  await syncFolder(path.dirname(target));
  return true;
}

async function putInPlace(temporary: string, target: string): Promise<void> {
  await rename(temporary, target);
  await syncFolder(path.dirname(target));
}

/** Opens a checkpoint's staged file again. It checks the bytes up to the checkpoint, and cuts off those after it. */
async function reopen(name: string, temporary: string, { length, crc }: Progress): Promise<FileHandle> {
  let [found, sum] = [0, 0];
  try {
    for await (const block of createReadStream(temporary, {
      highWaterMark: 2 ** 20,
    }) as AsyncIterable<Buffer>) {
      if (found < length) sum = crc32(block.subarray(0, length - found), sum);
      found += block.length;
    }
  } catch (error) {
    if (!isMissing(error)) throw error;
    found = -1;
  }
  if (found < length || sum !== crc)
    throw cannotGoOn(
      'STATE_INVALID',
      'the part that earlier runs wrote of this file is missing or damaged',
      name,
    );
  await truncate(temporary, length);
  return open(temporary, 'r+');
}

/** Writes directly to a pipe or a device. Those can't be staged, so an abort takes nothing back. */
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
    write: (bytes, done) => whileWriting(name, file.write(bytes, done)),
    prepare: () => whileWriting(name, file.prepare()),
    commit: () => whileWriting(name, file.commit()),
    abort: () => whileWriting(name, file.abort()),
  };
}

async function takeOver(handle: FileHandle, replaced: Stats): Promise<void> {
  // Only root can give a file to another user, and only a member can give it to a group, so either may fail.
  const ignore = () => undefined;
  await handle.chown(replaced.uid, replaced.gid).catch(() => handle.chown(-1, replaced.gid).catch(ignore));
  await handle.chmod(replaced.mode & 0o777);
}

/** Removes `folder` and its parents up to `top`, leaving any that someone else has put something in. */
export async function removeEmptyFolders(folder: string, top: string | undefined): Promise<void> {
  for (const at of foldersUpTo(folder, top)) {
    const failure = await rmdir(at).catch((error: unknown) => error);
    if (failure && !isMissing(failure)) return;
  }
}

function* foldersUpTo(folder: string, top: string | undefined): Generator<string> {
  for (let at = folder; top !== undefined && at.length >= top.length; at = path.dirname(at)) yield at;
}

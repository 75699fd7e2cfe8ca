import { posix } from 'node:path';
import type { FileEntryWithStats } from 'ssh2';
import type { FolderEntry } from '@rowmill/core';
import { despite, type Session, STATUS } from './session.js';

/** Lists a folder, or nothing if there is none. A name that would lead out of the folder is left out. */
export async function entriesOf(session: Session, folder: string): Promise<FileEntryWithStats[]> {
  const listing = session.call<FileEntryWithStats[]>((sftp, done) => sftp.readdir(folder, done));
  return ((await listing.catch(despite(STATUS.noSuchFile))) ?? []).filter(
    ({ filename }) => !/^\.{0,2}$|\//.test(filename),
  );
}

export async function list(session: Session, folder: string): Promise<FolderEntry[]> {
  const entries = (await entriesOf(session, folder)).map(async ({ filename: name, attrs }) => {
    const isLink = attrs.isSymbolicLink();
    // A broken link counts as a file, so that opening it says what is wrong.
    const target = isLink ? await session.stat(posix.join(folder, name)).catch(despite()) : attrs;
    return { name, isFolder: target?.isDirectory() ?? false, isLink };
  });
  return Promise.all(entries);
}

/** Makes a folder and those above it, and gives the outermost one that it made. */
export async function makeFolder(session: Session, folder: string): Promise<string | undefined> {
  // An account that may only upload can't look at its folders.
  const isThere = () =>
    session.stat(folder).then(Boolean, (error: unknown) => despite(STATUS.permissionDenied)(error) ?? true);
  if (folder === posix.dirname(folder) || (await isThere())) return undefined;
  const outermost = await makeFolder(session, posix.dirname(folder));
  await session
    .call((sftp, done) => sftp.mkdir(folder, done))
    .catch(async (error: unknown) => {
      if (!(await isThere())) throw error;
    });
  return outermost ?? folder;
}

/** Removes `folder` and those above it while they are empty and inside `kept`. */
export async function removeEmptyFolders(session: Session, folder: string, kept: string): Promise<void> {
  for (let at = folder; at !== kept && at !== posix.dirname(at); at = posix.dirname(at)) {
    const removing = session.call((sftp, done) => sftp.rmdir(at, done));
    if (!(await removing.then(() => true, despite()))) return;
  }
}

export async function removeFile(session: Session, path: string): Promise<void> {
  await session.call((sftp, done) => sftp.unlink(path, done)).catch(despite(STATUS.noSuchFile));
}

import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import { codeOf } from '@rowmill/core';
import { entriesOf, removeEmptyFolders, removeFile } from './folders.js';
import { despite, type Session } from './session.js';

const HIDDEN = '.rowmill-';
const THIS_MACHINE = crc32(hostname()).toString(16);
/** Another machine's upload that has not been touched for this long is taken to be abandoned. */
const ABANDONED_SECONDS = 86_400;

/** Gives the end of a new upload's name, which says whose it is. The rest comes from the target's name. */
export function newEnding(): string {
  return `${THIS_MACHINE}-${process.pid}-${randomBytes(6).toString('hex')}.tmp`;
}

export function hiddenPath(target: string, ending: string): string {
  return posix.join(posix.dirname(target), prefixFor(target) + posix.basename(ending));
}

function prefixFor(target: string): string {
  const name = posix.basename(target);
  return `${HIDDEN}${name.replace(/[^\w-]/g, '_').slice(0, 60)}-${crc32(name).toString(16)}-`;
}

/** Removes what killed runs uploaded for a target, as far as the account may. */
export async function sweep(session: Session, target: string): Promise<void> {
  const [folder, prefix] = [posix.dirname(target), prefixFor(target)];
  for (const { filename, attrs } of (await entriesOf(session, folder).catch(despite())) ?? []) {
    if (!filename.startsWith(prefix)) continue;
    const [machine, pid] = filename.slice(prefix.length).split('-');
    const isOld = Date.now() / 1000 - attrs.mtime > ABANDONED_SECONDS;
    if (isOld || (machine === THIS_MACHINE && !isAlive(Number(pid))))
      await removeFile(session, posix.join(folder, filename)).catch(despite());
  }
}

/** Removes the uploads in a folder, at any depth, whose names are unwanted. */
export async function discard(
  session: Session,
  folder: string,
  isUnwanted: (name: string) => boolean,
  top = folder,
): Promise<void> {
  for (const { filename, attrs } of await entriesOf(session, folder)) {
    const path = posix.join(folder, filename);
    if (attrs.isDirectory()) await discard(session, path, isUnwanted, top);
    else if (filename.startsWith(HIDDEN) && isUnwanted(filename)) {
      await removeFile(session, path);
      await removeEmptyFolders(session, folder, top);
    }
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

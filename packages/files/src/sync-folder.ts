import { open } from 'node:fs/promises';
import { codeOf } from '@rowmill/core';

/** The error codes with which a system says that it can't open or sync a folder at all. */
const NO_FOLDER_SYNC = ['EISDIR', 'EINVAL', 'EPERM', 'EACCES', 'ENOTSUP'];

/** The sync that is under way for each folder, and the one that is to follow it. */
const syncs = new Map<string, { readonly running: Promise<void>; next?: Promise<void> }>();

/**
 * Makes the changes so far to a folder's entries durable. A sync that is under way may have missed them, so all who call
 * during one share the next.
 */
export function syncFolder(folder: string): Promise<void> {
  const current = syncs.get(folder);
  if (current) {
    const again = () => syncFolder(folder);
    return (current.next ??= current.running.then(again, again));
  }
  const running = syncNow(folder).finally(() => syncs.delete(folder));
  syncs.set(folder, { running });
  return running;
}

async function syncNow(folder: string): Promise<void> {
  try {
    const handle = await open(folder, 'r');
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    if (!NO_FOLDER_SYNC.includes(codeOf(error) ?? '')) throw error;
  }
}

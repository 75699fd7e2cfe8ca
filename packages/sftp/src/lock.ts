import { setTimeout } from 'node:timers/promises';
import { hiddenPath } from './hidden-names.js';
import { despite, type Session } from './session.js';

/** A lock is held for a few requests, so one that stays the same for this long was left by a killed run. */
const STALE_MS = 30_000;
const RETRY_MS = 100;
/** A lock that has just been released is missing too, but not this many times in a row. */
const MOST_MISSES = 20;

/** Does some work while no other run does on the same file. The lock is a folder, since only one can make it. */
export async function withLock<Result>(
  session: Session,
  target: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = hiddenPath(target, 'lock');
  const release = () => session.call((sftp, done) => sftp.rmdir(lock, done)).catch(despite());
  let [seen, misses] = [{ madeAt: -1, since: 0 }, 0];
  for (;;) {
    const refusal = await session.call((sftp, done) => sftp.mkdir(lock, done)).catch((error: Error) => error);
    if (!refusal) return work().finally(release);
    const held = await session.stat(lock);
    misses = held ? 0 : misses + 1;
    if (misses > MOST_MISSES) throw refusal;
    if (held && held.mtime !== seen.madeAt) seen = { madeAt: held.mtime, since: Date.now() };
    else if (held && Date.now() - seen.since > STALE_MS)
      await session.call((sftp, done) => sftp.rmdir(lock, done));
    await setTimeout(RETRY_MS);
  }
}

import { setTimeout } from 'node:timers/promises';
import type { Stats } from 'ssh2';
import { type OpenFile, RowmillError } from '@rowmill/core';
import { changed, whileReading } from './errors.js';
import { despite, type Session } from './session.js';

/** SFTP gives times in whole seconds. This allows for a server whose clock is a little behind. */
const TICK_MS = 1200;

export function versionOf({ size, mtime }: Stats): string {
  return `${size} ${mtime}`;
}

/**
 * Describes a file so that any later change gives it another version. A file that was written in this very second could
 * be written again in it, so that second is waited out.
 */
export async function settled<Found extends Stats | undefined>(
  describe: () => Promise<Found>,
): Promise<Found> {
  const stats = await describe();
  const wait = Math.min(1000 * (stats?.mtime ?? 0) + TICK_MS - Date.now(), TICK_MS);
  if (!(wait > 0)) return stats;
  await setTimeout(wait);
  return describe();
}

/** A file on a server, held open so that a rename over it can't change what is read. */
export class RemoteFile implements OpenFile {
  private constructor(
    readonly name: string,
    private readonly session: Session,
    private readonly handle: Buffer,
    private readonly opened: Stats,
    private readonly signal?: AbortSignal,
  ) {}

  static async open(session: Session, path: string, name: string, signal?: AbortSignal): Promise<RemoteFile> {
    const refuse = (message: string) => new RowmillError('READ_FAILED', message, { file: name });
    const found = await settled(() => session.call<Stats>((sftp, done) => sftp.stat(path, done)));
    if (found.isDirectory())
      throw refuse('this is a folder. Give the path of a file, or end it in / for a folder of parts.');
    if (found.size === undefined)
      throw refuse("the server doesn't say how long the file is, so half of it could pass for all");
    const handle = await session.call<Buffer>((sftp, done) => sftp.open(path, 'r', done));
    return new RemoteFile(name, session, handle, found, signal);
  }

  get size(): number {
    return this.opened.size;
  }

  get version(): string | undefined {
    return this.opened.mtime === undefined ? undefined : versionOf(this.opened);
  }

  get modified(): Date | undefined {
    return this.opened.mtime === undefined ? undefined : new Date(1000 * this.opened.mtime);
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const { session, handle } = this;
    const bytes = Buffer.allocUnsafeSlow(Math.max(Math.min(length, this.size - offset), 0));
    const reading = session.transfer(bytes.length, async (at, most) => {
      this.signal?.throwIfAborted();
      const count = await session.call<number>((sftp, done) =>
        sftp.read(handle, bytes, at, most, offset + at, done),
      );
      if (count === 0) throw changed(this.name);
      return count;
    });
    await whileReading(this.name, reading);
    return new Uint8Array(bytes.buffer);
  }

  async assertUnchanged(): Promise<void> {
    if (this.signal?.aborted) return;
    const describing = this.session.call<Stats>((sftp, done) => sftp.fstat(this.handle, done));
    if (versionOf(await whileReading(this.name, describing)) !== versionOf(this.opened))
      throw changed(this.name);
  }

  async close(): Promise<void> {
    // The server frees the handles of a connection that has ended.
    if (this.session.isOpen)
      await this.session.call((sftp, done) => sftp.close(this.handle, done)).catch(despite());
  }
}

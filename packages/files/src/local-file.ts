import type { Stats } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import type { OpenFile } from '@rowmill/core';
import { changed, whileReading } from './errors.js';

/**
 * Gives a file's version. It includes the time of the last change, which can't be set back as that of the last write
 * can.
 */
export function versionOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

/** A regular file, held open so that a rename over it can't change what is read. */
export class LocalFile implements OpenFile {
  constructor(
    readonly name: string,
    private readonly handle: FileHandle,
    private readonly opened: Stats,
  ) {}

  get size(): number {
    return this.opened.size;
  }

  get version(): string {
    return versionOf(this.opened);
  }

  get modified(): Date {
    return this.opened.mtime;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = Buffer.allocUnsafeSlow(Math.max(Math.min(length, this.size - offset), 0));
    for (let filled = 0; filled < bytes.length;) {
      const reading = this.handle.read(bytes, filled, bytes.length - filled, offset + filled);
      const { bytesRead } = await whileReading(this.name, reading);
      if (bytesRead === 0) throw changed(this.name);
      filled += bytesRead;
    }
    return new Uint8Array(bytes.buffer);
  }

  async assertUnchanged(): Promise<void> {
    const now = await whileReading(this.name, this.handle.stat());
    if (now.size !== this.size || now.mtimeMs !== this.opened.mtimeMs) throw changed(this.name);
  }

  close(): Promise<void> {
    return whileReading(this.name, this.handle.close());
  }
}

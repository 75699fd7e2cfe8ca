import { type FileHandle, mkdir, open, rm } from 'node:fs/promises';
import path from 'node:path';
import { syncFolder, writeAll } from './staging.js';

const OWNER_ONLY = 0o600;
const COPY_BYTES = 2 ** 20;

/** Text that waits in a private file, is then appended to its target, and can be cut off again until it is kept. */
export class AppendLog {
  #waiting = 0;
  #target?: FileHandle;
  /** The length to go back to, while something is published but not kept. */
  #undo?: number;

  constructor(
    private readonly file: string,
    private readonly spool: FileHandle,
  ) {}

  async add(text: string): Promise<void> {
    const bytes = Buffer.from(text);
    await writeAll(this.spool, bytes);
    this.#waiting += bytes.length;
  }

  async publish(): Promise<void> {
    if (this.#waiting === 0) return;
    await mkdir(path.dirname(this.file), { recursive: true });
    const target = (this.#target ??= await open(this.file, 'a+', OWNER_ONLY));
    const { size, mode } = await target.stat();
    if ((mode & 0o077) !== 0) await target.chmod(OWNER_ONLY);
    this.#undo ??= size;
    const bytes = Buffer.alloc(COPY_BYTES);
    await target.read(bytes, 0, 1, Math.max(size - 1, 0));
    if (size > 0 && bytes[0] !== 0x0a) await writeAll(target, Buffer.from('\n'));

    const end = (await this.spool.stat()).size;
    while (this.#waiting > 0) {
      const { bytesRead } = await this.spool.read(bytes, 0, bytes.length, end - this.#waiting);
      await writeAll(target, bytes.subarray(0, bytesRead));
      this.#waiting -= bytesRead;
    }
    await target.sync();
    if (size === 0) await syncFolder(path.dirname(this.file));
  }

  keep(): void {
    this.#undo = undefined;
  }

  async close(): Promise<void> {
    try {
      if (this.#undo === 0) await rm(this.file);
      else if (this.#undo !== undefined) await this.#target?.truncate(this.#undo);
    } finally {
      await Promise.all([this.#target?.close(), this.spool.close()]);
    }
  }
}

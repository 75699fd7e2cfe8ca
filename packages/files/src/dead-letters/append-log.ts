import { type FileHandle, lstat, open, rm, stat, truncate } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../errors.js';
import { makeFolder } from '../make-folder.js';
import { writeAll } from '../staging.js';
import { syncFolder } from '../sync-folder.js';

const OWNER_ONLY = 0o600;

/**
 * Appends lines to a file so that they can be taken back. They wait in a private file, are then appended to the target,
 * and can be cut off again until they are kept.
 */
export class AppendLog {
  readonly #waiting: number[] = [];
  #published = 0;
  #target?: FileHandle;
  #isNew = false;
  /** The range of the target's bytes that is published, but not yet kept. */
  #unkept?: { start: number; end: number };

  constructor(
    private readonly file: string,
    private readonly spool: FileHandle,
  ) {}

  async add(text: string): Promise<void> {
    const bytes = Buffer.from(text);
    await writeAll(this.spool, bytes);
    if (bytes.length > 0) this.#waiting.push(bytes.length);
  }

  async publish(): Promise<void> {
    if (this.#waiting.length === 0) return;
    await makeFolder(path.dirname(this.file));
    // The target is opened anew, since a replay may have put a new file at its path.
    if (!this.#unkept) await this.#closeTarget();
    if (!this.#target) this.#isNew = !(await lstat(this.file).catch(() => undefined));
    const target = (this.#target ??= await open(this.file, 'a+', OWNER_ONLY));
    const { size, mode } = await target.stat();
    if ((mode & 0o077) !== 0) await target.chmod(OWNER_ONLY);
    const unkept = (this.#unkept ??= { start: size, end: size });
    const append = async (bytes: Buffer) => {
      unkept.end += bytes.length;
      await writeAll(target, bytes);
    };
    const { buffer: last } = await target.read(Buffer.alloc(1), 0, 1, Math.max(size - 1, 0));
    if (size > 0 && last[0] !== 0x0a) await append(Buffer.from('\n'));

    // Each write is of whole lines, so that another process's can only fall between them.
    for (const length of this.#waiting.splice(0)) {
      await append((await this.spool.read(Buffer.alloc(length), 0, length, this.#published)).buffer);
      this.#published += length;
    }
    await target.sync();
    if (size === 0) await syncFolder(path.dirname(this.file));
  }

  keep(): void {
    this.#unkept = undefined;
  }

  async close(): Promise<void> {
    try {
      await this.#takeBack();
    } finally {
      await Promise.all([this.#closeTarget(), this.spool.close()]);
    }
  }

  async #closeTarget(): Promise<void> {
    await this.#target?.close();
    this.#target = undefined;
  }

  async #takeBack(): Promise<void> {
    if (!this.#target || !this.#unkept) return;
    const { start, end } = this.#unkept;
    const own = await this.#target.stat({ bigint: true });
    const found = await unlessMissing(stat(this.file, { bigint: true }));
    // Another process has added lines or put a new file at the path, and those lines must not be cut off.
    if (own.size > end || found?.ino !== own.ino) return;
    // Windows can't truncate a file through a handle that was opened to append.
    await this.#closeTarget();
    await (this.#isNew && start === 0 ? rm(this.file) : truncate(this.file, start));
  }
}

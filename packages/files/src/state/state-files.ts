import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import type { LogAddition, StateKey, StateStore, StoredState } from '@rowmill/core/advanced';
import { unlessMissing, whileReading, whileWriting } from '../errors.js';
import { writeAll } from '../staging.js';
import { syncFolder } from '../sync-folder.js';

/**
 * Stores a pipeline's state as two files: its head, which a rename replaces, and its log. The log may hold keys of
 * rows, so only the owner can read the files.
 */
export class StateFiles implements StateStore {
  readonly name: string;
  /** What the names of all the files of this pipeline and purpose start with. */
  readonly #family: string;
  readonly #stem: string;

  constructor(
    private readonly folder: string,
    { name, purpose, destination }: StateKey,
  ) {
    // The hash tells apart the names that differ only in what a file's name can't hold.
    const hash = createHash('sha256').update(name).digest('hex').slice(0, 12);
    this.#family = `${name.replace(/[^\w-]/g, '_').slice(0, 60)}-${hash}.${purpose}`;
    this.#stem = destination === undefined ? `${this.#family}.` : `${this.#family}-${destination}.`;
    this.name = path.join(path.basename(folder), `${this.#stem}json`);
  }

  async load(): Promise<StoredState | undefined> {
    const read = (ending: string) => whileReading(this.name, unlessMissing(readFile(this.#path(ending))));
    const head = await read('json');
    return (
      head && {
        head: head.toString(),
        readLog: async (id) => (await read(`${path.basename(id)}.log`)) ?? new Uint8Array(0),
      }
    );
  }

  async otherHeads(): Promise<string[]> {
    const files = (await whileReading(this.name, unlessMissing(readdir(this.folder)))) ?? [];
    const others = files.filter(
      (file) => file.startsWith(this.#family) && file.endsWith('.json') && !file.startsWith(this.#stem),
    );
    // A head that can't be read is passed over, since it belongs to another destination.
    return Promise.all(others.map((file) => readFile(path.join(this.folder, file), 'utf8').catch(() => '')));
  }

  save(head: string, log: LogAddition): Promise<void> {
    return whileWriting(this.name, this.#save(head, log));
  }

  clear(): Promise<void> {
    return whileWriting(this.name, this.#clear());
  }

  async #save(head: string, { id, offset, bytes }: LogAddition): Promise<void> {
    if (await mkdir(this.folder, { recursive: true })) await syncFolder(path.dirname(this.folder));
    if (bytes.length > 0) await this.#write(`${id}.log`, offset, bytes);
    if (bytes.length > 0 && offset === 0) await syncFolder(this.folder);
    await this.#write('next', 0, Buffer.from(`${head}\n`));
    await rename(this.#path('next'), this.#path('json'));
    await syncFolder(this.folder);
    if (offset === 0) await this.#removeAllBut('json', `${id}.log`);
  }

  async #clear(): Promise<void> {
    await rm(this.#path('json'), { force: true });
    await this.#removeAllBut();
    await unlessMissing(syncFolder(this.folder));
    await rmdir(this.folder).catch(() => undefined);
  }

  async #write(ending: string, offset: number, bytes: Uint8Array): Promise<void> {
    const handle = await open(this.#path(ending), constants.O_CREAT | constants.O_WRONLY, 0o600);
    try {
      await handle.truncate(offset);
      await writeAll(handle, bytes, offset);
      await handle.sync();
    } finally {
      await handle.close();
    }
  }

  async #removeAllBut(...endings: string[]): Promise<void> {
    for (const file of (await unlessMissing(readdir(this.folder))) ?? []) {
      if (file.startsWith(this.#stem) && !endings.includes(file.slice(this.#stem.length)))
        await rm(path.join(this.folder, file));
    }
  }

  #path(ending: string): string {
    return path.join(this.folder, this.#stem + ending);
  }
}

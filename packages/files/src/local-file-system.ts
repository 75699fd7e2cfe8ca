import { open, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import type { FileSystem, FolderEntry, OpenFile, StagedFile } from '@rowmill/core';
import type { Notes, StageHints } from '@rowmill/core/advanced';
import {
  FileSystemError,
  isAFolder,
  isMissing,
  unlessMissing,
  whileReading,
  whileWriting,
} from './errors.js';
import { LocalFile } from './local-file.js';
import { PathValidator } from './path-validator.js';
import { pathIn, realPath } from './real-path.js';
import { spool } from './spool.js';
import { publishBeside, stageBeside, writeStraight } from './staging.js';

/**
 * The storage for files on this machine. It stages each file beside its target, and publishes it with a rename.
 *
 * @example
 * const storage = new LocalFileSystem('uploads'); // Refuses any path that leads out of uploads/.
 */
export class LocalFileSystem implements FileSystem {
  readonly resumes = true;
  readonly base?: string;
  readonly #folder: string;
  readonly #validator?: PathValidator;

  /**
   * @param basePath Confines every path to this folder, and relative ones start there.
   * @param options.folder Where relative paths start otherwise, `basePath` itself included.
   */
  constructor(basePath?: string, { folder = '.' }: { folder?: string } = {}) {
    this.base = basePath;
    this.#folder = pathIn(process.cwd(), folder);
    if (basePath !== undefined) this.#validator = new PathValidator(pathIn(this.#folder, basePath));
  }

  open(file: string, signal?: AbortSignal): Promise<OpenFile> {
    return whileReading(file, this.#open(file, signal));
  }

  stage(file: string, notes?: Notes, hints?: StageHints): Promise<StagedFile> {
    return whileWriting(file, this.#stage(file, notes, hints));
  }

  publish(file: string, committable: string): Promise<boolean> {
    return whileWriting(
      file,
      this.#locate(file).then((located) => publishBeside(located, committable)),
    );
  }

  list(folder: string): Promise<FolderEntry[]> {
    return whileReading(folder, this.#list(folder));
  }

  async hasFolder(folder: string): Promise<boolean> {
    const finding = this.#locate(folder).then((located) => unlessMissing(stat(located)));
    return (await whileReading(folder, finding))?.isDirectory() ?? false;
  }

  async remove(file: string, folder: string): Promise<void> {
    const { removeWithin } = await import('./local-folders.js');
    // A link is removed, rather than what it leads to.
    const located = pathIn(await this.#locate(path.dirname(file)), path.basename(file));
    await whileWriting(file, removeWithin(located, await this.#locate(folder)));
  }

  async discard(folder: string, isUnwanted: (name: string) => boolean): Promise<void> {
    const { discardStaged } = await import('./local-folders.js');
    await whileWriting(folder, discardStaged(await this.#locate(folder), isUnwanted));
  }

  async swap(
    file: string,
    bytes: Uint8Array,
    version: string | undefined,
    hints?: StageHints,
  ): Promise<boolean> {
    const { swapFile } = await import('./local-folders.js');
    const target = await whileWriting(file, this.#locate(file).then(realPath));
    return whileWriting(file, swapFile(await this.stage(file, undefined, hints), target, bytes, version));
  }

  async identify(file: string): Promise<string | undefined> {
    try {
      // A pipe such as /dev/fd/63 is there, although its real path is not.
      const located = await this.#locate(file);
      const stats = await stat(located, { bigint: true }).catch(() => undefined);
      if (!stats) return `file:${await realPath(located)}`;
      return stats.isFile() ? `inode:${stats.dev}:${stats.ino}` : undefined;
    } catch {
      // Opening the file will fail too, and say why.
      return undefined;
    }
  }

  async #locate(file: string): Promise<string> {
    return this.#validator?.validate(file) ?? pathIn(this.#folder, file);
  }

  async #list(folder: string): Promise<FolderEntry[]> {
    const located = await this.#locate(folder);
    const entries = await readdir(located, { withFileTypes: true }).catch((error: unknown) => {
      if (!isMissing(error)) throw error;
      return [];
    });
    return Promise.all(
      entries.map(async (entry) => {
        const isLink = entry.isSymbolicLink();
        // A broken link counts as a file, so that opening it says what is wrong.
        const target = isLink ? await stat(pathIn(located, entry.name)).catch(() => entry) : entry;
        return { name: entry.name, isFolder: target.isDirectory(), isLink };
      }),
    );
  }

  async #open(file: string, signal?: AbortSignal): Promise<OpenFile> {
    const handle = await open(await this.#locate(file), 'r');
    const stats = await handle.stat();
    if (stats.isFile()) return new LocalFile(file, handle, stats);
    if (!stats.isDirectory()) return spool(file, handle.createReadStream(), signal);
    await handle.close();
    throw isAFolder(file, 'READ_FAILED');
  }

  async #stage(file: string, notes?: Notes, hints?: StageHints): Promise<StagedFile> {
    const located = await this.#locate(file);
    // A unique name is neither a link nor an old file, so the path needs no look-up. The exceptions are one with `..`,
    // which may come after a link, and one through a link to a folder that is yet to be made.
    if (hints?.isUnique && !located.split(/[\\/]/).includes('..')) {
      const staged = await unlessMissing(stageBeside(file, path.resolve(located), undefined, notes, hints));
      if (staged) return staged;
    }
    const existing = await stat(located).catch((error: unknown) => {
      if (!isMissing(error)) throw error;
    });
    if (existing?.isDirectory() || /[\\/]$/.test(file)) throw isAFolder(file, 'WRITE_FAILED');
    if (existing && !existing.isFile() && notes)
      throw new FileSystemError('WRITE_FAILED', 'a checkpoint needs an ordinary file', { file });
    if (existing && !existing.isFile()) return writeStraight(file, located);
    return stageBeside(file, await realPath(located), existing ?? undefined, notes, hints);
  }
}

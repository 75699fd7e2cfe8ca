import pMap from 'p-map';
import { codeOf, type FileSystem, RowmillError } from '@rowmill/core';
import { isHidden } from './hive.js';
import { hintsFor, OWN_FOLDER, tagIn } from './tags.js';

/** How many files to handle at once. Each costs a sync or a request, most of which is waiting. */
export const AT_ONCE = { concurrency: 16 };
const NEEDED = ['list', 'publish', 'remove', 'discard', 'swap'] as const;

export type PartStorage = FileSystem & Required<Pick<FileSystem, (typeof NEEDED)[number]>>;

/** A folder in some storage. Its own path ends in `/`, and its methods take paths that are relative to it. */
export class Folder<Storage extends FileSystem = PartStorage> {
  constructor(
    readonly path: string,
    readonly storage: Storage,
  ) {}

  static writable(path: string, storage: FileSystem): Folder {
    if (NEEDED.some((member) => !storage[member]))
      throw new RowmillError('CONFIG_INVALID', "this storage can't hold a folder of parts");
    return new Folder(path.replace(/\/?$/, '/'), storage as PartStorage);
  }

  /** Reads a whole file, or gives undefined if there is no such file. */
  async read(name: string): Promise<{ bytes: Uint8Array; version?: string } | undefined> {
    try {
      const file = await this.storage.open(this.path + name);
      return { bytes: await file.read(0, file.size).finally(() => file.close()), version: file.version };
    } catch (error) {
      if (codeOf(error) === 'FILE_NOT_FOUND') return undefined;
      // The file was replaced between being opened and being read.
      if (codeOf(error) === 'SOURCE_CHANGED') return this.read(name);
      throw error;
    }
  }

  async write(name: string, bytes: Uint8Array): Promise<void> {
    const file = await this.storage.stage(this.path + name, undefined, hintsFor(name));
    try {
      await file.write(bytes);
      await file.prepare();
      await file.commit();
    } catch (error) {
      await file.abort().catch(() => undefined);
      throw error;
    }
  }

  /** Lists the files at any depth that aren't hidden, in name order. */
  async files(): Promise<string[]> {
    const files: string[] = [];
    for (let level = ['']; level.length > 0;) {
      const below: string[] = [];
      const visit = async (folder: string) => {
        for (const { name, isFolder, isLink } of (await this.storage.list?.(this.path + folder)) ?? []) {
          if (isHidden(name)) continue;
          if (!isFolder) files.push(folder + name);
          else if (!isLink) below.push(`${folder}${name}/`);
        }
      };
      await pMap(level, visit, AT_ONCE);
      level = below;
    }
    return files.sort();
  }

  async remove(this: Folder, names: readonly string[]): Promise<void> {
    await pMap(names, (name) => this.storage.remove(this.path + name, this.path), AT_ONCE);
  }

  /** Removes all that some runs have staged or noted, but no part that is published. */
  async discard(this: Folder, isUnwanted: (tag: string) => boolean): Promise<void> {
    const isTheirs = (name: string) => tagIn(name) !== undefined && isUnwanted(tagIn(name) as string);
    // Notes may hold rows, so they go first: a storage may refuse to list what is staged.
    const notes = await this.storage.list(this.path + OWN_FOLDER);
    await this.remove(notes.filter(({ name }) => isTheirs(name)).map(({ name }) => OWN_FOLDER + name));
    await this.storage.discard(this.path, isTheirs);
  }
}

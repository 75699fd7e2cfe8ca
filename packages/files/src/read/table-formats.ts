import { posix } from 'node:path';
import { type FileSystem, type FolderEntry, isFailure, quoted } from '@rowmill/core';
import { FileSystemError } from '../errors.js';
import { extensionOf } from '../glob.js';
import { LocalFileSystem } from '../local-file-system.js';

/** Each format has a folder of its own at the table's root, and `holds` matches a name in that folder. */
const TABLE_FORMATS = [
  { name: 'a Delta Lake', folder: '_delta_log', holds: /./ },
  { name: 'a Hudi', folder: '.hoodie', holds: /./ },
  { name: 'an Iceberg', folder: 'metadata', holds: /\.metadata\.json(\.gz)?$/ },
];

/** How many folders above a relative path's starting point are searched for a table's log. */
const MOST_LEVELS_UP = 8;
const FOLDERS_AT_ONCE = 16;

/**
 * Refuses the files of a table format, whose log alone says which of them are live. It lists folders for the search of a
 * source's files, and so needn't ask the storage again about those.
 */
export class TableFormatGuard {
  /** For each folder that was listed, the folders in it that a table format may have made. */
  readonly #listed = new Map<string, string[]>();
  /** The storage to search for files in. */
  readonly watched: FileSystem;

  constructor(private readonly storage: FileSystem) {
    this.watched = {
      open: (path, signal) => storage.open(path, signal),
      stage: (path, notes, hints) => storage.stage(path, notes, hints),
      list: storage.list && ((folder) => this.#list(folder)),
    };
  }

  /** Fails if a Parquet file among these lies at any depth in a table's folder. `source` is the folder or the glob. */
  async check(source: string, files: readonly string[]): Promise<void> {
    const folders = new Set<string>();
    for (const file of files.filter((each) => extensionOf(each) === '.parquet')) {
      let folder: string | undefined = file.slice(0, file.lastIndexOf('/') + 1);
      for (; folder !== undefined && !folders.has(folder); folder = this.#parentOf(folder))
        folders.add(folder);
    }
    if (folders.size === 0) return;
    const roots = [...folders];
    const { default: pMap } = await import('p-map');
    const found = await pMap(roots, (folder) => this.#formatAt(folder), { concurrency: FOLDERS_AT_ONCE });
    const at = found.findIndex(Boolean);
    if (at < 0) return;
    const root = quoted(roots[at] || './');
    const message = `${root} is ${found[at]} table, whose files also hold rows that were deleted or replaced. Export it to plain Parquet with a program that reads its log, such as Spark or DuckDB.`;
    throw new FileSystemError('MALFORMED_FILE', message, { file: source });
  }

  async #list(folder: string): Promise<FolderEntry[]> {
    const entries = (await this.storage.list?.(folder)) ?? [];
    const marks = entries.filter(({ name }) => TABLE_FORMATS.some((format) => format.folder === name));
    this.#listed.set(
      folder === '.' ? '' : folder,
      marks.map(({ name }) => name),
    );
    return entries;
  }

  async #formatAt(root: string): Promise<string | undefined> {
    const marks = this.#listed.get(root);
    const candidates = TABLE_FORMATS.filter(({ folder }) => marks?.includes(folder) ?? true);
    const listings = await Promise.all(
      candidates.map(async ({ folder }) =>
        // A source may well have no right to the folders above its own.
        this.storage.list?.(`${root}${folder}/`).catch((error: unknown) => {
          if (marks || !isFailure(error)) throw error;
          return [];
        }),
      ),
    );
    return candidates.find(({ holds }, at) => listings[at]?.some(({ name }) => holds.test(name)))?.name;
  }

  /**
   * Gives the folder above one, if there is any to search. A folder ends in `/`, or is empty if it is where relative
   * paths start.
   */
  #parentOf(folder: string): string | undefined {
    if (this.storage instanceof LocalFileSystem) {
      const parent = posix.join(folder, '../').replace(/^\.\/$/, '');
      return parent.startsWith('../'.repeat(MOST_LEVELS_UP + 1)) ? undefined : parent;
    }
    return /^([^/]+:\/\/[^/]*\/)?$/.test(folder) ? undefined : folder.replace(/[^/]*\/$/, '');
  }
}

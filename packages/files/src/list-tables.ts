import { posix } from 'node:path';
import type { Context, FileSystem, FolderEntry, TabularReader } from '@rowmill/core';
import type { ListedTable, TableListing } from '@rowmill/core/advanced';
import type { Reached } from './archives/archives.js';
import { FileSystemError } from './errors.js';
import { expandGlob, extensionOf, isFolderPath } from './glob.js';
import { withoutGz } from './gzip.js';
import { Folder } from './parts/folder.js';
import { isHidden } from './parts/hive.js';
import { dataAmong } from './read/data-among.js';
import { type Open, OpenFiles } from './read/open-files.js';

/** Matches hidden files, those with which Excel marks a workbook as open, and the markers of Spark and Hadoop. */
const PASSED_OVER = /^(\.|~\$|_[A-Z]+$)/;
const OF_ANOTHER_FORMAT = 'is a file of another format than the tables';

/**
 * Lists the tables at a path. Each file of a folder or a glob is one, or one for each of its sheets, and so is each
 * subfolder of parts.
 */
export class FileTables {
  constructor(
    private readonly storage: FileSystem,
    private readonly open: Open,
    private readonly readerFor: (extension: string) => TabularReader | undefined,
    private readonly context: Context,
  ) {}

  async list(path: string): Promise<TableListing> {
    if (isFolderPath(path, this.storage)) return this.#inFolder(path);
    const paths = await expandGlob(path, this.storage);
    if (paths[0] !== path) return { tables: await this.#inFiles(paths) };
    const sheets = await this.#sheetsOf(path);
    return { tables: sheets ?? [{ name: nameOf(path) }] };
  }

  /**
   * Lists each member of some archives, at any depth, or gives undefined if there is no archive.
   * @param pathTo Gives the path by which a source reads a member.
   */
  async inArchives(
    archives: AsyncIterable<Reached>,
    pathTo: (member: string, archive: string) => string,
  ): Promise<TableListing | undefined> {
    let listing: TableListing | undefined;
    for await (const { archive, wanted } of archives) {
      const isGlob = wanted !== undefined && !wanted.endsWith('/');
      const paths = isGlob
        ? await expandGlob(wanted, archive)
        : archive.paths.filter((path) => path.startsWith(wanted ?? ''));
      const data = new Set(isGlob ? paths : dataAmong(paths, this.readerFor));
      const others = paths
        .filter((path) => !data.has(path))
        .map((path) => ({ name: path.slice(archive.path.length + 1), reason: OF_ANOTHER_FORMAT }));
      const tables = await this.#inFiles([...data], (member) => pathTo(member, archive.path));
      listing = {
        tables: [...(listing?.tables ?? []), ...tables],
        others: [...(listing?.others ?? []), ...others],
      };
    }
    return listing;
  }

  async #inFolder(folder: string): Promise<TableListing> {
    if ((await this.storage.hasFolder?.(folder)) === false)
      throw new FileSystemError('FILE_NOT_FOUND', 'there is no such folder. Check the path.', {
        file: folder,
      });
    const entries = ((await this.storage.list?.(folder)) ?? [])
      .filter(({ name }) => !PASSED_OVER.test(name))
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    if (isOneTable(entries)) return { tables: [{ name: unescaped(posix.basename(folder)) }] };

    const files = entries.filter(({ isFolder }) => !isFolder).map(({ name }) => name);
    const data = dataAmong(files, this.readerFor);
    const tables = await this.#inFiles(data.map((name) => folder + name));
    const others = files
      .filter((name) => !data.includes(name))
      .map((name) => ({ name, reason: OF_ANOTHER_FORMAT }));
    for (const { name } of entries.filter(({ isFolder }) => isFolder)) {
      const path = `${folder}${name}/`;
      const inside = await new Folder(path, this.storage).files();
      if (dataAmong(inside, this.readerFor).length > 0)
        tables.push({ name: unescaped(name), options: { path } });
      else others.push({ name, reason: 'is a folder with no file that can be read' });
    }
    return { tables, others };
  }

  /** A file with several sheets gives `file_sheet` for each. */
  async #inFiles(paths: readonly string[], pathTo = (path: string) => path): Promise<ListedTable[]> {
    const tables: ListedTable[] = [];
    for (const path of paths) {
      const sheets = (await this.#sheetsOf(path)) ?? [{ name: '' }];
      const plain = sheets.filter(({ onlyByName }) => !onlyByName);
      for (const sheet of sheets) {
        const name =
          plain.length === 1 && plain[0] === sheet ? nameOf(path) : `${nameOf(path)}_${sheet.name}`;
        tables.push({ ...sheet, name, options: { path: pathTo(path), ...sheet.options } });
      }
    }
    return tables;
  }

  async #sheetsOf(path: string): Promise<ListedTable[] | undefined> {
    const { storage, context } = this;
    const reader = this.readerFor(extensionOf(path));
    if (!reader?.tables) return undefined;
    if (storage.isStream)
      throw new FileSystemError(
        'READ_FAILED',
        "standard input can't be read once for each table. Save it as a file.",
        { file: path },
      );
    const files = new OpenFiles(this.open, reader, context);
    try {
      const sheets = await reader.tables(await files.open({ path }), context);
      return sheets.map(({ options, ...sheet }) => ({ ...sheet, options: options && { format: options } }));
    } finally {
      await files.close();
    }
  }
}

/** Tells whether a folder is itself a folder of parts: one with Rowmill's manifest, Hive's partitions or Spark's parts. */
function isOneTable(entries: readonly FolderEntry[]): boolean {
  if (entries.some(({ name, isFolder }) => isFolder && ['_rowmill', '_delta_log'].includes(name)))
    return true;
  const shown = entries.filter(({ name }) => !isHidden(name));
  const isPart = ({ name, isFolder }: FolderEntry) => (isFolder ? /^[^=]+=/ : /^part-\d/).test(name);
  return shown.length > 0 && shown.every(isPart);
}

function nameOf(file: string): string {
  return unescaped(
    posix.parse(withoutGz(process.platform === 'win32' ? file.replaceAll('\\', '/') : file)).name,
  );
}

/** Gives a table its name back, where Rowmill escaped it to name a file. */
function unescaped(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

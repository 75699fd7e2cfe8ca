import { posix } from 'node:path';
import type { Context, FileSystem, FolderEntry, TabularReader } from '@rowmill/core';
import { isWebUrl, type ListedTable, type TableListing } from '@rowmill/core/advanced';
import { FileSystemError } from './errors.js';
import { expandGlob, extensionOf } from './glob.js';
import { withoutGz } from './gzip.js';
import { Folder } from './parts/folder.js';
import { isHidden } from './parts/hive.js';
import { DOUBTFUL_EXTENSIONS } from './parts/list-parts.js';
import { OpenFiles } from './read/open-files.js';

/** Matches hidden files, those with which Excel marks a workbook as open, and the markers of Spark and Hadoop. */
const PASSED_OVER = /^(\.|~\$|_[A-Z]+$)/;

/**
 * Lists the tables at a path. Each file of a folder or a glob is one, or one for each of its sheets, and so is each
 * subfolder of parts.
 */
export class FileTables {
  constructor(
    private readonly storage: FileSystem,
    private readonly readerFor: (extension: string) => TabularReader | undefined,
    private readonly context: Context,
  ) {}

  async list(path: string): Promise<TableListing> {
    if (path.endsWith('/') && !isWebUrl(path)) return this.#inFolder(path);
    const paths = await expandGlob(path, this.storage);
    if (paths[0] !== path) return { tables: await this.#inFiles(paths) };
    const sheets = await this.#sheetsOf(path);
    return { tables: sheets ?? [{ name: nameOf(path) }] };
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
    const data = this.#dataAmong(files);
    const tables = await this.#inFiles(data.map((name) => folder + name));
    const others = files
      .filter((name) => !data.includes(name))
      .map((name) => ({ name, reason: 'is a file of another format than the tables' }));
    for (const { name } of entries.filter(({ isFolder }) => isFolder)) {
      const path = `${folder}${name}/`;
      const inside = await new Folder(path, this.storage).files();
      if (this.#dataAmong(inside).length > 0) tables.push({ name: unescaped(name), options: { path } });
      else others.push({ name, reason: 'is a folder with no file that can be read' });
    }
    return { tables, others };
  }

  #dataAmong(names: readonly string[]): string[] {
    const readable = names.filter((name) => this.readerFor(extensionOf(name)));
    const plain = readable.filter((name) => !DOUBTFUL_EXTENSIONS.includes(extensionOf(name)));
    return plain.length > 0 ? plain : readable;
  }

  /** A file with several sheets gives `file_sheet` for each. */
  async #inFiles(paths: readonly string[]): Promise<ListedTable[]> {
    const tables: ListedTable[] = [];
    for (const path of paths) {
      const sheets = (await this.#sheetsOf(path)) ?? [{ name: '' }];
      const plain = sheets.filter(({ onlyByName }) => !onlyByName);
      for (const sheet of sheets) {
        const name =
          plain.length === 1 && plain[0] === sheet ? nameOf(path) : `${nameOf(path)}_${sheet.name}`;
        tables.push({ ...sheet, name, options: { path, ...sheet.options } });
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
    const files = new OpenFiles((each) => storage.open(each, context.signal), reader, context);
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

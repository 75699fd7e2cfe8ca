import {
  type Batch,
  type Context,
  type FileSystem,
  type ReadContext,
  RowmillError,
  type Source,
  type TabularReader,
} from '@rowmill/core';
import { isWebUrl, type ReadingHints, type Splitter, type TableListing } from '@rowmill/core/advanced';
import { FileSystemError } from './errors.js';
import { expandGlob, extensionOf, folderOf, tableNameOf } from './glob.js';
import { unknownFormat, withExtensions } from './read/by-headers.js';
import type { Choice, InputFile, PartHints } from './read/input-file.js';
import type { Open } from './read/open-files.js';
import { readFiles } from './read/read-files.js';
import { TableFormatGuard } from './read/table-formats.js';

/**
 * A reader for each file extension, in lower case and with its dot. With it, a `FileSource` picks the format of a
 * folder of parts from the names of its files.
 */
export type ReadersByExtension = ReadonlyMap<string, TabularReader>;

/**
 * A source that reads one table from a file, from all the files that a glob matches, or from a folder of parts, whose
 * path ends in `/`.
 *
 * @example
 * const source = new FileSource('inbox/*.csv', new LocalFileSystem(), new CsvReader(), { onlyNew: true });
 */
export class FileSource implements Source {
  readonly resumes: true | string;
  readonly splitter: Source['splitter'];
  readonly increments?: 'disjoint';
  readonly #variant?: string;

  /**
   * @param options.onlyNew Skips the files that earlier runs loaded. Where the sink appends, it also skips the old rows
   * of a file that has grown. The pipeline then needs a name, for its saved state.
   */
  constructor(
    private readonly path: string,
    private readonly storage: FileSystem,
    private readonly reader: TabularReader | ReadersByExtension,
    { onlyNew = false } = {},
  ) {
    const located = storage.locate?.(path);
    if (located) ({ path: this.path, storage: this.storage, variant: this.#variant } = located);
    if (onlyNew && storage.isStream)
      throw new RowmillError('CONFIG_INVALID', 'only_new needs files, not standard input');
    this.resumes = !storage.isStream || "standard input can't be read again";
    this.splitter = this.resumes === true ? () => this.#splitter() : this.resumes;
    if (onlyNew) this.increments = 'disjoint';
  }

  get name(): string {
    return tableNameOf(this.path);
  }

  async *read(context: ReadContext): AsyncGenerator<Batch, void> {
    const { files, remember } = await this.#choose(context);
    const open = this.#opener(context);
    if (files.length > 0) yield* readFiles(files, open, this.#readerOf(files[0]), context);
    remember?.();
  }

  /** Lists the sheets of a workbook, or the files and subfolders of a folder, or the files of a glob. */
  async tables(context: Context): Promise<TableListing> {
    const { FileTables } = await import('./list-tables.js');
    const [{ extension }] = await this.#withFormats([{ path: this.path }], context);
    return new FileTables(this.storage, (own) => this.#readerFor(extension ?? own), context).list(this.path);
  }

  async #splitter(): Promise<Splitter> {
    const { FileSplitter } = await import('./read/file-splitter.js');
    return new FileSplitter({
      path: this.path,
      storage: this.storage,
      find: (context) => this.#find(context),
      choose: (context) => this.#choose(context),
      readerOf: (input) => this.#readerOf(input),
    });
  }

  splitRow(raw: string, hints: ReadingHints): Map<string, string> | undefined {
    const { extension = '', values = [] } = (hints.source ?? {}) as Partial<PartHints>;
    const cells = this.#readerFor(extension)?.splitRow?.(raw, hints);
    for (const [column, text] of values) cells?.set(column, JSON.stringify(text));
    return cells;
  }

  /**
   * Tells whether the path is a folder or an ordinary file. A pipe or a device, which has no identity, can be read only
   * once.
   */
  async canReadAgain(): Promise<boolean> {
    return this.#isFolder || (await this.storage.identify?.(this.path)) !== undefined;
  }

  async identify(): Promise<string[]> {
    // If the listing fails here, reading will fail too, and say why.
    const paths = this.#isFolder ? [] : await expandGlob(this.path, this.storage).catch(() => []);
    if (this.#isFolder || paths.some((path) => path.includes('part-'))) {
      const { folderOfPart, MANIFEST } = await import('./parts/tags.js');
      for (const folder of new Set(this.#isFolder ? [this.path] : paths.map(folderOfPart)))
        if (folder !== undefined) paths.push(folder + MANIFEST);
    }
    const names = await Promise.all(paths.map(async (path) => this.storage.identify?.(path)));
    return names.filter((name) => name !== undefined);
  }

  get #isFolder(): boolean {
    return this.path.endsWith('/') && !isWebUrl(this.path);
  }

  #opener({ signal, ended: keepUntil }: Pick<ReadContext, 'signal' | 'ended'>): Open {
    return (path, knownVersion) => this.storage.open(path, signal, { knownVersion, keepUntil });
  }

  /** The folder that the files are looked for in. */
  get #folder(): string {
    return this.#isFolder ? this.path : folderOf(this.path);
  }

  async #choose(context: ReadContext): Promise<Choice> {
    const choice = await this.#due(context);
    return { ...choice, files: await this.#withFormats(choice.files, context) };
  }

  async #withFormats(files: readonly InputFile[], context: Context): Promise<readonly InputFile[]> {
    return 'read' in this.reader || !isWebUrl(this.path)
      ? files
      : withExtensions(files, this.#opener(context));
  }

  async #due(context: ReadContext): Promise<Choice> {
    const files = await this.#find(context);
    if (files.length === 0) await this.#assertMayBeEmpty(context);
    if (!context.state) return { files };
    const { chooseFiles } = await import('./increments/choose-files.js');
    const source = {
      folder: this.#folder,
      onlyNew: this.increments !== undefined,
      open: this.#opener(context),
      readerOf: (input: InputFile) => this.#readerOf(input),
    };
    return chooseFiles(files, source, context);
  }

  async #find(context: ReadContext): Promise<InputFile[]> {
    if (!this.#isFolder) return (await this.#matches()).map((path) => ({ path, variant: this.#variant }));
    const { listParts } = await import('./parts/list-parts.js');
    return listParts(this.path, this.storage, (extension) => this.#readerFor(extension), context);
  }

  /** Having no files is only right with `only_new`, and only in a folder that exists. */
  async #assertMayBeEmpty({ state }: ReadContext): Promise<void> {
    const notFound = (message: string, file = this.path) =>
      new FileSystemError('FILE_NOT_FOUND', message, { file });
    if (!this.increments)
      throw notFound(
        this.#isFolder
          ? 'this folder has no parts. Check the path and the format.'
          : 'no file matches this pattern. Check the path.',
      );
    const folder = this.#folder || './';
    const exists = this.storage.hasFolder ? await this.storage.hasFolder(this.#folder || '.') : true;
    if (exists === false) throw notFound('there is no such folder. Check the path.', folder);
    if (exists || !state) return;
    // In this storage a folder vanishes with its last file, which is no fault if an earlier run has found it.
    const { cursorIn, hasFoundFolder } = await import('./increments/file-cursor.js');
    if (!hasFoundFolder(cursorIn(state.cursor), this.#folder))
      throw notFound(
        'there is nothing in this folder, and no earlier run has found it. Check the path.',
        folder,
      );
  }

  async #matches(): Promise<string[]> {
    const { path, storage } = this;
    const guard = new TableFormatGuard(storage);
    const paths = await expandGlob(path, guard.watched);
    // One file that is asked for by its own name is read wherever it lies.
    if (paths[0] !== path) await guard.check(path, paths);
    return paths;
  }

  #readerFor(extension: string): TabularReader | undefined {
    return 'read' in this.reader ? this.reader : this.reader.get(extension);
  }

  #readerOf({ path, extension = extensionOf(path) }: InputFile): TabularReader {
    const reader = this.#readerFor(extension);
    if (reader) return reader;
    if (isWebUrl(path)) throw unknownFormat(path);
    throw new FileSystemError('MALFORMED_FILE', 'there is no reader for this extension', { file: path });
  }
}

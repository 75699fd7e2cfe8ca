import type { Context, FileSystem, ReadContext, TabularReader } from '@rowmill/core';
import { type ArchiveReader, isWebUrl, secondsIn, type TableListing } from '@rowmill/core/advanced';
import { Archives, outerOf, withoutArchiveExtension } from './archives/archives.js';
import { memberIn, pathToMember } from './archives/member-paths.js';
import { FileSystemError } from './errors.js';
import { expandGlob, extensionOf, folderOf, isFolderPath, tableNameOf } from './glob.js';
import { unknownFormat, withExtensions } from './read/by-headers.js';
import { filesAt, membersAt } from './read/find-files.js';
import { type Choice, type Found, type InputFile, keyOf } from './read/input-file.js';
import type { Open } from './read/open-files.js';

/**
 * A reader for each file extension, in lower case and with its dot. With it, a `FileSource` picks the format of a
 * folder of parts from the names of its files.
 */
export type ReadersByExtension = ReadonlyMap<string, TabularReader>;

/** The options of a `FileSource`. */
export interface FileSourceOptions {
  /**
   * Skips the files that earlier runs loaded. Where the sink appends, it also skips the old rows of a file that has
   * grown. The pipeline then needs a name, for its saved state.
   */
  readonly onlyNew?: boolean;
  /** Leaves alone the files that were written less long ago than this, in seconds or as a time such as `5m`. */
  readonly minAge?: number | string;
  /** Lets the path lead into archives of these kinds, as `daily.zip/*.csv` does. */
  readonly archives?: readonly ArchiveReader[];
}

/** Finds the files that a `FileSource`'s path stands for, and chooses those that a run reads. */
export class SourceFiles {
  readonly #variant?: string;
  /** The path as it was given, which may hold secrets. */
  readonly #given: string;
  readonly #archives = new WeakMap<AbortSignal, Archives>();

  constructor(
    readonly path: string,
    private readonly storage: FileSystem,
    private readonly reader: TabularReader | ReadersByExtension,
    private readonly options: FileSourceOptions,
  ) {
    const located = storage.locate?.(path);
    if (located) ({ path: this.path, storage: this.storage, variant: this.#variant } = located);
    this.#given = path;
  }

  get tableName(): string {
    return tableNameOf(withoutArchiveExtension(this.path, this.options.archives ?? []));
  }

  opener(context: ReadContext): Open {
    return this.#archivesFor(context).open;
  }

  async tables(context: Context): Promise<TableListing> {
    const { FileTables } = await import('./list-tables.js');
    const archives = await this.#recognizing(context);
    const tablesWith = (readerFor: (extension: string) => TabularReader | undefined) =>
      new FileTables(this.storage, archives.open, readerFor, context);
    const members = await tablesWith(this.readerFor).inArchives(
      archives.on(this.#wanted(archives)),
      (member, archive) => pathToMember(member, archive, this.#given, this.options.archives ?? []),
    );
    if (members) return members;
    const [{ extension }] = await this.#withFormats([{ path: this.path }], context);
    return tablesWith((own) => this.readerFor(extension ?? own)).list(this.path);
  }

  /**
   * Tells whether the path is a folder or an ordinary file. A pipe or a device, which has no identity, can be read only
   * once.
   */
  async canReadAgain(): Promise<boolean> {
    return this.#isFolder || (await this.storage.identify?.(this.#stored)) !== undefined;
  }

  async identify(): Promise<string[]> {
    // If the listing fails here, reading will fail too, and say why.
    const paths = this.#isFolder ? [] : await expandGlob(this.#stored, this.storage).catch(() => []);
    if (this.#isFolder || paths.some((path) => path.includes('part-'))) {
      const { folderOfPart, MANIFEST } = await import('./parts/tags.js');
      for (const folder of new Set(this.#isFolder ? [this.path] : paths.map(folderOfPart)))
        if (folder !== undefined) paths.push(folder + MANIFEST);
    }
    const names = await Promise.all(paths.map(async (path) => this.storage.identify?.(path)));
    return names.filter((name) => name !== undefined);
  }

  get #isFolder(): boolean {
    return isFolderPath(this.path, this.storage);
  }

  /** The path in the storage itself, which stops at an archive. */
  get #stored(): string {
    return outerOf(this.path, this.options.archives ?? []);
  }

  #archivesFor(context: Context & Pick<ReadContext, 'ended'>): Archives {
    const { signal, ended: keepUntil } = context;
    const open = (path: string, knownVersion?: string) =>
      this.storage.open(path, signal, { knownVersion, keepUntil });
    const archives =
      this.#archives.get(signal) ?? new Archives(this.options.archives ?? [], this.storage, open, context);
    this.#archives.set(signal, archives);
    return archives;
  }

  /** Only the response shows that a URL with no extension is an archive's. One that has been loaded as a file is not asked. */
  async #recognizing(context: Context & Pick<ReadContext, 'ended' | 'state'>): Promise<Archives> {
    const archives = this.#archivesFor(context);
    if (!isWebUrl(this.path) || !this.options.archives?.length) return archives;
    const { cursorIn } = await import('./increments/file-cursor.js');
    const own = keyOf(this.path, this.#variant);
    if (!cursorIn(context.state?.cursor).files.some(({ key }) => key === own))
      await archives.recognize(this.path);
    return archives;
  }

  /** The folder that the files are looked for in. */
  get #folder(): string {
    return this.#stored.endsWith('/') && this.#isFolder ? this.path : folderOf(this.#stored);
  }

  async choose(context: ReadContext): Promise<Choice> {
    const choice = await this.#due(context);
    return { ...choice, files: await this.#withFormats(choice.files, context) };
  }

  async #withFormats(files: readonly InputFile[], context: Context): Promise<readonly InputFile[]> {
    return 'read' in this.reader || !isWebUrl(this.path)
      ? files
      : withExtensions(files, this.#archivesFor(context).open);
  }

  async #due(context: ReadContext): Promise<Choice> {
    const found = await this.find(context);
    if (found.files.length + found.unfinished.length === 0) await this.#assertMayBeEmpty(context);
    const files = await this.#oldEnough(found, context);
    if (!context.state) return { files };
    const { chooseFiles } = await import('./increments/choose-files.js');
    const source = {
      folder: this.#folder,
      onlyNew: this.options.onlyNew === true,
      open: this.#archivesFor(context).open,
      readerOf: (input: InputFile) => this.readerOf(input),
    };
    return chooseFiles(files, source, context);
  }

  /** The path, which for an archive at a URL goes on with what follows the `#`. */
  #wanted(archives: Archives): string {
    const member = memberIn(this.#given);
    return member && archives.isArchive(this.path) ? `${this.path}/${member}` : this.path;
  }

  async find(context: ReadContext): Promise<Found> {
    const { minAge } = this.options;
    const archives = await this.#recognizing(context);
    const unfinished: string[] = [];
    const passesOver = async (path: string) => {
      if (minAge === undefined) return false;
      const { mayBeUploading } = await import('./read/min-age.js');
      const isYoung = await mayBeUploading(path, secondsIn(minAge), archives.open, context);
      if (isYoung) unfinished.push(path);
      return isYoung;
    };
    const files =
      (await membersAt(archives.on(this.#wanted(archives), passesOver), this.readerFor, context)) ??
      (unfinished.length > 0
        ? []
        : await filesAt(this.path, this.#isFolder, this.storage, this.readerFor, context));
    return { files: files.map((file) => ({ ...file, variant: this.#variant })), unfinished };
  }

  async #oldEnough(found: Found, context: ReadContext): Promise<InputFile[]> {
    const { minAge, onlyNew = false } = this.options;
    // A resumed run takes only the contents that it began with, even of a file that has grown since.
    if (minAge === undefined || (onlyNew && context.state?.phase === 'resume')) return found.files;
    const { oldEnough } = await import('./read/min-age.js');
    const rule = { seconds: secondsIn(minAge), isForLater: onlyNew };
    return oldEnough(found, rule, this.#archivesFor(context).open, context);
  }

  /** Having no files is only right with `only_new`, and only in a folder that exists. */
  async #assertMayBeEmpty({ state }: ReadContext): Promise<void> {
    const notFound = (message: string, file = this.path) =>
      new FileSystemError('FILE_NOT_FOUND', message, { file });
    if (!this.options.onlyNew)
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

  readonly readerFor = (extension: string): TabularReader | undefined =>
    'read' in this.reader ? this.reader : this.reader.get(extension);

  readerOf({ path, extension = extensionOf(path) }: InputFile): TabularReader {
    const reader = this.readerFor(extension);
    if (reader) return reader;
    if (isWebUrl(path)) throw unknownFormat(path);
    throw new FileSystemError('MALFORMED_FILE', 'there is no reader for this extension', { file: path });
  }
}

import type { Schema } from 'apache-arrow';
import { tableOf } from '@rowmill/columns';
import {
  Batch,
  type Context,
  type FileSystem,
  type ReadContext,
  RowmillError,
  type Source,
  type TabularReader,
} from '@rowmill/core';
import { type ReadingHints, secondsIn, type Splitter, type TableListing } from '@rowmill/core/advanced';
import type { PartHints } from './read/input-file.js';
import { readFiles } from './read/read-files.js';
import { type FileSourceOptions, type ReadersByExtension, SourceFiles } from './source-files.js';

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
  readonly #files: SourceFiles;

  constructor(
    path: string,
    storage: FileSystem,
    reader: TabularReader | ReadersByExtension,
    options: FileSourceOptions = {},
  ) {
    const { onlyNew, minAge } = options;
    this.#files = new SourceFiles(path, storage, reader, options);
    if ((onlyNew || minAge !== undefined) && storage.isStream)
      throw new RowmillError(
        'CONFIG_INVALID',
        `${onlyNew ? 'only_new' : 'min_age'} needs files, not standard input`,
      );
    if (minAge !== undefined && !(secondsIn(minAge) >= 0))
      throw new RowmillError('CONFIG_INVALID', 'minAge must be a number of seconds, or a time such as 5m');
    this.resumes = !storage.isStream || "standard input can't be read again";
    this.splitter = this.resumes === true ? () => this.#splitter() : this.resumes;
    if (onlyNew) this.increments = 'disjoint';
  }

  get name(): string {
    return this.#files.tableName;
  }

  async *read(context: ReadContext): AsyncGenerator<Batch, void> {
    context.record?.({ files: [] });
    const { files, remember, earlierColumns } = await this.#files.choose(context);
    const open = this.#files.opener(context);
    let columns: Schema | undefined;
    for await (const batch of files.length > 0
      ? readFiles(files, open, this.#files.readerOf(files[0]), context)
      : []) {
      columns ??= batch.schema;
      yield batch;
    }
    // A file that has been emptied may not even name its columns, but the sink must be opened to drop its earlier rows.
    if (files.length > 0 && !columns && earlierColumns) yield new Batch(tableOf(earlierColumns, []));
    remember?.(columns);
  }

  async #splitter(): Promise<Splitter> {
    const { FileSplitter } = await import('./read/file-splitter.js');
    return new FileSplitter({
      path: this.#files.path,
      opener: (context) => this.#files.opener(context),
      find: async (context) => (await this.#files.find(context)).files,
      choose: (context) => this.#files.choose(context),
      readerOf: (input) => this.#files.readerOf(input),
    });
  }

  splitRow(raw: string, hints: ReadingHints): Map<string, string> | undefined {
    const { extension = '', values = [] } = (hints.source ?? {}) as Partial<PartHints>;
    const cells = this.#files.readerFor(extension)?.splitRow?.(raw, hints);
    for (const [column, text] of values) cells?.set(column, JSON.stringify(text));
    return cells;
  }

  /** Lists the sheets of a workbook, the files and subfolders of a folder, the files of a glob or an archive's members. */
  tables(context: Context): Promise<TableListing> {
    return this.#files.tables(context);
  }

  canReadAgain(): Promise<boolean> {
    return this.#files.canReadAgain();
  }

  identify(): Promise<string[]> {
    return this.#files.identify();
  }
}

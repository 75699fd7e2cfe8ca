import {
  type Batch,
  type FileSystem,
  type ReadContext,
  type ReadingHints,
  RowmillError,
  type Source,
  type TabularReader,
} from '@rowmill/core';
import { FileSystemError } from './errors.js';
import { expandGlob, tableNameOf } from './glob.js';
import { readFiles } from './read/read-files.js';

/** The table in one file, or in all that a glob matches. */
export class FileSource implements Source {
  readonly resumes: true | string;
  readonly increments?: 'disjoint';

  /** @param options.onlyNew Skips the files whose path and content an earlier run loaded. */
  constructor(
    private readonly path: string,
    private readonly storage: FileSystem,
    private readonly reader: TabularReader,
    { onlyNew = false } = {},
  ) {
    if (onlyNew && storage.isStream)
      throw new RowmillError('CONFIG_INVALID', 'only_new needs files, not standard input');
    this.resumes = !storage.isStream || "standard input can't be read again";
    if (onlyNew) this.increments = 'disjoint';
  }

  get name(): string {
    return tableNameOf(this.path);
  }

  async *read(context: ReadContext): AsyncGenerator<Batch, void> {
    const paths = await expandGlob(this.path, this.storage);
    if (paths.length === 0 && !this.increments)
      throw new FileSystemError('FILE_NOT_FOUND', 'no file matches this pattern. Check the path.', {
        file: this.path,
      });
    const open = (path: string) => this.storage.open(path, context.signal);
    if (!context.history) return yield* readFiles(paths, open, this.reader, context);

    const { filesToRead } = await import('./read/file-versions.js');
    const files = await filesToRead(paths, open, this.increments !== undefined, context);
    if (files.paths.length > 0) yield* readFiles(files.paths, files.open, this.reader, context);
    files.remember();
  }

  splitRow(raw: string, hints: ReadingHints): Map<string, string> | undefined {
    return this.reader.splitRow?.(raw, hints);
  }

  async identify(): Promise<string[]> {
    // Reading will fail too, and say why.
    const paths = await expandGlob(this.path, this.storage).catch(() => []);
    const names = await Promise.all(paths.map(async (path) => this.storage.identify?.(path)));
    return names.filter((name) => name !== undefined);
  }
}

import type { Batch, FileSystem, ReadContext, Source, TabularReader } from '@rowmill/core';
import { FileSystemError } from './errors.js';
import { expandGlob, tableNameOf } from './glob.js';
import { readFiles } from './read/read-files.js';

/** The table in one file, or in all that a glob matches. */
export class FileSource implements Source {
  constructor(
    private readonly path: string,
    private readonly storage: FileSystem,
    private readonly reader: TabularReader,
  ) {}

  get name(): string {
    return tableNameOf(this.path);
  }

  async *read(context: ReadContext): AsyncGenerator<Batch> {
    const paths = await expandGlob(this.path, this.storage);
    if (paths.length === 0)
      throw new FileSystemError('FILE_NOT_FOUND', 'no file matches this pattern. Check the path.', {
        file: this.path,
      });
    yield* readFiles(paths, (path) => this.storage.open(path, context.signal), this.reader, context);
  }

  async identify(): Promise<string[]> {
    // Reading will fail too, and say why.
    const paths = await expandGlob(this.path, this.storage).catch(() => []);
    const names = await Promise.all(paths.map(async (path) => this.storage.identify?.(path)));
    return names.filter((name) => name !== undefined);
  }
}

import type { Batch, FileSystem, ReadContext, Source, TabularReader } from '@rowmill/core';
import { readAndClose, tableNameOf } from './read-file.js';

/** The table in one file. */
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
    context.logger.log('info', `reading ${this.path}`);
    yield* readAndClose(await this.storage.open(this.path, context.signal), this.reader, context);
  }

  async identify(): Promise<string | undefined> {
    return this.storage.identify?.(this.path);
  }
}

import type { Schema } from 'apache-arrow';
import type { Context, FileSystem, Sink, SinkWriter, TabularWriter } from '@rowmill/core';
import { gzipped, withoutGz } from './gzip.js';

/** Writes one file, which appears whole or not at all. It is gzip if its name ends in `.gz`. */
export class FileSink implements Sink {
  constructor(
    private readonly path: string,
    private readonly storage: FileSystem,
    private readonly writer: TabularWriter,
  ) {}

  async open(schema: Schema, { workers, logger }: Context): Promise<SinkWriter> {
    logger.log('info', `writing ${this.path}`);
    const plain = this.writer.open(schema, workers);
    const encoder = withoutGz(this.path) === this.path ? plain : gzipped(plain);
    const file = await this.storage.stage(this.path);
    const append = async (pieces: Promise<Uint8Array[]>) => {
      for (const piece of await pieces) await file.write(piece);
    };
    return {
      write: (batch) => append(encoder.encode(batch)),
      prepare: () => append(encoder.finish()).then(() => file.prepare()),
      commit: () => file.commit(),
      abort: () => file.abort(),
    };
  }

  async identify(): Promise<string | undefined> {
    return this.storage.identify?.(this.path);
  }
}

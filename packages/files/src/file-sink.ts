import type { Schema } from 'apache-arrow';
import {
  codeOf,
  type Encoder,
  type FileSystem,
  type Sink,
  type SinkContext,
  type SinkWriter,
  type Source,
  type TabularWriter,
} from '@rowmill/core';
import type { Committer } from '@rowmill/core/advanced';
import { warningOfBlankRows } from './blank-rows.js';
import { FileSystemError } from './errors.js';
import { contentsOf, destinationOf } from './destination.js';
import { gzipped, withoutGz } from './gzip.js';
import { NumericRows } from './numeric-rows.js';
import type { FileTarget } from './shared-book.js';

/** The content of a file sink's committable. */
interface Prepared {
  readonly version: 2;
  readonly path?: string;
  /** The storage's own committable. */
  readonly staged: string;
}

function preparedIn(committable: string): Prepared {
  const stored = JSON.parse(committable) as Prepared | [path: string, staged: string];
  // Format version 1 was a pair.
  return Array.isArray(stored) ? { version: 2, path: stored[0], staged: stored[1] } : stored;
}

/**
 * A sink that writes one file, which appears whole or not at all. The file is gzip if its name ends in `.gz`.
 *
 * @example
 * const sink = new FileSink('orders.parquet', new LocalFileSystem(), new ParquetWriter());
 */
export class FileSink implements Sink {
  readonly staging =
    "one file can't be written by several machines. Write a folder of parts, whose path ends in /";

  /**
   * @param options.overwrite With false, the sink fails if there is a file at the path when it is opened.
   * @param options.storesPath With false, the path is kept out of saved state, so only a sink with the same path can
   * finish a killed run's commit. Leave it on for a replay's `to`, since the next replay may have another path.
   */
  constructor(
    private readonly path: string,
    private readonly storage: FileSystem,
    private readonly writer: TabularWriter,
    private readonly options: { overwrite?: boolean; storesPath?: boolean } = {},
  ) {}

  get destination(): string {
    return destinationOf(this.path, this.storage);
  }

  get sheet(): string | undefined {
    return this.writer.sheet?.name;
  }

  get committer(): Committer | undefined {
    const { storage } = this;
    return (
      storage.publish && {
        commit: async (committable) => {
          const { path = this.path, staged } = preparedIn(committable);
          return (await storage.publish?.(path, staged)) ?? false;
        },
        hasOutput: () => this.#exists(),
      }
    );
  }

  get contents(): (() => Source) | undefined {
    return contentsOf(this.path, this.storage, this.writer);
  }

  get resumes(): true | string {
    if (this.storage.isStream) return "what is written there can't be taken back";
    if (!this.storage.resumes)
      return "its storage can't go on with a file. Write a folder of parts, whose path ends in /";
    return this.writer.resumes || 'its format is written all at once';
  }

  async open(schema: Schema, context: SinkContext): Promise<SinkWriter> {
    const { logger, notes } = context;
    logger.log('info', `writing ${this.path}`);
    if (this.options.overwrite === false) await this.#refuseExisting();
    const packed = (plain: Encoder) =>
      withoutGz(this.path) === this.path ? plain : gzipped(plain, notes?.('gzip'));
    const target = await this.#targetIn(context, packed);
    const encoderFor = (columns: Schema) =>
      packed(warningOfBlankRows(target.open(columns), this.writer, this.path, context));
    // The encoder is opened even if the types may still change, so that what the format can't hold is refused at once.
    let encoder = encoderFor(schema);
    const waiting = await NumericRows.open(schema, this.writer, context);
    const file = await target.stage().catch(async (error: unknown) => {
      await waiting?.close();
      throw error;
    });
    const append = async (pieces?: Promise<Uint8Array[]>) => {
      for (const piece of (await pieces) ?? []) await file.write(piece, () => encoder.recycle?.(piece));
    };
    return {
      write: (batch) => waiting?.add(batch) ?? append(encoder.encode(batch)),
      checkpoint: () => append(encoder.flush?.()).then(() => file.checkpoint?.()),
      prepare: async () => {
        if (waiting) {
          const settled = waiting.settle();
          encoder = encoderFor(settled.schema);
          for await (const batch of settled.batches) await append(encoder.encode(batch));
          await waiting.close();
        }
        await append(encoder.finish());
        const staged = await file.prepare();
        if (typeof staged !== 'string') return undefined;
        const path = this.options.storesPath === false ? undefined : this.path;
        return JSON.stringify({ version: 2, path, staged } satisfies Prepared);
      },
      commit: () => file.commit(),
      abort: () => file.abort().finally(() => waiting?.close()),
    };
  }

  async #targetIn(context: SinkContext, packed: (plain: Encoder) => Encoder): Promise<FileTarget> {
    const [{ workers, notes }, { sheet }] = [context, this.writer];
    const stage = () => this.storage.stage(this.path, notes?.('staged file'));
    const book = sheet && (await (await import('./shared-book.js')).SharedBook.of(this, context));
    if (book) return book.targetFor(sheet, stage, packed);
    const writer = (this.storage.isStream && this.writer.forStream?.()) || this.writer;
    return { open: (schema) => writer.open(schema, workers, notes?.('encoder')), stage };
  }

  async #exists(): Promise<boolean> {
    try {
      await (await this.storage.open(this.path)).close();
      return true;
    } catch (error) {
      if (codeOf(error) === 'FILE_NOT_FOUND') return false;
      throw error;
    }
  }

  async #refuseExisting(): Promise<void> {
    if (this.storage.isStream || !(await this.#exists())) return;
    throw new FileSystemError(
      'WRITE_FAILED',
      'there is already a file here, whose rows would be lost. Choose another path.',
      { file: this.path },
    );
  }

  /**
   * Tells whether the path is an ordinary file. A pipe or a device, which has no identity, keeps whatever was written
   * to it.
   */
  async leavesNoTrace(): Promise<boolean> {
    return (await this.identify()) !== undefined;
  }

  async identify(): Promise<string | undefined> {
    return this.storage.identify?.(this.path);
  }
}

import type { Schema } from 'apache-arrow';
import {
  checkOptions,
  type Context,
  type FileSystem,
  type OptionsOf,
  RowmillError,
  type Sink,
  type SinkWriter,
  type Staging,
  type TabularWriter,
} from '@rowmill/core';
import { folderSettings } from './options.js';
import { type Commit, commitParts } from './parts/commit.js';
import { Folder } from './parts/folder.js';
import { stagingIn } from './parts/folder-staging.js';
import { type FolderSettings, FolderWriter } from './parts/folder-writer.js';
import { MANIFEST } from './parts/tags.js';

const DEFAULT_FILE_SIZE = 256 * 2 ** 20;

export type FolderSinkOptions = OptionsOf<typeof folderSettings> & {
  /** Of the parts, with its dot. By default, the writer's own. */
  readonly extension?: string;
};

/** Writes a folder of parts, which become live together when the run commits. */
export class FolderSink implements Sink {
  /** A column that is text in the folder gets a file's own spelling. */
  readonly wantsSourceText: boolean;
  readonly addsRows: boolean;
  readonly replacesRows: boolean;
  readonly resumes = true;
  readonly gathers = true;
  readonly #settings: FolderSettings;

  constructor(
    path: string,
    storage: FileSystem,
    writer: TabularWriter,
    { extension = writer.extension, ...options }: FolderSinkOptions,
  ) {
    const { mode, partitionBy = [], maxFileSize = DEFAULT_FILE_SIZE } = checkOptions(folderSettings, options);
    if (extension === undefined)
      throw new RowmillError('CONFIG_INVALID', 'extension: is needed, since this writer has none');
    this.#settings = {
      folder: Folder.writable(path, storage),
      writer,
      extension,
      mode,
      partitionBy,
      maxFileSize,
    };
    this.addsRows = mode === 'append';
    this.replacesRows = !this.addsRows;
    this.wantsSourceText = mode !== 'replace';
  }

  verify({ maxRecords }: { maxRecords?: number }): void {
    if (this.replacesRows && maxRecords !== undefined)
      throw new RowmillError(
        'CONFIG_INVALID',
        `mode ${this.#settings.mode} would swap whole parts for the few rows that --limit reads`,
      );
  }

  open(schema: Schema, context: Context): Promise<SinkWriter> {
    context.logger.log('info', `writing ${this.#settings.folder.path}`);
    return FolderWriter.open(schema, this.#settings, context);
  }

  publish(receipt: string): Promise<boolean> {
    return commitParts(this.#settings.folder, JSON.parse(receipt) as Commit);
  }

  forReplay(): FolderSink {
    const { folder, writer, extension, partitionBy, maxFileSize } = this.#settings;
    const options = { extension, partitionBy: [...partitionBy], maxFileSize, mode: 'append' as const };
    return new FolderSink(folder.path, folder.storage, writer, options);
  }

  staging(owner: string): Staging {
    return stagingIn(this.#settings.folder, owner, this, (split) => ({
      wantsSourceText: this.wantsSourceText,
      open: (schema, context) => FolderWriter.open(schema, { ...this.#settings, split }, context),
    }));
  }

  leavesNoTrace(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async identify(): Promise<string | undefined> {
    const { path, storage } = this.#settings.folder;
    return storage.identify?.(path + MANIFEST);
  }
}

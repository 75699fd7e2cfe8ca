import type { Schema } from 'apache-arrow';
import {
  type Context,
  type FileSystem,
  RowmillError,
  type Sink,
  type SinkMode,
  type Source,
  type TabularWriter,
} from '@rowmill/core';
import {
  type AdoptingWriter,
  checkOptions,
  type Committer,
  type OptionsOf,
  type SinkWishes,
  type Staging,
} from '@rowmill/core/advanced';
import { contentsOf, destinationOf } from './destination.js';
import { folderSettings } from './options.js';
import { type Commit, commitParts } from './parts/commit.js';
import { Folder } from './parts/folder.js';
import { notesIn } from './parts/folder-staging.js';
import { type FolderSettings, FolderWriter } from './parts/folder-writer.js';
import { MANIFEST } from './parts/tags.js';

const DEFAULT_FILE_SIZE = 256 * 2 ** 20;

/** The options of a `FolderSink`: its `mode`, the columns to partition by, and the size and extension of its parts. */
export type FolderSinkOptions = OptionsOf<typeof folderSettings> & {
  /** The extension of the parts, with its dot. By default it is the writer's own. */
  readonly extension?: string;
};

/**
 * A sink that writes a folder of parts, which become live together when the run commits.
 *
 * @example
 * const sink = new FolderSink('lake/', new LocalFileSystem(), new ParquetWriter(), { mode: 'append' });
 */
export class FolderSink implements Sink {
  readonly mode: SinkMode;
  readonly partitionBy?: readonly string[];
  readonly wants: SinkWishes;
  readonly resumes = true;
  readonly #settings: FolderSettings;

  constructor(
    path: string,
    storage: FileSystem,
    writer: TabularWriter,
    { extension = writer.extension, ...options }: FolderSinkOptions,
  ) {
    const {
      mode,
      partitionBy = [],
      maxFileSize = DEFAULT_FILE_SIZE,
      addColumns,
    } = checkOptions(folderSettings, options);
    if (extension === undefined)
      throw new RowmillError('CONFIG_INVALID', 'extension: is needed, since this writer has none');
    this.#settings = {
      folder: Folder.writable(path, storage),
      writer,
      extension,
      mode,
      partitionBy,
      maxFileSize,
      addColumns,
    };
    this.mode = mode === 'append' ? 'append' : 'replace';
    if (mode === 'replace_partitions') this.partitionBy = partitionBy;
    // A column that is text in the folder gets each value as the source file spelled it.
    this.wants = { sourceText: mode !== 'replace' };
  }

  get destination(): string {
    const { path, storage } = this.#settings.folder;
    return destinationOf(path, storage);
  }

  get contents(): (() => Source) | undefined {
    const { folder, writer } = this.#settings;
    return contentsOf(folder.path, folder.storage, writer);
  }

  readonly committer: Committer = {
    commit: (committable) => commitParts(this.#settings.folder, JSON.parse(committable) as Commit),
    hasOutput: async () => (await this.#settings.folder.files()).length > 0,
  };

  readonly replay = { sink: () => this.#appending() };

  open(schema: Schema, context: Context): Promise<AdoptingWriter> {
    context.logger.log('info', `writing ${this.#settings.folder.path}`);
    return FolderWriter.open(schema, this.#settings, context);
  }

  #appending(): FolderSink {
    const { folder, writer, extension, partitionBy, maxFileSize, addColumns } = this.#settings;
    const options = {
      extension,
      partitionBy: [...partitionBy],
      maxFileSize,
      addColumns,
      mode: 'append' as const,
    };
    return new FolderSink(folder.path, folder.storage, writer, options);
  }

  staging(owner: string): Staging {
    return {
      ...notesIn(this.#settings.folder, owner),
      openSplit: (split, schema, context) => FolderWriter.open(schema, { ...this.#settings, split }, context),
      openTarget: (schema, context) => this.open(schema, context),
    };
  }

  leavesNoTrace(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async identify(): Promise<string | undefined> {
    const { path, storage } = this.#settings.folder;
    return storage.identify?.(path + MANIFEST);
  }
}

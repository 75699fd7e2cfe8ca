import { randomBytes } from 'node:crypto';
import type { Schema } from 'apache-arrow';
import pMap from 'p-map';
import { type Chunk, projectTable, tableOf } from '@rowmill/columns';
import { bytesPerRow, joinChunks, TaskQueue } from '@rowmill/columns/internal';
import type { Context, Problem, StagedFile, TabularWriter } from '@rowmill/core';
import { warningOfBlankRows } from '../blank-rows.js';
import { AT_ONCE, type Folder } from './folder.js';
import { type Part, PartFiles, type Sizing } from './part-files.js';
import { PartitionSorter } from './partition-sorter.js';
import { Partitions } from './partitions.js';

/** About how many bytes of rows may be in the small partitions that are being written at once. */
const BYTES_AT_ONCE = 32 * 2 ** 20;

export interface PartSettings {
  readonly folder: Folder;
  readonly writer: TabularWriter;
  readonly extension: string;
  readonly partitionBy: readonly string[];
  readonly maxFileSize: number;
}

/** Turns rows into staged parts, with a few files open at most. */
export class PartMaker {
  readonly #partitions?: Partitions;
  readonly #sorter?: PartitionSorter;
  readonly #schema: Schema;
  readonly #sizing: Sizing;
  /** A random mark in each part's name, which keeps apart the parts of two attempts at the same rows. */
  readonly #mark = randomBytes(3).toString('hex');
  readonly #writing = new TaskQueue<Part[]>();
  #unpartitioned?: PartFiles;
  #finished: Part[] = [];
  #staged: StagedFile[] = [];
  #first?: Promise<StagedFile>;

  /** @param names Each part's name starts with `stem`, and `count` parts with that stem already exist. */
  constructor(
    schema: Schema,
    private readonly settings: PartSettings,
    private readonly names: { readonly stem: string; count: number },
    private readonly context: Context,
  ) {
    this.#sizing = { limit: settings.maxFileSize, footer: 0 };
    this.#schema = schema;
    if (settings.partitionBy.length > 0) {
      this.#partitions = new Partitions(schema, settings.partitionBy);
      this.#schema = joinChunks(projectTable(tableOf(schema, []), this.#partitions.others)).schema;
      this.#sorter = new PartitionSorter(this.#schema);
    }
    // A format that can't hold these columns says so before any row is sorted.
    settings.writer.open(this.#schema);
  }

  /** Gives the number of each row's partition, to be passed to `add`. */
  partitionsOf(chunk: Chunk, refuse: (row: number, problem: Problem) => void): Uint32Array | undefined {
    return this.#partitions?.numbersOf(chunk, refuse);
  }

  async add(chunk: Chunk, numbers = this.partitionsOf(chunk, () => undefined)): Promise<void> {
    const [partitions, sorter] = [this.#partitions, this.#sorter];
    if (!partitions || !sorter || !numbers) return (this.#unpartitioned ??= this.#filesIn('')).write(chunk);
    const columns = partitions.others.map((index) => chunk.columns[index]);
    await sorter.add({ length: chunk.length, columns }, numbers, partitions.paths.length);
    if (sorter.isFull) await this.#writeSorted(sorter, partitions.paths);
  }

  /** Starts a part even though there are no rows, so that readers can still find the columns. */
  async openEmpty(): Promise<void> {
    await (this.#unpartitioned ??= this.#filesIn(this.#partitions?.nullPath ?? '')).open();
  }

  /** Ends every open part, and gives the parts that no earlier call gave. */
  async finish(): Promise<Part[]> {
    if (this.#sorter && this.#partitions) await this.#writeSorted(this.#sorter, this.#partitions.paths);
    await this.#unpartitioned?.close();
    const parts = [...this.#finished, ...(this.#unpartitioned?.parts ?? [])];
    [this.#finished, this.#unpartitioned] = [[], undefined];
    return parts;
  }

  /** Keeps the parts so far staged even if the run is aborted, since a checkpoint refers to them. */
  keep(): void {
    this.#staged = [];
  }

  async abort(): Promise<void> {
    await this.#writing.settle();
    await this.#sorter?.close();
    // The first file is aborted last, since it made the folders that the others are in.
    const [first, ...rest] = this.#staged.splice(0) as (StagedFile | undefined)[];
    await pMap(rest, async (file) => file?.abort(), AT_ONCE);
    await first?.abort();
  }

  /** Writes the sorter's rows to parts. Small partitions, which come as one piece, are written several at once. */
  async #writeSorted(sorter: PartitionSorter, paths: readonly string[]): Promise<void> {
    const collect = async (keep: number) => {
      for await (const parts of this.#writing.drain(keep)) this.#finished.push(...parts);
    };
    let large: PartFiles | undefined;
    for await (const { partition, chunk, isLast } of sorter.drain()) {
      this.context.signal.throwIfAborted();
      const files = large ?? this.#filesIn(paths[partition]);
      if (isLast) {
        this.#writing.push(
          files
            .write(chunk)
            .then(() => files.close())
            .then(() => files.parts),
        );
        const fitting = Math.floor(BYTES_AT_ONCE / (chunk.length * bytesPerRow(chunk)));
        await collect(large ? 1 : Math.min(Math.max(fitting, 1), AT_ONCE.concurrency));
      } else await files.write(chunk);
      large = isLast ? undefined : files;
    }
    await collect(0);
  }

  #filesIn(partition: string): PartFiles {
    const { folder, writer, extension } = this.settings;
    return new PartFiles(this.#schema, this.#sizing, async () => {
      const number = String(this.names.count++).padStart(5, '0');
      const path = `${partition}${this.names.stem}-${number}-${this.#mark}${extension}`;
      const opened = writer.open(this.#schema, this.context.workers);
      const encoder = warningOfBlankRows(opened, writer, folder.path + path, this.context);
      return { path, file: await this.#stage(folder.path + path), encoder };
    });
  }

  /** The first file is staged alone, so that it is the one that makes the folder, and removes it in an abort. */
  async #stage(path: string): Promise<StagedFile> {
    const stage = async () => {
      const file = await this.settings.folder.storage.stage(path, undefined, { isUnique: true });
      this.#staged.push(file);
      return file;
    };
    return this.#first ? this.#first.then(stage) : (this.#first = stage());
  }
}

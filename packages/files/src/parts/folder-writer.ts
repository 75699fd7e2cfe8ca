import type { Schema } from 'apache-arrow';
import { chunksOf, fieldsOf, piecesOf, textsOf, toText } from '@rowmill/columns';
import { indicesWhere, takeData } from '@rowmill/columns/internal';
import type { Batch, Context, Rejection } from '@rowmill/core';
import { type AdoptingWriter, type Committable, counted } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import { reportChanges, withNewColumns } from './changed-columns.js';
import { type Commit, commitParts, firstManifest, replacedBy, withdraw } from './commit.js';
import { HeldRows } from './held-rows.js';
import { columnsOf, fitToFolder, layoutOf, layoutToKeep, type Mode, refuseOtherLayout } from './layout.js';
import { type Layout, type Manifest, readManifest } from './manifest.js';
import type { Part } from './part-files.js';
import { PartMaker, type PartSettings } from './part-maker.js';
import { isOwnPart, tagOf } from './tags.js';

export interface FolderSettings extends PartSettings {
  readonly mode: Mode;
  readonly addColumns?: boolean;
  /** The split's number, on a worker. A worker's commit only leaves its parts for the starting process to adopt. */
  readonly split?: number;
}

/** Writes one run's parts, from the first row to the commit. */
export class FolderWriter implements AdoptingWriter {
  readonly #run: string;
  readonly #layout: Layout;
  readonly #fit?: ReturnType<typeof fitToFolder>['fit'];
  readonly #maker: PartMaker;
  readonly #held?: HeldRows;
  #parts: Part[];
  #cleared?: Commit['cleared'];
  #hasBegunCommit = false;

  private constructor(
    given: Schema,
    private readonly found: Manifest | undefined,
    private readonly settings: FolderSettings,
    private readonly context: Context,
  ) {
    const { folder, writer, extension, partitionBy, mode, split, addColumns = false } = settings;
    const before = layoutToKeep(found, mode);
    const kept = before && addColumns ? withNewColumns(before, given, folder.path) : before;
    this.#layout = kept
      ? { ...kept, extension, partition_by: [...partitionBy] }
      : layoutOf(given, extension, partitionBy);
    refuseOtherLayout(kept, this.#layout, folder.path);
    const isBound = (name: string) => writer.keepsTypes === true || partitionBy.includes(name);
    const { schema = given, fit } = kept
      ? fitToFolder(
          given,
          columnsOf(kept, folder.path),
          isBound,
          folder.path,
          (name) => addColumns && !partitionBy.includes(name),
        )
      : {};
    this.#fit = fit;
    if (before && split === undefined) reportChanges(before, given, folder.path, context);

    this.#run = tagOf(context.run);
    const notes = context.notes?.('parts');
    this.#held = notes && new HeldRows(folder, this.#run, schema, notes);
    this.#parts = this.#held?.parts ?? [];
    const stem = `part-${this.#run}${split === undefined ? '' : `-${String(split).padStart(5, '0')}`}`;
    this.#maker = new PartMaker(schema, settings, { stem, count: this.#parts.length }, context);
  }

  static async open(schema: Schema, settings: FolderSettings, context: Context): Promise<FolderWriter> {
    const { folder, extension, split } = settings;
    // A split needs only the layout, which a folder with no manifest doesn't have.
    const found =
      (await readManifest(folder)) ??
      (split === undefined ? await firstManifest(folder, extension) : undefined);
    const writer = new FolderWriter(schema, found, settings, context);
    try {
      for await (const chunk of writer.#held?.restore() ?? []) await writer.#maker.add(chunk);
    } catch (error) {
      await writer.abort();
      throw error;
    }
    return writer;
  }

  async write(batch: Batch): Promise<void> {
    const bad = new Set<number>();
    const refuse = (row: number, problem: Rejection) => {
      bad.add(row);
      this.context.reject(batch, row, problem);
    };
    for (const whole of piecesOf((this.#fit?.(batch, refuse) ?? batch).table)) {
      const numbers = this.#maker.partitionsOf(whole, (row, problem) => refuse(whole.first + row, problem));
      const good =
        bad.size > 0 ? indicesWhere(whole.length, (row) => !bad.has(whole.first + row)) : undefined;
      const chunk = good
        ? { length: good.length, columns: whole.columns.map((data) => takeData(data, good)) }
        : whole;
      if (chunk.length === 0) continue;
      this.#held?.add(chunk);
      await this.#maker.add(chunk, good ? undefined : numbers);
    }
  }

  clear({ table, schema }: Batch): Promise<void> {
    const fields = fieldsOf(schema);
    const rows = chunksOf(table).flatMap(({ columns }) => {
      const texts = columns.map((data, at) => textsOf(toText(fields[at], data)));
      return texts[0].map((_, row) => texts.map((column) => column[row]));
    });
    this.#cleared = { version: 1, columns: fields.map(({ name }) => name), rows };
    return Promise.resolve();
  }

  adopt(committable: Committable): Promise<boolean> {
    const { layout, parts } = JSON.parse(committable) as Commit;
    const fits = JSON.stringify(layout) === JSON.stringify(this.#layout);
    // The open parts are ended first, since rows that this process wrote come before the split's.
    return fits ? this.#finishParts().then(() => (this.#parts.push(...parts), true)) : Promise.resolve(false);
  }

  async checkpoint(): Promise<void> {
    if (!this.#held?.isFull) return this.#held?.save();
    this.#held.replaceWith(await this.#finishParts());
    this.#maker.keep();
  }

  async prepare(): Promise<Committable> {
    await this.#finishParts();
    if (this.settings.split === undefined) await this.#prepareFolder();
    return JSON.stringify(this.#commit);
  }

  async #prepareFolder(): Promise<void> {
    const [isReplaced, before] = [replacedBy(this.#commit), this.found?.parts ?? []];
    // Without any part, no reader would know the columns.
    if (this.#parts.length === 0 && before.every(isReplaced)) {
      await this.#maker.openEmpty();
      await this.#finishParts();
    }
    const staying = before.filter((part) => isReplaced(part) && !isOwnPart(part.path));
    if (staying.length === 0) return;
    const message = `${counted(staying.length, 'file')} that Rowmill didn't write will no longer be live, but other programs will still read their rows. Delete them yourself.`;
    this.context.report({
      severity: 'warning',
      code: 'UNEXPECTED_FILE',
      file: this.settings.folder.path + staying[0].path,
      message,
    });
  }

  async commit(): Promise<void> {
    const { folder, split } = this.settings;
    if (split !== undefined) return;
    this.#hasBegunCommit = true;
    if (await commitParts(folder, this.#commit, this.context.logger)) return;
    throw new FileSystemError('WRITE_FAILED', 'a part that this run staged is gone', { file: folder.path });
  }

  async abort(): Promise<void> {
    try {
      if (this.#hasBegunCommit) await withdraw(this.settings.folder, this.#commit);
    } finally {
      await this.#maker.abort();
    }
  }

  get #commit(): Commit {
    return {
      run: this.#run,
      mode: this.settings.mode,
      addColumns: this.settings.addColumns,
      layout: this.#layout,
      parts: this.#parts,
      cleared: this.#cleared,
    };
  }

  async #finishParts(): Promise<Part[]> {
    const parts = await this.#maker.finish();
    for (const part of parts) this.#parts.push(part);
    return parts;
  }
}

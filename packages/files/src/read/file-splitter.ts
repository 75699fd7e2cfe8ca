import { types } from 'node:util';
import pMap from 'p-map';
import { tableOf } from '@rowmill/columns';
import { packSchema, unpackSchema } from '@rowmill/columns/internal';
import { Batch, type OpenFile, type ReadContext, type TabularReader } from '@rowmill/core';
import type { Listing, Splitter } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import { AT_ONCE } from '../parts/folder.js';
import { type Choice, type InputFile, keyOf } from './input-file.js';
import { type Open, OpenFiles } from './open-files.js';
import { columnsOfAll, type FileProfile, plansOf, profileFile, quiet } from './plan-files.js';
import { readFile } from './read-file.js';
import { widen } from './shared-columns.js';

/** What splitting needs of a file source. */
export interface SplitSource {
  readonly path: string;
  readonly opener: (context: ReadContext) => Open;
  /** Lists all the source's files. */
  readonly find: (context: ReadContext) => Promise<InputFile[]>;
  /** Chooses what this run reads of them, as a local run would. */
  readonly choose: (context: ReadContext) => Promise<Choice>;
  readonly readerOf: (input: InputFile) => TabularReader;
}

/** A file as it is staged for workers, with a hash in place of its path. */
interface Piece extends Omit<InputFile, 'path'> {
  readonly key: string;
}

interface Split {
  readonly piece: Piece;
  readonly schema: Uint8Array;
  readonly layout: unknown;
}

/**
 * Splits a source by file, and within a file where its reader can. Every worker must find the version that was listed.
 * A path may hold the value of a variable, so none is staged: each process lists the source, and matches the hashes.
 */
export class FileSplitter implements Splitter<Piece, FileProfile, Split, Uint8Array | undefined> {
  /** The paths that this process last listed, by their hashes. */
  #paths = new Map<string, string>();
  /** What this process last chose, which only the one that starts a run does. */
  #choice?: Choice;

  constructor(private readonly source: SplitSource) {}

  async list(context: ReadContext): Promise<Listing<Piece, never>> {
    const { files, remember } = (this.#choice = await this.source.choose(context));
    const pieceOf = async ({ path, ...input }: InputFile): Promise<Piece> => {
      const key = keyOf(path);
      this.#paths.set(key, path);
      if (input.listed) return { ...input, key };
      const file = await this.source.opener(context)(path);
      await file.close();
      return { ...input, key, listed: { version: file.version, size: file.size } };
    };
    const pieces = await pMap(files, pieceOf, AT_ONCE);
    context.record?.({ files: files.map(({ path }) => path) });
    remember?.();
    return { pieces };
  }

  async profile(piece: Piece, context: ReadContext): Promise<FileProfile> {
    const input = await this.#inputOf(piece, context);
    const files = this.#filesOf(input, context);
    try {
      const profile = await profileFile(await files.open(input), this.source.readerOf(input), context);
      return replaced(profile, input.path, piece.key);
    } finally {
      await files.assertUnchanged().finally(() => files.close());
    }
  }

  async settle(pieces: Piece[], staged: FileProfile[], context: ReadContext) {
    const inputs: InputFile[] = [];
    for (const piece of pieces) inputs.push(await this.#inputOf(piece, context));
    const profiles = staged.map((profile, at) => replaced(profile, pieces[at].key, inputs[at].path));
    const plans = await plansOf(profiles, context, (at, plan, asker) =>
      this.#reading(inputs[at], asker, (file, reader) => reader.read(file, asker, plan)),
    );
    const all = columnsOfAll(inputs, plans, context);
    const own = all ?? plans[0].schema;
    const hasColumns = own.fields.length > 0;
    this.#choice?.remember?.(hasColumns ? own : undefined);
    const shared = hasColumns ? all : this.#choice?.earlierColumns;
    const splits = plans.flatMap(({ schema, layout, layouts }, at) => {
      const [piece, packed] = [pieces[at], packSchema(schema)];
      // A grown file is one split, since its old rows are counted from its start.
      return (layouts?.length && !piece.oldRows ? layouts : [layout]).map((each) => ({
        piece,
        schema: packed,
        layout: replaced(each, inputs[at].path, piece.key),
      }));
    });
    return { splits, shared: shared && packSchema(shared) };
  }

  async *read(
    { piece, schema, layout }: Split,
    shared: Uint8Array | undefined,
    context: ReadContext,
  ): AsyncGenerator<Batch> {
    const input = await this.#inputOf(piece, context);
    const columns = shared && unpackSchema(shared);
    const plan =
      layout === undefined
        ? undefined
        : { schema: unpackSchema(schema), layout: replaced(layout, piece.key, input.path) };
    const read = (file: OpenFile, reader: TabularReader) => readFile(input, file, reader, context, plan);
    let isEmpty = true;
    for await (const batch of this.#reading(input, context, read)) {
      isEmpty = false;
      yield widen(batch, columns, context);
    }
    // A file that has been emptied may not even name its columns, but the sink must be opened to drop its earlier rows.
    if (isEmpty && columns?.fields.length) yield new Batch(tableOf(columns, []));
  }

  async #inputOf({ key, ...piece }: Piece, context: ReadContext): Promise<InputFile> {
    if (!this.#paths.has(key))
      this.#paths = new Map((await this.source.find(quiet(context))).map(({ path }) => [keyOf(path), path]));
    const path = this.#paths.get(key);
    if (path !== undefined) return { ...piece, path };
    const message =
      "a worker can't find one of the files that the run listed. Check that it sees the same files.";
    throw new FileSystemError('FILE_NOT_FOUND', message, { file: this.source.path });
  }

  async *#reading(
    input: InputFile,
    context: ReadContext,
    read: (file: OpenFile, reader: TabularReader) => AsyncIterable<Batch>,
  ): AsyncGenerator<Batch> {
    const files = this.#filesOf(input, context);
    try {
      yield* read(await files.open(input), this.source.readerOf(input));
    } finally {
      await files.assertUnchanged().finally(() => files.close());
    }
  }

  #filesOf(input: InputFile, context: ReadContext): OpenFiles {
    const { opener, readerOf } = this.source;
    return new OpenFiles(opener(context), readerOf(input), context);
  }
}

/** Copies plain data with one text in place of another, at any depth. A reader may name its file anywhere in a profile. */
function replaced<Value>(value: Value, from: string, to: string): Value {
  const copy = (part: unknown): unknown => {
    if (part === from) return to;
    if (Array.isArray(part)) return part.map(copy);
    if (types.isMap(part)) return new Map([...part].map(([key, each]) => [key, copy(each)]));
    if (Object.prototype.toString.call(part) !== '[object Object]') return part;
    return Object.fromEntries(Object.entries(part as object).map(([key, each]) => [key, copy(each)]));
  };
  return copy(value) as Value;
}

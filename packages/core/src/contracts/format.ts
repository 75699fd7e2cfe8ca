import type { Schema } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { ReadingHints } from '../origin.js';
import type { Context } from './context.js';
import type { ReadContext } from './read-context.js';
import type { ByteSource } from './file-system.js';
import type { Notes } from './state.js';
import type { ListedTable } from './tables.js';
import type { WorkerPool } from './worker-pool.js';

/**
 * A profile holds what a reader's first pass over one file found, from which the columns' types are chosen.
 * It is plain data, so it can be sent between processes.
 */
export interface Profile<Evidence = unknown, Layout = unknown> {
  /**
   * The settings that the reader detected, such as the delimiter, spelled as the options of a pipeline file.
   */
  readonly guesses: Readonly<Record<string, unknown>>;
  /**
   * What the values showed of their types. This is a `TableEvidence` from `@rowmill/columns`, which merges
   * the evidence of all of a source's files.
   */
  readonly evidence: Evidence;
  /** Anything else that the reader needs for its second pass. It must survive a round trip through JSON. */
  readonly layout: Layout;
}

/**
 * A read plan tells a reader how to decode a file that has been profiled, so that all the files of a source
 * get the same types.
 */
export interface ReadPlan<Layout = unknown> {
  /** The profile's columns, in the same order, with the types to decode them to. */
  readonly schema: Schema;
  readonly layout: Layout;
}

/**
 * A tabular reader decodes the bytes of one file into batches. Implement it to add an input format, which
 * then works with every storage.
 *
 * @example
 * const lines: TabularReader = {
 *   async *read(input) {
 *     const text = new TextDecoder().decode(await input.read(0, input.size));
 *     yield new Batch(new Table({ line: vectorFromArray(text.split('\n'), new Utf8()) }));
 *   },
 * };
 */
export interface TabularReader {
  /**
   * Yields the file's batches by the rules of `Source.read`. The reader borrows the input and never closes
   * it. It throws a `ReaderError` for bytes that are not in its format. Given a plan, it makes no first pass.
   *
   * A reader that can seek reports its offsets to `context.checkpoint`. The engine resumes any other by
   * skipping rows.
   */
  read(input: ByteSource, context: ReadContext, plan?: ReadPlan): AsyncIterable<Batch>;

  /**
   * Makes a first pass over a file, for a format whose types are inferred from its values. Without this
   * method, a file's types are those of its first batch.
   */
  profile?(input: ByteSource, context: ReadContext): Promise<Profile>;

  /**
   * Describes a file of a format that stores its own types, without decoding its rows. It returns the schema,
   * and the layouts of plans that together read all the rows, in order.
   */
  outline?(input: ByteSource, context: ReadContext): Promise<{ schema: Schema; layouts: unknown[] }>;
  /**
   * The format that the reader reads. When this is set, a file that is plainly something else, such as
   * a zip or a web page, is refused as such before the reader sees it. The same check is made for a reader
   * with `splitRow`, whose files are text.
   */
  readonly signature?: 'parquet' | 'xlsx' | 'arrow' | 'csv';

  /**
   * Tells whether some text, which is the start of a file, is plainly in this reader's format. Where a source has several
   * readers, one without this method or a `signature` gets the text that no other recognizes.
   */
  recognizes?(start: string): boolean;

  /** Lists the tables of a file that may hold several, each with the format's options that choose it. */
  tables?(input: ByteSource, context: Context): Promise<ListedTable[]>;

  /** Splits the corrected text of a rejected row into its values, by the rules of `Source.splitRow`. */
  splitRow?(raw: string, hints: ReadingHints): Map<string, string> | undefined;
}

/**
 * A tabular writer encodes batches as files of one format. Implement it to add an output format, which then
 * works with every storage. It does no I/O: `open` returns an `Encoder`, whose bytes the sink stores.
 */
export interface TabularWriter {
  /** Starts one file. Without a pool, the work is done on the calling thread. */
  open(schema: Schema, workers?: WorkerPool, notes?: Notes): Encoder;

  /**
   * Set this if the writer's encoders have `flush` and, given their saved notes, can continue a file from the
   * last flush.
   */
  readonly resumes?: boolean;
  /** Set this if the files store each column's type, so that all the parts of a folder must agree. */
  readonly keepsTypes?: boolean;
  /** Set this if the files tell a number from text value by value, as JSON does. */
  readonly hasTypedCells?: boolean;
  /** Set this if a row of nulls is written as a blank row, which reading skips by default. */
  readonly hasBlankRows?: boolean;
  /** Returns a reader for the files that this writer writes, so that a sink can read its own rows back. */
  reader?(): Promise<TabularReader>;
  /** Returns the writer to use for standard output, if the format has another form for a reader that can't seek. */
  forStream?(): TabularWriter;
  /** The extension of the writer's files, with the dot. */
  readonly extension?: string;
  /**
   * Extensions under which other programs would refuse to open the writer's files. A pipeline that names one
   * is refused.
   */
  readonly wrongExtensions?: readonly string[];
  /** Set this if one file can hold several tables, as a workbook does. Sinks with one path then write it together. */
  readonly sheet?: {
    /** The name of this writer's table within the file. */
    readonly name: string;
    /** Starts a file. `finish` is called once all its sheets are finished, and returns the rest of the file. */
    openBook(): Pick<Encoder, 'finish'>;
    /** Adds a sheet to what some writer's `openBook` gave. A sheet is finished before the next is opened. */
    open(schema: Schema, book: Pick<Encoder, 'finish'>): Encoder;
  };
}

/**
 * An encoder turns batches into the consecutive pieces of one file, and does no I/O. Calls come one at a
 * time. It holds only memory, so after a failure it is simply dropped.
 */
export interface Encoder {
  /**
   * Encodes a batch and returns the next pieces of the file. It may hold rows back for a later call. It
   * throws a `WriterError` for a batch of another schema.
   */
  encode(batch: Batch): Promise<Uint8Array[]>;

  /**
   * Returns the pieces for the rows that were held back, and adds a note from which the file can be
   * continued.
   */
  flush?(): Promise<Uint8Array[]>;

  /** Returns the rest of the file. It is the last call. */
  finish(): Promise<Uint8Array[]>;

  /**
   * Takes back a piece that nobody will read again, so that its memory can be freed or used again without waiting for
   * the garbage collector. It may come at any time, or never.
   */
  recycle?(piece: Uint8Array): void;
}

/**
 * A key path lists the keys and list indices that lead to a value in a document, such as
 * `['processors', 0, 'type']`.
 */
export type KeyPath = readonly (string | number)[];

/** A text position is a line and column in a document of settings, at which a message can point. */
export interface TextPosition {
  readonly line: number;
  readonly column: number;
}

/** A key-value reader parses a document of settings, such as a pipeline file, into a plain object. */
export interface KeyValueReader {
  /**
   * Parses the document, which must hold one mapping. Otherwise it throws a coded error that doesn't quote
   * the document.
   */
  read(input: ByteSource): Promise<Record<string, unknown>>;

  /**
   * Returns the position of a key in a document that `read` returned. For a missing key, it returns that of
   * the nearest ancestor.
   */
  locate?(document: Record<string, unknown>, path: KeyPath): TextPosition | undefined;
}

import type { Schema } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { ReadContext } from './context.js';
import type { ByteSource } from './file-system.js';
import type { WorkerPool } from './worker-pool.js';

export interface TabularReader {
  /**
   * Yields batches by the rules of `Source.read`. It borrows the input and never closes it. Bytes that are
   * not in its format are a `ReaderError`.
   */
  read(input: ByteSource, context: ReadContext): AsyncIterable<Batch>;
}

export interface TabularWriter {
  /** Starts one file. Without a pool, the work is done on the calling thread. */
  open(schema: Schema, workers?: WorkerPool): Encoder;
}

/**
 * Turns batches into the pieces of one file, in order, and does no I/O. Calls come one at a time. An
 * encoder holds only memory, so after a failure it is simply dropped.
 */
export interface Encoder {
  /** May hold rows back for a later call. A batch of another schema is a `WriterError`. */
  encode(batch: Batch): Promise<Uint8Array[]>;

  /** Gives the rest of the file. It is the last call. */
  finish(): Promise<Uint8Array[]>;
}

export type KeyPath = readonly (string | number)[];

export interface TextPosition {
  readonly line: number;
  readonly column: number;
}

/** Reads a document of settings, such as a pipeline file. */
export interface KeyValueReader {
  /** Fails with a coded error, which must not quote the document, unless it holds one mapping. */
  read(input: ByteSource): Promise<Record<string, unknown>>;

  /** Where a key is in a document that `read` gave, or else its nearest ancestor that is there. */
  locate?(document: Record<string, unknown>, path: KeyPath): TextPosition | undefined;
}

import { MetadataVersion, type Schema, type Table } from 'apache-arrow';
import { FileBlock, Footer } from 'apache-arrow/ipc/metadata/file';
import { joinChunks, schemaDifference, tableOf, toIpc } from '@rowmill/columns';
import { type Batch, type Encoder, WriterError } from '@rowmill/core';
import { jsonNote, type Notes } from '@rowmill/core/advanced';
import { END_OF_STREAM, FILE_START, int32At, MAGIC, PREFIX_BYTES } from './framing.js';

/** The sizes of one record batch's message. */
type Sizes = [metadata: number, body: number];

/**
 * Encodes each batch as one record batch. The file form allows one dictionary for a column, while each batch may
 * have its own, so `joinChunks` replaces dictionaries with their values.
 */
export class ArrowEncoder implements Encoder {
  readonly #plain: Schema;
  readonly #start: Uint8Array[];
  readonly #written: Sizes[];
  #hasStarted: boolean;
  #noted: number;

  constructor(
    private readonly schema: Schema,
    private readonly isFile: boolean,
    private readonly notes?: Notes,
  ) {
    const empty = joinChunks(tableOf(schema, []));
    this.#plain = empty.schema;
    this.#start = [...(isFile ? [FILE_START] : []), messagesOf(empty).schema];
    const saved = notes?.saved ?? [];
    this.#written = saved.flatMap((note) => JSON.parse(Buffer.from(note).toString()) as Sizes[]);
    [this.#hasStarted, this.#noted] = [saved.length > 0, this.#written.length];
  }

  encode(batch: Batch): Promise<Uint8Array[]> {
    const difference = schemaDifference(this.schema, batch.schema);
    if (difference)
      return Promise.reject(
        new WriterError('SCHEMA_MISMATCH', `a batch differs from the first: ${difference}`),
      );
    if (batch.numRows === 0) return Promise.resolve([]);
    const { rows } = messagesOf(joinChunks(batch.table));
    const metadata = PREFIX_BYTES + int32At(rows, 4);
    this.#written.push([metadata, rows.length - metadata]);
    return Promise.resolve([...this.#begin(), rows]);
  }

  flush(): Promise<Uint8Array[]> {
    this.notes?.add(jsonNote(this.#written.slice(this.#noted)));
    this.#noted = this.#written.length;
    return Promise.resolve(this.#begin());
  }

  finish(): Promise<Uint8Array[]> {
    const end = [END_OF_STREAM, ...(this.isFile ? this.#footer() : [])];
    return Promise.resolve([...this.#begin(), ...end.map((piece) => Uint8Array.from(piece))]);
  }

  #begin(): Uint8Array[] {
    const pieces = this.#hasStarted ? [] : this.#start.map((piece) => Uint8Array.from(piece));
    this.#hasStarted = true;
    return pieces;
  }

  #footer(): Uint8Array[] {
    let offset = this.#start.reduce((sum, piece) => sum + piece.length, 0);
    const blocks = this.#written.map(([metadata, body]) => {
      const block = new FileBlock(metadata, body, offset);
      offset += metadata + body;
      return block;
    });
    const footer = Footer.encode(new Footer(this.#plain, MetadataVersion.V5, blocks, []));
    const length = Buffer.alloc(4);
    length.writeInt32LE(footer.length);
    return [footer, length, MAGIC];
  }
}

/** Encodes a table of one chunk and no dictionary, and returns its two messages. */
function messagesOf(table: Table): { schema: Uint8Array; rows: Uint8Array } {
  const stream = toIpc(table);
  const schemaEnd = PREFIX_BYTES + int32At(stream, 4);
  return { schema: stream.subarray(0, schemaEnd), rows: stream.subarray(schemaEnd, -END_OF_STREAM.length) };
}

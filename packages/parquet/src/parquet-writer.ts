import type { Schema, Table } from 'apache-arrow';
import { fieldsOf, GroupEncoder, leavesOf, packTable, tableOf } from '@rowmill/columns';
import {
  type Batch,
  checkOptions,
  type Encoder,
  type TabularWriter,
  thisThread,
  type WorkerPool,
  WriterError,
} from '@rowmill/core';
import { chunksIn, fileEnd, MAGIC, movedGroup, rangeOfAll, readFooter } from './format/footer.js';
import { ColumnMetaData, FileMetaData } from './format/ids.js';
import { withLeaves } from './format/schema-tree.js';
import type { ThriftStruct } from './format/thrift.js';
import { type Compression, type ParquetWriterOptions, parquetWriterOptions } from './options.js';
import { parquetTask } from './tasks.js';
import { annotatedElement, type Annotation, annotationOfField } from './types/annotations.js';
import { writable } from './types/writable.js';

const GROUP_ROWS = 65_536;
const GROUP_BYTES = 16 * 2 ** 20;
const GROUP_BYTES_PER_COLUMN = 8192;

/** Writes Parquet a row group at a time. */
export class ParquetWriter implements TabularWriter {
  readonly #compression: Compression;

  constructor(options: ParquetWriterOptions = {}) {
    this.#compression = checkOptions(parquetWriterOptions, options).compression;
  }

  open(schema: Schema, workers: WorkerPool = thisThread): Encoder {
    if (schema.fields.length === 0)
      throw new WriterError('SCHEMA_MISMATCH', 'a Parquet file needs at least one column');
    return new ParquetEncoder(schema, this.#compression, workers);
  }
}

/** Each row group is encoded as a file of its own, on any thread. Here their chunks and footers are joined. */
class ParquetEncoder implements Encoder {
  readonly #groups: GroupEncoder<Uint8Array>;
  readonly #annotations: (Annotation | undefined)[];
  readonly #written: ThriftStruct[] = [];
  #footer?: ThriftStruct;
  #length = 0;
  #hasBatch = false;

  constructor(
    private readonly schema: Schema,
    private readonly compression: Compression,
    private readonly workers: WorkerPool,
  ) {
    this.#annotations = fieldsOf(schema).flatMap(leavesOf).map(annotationOfField);
    const bytes = Math.max(GROUP_BYTES, GROUP_BYTES_PER_COLUMN * this.#annotations.length);
    this.#groups = new GroupEncoder(schema, { rows: GROUP_ROWS, bytes, ahead: workers.size }, (group) =>
      this.#encode(group),
    );
  }

  async encode(batch: Batch): Promise<Uint8Array[]> {
    this.#hasBatch = true;
    return this.#append(await this.#groups.add(batch.table));
  }

  async finish(): Promise<Uint8Array[]> {
    if (!this.#hasBatch)
      throw new WriterError('EMPTY_SOURCE', 'a Parquet file needs at least one batch, even an empty one');
    const files = await this.#groups.flush();
    if (!this.#footer && files.length === 0) files.push(await this.#encode(tableOf(this.schema, [])));
    const pieces = await this.#append(files);
    const footer = withLeaves(this.#footer as ThriftStruct, (element, leaf) =>
      annotatedElement(element, this.#annotations[leaf]),
    );
    return [...pieces, fileEnd(footer, this.#written)];
  }

  #encode(group: Table): Promise<Uint8Array> {
    return this.workers.run(parquetTask('encodeGroup'), {
      packed: packTable(writable(group)),
      compression: this.compression,
    });
  }

  async #append(files: Uint8Array[]): Promise<Uint8Array[]> {
    const pieces: Uint8Array[] = [];
    const add = (piece: Uint8Array) => {
      pieces.push(piece);
      this.#length += piece.length;
    };
    for (const file of files) {
      if (this.#length === 0) add(Buffer.from(MAGIC));
      // Copied, or the footer's fields would keep the whole file in memory.
      const read = (offset: number, length: number) => Promise.resolve(file.slice(offset, offset + length));
      const footer = await readFooter({ size: file.length, read });
      this.#footer ??= footer;
      for (const group of footer.structs(FileMetaData.rowGroups)) {
        // The format gives intervals no order, so they may have no statistics.
        const chunks = chunksIn(group).map((chunk, leaf) =>
          this.#annotations[leaf] === 'interval'
            ? chunk.with({ [ColumnMetaData.statistics]: undefined })
            : chunk,
        );
        const { start, end } = rangeOfAll(chunks);
        this.#written.push(movedGroup(group, chunks, this.#length - start));
        add(file.subarray(start, end));
      }
    }
    return pieces;
  }
}

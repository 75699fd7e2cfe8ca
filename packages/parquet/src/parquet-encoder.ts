import type { Schema, Table } from 'apache-arrow';
import { fieldsOf, GroupEncoder, leavesOf, packTable, projectTable, range, tableOf } from '@rowmill/columns';
import { type Batch, type Encoder, type Notes, type WorkerPool, WriterError } from '@rowmill/core';
import { chunksIn, fileEnd, groupOf, MAGIC, movedChunk, rangeOfAll, readFooter } from './format/footer.js';
import { ColumnMetaData, FileMetaData } from './format/ids.js';
import { withLeaves } from './format/schema-tree.js';
import { ThriftStruct } from './format/thrift.js';
import type { Compression } from './options.js';
import { parquetTask } from './tasks.js';
import { annotatedElement, type Annotation, annotationOfField } from './types/annotations.js';
import { writable } from './types/writable.js';

const GROUP_ROWS = 65_536;
const GROUP_BYTES = 16 * 2 ** 20;
const GROUP_BYTES_PER_COLUMN = 2048;
/** The codec takes about 100 KiB for each column that it has open. */
const COLUMNS_AT_ONCE = 256;

/** A whole file that the codec made. */
interface Part {
  readonly bytes: Uint8Array;
  readonly footer: ThriftStruct;
}

interface EncodedGroup {
  readonly rows: number;
  /** One for each run of columns. */
  readonly parts: Part[];
}

/** Has each row group encoded as files of their own, on any thread, and joins their chunks under one footer. */
export class ParquetEncoder implements Encoder {
  readonly #groups: GroupEncoder<EncodedGroup>;
  readonly #annotations: (Annotation | undefined)[];
  readonly #written: ThriftStruct[] = [];
  #length = 0;

  constructor(
    private readonly schema: Schema,
    private readonly compression: Compression,
    private readonly workers: WorkerPool,
    /** One for the start of the file, and then each row group's metadata. */
    private readonly notes?: Notes,
  ) {
    for (const note of notes?.saved.slice(1) ?? []) this.#written.push(ThriftStruct.read(note).struct);
    const last = this.#written.at(-1);
    if (notes?.saved.length) this.#length = last ? rangeOfAll(chunksIn(last)).end : MAGIC.length;
    this.#annotations = fieldsOf(schema).flatMap(leavesOf).map(annotationOfField);
    const bytes = Math.max(GROUP_BYTES, GROUP_BYTES_PER_COLUMN * this.#annotations.length);
    const size = { rows: GROUP_ROWS, bytes, ahead: workers.size };
    this.#groups = new GroupEncoder(schema, size, (group) => this.#encodeGroup(group));
  }

  async encode(batch: Batch): Promise<Uint8Array[]> {
    const groups = await this.#groups.add(batch.table);
    if (this.#length === 0) this.notes?.add(new Uint8Array(0));
    const start = this.#length === 0 ? [this.#counted(Buffer.from(MAGIC))] : [];
    return [...start, ...groups.flatMap((group) => this.#append(group))];
  }

  async flush(): Promise<Uint8Array[]> {
    return (await this.#groups.flush()).flatMap((group) => this.#append(group));
  }

  async finish(): Promise<Uint8Array[]> {
    if (this.#length === 0)
      throw new WriterError('EMPTY_SOURCE', 'a Parquet file needs at least one batch, even an empty one');
    const pieces = await this.flush();
    const { footer } = await this.#encodePart(writable(tableOf(this.schema, [])));
    const annotated = withLeaves(footer, (element, leaf) =>
      annotatedElement(element, this.#annotations[leaf]),
    );
    return [...pieces, fileEnd(annotated, this.#written)];
  }

  async #encodeGroup(group: Table): Promise<EncodedGroup> {
    const table = writable(group);
    const { fields } = table.schema;
    const parts: Promise<Part>[] = [];
    for (let start = 0; start < fields.length; start += COLUMNS_AT_ONCE) {
      const end = Math.min(start + COLUMNS_AT_ONCE, fields.length);
      parts.push(this.#encodePart(projectTable(table, [...range(start, end)])));
    }
    return { rows: table.numRows, parts: await Promise.all(parts) };
  }

  async #encodePart(table: Table): Promise<Part> {
    const input = { packed: packTable(table), compression: this.compression };
    const bytes = await this.workers.run(parquetTask('encodeGroup'), input);
    const read = (offset: number, length: number) => Promise.resolve(bytes.subarray(offset, offset + length));
    return { bytes, footer: await readFooter({ size: bytes.length, read }) };
  }

  #append({ rows, parts }: EncodedGroup): Uint8Array[] {
    const moved: ThriftStruct[] = [];
    const pieces = parts.map(({ bytes, footer }) => {
      const chunks = footer.structs(FileMetaData.rowGroups).flatMap(chunksIn);
      const { start, end } = rangeOfAll(chunks);
      for (const chunk of chunks) {
        // The format gives intervals no order, so they may have no statistics.
        const isUnordered = this.#annotations[moved.length] === 'interval';
        moved.push(
          movedChunk(
            isUnordered ? chunk.with({ [ColumnMetaData.statistics]: undefined }) : chunk,
            this.#length - start,
          ),
        );
      }
      return this.#counted(bytes.subarray(start, end));
    });
    const group = groupOf(rows, moved);
    this.#written.push(group);
    this.notes?.add(group.toBytes());
    return pieces;
  }

  #counted(piece: Uint8Array): Uint8Array {
    this.#length += piece.length;
    return piece;
  }
}

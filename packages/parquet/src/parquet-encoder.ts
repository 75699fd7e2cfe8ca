import type { Schema, Table } from 'apache-arrow';
import { chunksOf, fieldsOf, tableOf } from '@rowmill/columns';
import { bytesPerRow, GroupEncoder, leavesOf, packTable, release } from '@rowmill/columns/internal';
import { type Batch, type Encoder, WriterError } from '@rowmill/core';
import { type Notes, thisThread, type WorkerPool } from '@rowmill/core/advanced';
import type { EncodedGroup } from './encode-group.js';
import { flatTypeOf } from './flat/flat-types.js';
import { chunksIn, fileEnd, groupOf, MAGIC, movedChunk, rangeOfAll } from './format/footer.js';
import { ColumnMetaData, RowGroup } from './format/ids.js';
import { withLeaves } from './format/schema-tree.js';
import { ThriftStruct } from './format/thrift.js';
import { type Compression, hasOwnEncoder } from './options.js';
import { parquetTask } from './tasks.js';
import { annotatedElement, type Annotation, annotationOfField } from './types/annotations.js';
import { writable } from './types/writable.js';

const GROUP_ROWS = 65_536;
const GROUP_BYTES = 16 * 2 ** 20;
const GROUP_BYTES_PER_COLUMN = 2048;
/** Encoding flat columns of up to this many bytes takes no longer than sending them to another thread. */
const TINY_GROUP_BYTES = 2 ** 16;

/** Each schema's footer without row groups. The parts of a folder share it, since it costs as much as a small group. */
const bareFooters = new WeakMap<Schema, ThriftStruct>();

/** Encodes each row group by itself, on any thread, and joins the groups under one footer. */
export class ParquetEncoder implements Encoder {
  readonly #groups: GroupEncoder<EncodedGroup>;
  readonly #annotations: (Annotation | undefined)[];
  readonly #written: ThriftStruct[] = [];
  #length = 0;

  constructor(
    private readonly schema: Schema,
    private readonly compression: Compression,
    private readonly workers: WorkerPool,
    /** The first note stands for the start of the file, and each later one is a row group's metadata. */
    private readonly notes?: Notes,
  ) {
    for (const note of notes?.saved.slice(1) ?? []) this.#written.push(ThriftStruct.read(note).struct);
    const last = this.#written.at(-1);
    if (notes?.saved.length) this.#length = last ? rangeOfAll(chunksIn(last)).end : MAGIC.length;
    this.#annotations = fieldsOf(schema).flatMap(leavesOf).map(annotationOfField);
    const bytes = Math.max(GROUP_BYTES, GROUP_BYTES_PER_COLUMN * this.#annotations.length);
    const size = { rows: GROUP_ROWS, bytes, ahead: workers.size };
    this.#groups = new GroupEncoder(schema, size, async (group) => this.#encodeGroup(writable(group)));
  }

  async encode(batch: Batch): Promise<Uint8Array[]> {
    const groups = await this.#groups.add(batch.table);
    if (this.#length > 0) return groups.map((group) => this.#append(group));
    this.notes?.add(new Uint8Array(0));
    this.#length = MAGIC.length;
    return [Buffer.from(MAGIC), ...groups.map((group) => this.#append(group))];
  }

  async flush(): Promise<Uint8Array[]> {
    return (await this.#groups.flush()).map((group) => this.#append(group));
  }

  async finish(): Promise<Uint8Array[]> {
    if (this.#length === 0)
      throw new WriterError('EMPTY_SOURCE', 'a Parquet file needs at least one batch, even an empty one');
    const [pieces, footer] = await Promise.all([
      this.flush(),
      bareFooters.get(this.schema) ?? this.#bareFooter(),
    ]);
    return [...pieces, fileEnd(footer, this.#written)];
  }

  recycle(piece: Uint8Array): void {
    release([piece]);
  }

  #encodeGroup(table: Table): Promise<EncodedGroup> {
    const { compression } = this;
    const bytes = chunksOf(table).reduce((sum, chunk) => sum + chunk.length * bytesPerRow(chunk), 0);
    return bytes <= TINY_GROUP_BYTES && hasOwnEncoder(compression) && fieldsOf(table.schema).every(flatTypeOf)
      ? thisThread.run(parquetTask('encodeTable'), { table, compression })
      : this.workers.run(parquetTask('encodeGroup'), { packed: packTable(table), compression });
  }

  async #bareFooter(): Promise<ThriftStruct> {
    const input = { packed: packTable(writable(tableOf(this.schema, []))), compression: this.compression };
    const bare = await this.workers.run(parquetTask('emptyFooter'), input);
    const footer = withLeaves(ThriftStruct.read(bare).struct, (element, leaf) =>
      annotatedElement(element, this.#annotations[leaf]),
    );
    bareFooters.set(this.schema, footer);
    return footer;
  }

  #append({ bytes, metadata }: EncodedGroup): Uint8Array {
    const first = ThriftStruct.read(metadata).struct;
    const isInPlace = this.#length === MAGIC.length && !this.#annotations.includes('interval');
    const group = isInPlace ? first : this.#placed(first);
    this.#written.push(group);
    this.notes?.add(group.toBytes());
    this.#length += bytes.length;
    return bytes;
  }

  /** Gives the metadata of a group that comes next in the file, from what it would be for the file's first. */
  #placed(first: ThriftStruct): ThriftStruct {
    const chunks = chunksIn(first).map((chunk, leaf) => {
      // The format gives intervals no order, so they may have no statistics.
      const isUnordered = this.#annotations[leaf] === 'interval';
      return movedChunk(
        isUnordered ? chunk.with({ [ColumnMetaData.statistics]: undefined }) : chunk,
        this.#length - MAGIC.length,
      );
    });
    return groupOf(first.count(RowGroup.numRows), chunks);
  }
}

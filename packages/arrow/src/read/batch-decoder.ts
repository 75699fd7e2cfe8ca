import { type Data, type DataType, type Schema, Vector } from 'apache-arrow';
import type { RecordBatch } from 'apache-arrow/ipc/metadata/message';
import { VectorLoader } from 'apache-arrow/visitor/vectorloader';
import { type Chunk, fieldsOf } from '@rowmill/columns';
import type { Limits } from '@rowmill/core';
import { faultIn } from './check-data.js';
import { decompressed } from './decompress.js';
import { damaged, decoding } from './errors.js';
import { type Frame, isSchema } from './messages.js';

/** Decodes one input's messages in order, and remembers its dictionaries. */
export class BatchDecoder {
  readonly #dictionaries = new Map<number, Vector>();

  constructor(
    private readonly schema: Schema,
    private readonly limits: Limits,
  ) {}

  /** Returns a record batch's rows, and about how many bytes they take. A dictionary gives nothing. */
  decode({ header }: Frame, body: Uint8Array): { chunk: Chunk; bytes: number } | undefined {
    if (!header || isSchema(header)) return undefined;
    if (!('isDelta' in header)) return this.#load(header, body, fieldsOf(this.schema));
    const type = this.schema.dictionaries.get(header.id);
    if (!type) throw damaged('a dictionary belongs to no column');
    const earlier = (header.isDelta && this.#dictionaries.get(header.id)?.data) || [];
    const { columns } = this.#load(header.data, body, [{ type }]).chunk;
    this.#dictionaries.set(header.id, new Vector([...earlier, ...columns]));
    return undefined;
  }

  #load(batch: RecordBatch, stored: Uint8Array, fields: readonly { type: DataType; name?: string }[]) {
    const { body, buffers } = decompressed(batch, stored, this.limits.rowGroupBytes);
    const { length, nodes, variadicBufferCounts } = batch;
    if (variadicBufferCounts.some((count) => count > buffers.length))
      throw damaged('a count of buffers is wrong');
    const loader = new VectorLoader(
      body,
      nodes,
      buffers,
      this.#dictionaries,
      undefined,
      variadicBufferCounts,
    );
    const columns = fields.map(({ type, name }): Data => {
      const data = decoding('a record batch', () => loader.visit(type));
      const fault = data.length === length ? faultIn(data) : 'a column has another length than its batch';
      if (fault) throw damaged(fault, name);
      return data;
    });
    return { chunk: { length, columns }, bytes: body.length };
  }
}

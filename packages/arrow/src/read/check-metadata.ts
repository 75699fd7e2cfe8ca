// Metadata is in FlatBuffers, which Arrow for JavaScript decodes without checking. One damaged count would have it fill
// the heap, so the lists that it will go through are counted here first. The slots are those of Arrow's .fbs files.
import { MessageHeader } from 'apache-arrow';
import { damaged, unsupported } from './errors.js';

const MESSAGE = { headerType: 1, header: 2, notes: 4 };
const FOOTER = { schema: 1, dictionaries: 2, recordBatches: 3 };
const SCHEMA = { endianness: 0, fields: 1, notes: 2 };
const FIELD = { children: 5, notes: 6 };
const RECORD_BATCH = { nodes: 1, buffers: 2, variadicCounts: 4 };
const DICTIONARY_BATCH = { data: 1 };

/** Fails unless a message's or a footer's lists fit in its bytes. An offset that points outside them throws a `RangeError`. */
export function checkMetadata(bytes: Uint8Array, kind: 'message' | 'footer'): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const follow = (at: number) => at + view.getUint32(at, true);
  /** Where a table's member is, or 0 if it is left out. */
  const member = (table: number, slot: number) => {
    const slots = table - view.getInt32(table, true);
    const offset =
      4 + 2 * slot < view.getUint16(slots, true) ? view.getUint16(slots + 4 + 2 * slot, true) : 0;
    return offset && table + offset;
  };
  let room = bytes.length / 4;
  const list = (table: number, slot: number) => {
    const start = member(table, slot) && follow(member(table, slot));
    const length = start && view.getUint32(start, true);
    if ((room -= length) < 0) throw damaged('its metadata has an impossible count');
    return { first: start + 4, length };
  };
  const checkFields = (table: number, slot: number) => {
    const { first, length } = list(table, slot);
    for (let index = 0; index < length; index++) {
      const field = follow(first + 4 * index);
      list(field, FIELD.notes);
      checkFields(field, FIELD.children);
    }
  };
  const checkSchema = (schema: number) => {
    const endianness = member(schema, SCHEMA.endianness);
    if (endianness && view.getUint16(endianness, true) !== 0)
      throw unsupported('big-endian Arrow data', 'Have the table written as Parquet.');
    list(schema, SCHEMA.notes);
    checkFields(schema, SCHEMA.fields);
  };
  const checkBatch = (batch: number) => Object.values(RECORD_BATCH).forEach((slot) => list(batch, slot));
  const child = (table: number, slot: number) => {
    if (!member(table, slot)) throw damaged('its metadata lacks a part');
    return follow(member(table, slot));
  };

  const root = follow(0);
  if (kind === 'footer') {
    list(root, FOOTER.dictionaries);
    list(root, FOOTER.recordBatches);
    return checkSchema(child(root, FOOTER.schema));
  }
  list(root, MESSAGE.notes);
  const header = child(root, MESSAGE.header);
  const type: MessageHeader = view.getUint8(member(root, MESSAGE.headerType));
  if (type === MessageHeader.Schema) checkSchema(header);
  else checkBatch(type === MessageHeader.DictionaryBatch ? child(header, DICTIONARY_BATCH.data) : header);
}

import { Batch } from '@rowmill/core';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSink, FileSource } from '@rowmill/files';
import { nameOfType } from '@rowmill/columns';
import fc from 'fast-check';

/** Checks a property with a fixed seed, so that a failure repeats. FUZZ_SEED and FUZZ_FACTOR search further. */
export function holds(property, runs = 200) {
  const { FUZZ_SEED = '1', FUZZ_FACTOR = '1' } = process.env;
  return fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: runs * Number(FUZZ_FACTOR) });
}

export function byteSource(content, name = 'in') {
  const bytes = Buffer.from(content);
  const read = async (offset, length) => new Uint8Array(bytes.subarray(offset, offset + length));
  return { name, size: bytes.length, read, close: async () => {} };
}

/** Runs some bytes through a reader into memory. */
export async function readWith(reader, content, { maxRecords, ...options } = {}) {
  const sink = new MemorySink();
  const source = new FileSource('in', { open: async () => byteSource(content) }, reader);
  const result = await new Pipeline({ source, sink, ...options }).run({ maxRecords });
  const { fields } = sink.table.schema;
  return {
    result,
    table: sink.table,
    messages: result.validation.messages,
    columns: fields.map(({ name, type }) => `${name} ${nameOfType(type)}`),
    get rows() {
      return sink.toRecords().map((record) => fields.map(({ name }) => record[name]));
    },
  };
}

export function sourceOf(...tables) {
  return {
    async *read() {
      for (const table of tables) yield new Batch(table);
    },
  };
}

/** The bytes that a writer makes of a table. It throws what failed the run. */
export async function writeWith(writer, table, options = {}) {
  const pieces = [];
  const nothing = async () => {};
  const staged = {
    write: async (bytes) => pieces.push(bytes),
    prepare: nothing,
    commit: nothing,
    abort: nothing,
  };
  const sink = new FileSink('out', { stage: async () => staged }, writer);
  const result = await new Pipeline({ source: sourceOf(table), sink, ...options }).run();
  if (result.raised) throw result.raised;
  return Buffer.concat(pieces);
}

export const lines = (count, line) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');

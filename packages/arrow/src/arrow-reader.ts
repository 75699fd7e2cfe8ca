import { type Schema, type Table } from 'apache-arrow';
import { type Chunk, PandasFrame, slice, tableOf } from '@rowmill/columns';
import { Batch, type ByteSource, Origin, type ReadContext, type TabularReader } from '@rowmill/core';
import { BatchDecoder } from './read/batch-decoder.js';
import { checkSchema } from './read/check-schema.js';
import { type Contents, contentsOf } from './read/contents.js';
import { Messages } from './read/messages.js';

/** Small record batches are gathered, and large ones cut, into batches of about this size. */
const BATCH = { bytes: 4 * 2 ** 20, rows: 65_536, chunks: 256 };

/**
 * Reads Arrow IPC in its file form, which is also Feather, or its stream form, with the types that it stores.
 *
 * @example
 * const source = new FileSource('orders.arrow', storage, new ArrowReader());
 */
export class ArrowReader implements TabularReader {
  readonly signature = 'arrow';

  async *read(input: ByteSource, context: ReadContext): AsyncGenerator<Batch> {
    const file = input.name;
    const messages = new Messages(input, context);
    const contents = await contentsOf(messages);
    const schema = checkSchema(contents.schema, context.limits);
    const frame = new PandasFrame(schema.metadata.get('pandas'), contents.rows);
    if (frame.lostIndex) context.report({ ...frame.lostIndex, file });
    let done = 0;
    for await (const table of tablesOf(messages, contents, schema, context)) {
      const before = done;
      context.progress({ phase: 'reading', fraction: before / (contents.rows || 1) });
      done += table.numRows;
      const origin = new Origin({ place: (index) => ({ file, row: before + index + 1 }) });
      yield new Batch(frame.restore(table, before), { origin });
    }
  }
}

/** Yields all the rows, or one empty table if there are none. */
async function* tablesOf(
  messages: Messages,
  contents: Contents,
  schema: Schema,
  { limits, maxRecords = Infinity }: ReadContext,
): AsyncGenerator<Table> {
  const decoder = new BatchDecoder(schema, limits);
  let [chunks, rows, bytes, allRows] = [[] as Chunk[], 0, 0, 0];
  for (const offset of contents.offsets) {
    const message = await messages.at(offset);
    const decoded = decoder.decode(message, await messages.bodyOf(message));
    if (!decoded) continue;
    chunks.push(decoded.chunk);
    rows += decoded.chunk.length;
    bytes += decoded.bytes;
    allRows += decoded.chunk.length;
    if (allRows >= maxRecords) break;
    if (rows < BATCH.rows && bytes < BATCH.bytes && chunks.length < BATCH.chunks) continue;
    yield* slicesOf(tableOf(schema, chunks), bytes);
    [chunks, rows, bytes] = [[], 0, 0];
  }
  if (allRows === 0) yield tableOf(schema, []);
  else yield* slicesOf(tableOf(schema, chunks), bytes);
}

function* slicesOf(table: Table, bytes: number): Generator<Table> {
  const { numRows } = table;
  const size = Math.min(BATCH.rows, Math.ceil((numRows * BATCH.bytes) / (bytes + 1)));
  for (let start = 0; start < numRows; start += size)
    yield slice(new Batch(table), start, Math.min(start + size, numRows)).table;
}

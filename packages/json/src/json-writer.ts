import type { Schema } from 'apache-arrow';
import { GroupEncoder, packTable, release, tasksAhead } from '@rowmill/columns/internal';
import { type Encoder, type TabularReader, type TabularWriter, WriterError } from '@rowmill/core';
import { jsonNote, lastNote, type Notes, thisThread, type WorkerPool } from '@rowmill/core/advanced';
import type { JsonWriterOptions } from './options.js';
import { jsonTask } from './tasks.js';

const GROUP_BYTES = 2 ** 20;
const MOST_ROWS = 2 ** 16;

/**
 * Writes a JSON array of objects, or JSON Lines. Every object has every key, and is on a line of its own.
 *
 * @example
 * const sink = new FileSink('orders.jsonl', storage, new JsonWriter({ lines: true }));
 */
export class JsonWriter implements TabularWriter {
  readonly hasTypedCells = true;
  readonly resumes = true;

  constructor(private readonly options: JsonWriterOptions = {}) {}

  get extension(): string {
    return this.options.lines ? '.jsonl' : '.json';
  }

  async reader(): Promise<TabularReader> {
    return new (await import('./json-reader.js')).JsonReader({ lines: this.options.lines });
  }

  open(schema: Schema, workers: WorkerPool = thisThread, notes?: Notes): Encoder {
    const { lines = false } = this.options;
    // Each row repeats all the keys, however little it holds.
    const keyBytes = schema.fields.reduce((sum, { name }) => sum + name.length + 8, 1);
    const rows = Math.min(Math.ceil((4 * GROUP_BYTES) / keyBytes), MOST_ROWS);
    const size = {
      rows,
      bytes: Math.max(GROUP_BYTES, 2048 * schema.fields.length),
      ahead: tasksAhead(workers),
    };
    const groups = new GroupEncoder(schema, size, (group) =>
      workers.run(jsonTask('encodeRows'), { packed: packTable(group), lines }),
    );

    let isOpen = lastNote<boolean>(notes) ?? lines;
    const opened = (pieces: Uint8Array[]) => {
      // In an array each object is encoded with a leading comma. The opening bracket replaces the first one.
      if (!isOpen && pieces.length > 0) pieces[0].set(Buffer.from('['));
      isOpen ||= pieces.length > 0;
      return pieces;
    };
    return {
      async encode({ table }) {
        if (table.numCols === 0 && table.numRows > 0)
          throw new WriterError('SCHEMA_MISMATCH', 'the rows have no columns');
        return opened(await groups.add(table));
      },
      async flush() {
        const pieces = opened(await groups.flush());
        notes?.add(jsonNote(isOpen));
        return pieces;
      },
      async finish() {
        const pieces = opened(await groups.flush());
        return lines ? pieces : [...pieces, Buffer.from(isOpen ? '\n]\n' : '[]\n')];
      },
      recycle: (piece) => release([piece]),
    };
  }
}

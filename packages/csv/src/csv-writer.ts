import type { Schema } from 'apache-arrow';
import { GroupEncoder, packTable, tasksAhead, textColumnOf } from '@rowmill/columns';
import {
  checkOptions,
  type Encoder,
  type TabularWriter,
  thisThread,
  type WorkerPool,
  WriterError,
} from '@rowmill/core';
import { type Dialect, dialectOf } from './dialect.js';
import { type CsvWriterOptions, csvWriterOptions } from './options.js';
import { csvTask } from './tasks.js';
import { joinRows } from './write/join-rows.js';

const GROUP_BYTES = 2 * 2 ** 20;
const GROUP_BYTES_PER_COLUMN = 2048;

/** Writes UTF-8 with LF line ends, null as nothing and the empty string as `""`. */
export class CsvWriter implements TabularWriter {
  readonly #dialect: Dialect;
  readonly #hasHeader: boolean;

  constructor(options: CsvWriterOptions = {}) {
    const settings = checkOptions(csvWriterOptions, options);
    this.#dialect = dialectOf(settings.delimiter ?? ',', settings);
    this.#hasHeader = settings.header;
  }

  open(schema: Schema, workers: WorkerPool = thisThread): Encoder {
    const dialect = this.#dialect;
    const names = schema.fields.map(({ name }) => textColumnOf([name]));
    const bytes = Math.max(GROUP_BYTES, GROUP_BYTES_PER_COLUMN * names.length);
    const groups = new GroupEncoder(schema, { rows: 2 ** 16, bytes, ahead: tasksAhead(workers) }, (group) =>
      workers.run(csvTask('encodeRows'), { packed: packTable(group), dialect }),
    );
    let needsHeader = this.#hasHeader;
    return {
      async encode(batch) {
        if (names.length === 0)
          throw new WriterError('SCHEMA_MISMATCH', 'a table with no columns has no CSV');
        const pieces = await groups.add(batch.table);
        if (needsHeader) pieces.unshift(joinRows(names, dialect));
        needsHeader = false;
        return pieces;
      },
      finish: () => groups.flush(),
    };
  }
}

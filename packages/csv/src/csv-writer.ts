import type { Schema } from 'apache-arrow';
import { textColumnOf } from '@rowmill/columns';
import { GroupEncoder, hasProblemsColumn, packTable, release, tasksAhead } from '@rowmill/columns/internal';
import { type Encoder, type TabularReader, type TabularWriter, WriterError } from '@rowmill/core';
import {
  checkOptions,
  jsonNote,
  lastNote,
  type Notes,
  thisThread,
  type WorkerPool,
} from '@rowmill/core/advanced';
import { CsvReader } from './csv-reader.js';
import { type Dialect, dialectOf } from './dialect.js';
import { type CsvReaderOptions, type CsvWriterOptions, csvWriterOptions } from './options.js';
import { csvTask } from './tasks.js';
import { inertText } from './inert-text.js';
import { joinRows } from './write/join-rows.js';

const GROUP_BYTES = 2 * 2 ** 20;
const GROUP_BYTES_PER_COLUMN = 2048;

/**
 * Writes CSV in UTF-8. A null is written as nothing and the empty string as `""`, so that the two read back
 * apart.
 *
 * @example
 * const sink = new FileSink('orders.csv', storage, new CsvWriter({ delimiter: ';' }));
 */
export class CsvWriter implements TabularWriter {
  readonly resumes = true;
  readonly extension = '.csv';
  readonly hasBlankRows = true;
  readonly #dialect: Dialect;
  readonly #hasHeader: boolean;
  readonly #isForSpreadsheet: boolean;
  readonly #readerOptions: CsvReaderOptions;

  constructor(options: CsvWriterOptions = {}) {
    const settings = checkOptions(csvWriterOptions, options);
    this.#dialect = { ...dialectOf(settings.delimiter ?? ',', settings), endsWithCrlf: settings.spreadsheet };
    this.#isForSpreadsheet = settings.spreadsheet;
    this.#hasHeader = settings.header;
    this.#readerOptions = { ...settings, delimiter: settings.delimiter ?? ',', blankRows: 'keep' };
  }

  reader(): Promise<TabularReader> {
    return Promise.resolve(new CsvReader(this.#readerOptions));
  }

  open(schema: Schema, workers: WorkerPool = thisThread, notes?: Notes): Encoder {
    // A file of rows to fix is meant for a spreadsheet, and is read back as one that has its header and its guards.
    if (hasProblemsColumn(schema) && !(this.#isForSpreadsheet && this.#hasHeader))
      return new CsvWriter({ delimiter: this.#dialect.delimiter, spreadsheet: true }).open(
        schema,
        workers,
        notes,
      );
    // A reader guesses the separator from the header, or from any line if there is only one column. A .tsv needs no guess.
    const headerDialect = { ...this.#dialect, quotesSeparators: this.#dialect.delimiter !== '\t' };
    const dialect = schema.fields.length === 1 ? headerDialect : this.#dialect;
    const isInert = this.#isForSpreadsheet;
    const names = schema.fields
      .map(({ name }) => textColumnOf([name]))
      .map((name) => (isInert ? inertText(name) : name));
    const bytes = Math.max(GROUP_BYTES, GROUP_BYTES_PER_COLUMN * names.length);
    const groups = new GroupEncoder(schema, { rows: 2 ** 16, bytes, ahead: tasksAhead(workers) }, (group) =>
      workers.run(csvTask('encodeRows'), { packed: packTable(group), dialect, isInert }),
    );
    const hasHeader = this.#hasHeader;
    let isAtStart = lastNote<boolean>(notes) ?? true;
    return {
      async encode(batch) {
        if (names.length === 0)
          throw new WriterError('SCHEMA_MISMATCH', 'a table with no columns has no CSV');
        const pieces = await groups.add(batch.table);
        if (isAtStart && hasHeader) pieces.unshift(joinRows(names, headerDialect));
        if (isAtStart && isInert) pieces.unshift(Buffer.from('\ufeff'));
        isAtStart = false;
        return pieces;
      },
      flush: () => (notes?.add(jsonNote(isAtStart)), groups.flush()),
      finish: () => groups.flush(),
      recycle: (piece) => release([piece]),
    };
  }
}

import type { Schema } from 'apache-arrow';
import type { Encoder, TabularReader, TabularWriter } from '@rowmill/core';
import { checkOptions } from '@rowmill/core/advanced';
import { FIRST_SHEET, type WriterSettings, type XlsxWriterOptions, xlsxWriterOptions } from './options.js';
import { Book } from './write/book.js';
import { SheetEncoder } from './write/sheet-encoder.js';

/**
 * Writes a table as a sheet of typed cells in an Excel workbook. Text is never written as a formula, and a value
 * that no cell holds exactly is written as text. The sinks of one run that have the same path write one workbook.
 *
 * @example
 * const sink = new FileSink('report.xlsx', storage, new XlsxWriter({ sheet: 'Orders' }));
 */
export class XlsxWriter implements TabularWriter {
  readonly extension = '.xlsx';
  readonly hasTypedCells = true;
  readonly hasBlankRows = true;
  /**
   * Excel refuses a plain workbook under these extensions, because it checks them against the kind that the
   * file declares.
   */
  readonly wrongExtensions = ['.xlsm', '.xlsb', '.xltx', '.xltm', '.xlam'];
  readonly sheet: NonNullable<TabularWriter['sheet']>;
  readonly #settings: WriterSettings;

  constructor(options: XlsxWriterOptions = {}) {
    this.#settings = checkOptions(xlsxWriterOptions, options);
    const { sheet: name = FIRST_SHEET, header } = this.#settings;
    this.sheet = {
      name,
      openBook: () => new Book(),
      open: (schema, book) => new SheetEncoder(schema, book as Book, name, header),
    };
  }

  async reader(): Promise<TabularReader> {
    return new (await import('./xlsx-reader.js')).XlsxReader({
      sheet: this.#settings.sheet,
      blankRows: 'keep',
    });
  }

  open(schema: Schema): Encoder {
    const book = this.sheet.openBook();
    const sheet = this.sheet.open(schema, book);
    return {
      encode: (batch) => sheet.encode(batch),
      finish: async () => [...(await sheet.finish()), ...(await book.finish())],
    };
  }
}

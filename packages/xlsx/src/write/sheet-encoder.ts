import type { DataType, Field, Schema } from 'apache-arrow';
import { type Chunk, chunksOf, fieldsOf, schemaDifference, textColumnOf, toText } from '@rowmill/columns';
import { bytesPerRow, hasProblemsColumn, PROBLEMS_COLUMN, sliceChunk } from '@rowmill/columns/internal';
import { type Batch, type Encoder, WriterError } from '@rowmill/core';
import { withCommas } from '@rowmill/core/advanced';
import type { Book } from './book.js';
import { cellsFor } from './cell-kinds.js';
import { cellTexts } from './cell-texts.js';
import { MARKED_TEXT } from './package-parts.js';
import { type Marks, RowSpeller, type SheetColumn } from './row-speller.js';
import { DECLARATION, SPREADSHEET } from './xml.js';
import type { ZipEntry } from './zip-entry.js';

const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;
const CELLS_AT_ONCE = 2 ** 15;
const BYTES_AT_ONCE = 2 ** 21;
/** Each column of a slice has a fixed cost, which would be most of a wide table's with fewer rows than this. */
const FEWEST_ROWS_AT_ONCE = 64;
const [NARROWEST, WIDEST] = [12, 40];
const FROZEN_HEADER = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';

/** Writes one table as a sheet of a book. Its `finish` ends only the sheet. */
export class SheetEncoder implements Encoder {
  readonly #fields: readonly Field<DataType>[];
  readonly #columns: readonly SheetColumn[];
  readonly #speller: RowSpeller;
  readonly #entry: ZipEntry;
  /** The style of a bad cell, in a file of rows to fix. */
  readonly #marked?: number;
  #rows = 0;

  constructor(
    private readonly schema: Schema,
    private readonly book: Book,
    name: string,
    hasHeader: boolean,
  ) {
    const fields = (this.#fields = fieldsOf(schema));
    if (fields.length === 0) throw new WriterError('SCHEMA_MISMATCH', 'a table with no columns has no sheet');
    if (fields.length > MOST_COLUMNS) throw tooMany(MOST_COLUMNS, 'columns');
    // What is typed into a cell of the format @ stays text, and keeps its leading zeros.
    const isToFix = hasProblemsColumn(schema);
    if (isToFix) this.#marked = book.styleOf(MARKED_TEXT);
    this.#columns = fields.map(({ type }) => {
      const { kind, numberFormat } = cellsFor(type);
      return { kind, style: book.styleOf(isToFix ? '@' : numberFormat) };
    });
    this.#speller = new RowSpeller(this.#columns);
    this.#entry = book.addSheet(name);
    this.#entry.add(Buffer.from(startOfSheet(fields, hasHeader)));
    if (hasHeader || isToFix) this.#addHeader();
  }

  async encode({ table, origin }: Batch): Promise<Uint8Array[]> {
    const difference = schemaDifference(this.schema, table.schema);
    if (difference)
      throw new WriterError('SCHEMA_MISMATCH', `a batch differs from the file's columns: ${difference}`);
    if (this.#rows + table.numRows > MOST_ROWS) throw tooMany(MOST_ROWS, 'rows');
    const before = this.#rows;
    for (const { columns, length } of chunksOf(table).flatMap(slicesOf)) {
      const texts = this.#fields.map((field, at) => {
        const text = toText(field, columns[at]);
        return this.#columns[at].kind === 'text' ? cellTexts(text, field.name) : text;
      });
      const marks = this.#marksOf(origin, this.#rows - before, length);
      this.#entry.add(this.#speller.spell(texts, this.#rows + 1, marks));
      this.#rows += length;
      await this.#entry.drain();
    }
    return this.book.takePieces();
  }

  async finish(): Promise<Uint8Array[]> {
    this.#entry.add(Buffer.from('</sheetData></worksheet>'));
    await this.#entry.end();
    return this.book.takePieces();
  }

  #addHeader(): void {
    const speller = new RowSpeller(this.#columns.map(({ style }) => ({ kind: 'text', style })));
    const names = this.#fields.map(({ name }) => cellTexts(textColumnOf([name]), name));
    this.#entry.add(speller.spell(names, ++this.#rows));
  }

  /** Gives the bad cells among `length` rows of a batch, from its row `start` on. */
  #marksOf(origin: Batch['origin'], start: number, length: number): Marks | undefined {
    const badCells = origin?.rows.hints?.badCells;
    if (!badCells || this.#marked === undefined) return undefined;
    const width = this.#columns.length;
    const cells = new Uint8Array(length * width);
    for (let row = 0; row < length; row++) {
      const ofRow = cells.subarray(row * width, (row + 1) * width);
      for (const column of badCells[origin.sourceIndex(start + row)] ?? []) ofRow[column] = 1;
    }
    return { cells, style: this.#marked };
  }
}

/** Cuts a chunk into slices whose XML takes a few megabytes. */
function slicesOf(chunk: Chunk): Chunk[] {
  if (chunk.length === 0) return [];
  const byCells = Math.max(CELLS_AT_ONCE / chunk.columns.length, FEWEST_ROWS_AT_ONCE);
  const step = Math.ceil(Math.min(byCells, BYTES_AT_ONCE / bytesPerRow(chunk)));
  return Array.from({ length: Math.ceil(chunk.length / step) }, (_, at) =>
    sliceChunk(chunk, at * step, Math.min((at + 1) * step, chunk.length)),
  );
}

function startOfSheet(fields: readonly Field<DataType>[], hasHeader: boolean): string {
  const widths = fields.map(
    (field, at) => `<col min="${at + 1}" max="${at + 1}" width="${widthOf(field)}" customWidth="1"/>`,
  );
  const view = `<sheetViews><sheetView workbookViewId="0">${hasHeader ? FROZEN_HEADER : ''}</sheetView></sheetViews>`;
  return `${DECLARATION}<worksheet xmlns="${SPREADSHEET}">${view}<cols>${widths.join('')}</cols><sheetData>`;
}

/** A date or a number that doesn't fit its column shows as ####. */
function widthOf({ name, type }: Field<DataType>): number {
  if (name === PROBLEMS_COLUMN) return 2 * WIDEST;
  const { numberFormat = '' } = cellsFor(type);
  const ofValues = numberFormat.length + (numberFormat.startsWith('0') ? 16 : 2);
  return Math.min(Math.max(name.length + 2, ofValues, NARROWEST), WIDEST);
}

function tooMany(most: number, what: string): WriterError {
  return new WriterError(
    'LIMIT_EXCEEDED',
    `a sheet in Excel holds ${withCommas(most)} ${what}, and the table has more. Write CSV or Parquet instead.`,
  );
}

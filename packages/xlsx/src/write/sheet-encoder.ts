import type { DataType, Field, Schema } from 'apache-arrow';
import { chunksOf, fieldsOf, schemaDifference } from '@rowmill/columns';
import { hasProblemsColumn, PROBLEMS_COLUMN, sliceChunk } from '@rowmill/columns/internal';
import { type Batch, type Encoder, WriterError } from '@rowmill/core';
import { withCommas } from '@rowmill/core/advanced';
import { columnLetters } from '../cell-names.js';
import type { Book, SheetPart } from './book.js';
import { cellKindOf, cellsOf, type CellValue, textCell } from './cells.js';
import { MARKED_TEXT } from './package-parts.js';
import { DECLARATION, escaped, SPREADSHEET } from './xml.js';

const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;
const CELLS_AT_ONCE = 2 ** 14;
const [NARROWEST, WIDEST] = [12, 40];
const FROZEN_HEADER = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';

/** Writes one table as a sheet of a book. Its `finish` ends only the sheet. */
export class SheetEncoder implements Encoder {
  readonly #fields: readonly Field<DataType>[];
  readonly #columns: readonly { letters: string; style: string }[];
  readonly #part: SheetPart;
  /** The style of a bad cell, in a file of rows to fix. */
  readonly #marked?: string;
  /** The XML that has not been sent yet. */
  #xml: string;
  #rows = 0;

  constructor(
    private readonly schema: Schema,
    book: Book,
    name: string,
    hasHeader: boolean,
  ) {
    const fields = (this.#fields = fieldsOf(schema));
    if (fields.length === 0) throw new WriterError('SCHEMA_MISMATCH', 'a table with no columns has no sheet');
    if (fields.length > MOST_COLUMNS) throw tooMany(MOST_COLUMNS, 'columns');
    // What is typed into a cell of the format @ stays text, and keeps its leading zeros.
    const isToFix = hasProblemsColumn(schema);
    if (isToFix) this.#marked = ` s="${book.styleOf(MARKED_TEXT)}"`;
    this.#columns = fields.map(({ type }, at) => {
      const style = book.styleOf(isToFix ? '@' : cellKindOf(type).numberFormat);
      return { letters: columnLetters(at), style: style > 0 ? ` s="${style}"` : '' };
    });
    const widths = fields.map(
      (field, at) => `<col min="${at + 1}" max="${at + 1}" width="${widthOf(field)}" customWidth="1"/>`,
    );
    const view = `<sheetViews><sheetView workbookViewId="0">${hasHeader ? FROZEN_HEADER : ''}</sheetView></sheetViews>`;
    this.#xml = `${DECLARATION}<worksheet xmlns="${SPREADSHEET}">${view}<cols>${widths.join('')}</cols><sheetData>`;
    if (hasHeader || isToFix) this.#addRows(fields.map(({ name }) => [textCell(name, name)]));
    this.#part = book.addSheet(name);
  }

  async encode({ table, origin }: Batch): Promise<Uint8Array[]> {
    const difference = schemaDifference(this.schema, table.schema);
    if (difference)
      throw new WriterError('SCHEMA_MISMATCH', `a batch differs from the file's columns: ${difference}`);
    if (this.#rows + table.numRows > MOST_ROWS) throw tooMany(MOST_ROWS, 'rows');
    const step = Math.ceil(CELLS_AT_ONCE / this.#fields.length);
    const pieces: Uint8Array[] = [];
    const [before, badCells] = [this.#rows, origin?.rows.hints?.badCells];
    const badIn = (line: number) => badCells?.[origin?.sourceIndex(line - before - 1) ?? 0];
    for (const chunk of chunksOf(table)) {
      for (let start = 0; start < chunk.length; start += step) {
        const { columns } = sliceChunk(chunk, start, Math.min(start + step, chunk.length));
        this.#addRows(
          columns.map((data, at) => cellsOf(this.#fields[at], data)),
          badIn,
        );
        pieces.push(...(await this.#part.write(this.#xml)));
        this.#xml = '';
      }
    }
    return pieces;
  }

  finish(): Promise<Uint8Array[]> {
    return this.#part.end(`${this.#xml}</sheetData></worksheet>`);
  }

  #addRows(columns: readonly CellValue[][], badIn?: (line: number) => readonly number[] | undefined): void {
    for (let row = 0; row < columns[0].length; row++) {
      const line = ++this.#rows;
      const bad = badIn?.(line);
      let cells = '';
      for (const [at, { letters, style }] of this.#columns.entries()) {
        const value = columns[at][row];
        if (value !== null || style)
          cells += `<c r="${letters}${line}"${bad?.includes(at) ? this.#marked : style}${restOfCell(value)}`;
      }
      // A row with no cells is listed too, or rows of nulls at the end would leave no trace.
      this.#xml += `<row r="${line}">${cells}</row>`;
    }
  }
}

function restOfCell(value: CellValue): string {
  if (value === null) return '/>';
  if (typeof value === 'number') return `><v>${value}</v></c>`;
  if (typeof value === 'boolean') return ` t="b"><v>${Number(value)}</v></c>`;
  const space = /^ | $|[\t\n]/.test(value) ? ' xml:space="preserve"' : '';
  return ` t="inlineStr"><is><t${space}>${escaped(value)}</t></is></c>`;
}

/** A date or a number that doesn't fit its column shows as ####. */
function widthOf({ name, type }: Field<DataType>): number {
  if (name === PROBLEMS_COLUMN) return 2 * WIDEST;
  const { numberFormat = '' } = cellKindOf(type);
  const ofValues = numberFormat.length + (numberFormat.startsWith('0') ? 16 : 2);
  return Math.min(Math.max(name.length + 2, ofValues, NARROWEST), WIDEST);
}

function tooMany(most: number, what: string): WriterError {
  return new WriterError(
    'LIMIT_EXCEEDED',
    `a sheet in Excel holds ${withCommas(most)} ${what}, and the table has more. Write CSV or Parquet instead.`,
  );
}

import { type Context, ReaderError } from '@rowmill/core';
import { columnLetters } from '../cell-names.js';
import { counted } from '@rowmill/core/advanced';
import { type Attributes, parsePart, tooLong, unescapeCell, type XmlHandler } from '../package/xml.js';
import { damaged } from '../package/zip.js';
import { type Cell, numberCell } from './cell-values.js';
import { isoCell } from './iso-cells.js';
import type { NumberFormat } from './number-formats.js';
import { RichText } from './rich-text.js';
import { ArrayRanges } from './uncalculated.js';
import type { Sheet, Workbook } from './workbook.js';

const MOST_ROWS = 1_048_576;
const GENERAL: NumberFormat = { shown: 'number' };
const UNCALCULATED: Cell = { kind: 'uncalculated', text: '#UNCALCULATED' };

/** The cells of a row that hold something, each with its column from 0. */
export interface SheetRow {
  readonly line: number;
  readonly cells: readonly (readonly [column: number, cell: Cell])[];
  /** The total length of the text in the row's cells. */
  readonly size: number;
}

/** Yields the rows that a sheet lists, several at a time. Without `keepsSpaces`, a row of white space has no cells. */
export async function* rowsOf(
  workbook: Workbook,
  sheet: Sheet,
  context: Context,
  { onRead, keepsSpaces = false }: { onRead?: (fraction: number) => void; keepsSpaces?: boolean } = {},
): AsyncGenerator<SheetRow[]> {
  const handler = new RowHandler(workbook, context, keepsSpaces);
  const pieces = parsePart(workbook.zip, sheet.part, handler, context, onRead);
  try {
    while (!(await pieces.next()).done) if (handler.rows.length > 0) yield handler.rows.splice(0);
  } finally {
    await pieces.return(undefined);
  }
}

/** The first rows that aren't blank, after `skip` lines. */
export async function topRows(
  workbook: Workbook,
  sheet: Sheet,
  skip: number,
  count: number,
  context: Context,
): Promise<SheetRow[]> {
  const top: SheetRow[] = [];
  for await (const rows of rowsOf(workbook, sheet, context))
    if (top.push(...rows.filter(({ line, cells }) => line > skip && cells.length > 0)) >= count) break;
  return top.slice(0, count);
}

/** Names a cell as `Orders!C4`, or a whole row as `Orders!4:4`, in the form that Excel's name box takes. */
export function cellName(sheet: string, line: number, column?: number): string {
  const letters = columnLetters(column ?? -1);
  return `${/^\w+$/.test(sheet) ? sheet : `'${sheet.replaceAll("'", "''")}'`}!${letters || `${line}:`}${line}`;
}

class RowHandler implements XmlHandler {
  readonly rows: SheetRow[] = [];
  readonly #rich = new RichText();
  readonly #arrays = new ArrayRanges();
  #isInData = false;
  #line = 0;
  #cells: [number, Cell][] = [];
  #size = 0;
  #column = -1;
  #cell: Attributes = {};
  #value?: string;
  #isInValue = false;
  #hasFormula = false;

  constructor(
    private readonly workbook: Workbook,
    private readonly context: Context,
    private readonly keepsSpaces: boolean,
  ) {}

  open(name: string, attributes: () => Attributes): void {
    if (name === 'sheetData') this.#isInData = true;
    if (!this.#isInData) return;
    if (name === 'c') {
      this.#cell = attributes();
      this.#column = this.#next(this.#column, columnIn(this.#cell.r), Infinity);
      [this.#value, this.#hasFormula] = [undefined, false];
    } else if (name === 'v') [this.#value, this.#isInValue] = ['', true];
    else if (name === 'f') this.#openFormula(attributes);
    else if (name === 'row') {
      const { r } = attributes();
      this.#line = this.#next(this.#line, r === undefined ? undefined : Number(r), MOST_ROWS);
      [this.#cells, this.#size, this.#column] = [[], 0, -1];
    } else this.#rich.open(name);
  }

  text(text: string): void {
    if (this.#isInValue) this.#value += text;
    else this.#rich.text(text);
    const { recordBytes } = this.context.limits;
    if (this.#size + this.#rich.length + (this.#value?.length ?? 0) > recordBytes)
      throw tooLong(this.workbook.zip.name, recordBytes, this.#line);
  }

  close(name: string): void {
    if (name === 'sheetData') this.#isInData = false;
    if (!this.#isInData) return;
    if (name === 'v') this.#isInValue = false;
    else if (name === 'c') this.#endCell();
    else if (name !== 'row') this.#rich.close(name);
    else {
      const isFilled = this.keepsSpaces || this.#cells.some(([, { text }]) => text.trim() !== '');
      this.rows.push({ line: this.#line, cells: isFilled ? this.#cells : [], size: this.#size });
    }
  }

  #openFormula(attributes: () => Attributes): void {
    this.#hasFormula = true;
    if (!this.workbook.isUncalculated) return;
    const { t: type, ref = '' } = attributes();
    const [, last, line] = /:(\D+(\d+))$/.exec(ref) ?? [];
    if (type === 'array' && last)
      this.#arrays.add(this.#column, { column: columnIn(last) ?? 0, line: Number(line) });
  }

  /**
   * Returns the number of the next row or column. They must come in order, or one could overwrite another.
   */
  #next(last: number, given = last + 1, most: number): number {
    if (Number.isInteger(given) && given > last && given <= most) return given;
    throw damaged(this.workbook.zip.name);
  }

  #endCell(): void {
    const cell = this.#cellValue();
    if (!cell) return;
    const { columns } = this.context.limits;
    if (this.#column >= columns) {
      const message = `this row has more than the limit of ${counted(columns, 'column')}`;
      throw new ReaderError('LIMIT_EXCEEDED', message, { file: this.workbook.zip.name, line: this.#line });
    }
    this.#cells.push([this.#column, cell]);
    this.#size += cell.text.length;
  }

  #cellValue(): Cell | undefined {
    const { zip, strings, formats, dateSystem, isUncalculated } = this.workbook;
    const { t: type, s: style } = this.#cell;
    const awaitsValue = isUncalculated && (this.#arrays.covers(this.#column, this.#line) || this.#hasFormula);
    if (type === 'inlineStr')
      return { kind: 'text', text: this.#rich.take() || unescapeCell(this.#value ?? '') };
    if (type === 'str' && this.#value !== undefined) return { kind: 'text', text: unescapeCell(this.#value) };
    const value = this.#value?.trim();
    if (!value) return this.#hasFormula ? UNCALCULATED : undefined;
    if (type === 'b') return { kind: 'boolean', text: String(value === '1' || value === 'true') };
    if (type === 'e') return { kind: 'error', text: value };
    const format = formats[Number(style ?? 0)] ?? GENERAL;
    if (type === 'd') return isoCell(value, format.shown, dateSystem);
    if (type !== 's')
      return awaitsValue && value === '0' ? UNCALCULATED : numberCell(value, format, dateSystem);
    const text = strings.at(Number(value));
    if (text === undefined) throw damaged(zip.name);
    return { kind: 'text', text };
  }
}

/** Returns the column of a cell reference, counted from 0, such as 2 for `C4`. */
function columnIn(reference: string | undefined): number | undefined {
  if (reference === undefined) return undefined;
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = 26 * column + (reference.charCodeAt(at) & 31);
  return column - 1;
}

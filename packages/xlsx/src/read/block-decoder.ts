import { type Data, DataType, type Field } from 'apache-arrow';
import { amountsOf, inSpellingOf, isNumeric, LoadedText, problemWithCell } from '@rowmill/columns/internal';
import { ABSENT, type CellFailure, cellText } from '@rowmill/columns/text';
import { quoted } from '@rowmill/core';
import type { ReaderSettings } from '../options.js';
import type { ColumnCells } from './block-columns.js';
import { BlockText } from './block-text.js';
import type { DateSystem } from './cell-values.js';
import { kindsConvertedFor, textFor } from './declared-text.js';
import type { SheetBlock } from './sheet-block.js';

const UNCALCULATED =
  'this formula has no saved value. Open the workbook in a spreadsheet program, recalculate it and save it.';
const HALVED =
  'has half of a surrogate pair, which is no character. A formula such as LEFT may have cut an emoji in two. Correct the cell.';

export interface WantedColumn {
  readonly field: Field<DataType>;
  readonly isDeclared: boolean;
  /** The column's cells, unless the block has none. */
  readonly own: ColumnCells | undefined;
}

/** A column whose cells have the text from which they are to be converted. */
interface PreparedColumn {
  readonly field: Field<DataType>;
  /** Each row's cell, or `ABSENT`. */
  readonly rows: Int32Array;
  readonly failures: CellFailure[];
}

/** Converts a block's columns to their fields' types. */
export class BlockDecoder {
  readonly #text: BlockText;
  /** The numbers that a message must quote as their cells have them, not as they were respelled for decoding. */
  readonly #quotedAsStored = new Set<number>();

  constructor(
    private readonly block: SheetBlock,
    private readonly settings: Pick<ReaderSettings, 'nullValues' | 'trim'>,
    private readonly dateSystem: DateSystem,
  ) {
    this.#text = new BlockText(block.data);
  }

  /** Returns the columns, and the cells that could not be converted and are null instead. */
  decode(wanted: readonly WantedColumn[]): { columns: Data[]; failures: CellFailure[] } {
    const prepared = wanted.map((column) => this.#prepare(column));
    const grid = this.#text.grid();
    const text = new LoadedText(grid, { nullValues: this.settings.nullValues });
    const columns = prepared.map(({ field, rows, failures }) =>
      text.select(rows).decode(0, field, (index, remark) => {
        const value = this.#quotedAsStored.has(rows[index])
          ? this.block.text(rows[index])
          : cellText({ ...grid, rows }, index, 0);
        failures.push({ index, problem: problemWithCell(value ?? '', field, remark) });
      }),
    );
    return { columns, failures: prepared.flatMap(({ failures }) => failures) };
  }

  #prepare({ field, isDeclared, own }: WantedColumn): PreparedColumn {
    const { block } = this;
    const rows = new Int32Array(block.length).fill(ABSENT);
    const failures: CellFailure[] = [];
    const refuse = (index: number, message: string, value?: string) =>
      failures.push({ index, problem: { code: 'CONVERSION_FAILED', column: field.name, message, value } });
    const keepsText = !isDeclared && DataType.isUtf8(field.type);
    const amounts = amountsOf(field);
    const isRespelled =
      isNumeric(field.type) && (amounts?.isPercent === true || inSpellingOf(field, '.') !== '.');
    const converted = isDeclared ? kindsConvertedFor(field.type) : [];

    for (let at = 0; own && at < own.cells.length; at++) {
      const cell = own.cells[at];
      const index = own.rows[at];
      const kind = block.kind(cell);
      const currency = block.currency(cell);
      if (kind === 'uncalculated') refuse(index, UNCALCULATED);
      else if (kind === 'halved') refuse(index, `${quoted(block.text(cell))} ${HALVED}`, block.text(cell));
      else if (kind === 'error' && isDeclared && !this.#isNull(cell)) {
        const text = block.text(cell);
        const message = `${quoted(text)} is not a value but an Excel error. Correct the cell, or list the error in null_values.`;
        refuse(index, message, text);
      } else if (keepsText) rows[index] = cell;
      else if (kind === 'text') rows[index] = this.#trimmed(cell);
      else if (currency && amounts?.currency && currency !== amounts.currency && !this.#isNull(cell)) {
        const problem = problemWithCell(`${block.text(cell)} ${currency}`, field, 'otherCurrency');
        failures.push({ index, problem });
      } else {
        rows[index] = cell;
        if ((!isRespelled && !converted.includes(kind)) || this.#isNull(cell)) continue;
        const stored = block.cell(cell);
        const meant = isDeclared ? textFor(field.type, stored, this.dateSystem) : stored.text;
        this.#text.replace(cell, isRespelled ? inSpellingOf(field, meant) : meant);
        if (meant !== stored.text && kind === 'number' && amounts) this.#quotedAsStored.add(cell);
      }
    }
    return { field, rows, failures };
  }

  /** Trims a text cell and returns it, or `ABSENT` if nothing is left. */
  #trimmed(cell: number): number {
    if (this.settings.trim === false) return cell;
    this.#text.trim(cell);
    return this.#text.isEmpty(cell) ? ABSENT : cell;
  }

  #isNull(cell: number): boolean {
    return this.settings.nullValues?.includes(this.block.text(cell)) ?? false;
  }
}

import { type Data, DataType, type Field } from 'apache-arrow';
import {
  amountsOf,
  type ColumnEvidence,
  inSpellingOf,
  isNumeric,
  LoadedText,
  noEvidence,
  problemWithCell,
  type Remark,
  type Sighting,
} from '@rowmill/columns/internal';
import { type CellFailure, type CellRules, gatherEvidence, gridOf } from '@rowmill/columns/text';
import { quoted } from '@rowmill/core';
import type { ReaderSettings } from '../options.js';
import type { ColumnRemarks } from './cell-remarks.js';
import { type Cell, type DateSystem, numberCell } from './cell-values.js';
import type { SheetRow } from './sheet-rows.js';

/** Excel shows this many significant digits of a number, and keeps this many of one that is typed. */
const EXCEL_DIGITS = 15;
const SPACE = 0x20;

type Placed = readonly [index: number, cell: Cell];

/** Arranges a block of a sheet's rows by column, to profile or decode them. */
export class BlockColumns {
  /** The cells that could not be converted, and are null instead. */
  readonly failures: CellFailure[] = [];
  readonly #columns = new Map<number, Placed[]>();
  readonly #rules: CellRules;

  constructor(
    private readonly rows: readonly SheetRow[],
    private readonly settings: Pick<ReaderSettings, 'nullValues' | 'trim'>,
    private readonly dateSystem: DateSystem,
  ) {
    this.#rules = { nullValues: settings.nullValues };
    for (const [index, { cells }] of rows.entries()) {
      for (const [column, cell] of cells) {
        if (!this.#columns.get(column)?.push([index, cell])) this.#columns.set(column, [[index, cell]]);
      }
    }
  }

  /** Yields the type evidence and the remarks of each column that has cells. */
  *evidence(
    placeOf: (index: number, column: number) => Sighting['first'],
  ): Generator<[number, ColumnEvidence, ColumnRemarks]> {
    for (const [column, cells] of this.#columns) {
      const { plain, strings, times, codes } = sorted(cells);
      let spaced = 0;
      const gather = (some: Placed[], textOf: (cell: Cell) => string, isPlain: boolean) => {
        const grid = gridOf(some.map((placed) => textOf(placed[1])));
        return some.length === 0
          ? undefined
          : gatherEvidence(grid, { ...this.#rules, isPlain }, (at) => placeOf(some[at][0], column))[0];
      };
      const trimmed = ({ text }: Cell) => {
        const inner = this.#trimmed(text);
        if (inner.length < text.length) spaced++;
        return inner;
      };
      const sighting = (all: Placed[]) => {
        const some = all.filter(([, cell]) => !this.#isNull(cell));
        return some.length === 0
          ? undefined
          : { count: some.length, first: placeOf(some[0][0], column), sample: some[0][1].text };
      };
      const evidence = {
        ...(gather(plain, ({ text }) => text, true) ?? noEvidence()),
        strings: gather(strings, trimmed, false),
      };
      const [time, code] = [sighting(times), sighting(codes)];
      Object.assign(evidence.kinds, time && { time }, code && { code });
      const errors = sighting(strings.filter((placed) => placed[1].kind === 'error'));
      const currencies = new Map<string, Sighting['first']>();
      for (const [index, { currency }] of plain)
        if (currency && !currencies.has(currency)) currencies.set(currency, placeOf(index, column));
      yield [column, evidence, { errors, spaced, currencies }];
    }
  }

  decode(column: number, field: Field<DataType>, isDeclared: boolean): Data {
    const texts = new Array<string | null>(this.rows.length).fill(null);
    // A message quotes a number as its cell has it, not as it was respelled for decoding.
    const shown = new Map<number, string>();
    const keepsText = !isDeclared && DataType.isUtf8(field.type);
    const amounts = amountsOf(field);
    const isRespelled =
      isNumeric(field.type) && (amounts?.isPercent === true || inSpellingOf(field, '.') !== '.');
    const refuse = (index: number, message: string, value?: string) =>
      this.failures.push({
        index,
        problem: { code: 'CONVERSION_FAILED', column: field.name, message, value },
      });
    for (const [index, cell] of this.#columns.get(column) ?? []) {
      const { kind, text } = cell;
      if (kind === 'uncalculated') {
        refuse(
          index,
          'this formula has no saved value. Open the workbook in a spreadsheet program, recalculate it and save it.',
        );
      } else if (kind === 'error' && isDeclared && !this.#isNull(cell)) {
        const message = `${quoted(text)} is not a value but an Excel error. Correct the cell, or list the error in null_values.`;
        refuse(index, message, text);
      } else if (keepsText) texts[index] = text;
      else if (kind === 'text')
        texts[index] = this.settings.trim === false ? text : this.#trimmed(text) || null;
      else if (this.#isNull(cell)) texts[index] = text;
      else if (cell.currency && amounts?.currency && cell.currency !== amounts.currency) {
        const problem = problemWithCell(`${text} ${cell.currency}`, field, 'otherCurrency');
        this.failures.push({ index, problem });
      } else {
        const meant = isDeclared ? textFor(field.type, cell, this.dateSystem) : text;
        texts[index] = isRespelled ? inSpellingOf(field, meant) : meant;
        if (meant !== text && kind === 'number' && amounts) shown.set(index, text);
      }
    }
    const fail = (index: number, remark: Remark) =>
      this.failures.push({
        index,
        problem: problemWithCell(shown.get(index) ?? texts[index] ?? '', field, remark),
      });
    return new LoadedText(gridOf(texts), this.#rules).decode(0, field, fail);
  }

  #isNull({ text }: Cell): boolean {
    return this.settings.nullValues?.includes(text) ?? false;
  }

  /** Removes spaces and nothing else, as the CSV reader does. */
  #trimmed(text: string): string {
    if (this.settings.trim === false) return text;
    let [start, end] = [0, text.length];
    while (start < end && text.charCodeAt(start) === SPACE) start++;
    while (end > start && text.charCodeAt(end - 1) === SPACE) end--;
    return text.slice(start, end);
  }
}

/** Returns the text from which a cell is converted to a declared type. */
export function textFor(type: DataType, cell: Cell, dateSystem: DateSystem): string {
  if (DataType.isUtf8(type)) return cell.text;
  if (cell.kind === 'moment') return DataType.isDate(type) ? cell.text.replace(/T00:00:00$/, '') : cell.text;
  if (cell.kind !== 'number' && cell.kind !== 'code') return cell.text;

  const number = cell.digits ?? cell.text;
  if (DataType.isDecimal(type))
    return /[.e]/.test(number) ? Number(number).toPrecision(EXCEL_DIGITS) : number;
  const isTime = DataType.isTime(type);
  if (!isTime && !DataType.isDate(type) && !DataType.isTimestamp(type)) return number;
  // A code such as 01022025 is no serial number, and Excel has no date for a negative one.
  if (cell.kind === 'code' || number.startsWith('-')) return cell.text;
  return numberCell(number, { shown: isTime ? 'time' : 'date' }, dateSystem).text;
}

/** Sorts a column's cells by how their evidence is gathered. */
function sorted(cells: readonly Placed[]) {
  const groups: Record<'plain' | 'strings' | 'times' | 'codes', Placed[]> = {
    plain: [],
    strings: [],
    times: [],
    codes: [],
  };
  for (const placed of cells) {
    const { kind } = placed[1];
    if (kind === 'text' || kind === 'error') groups.strings.push(placed);
    else if (kind === 'time') groups.times.push(placed);
    else if (kind === 'code') groups.codes.push(placed);
    else if (kind !== 'uncalculated') groups.plain.push(placed);
  }
  return groups;
}

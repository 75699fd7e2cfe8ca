import type { Attributes } from '../package/xml.js';

/** The `calcId` that XlsxWriter gives every workbook. */
const XLSXWRITER_CALC_ID = '124519';

/**
 * Whether a workbook's `calcPr` says that its formulas are still to be calculated. XlsxWriter then saves 0 for each
 * formula that it was given no value for. In manual mode it leaves out `fullCalcOnLoad`, and is known by its `calcId`.
 */
export function awaitsCalculation({ fullCalcOnLoad = '', calcOnSave, calcId }: Attributes): boolean {
  return ['1', 'true'].includes(fullCalcOnLoad) || (calcOnSave === '0' && calcId === XLSXWRITER_CALC_ID);
}

/** Tracks the cells that array formulas fill. Only the first cell of such a range has the formula. */
export class ArrayRanges {
  /** The last cell of each range, by the range's first column. */
  readonly #ends = new Map<number, { column: number; line: number }>();
  #covered = { column: -1, line: 0 };

  /** Adds a range such as `B2:C4`. One of a single cell fills no others. */
  add(firstColumn: number, range: string): void {
    const [, last, line] = /:(\D+(\d+))$/.exec(range) ?? [];
    if (last) this.#ends.set(firstColumn, { column: columnIn(last), line: Number(line) });
  }

  /**
   * Returns whether an array formula fills a cell. It must be called for every cell, in the order of the
   * sheet.
   */
  covers(column: number, line: number): boolean {
    const end = this.#ends.get(column);
    if (end && line <= end.line) this.#covered = { column: end.column, line };
    return line === this.#covered.line && column <= this.#covered.column;
  }
}

/** Returns the column of a cell reference, counted from 0, such as 2 for `C4`. */
function columnIn(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = 26 * column + (reference.charCodeAt(at) & 31);
  return column - 1;
}

import { DataPageHeaderV2, Encoding, PageType } from '../format/ids.js';
import { deltas, type Integers, runLengths } from '../format/integers.js';
import { encodingOf, type Page } from '../format/pages.js';
import { type Column, type Dictionary, openPage, readDictionary, usesDictionary } from './column.js';

/** A group with more rows than this is measured in blocks of several rows. */
const MOST_BLOCKS = 2 ** 20;
/** Where no entry of a dictionary is longer than this, each value is counted as the longest, unread. */
const SHORT_ENTRY = 32;

/**
 * Measures how many bytes each row of a group decodes to, from levels, dictionary indices and the lengths of
 * shared prefixes. Strings that a page holds in full are spread evenly over its values, so the sum for a
 * range of rows can be short by the pages at its two ends, and no more.
 */
export class RowSizes {
  readonly blockRows: number;
  /** False if the columns and their pages disagree on the rows, so that skipping some could lose others. */
  isConsistent = true;
  readonly #blocks: Float64Array;
  #everyRow = 0;

  constructor(
    readonly rows: number,
    columns: readonly Column[],
  ) {
    this.blockRows = Math.ceil(rows / MOST_BLOCKS);
    this.#blocks = new Float64Array(Math.ceil(rows / this.blockRows));
    for (const column of columns) this.#addColumn(column);
  }

  /** Returns the size of the block that starts at this row. */
  blockAt(row: number): number {
    return this.#blocks[row / this.blockRows] + this.#everyRow * Math.min(this.blockRows, this.rows - row);
  }

  #addColumn(column: Column): void {
    let dictionary: Dictionary = { lengths: new Uint32Array(0), longest: 0 };
    let row = 0;
    this.#everyRow += column.slots[0];
    for (const page of column.pages) {
      if (page.type === PageType.DICTIONARY && column.hasLengths) dictionary = readDictionary(column, page);
      const rows = page.values > 0 ? this.#addPage(column, page, dictionary, row) : 0;
      if (page.type === PageType.DATA_V2 && page.header?.integer(DataPageHeaderV2.numRows) !== rows)
        this.isConsistent = false;
      row += rows;
    }
    if (row !== this.rows) this.isConsistent = false;
  }

  /** Adds a page that follows `before` rows, and returns how many rows start in it. */
  #addPage(column: Column, page: Page, dictionary: Dictionary, before: number): number {
    const { levels, slots } = column;
    const [blocks, blockRows] = [this.#blocks, this.blockRows];
    const { each, lengthsIn } = column.hasLengths ? contentsOf(page, dictionary) : { each: 0 };
    if (levels.repetition === 0 && !lengthsIn) {
      const end = each > 0 ? before + page.values : before;
      for (let row = before, block = Math.floor(row / blockRows); row < end; block++) {
        const next = Math.min(end, (block + 1) * blockRows);
        blocks[block] += each * (next - row);
        row = next;
      }
      return page.values;
    }

    const { repetition, definition, data } = openPage(column, page);
    const length = lengthsIn?.(data());
    let row = before - 1;
    for (let index = 0; index < page.values; index++) {
      const level = levels.repetition > 0 ? repetition() : 0;
      let bytes = each;
      if (level === 0) row++;
      else {
        bytes += slots[level] ?? 0;
        if (index === 0 && (page.type === PageType.DATA_V2 || row < 0)) this.isConsistent = false;
      }
      if (length && definition() === levels.definition) bytes += length();
      blocks[Math.floor(row / blockRows)] += bytes;
    }
    return row + 1 - before;
  }
}

/** Returns the bytes to count for each string of a page, and a reader of what each has beyond that. */
function contentsOf(
  page: Page,
  { lengths, longest }: Dictionary,
): { each: number; lengthsIn?: (data: Uint8Array) => Integers } {
  if (usesDictionary(page)) {
    if (longest <= SHORT_ENTRY) return { each: longest };
    const lengthsIn = (data: Uint8Array) => {
      const index = runLengths(data.subarray(1), Math.min(data[0], 32));
      return () => lengths[index()] ?? 0;
    };
    return { each: 0, lengthsIn };
  }
  const each = page.size / page.values;
  if (encodingOf(page) !== Encoding.DELTA_BYTE_ARRAY) return { each };
  const lengthsIn = (data: Uint8Array) => {
    const prefix = deltas(data);
    return () => Math.min(prefix() >>> 0, data.length);
  };
  return { each, lengthsIn };
}

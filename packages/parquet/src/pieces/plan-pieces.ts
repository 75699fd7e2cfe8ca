import { type Limits, ReaderError } from '@rowmill/core';
import { byteSize } from '@rowmill/core/advanced';
import { Encoding, PageType } from '../format/ids.js';
import { encodingOf, type Page } from '../format/pages.js';
import { type Column, readDictionary, usesDictionary } from './column.js';
import { RowSizes } from './row-sizes.js';
import { needsRewriting } from './skippable.js';

const PIECE_BYTES = 32 * 2 ** 20;
const BATCH_BYTES = 8 * 2 ** 20;
const MOST_BATCH_ROWS = 32_768;

export type GroupLimits = Pick<Limits, 'recordBytes' | 'rowGroupBytes'>;

/** Some consecutive rows of a row group, which are decoded in one call. */
export interface Piece {
  readonly offset: number;
  readonly rows: number;
  /** About the most that the rows decode to. */
  readonly bytes: number;
  readonly batchRows: number;
}

/**
 * Cuts a row group into pieces that decode to a bounded size. Most groups are shown to fit in one by their
 * page headers, or else by their dictionaries. Only the others are measured row by row.
 *
 * @param isFlat Whether the kernels decode the pieces, which touch only the pages that they need.
 */
export function planPieces(
  rows: number,
  columns: readonly Column[],
  limits: GroupLimits,
  isFlat: boolean,
): Piece[] {
  const perBatch = sum(columns, ({ bytesPerBatch }) => bytesPerBatch);
  const batchBytes = Math.max(BATCH_BYTES, perBatch);
  const budget = Math.max(PIECE_BYTES, 2 * sum(columns, isFlat ? reopenedBytes : repeatedWork));
  return cut(rows, columns, budget, perBatch / MOST_BATCH_ROWS, limits).map((piece) => ({
    ...piece,
    batchRows: Math.min(MOST_BATCH_ROWS, Math.ceil((piece.rows * batchBytes) / (piece.bytes + 1))),
  }));
}

function cut(
  rows: number,
  columns: readonly Column[],
  budget: number,
  extraPerRow: number,
  limits: GroupLimits,
): Omit<Piece, 'batchRows'>[] {
  const byHeaders = (_: Column, page: Page) => page.size;
  const byEntries = (column: Column, page: Page) => readDictionary(column, page).longest;
  for (const longestIn of [byHeaders, byEntries]) {
    const bytes = rows * extraPerRow + sum(columns, (column) => mostBytes(column, rows, longestIn));
    if (bytes <= budget) return [{ offset: 0, rows, bytes }];
  }

  const sizes = new RowSizes(rows, columns);
  const mostInBlock = Math.max(budget, sizes.blockRows * limits.recordBytes);
  const pieces = [{ offset: 0, rows: 0, bytes: 0 }];
  for (let row = 0, piece = pieces[0]; row < rows; row += sizes.blockRows) {
    const bytes = sizes.blockAt(row) + sizes.blockRows * extraPerRow;
    if (bytes > mostInBlock) throw recordTooLarge(limits.recordBytes);
    if (bytes > limits.rowGroupBytes) throw groupTooLarge(limits.rowGroupBytes);
    if (piece.rows > 0 && piece.bytes + bytes > budget)
      pieces.push((piece = { offset: row, rows: 0, bytes: 0 }));
    piece.rows += Math.min(sizes.blockRows, rows - row);
    piece.bytes += bytes;
  }
  if (sizes.isConsistent) return pieces;
  const bytes = sum(pieces, (piece) => piece.bytes);
  if (bytes > limits.rowGroupBytes) throw groupTooLarge(limits.rowGroupBytes);
  return [{ offset: 0, rows, bytes }];
}

/**
 * Returns the bytes of a column that are handled again for each piece. All of it is copied into the codec,
 * which then passes over whole pages only if the column is in no list. A piece is larger than this work, so
 * that the time for a group stays linear.
 */
function repeatedWork(column: Column): number {
  const { pages, levels } = column;
  const isRewritten = needsRewriting(column);
  const copied = sum(pages, ({ stored, size }) => (isRewritten ? size : stored.length));
  if (levels.repetition > 0) return copied + sum(pages, ({ size, values }) => size + values / 4);
  return copied + reopenedBytes(column);
}

/** Returns the most that is decompressed again for each piece: a dictionary, and the page in which the piece starts. */
function reopenedBytes({ pages }: Column): number {
  const largest = pages.reduce((most, { size, values }) => (values > 0 ? Math.max(most, size) : most), 0);
  return largest + sum(pages, ({ size, values }) => (values > 0 ? 0 : size));
}

/** Returns an upper bound on a column's decoded size, given one on the entries of its dictionary. */
function mostBytes(column: Column, rows: number, longestIn: (column: Column, page: Page) => number): number {
  const { pages, slots, hasLengths } = column;
  const further = Math.max(sum(pages, ({ values }) => values) - rows, 0);
  let bytes = rows * slots[0] + further * Math.max(...(slots.length > 1 ? slots.slice(1) : slots));
  let longest = 0;
  for (const page of hasLengths ? pages : []) {
    if (page.type === PageType.DICTIONARY) longest = longestIn(column, page);
    else if (usesDictionary(page)) bytes += page.values * longest;
    else
      bytes +=
        Math.max(page.size, page.stored.length) *
        (encodingOf(page) === Encoding.DELTA_BYTE_ARRAY ? page.values : 1);
  }
  return bytes;
}

export function groupTooLarge(mostBytes: number): ReaderError {
  const message = `a row group is larger than the limit of ${byteSize(mostBytes)}. Have the file written with smaller ones.`;
  return new ReaderError('LIMIT_EXCEEDED', message);
}

function recordTooLarge(most: number): ReaderError {
  const message = `a row is larger than the limit of ${byteSize(most)}. Have its lists written as several rows.`;
  return new ReaderError('LIMIT_EXCEEDED', message);
}

function sum<Item>(items: readonly Item[], sizeOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + sizeOf(item), 0);
}

import { Data, type DataType, type Field, type Schema } from 'apache-arrow';
import { fieldsOf, tableOf } from '@rowmill/columns';
import { nullsIn, packTable } from '@rowmill/columns/internal';
import {
  Codec,
  DictionaryPageHeader,
  Encoding,
  PageType,
  PhysicalType,
  SchemaElement,
} from '../format/ids.js';
import { encodingOf, type Page } from '../format/pages.js';
import { type Column, usesDictionary } from '../pieces/column.js';
import type { Piece } from '../pieces/plan-pieces.js';
import { bitGatherer, fixedGatherer, textGatherer } from './gatherers.js';
import { kernel, MOST_BYTES } from './kernel.js';
import { assertUsual, LeftToCodec, PageLoader } from './page-loader.js';
import { type Stored, storedAs } from './stored-types.js';

/** The memory that the columns of a piece use in turn. */
interface Scratch {
  readonly loader: PageLoader;
  readonly indices: number;
}

/** Returns whether every column of a row group is flat, is plain or has a dictionary, and has Snappy or no compression. */
export function isFlat(schema: Schema, columns: readonly Column[], rows: number): boolean {
  const fields = fieldsOf(schema);
  return (
    fields.every(
      ({ type }, index) => index < columns.length && storedAs(type, columns[index].element) !== undefined,
    ) &&
    columns.every((column) => hasUsualPages(column, rows)) &&
    largestPageOf(columns) <= MOST_BYTES
  );
}

/** Decodes a piece of a row group that `isFlat` to packed tables, or returns undefined to leave it to the codec. */
export function decodeFlat(
  schema: Schema,
  columns: readonly Column[],
  piece: Piece,
): Uint8Array[] | undefined {
  if (piece.bytes > MOST_BYTES) return undefined;
  try {
    kernel.reset();
    const scratch = {
      loader: new PageLoader(largestPageOf(columns)),
      indices: kernel.reserve(4 * piece.rows),
    };
    const slicers = fieldsOf(schema).map((field, index) =>
      decodeColumn(field, columns[index], piece, scratch),
    );
    // Batches start at whole bytes of the bitmaps, and are all about as long.
    const step = 8 * Math.ceil(piece.rows / Math.ceil(piece.rows / piece.batchRows) / 8);
    return Array.from({ length: Math.ceil(piece.rows / step) }, (_, batch) => {
      const length = Math.min(step, piece.rows - batch * step);
      return packTable(
        tableOf(schema, [{ length, columns: slicers.map((slice) => slice(batch * step, length)) }]),
      );
    });
  } catch (error) {
    if (error instanceof LeftToCodec) return undefined;
    throw error;
  }
}

function largestPageOf(columns: readonly Column[]): number {
  return columns
    .flatMap(({ pages }) => pages)
    .reduce((most, page) => Math.max(most, page.size, page.stored.length), 0);
}

function hasUsualPages({ codec, levels, pages }: Column, rows: number): boolean {
  const isUsual = (page: Page, index: number) =>
    page.type === PageType.DICTIONARY
      ? index === 0
      : usesDictionary(page) || encodingOf(page) === Encoding.PLAIN || encodingOf(page) === Encoding.RLE;
  return (
    (codec === Codec.SNAPPY || codec === Codec.UNCOMPRESSED) &&
    levels.repetition === 0 &&
    pages.every(isUsual) &&
    pages.reduce((sum, { values }) => sum + values, 0) === rows
  );
}

/** Decodes a column's share of a piece, and returns a function that gives some of its rows as views of the kernel. */
function decodeColumn(
  { type, nullable }: Field<DataType>,
  column: Column,
  { offset, rows }: Piece,
  { loader, indices }: Scratch,
): (first: number, length: number) => Data {
  const validity = kernel.zeroed(Math.ceil(rows / 8));
  const stored = storedAs(type, column.element) as Stored;
  const isBigEndian = column.element.integer(SchemaElement.type) === PhysicalType.FIXED_LEN_BYTE_ARRAY;
  const gatherer =
    stored === 'bits'
      ? bitGatherer(rows)
      : stored === 'text'
        ? textGatherer(rows, type)
        : fixedGatherer(rows, type, stored, isBigEndian);
  let [entries, pageStart, before] = [0, 0, 0];
  for (const page of column.pages) {
    if (page.type === PageType.DICTIONARY) {
      const encoding = page.header?.integer(DictionaryPageHeader.encoding);
      assertUsual(encoding === Encoding.PLAIN || encoding === Encoding.PLAIN_DICTIONARY);
      entries = page.header?.count(DictionaryPageHeader.numValues) ?? 0;
      gatherer.setDictionary(loader.load(column, page).values, entries);
    }
    const first = Math.max(pageStart, offset);
    let [skip, count] = [first - pageStart, Math.min((pageStart += page.values), offset + rows) - first];
    if (count <= 0) continue;

    const { levels, values } = loader.load(column, page);
    if (column.levels.definition > 0) {
      count = kernel.call.readBits(levels.start, levels.end, skip, count, validity, first - offset);
      skip = kernel.call.onesSkipped.value;
      assertUsual(count >= 0);
    }
    if (count === 0) continue;
    if (usesDictionary(page)) {
      assertUsual(kernel.call.readIndices(values.start, values.end, skip, count, entries, indices));
      gatherer.addEntries(indices, { skip, count, before });
    } else gatherer.addValues(values, encodingOf(page), { skip, count, before });
    before += count;
  }
  assertUsual(nullable || before === rows);
  gatherer.finish(before, validity);

  return (first, length) => {
    const bitmap = kernel.bytes(validity + first / 8, Math.ceil(length / 8));
    const nulls = before === rows ? 0 : nullsIn(bitmap, length);
    return new Data(type, 0, length, nulls, [
      ...gatherer.buffers(first, length),
      nulls > 0 ? bitmap : undefined,
    ] as never);
  };
}

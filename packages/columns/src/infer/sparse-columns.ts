// Records name only the keys that they have, but a table has a cell for every key in every row. A small input
// whose keys are really data can therefore make a huge table of nulls. This file holds the limit on that.
import { DataType, type Field } from 'apache-arrow';
import { type ReadContext, ReaderError } from '@rowmill/core';
import { counted, type Profile, withCommas } from '@rowmill/core/advanced';
import { leavesOf } from '../arrow/leaves.js';
import { fieldsOf } from '../arrow/tables.js';
import { PROBLEMS_COLUMN } from '../mended/row-note.js';
import { type ColumnEvidence, countOf, noEvidence } from './evidence.js';
import { VALUE_KINDS } from './infer-field.js';
import type { MergedColumn, TableEvidence } from './merge-columns.js';

/** The most cells in a batch that is made from records, whose own size doesn't bound it. */
export const MOST_CELLS_IN_BATCH = 2 ** 22;

const MOST_SPARSE_COLUMNS = 1000;
const MOST_CELLS_FOR_VALUE = 100;
const MOST_SPARSE_CELLS = 20_000_000;
/** Each of a table's columns costs about as much for one more file as it does for this many rows. */
const ROWS_FOR_FILE = 100;

/** How full a table of records is. Only the columns that are not declared count, each nested key as one. */
interface Fill {
  readonly columns: number;
  readonly rows: number;
  readonly cells: number;
  /** How many values the records have, written nulls included. */
  readonly values: number;
  readonly files?: number;
}

function isSparse({ columns, cells, values }: Fill): boolean {
  return columns > MOST_SPARSE_COLUMNS && cells > MOST_CELLS_FOR_VALUE * values;
}

/** Returns whether the rows that a run will take are a large table of mostly empty cells. */
export function isTooSparse(fill: Fill, { maxRecords = Infinity }: ReadContext): boolean {
  const { columns, rows, cells, files = 1 } = fill;
  const cost = Math.max(cells, files * ROWS_FOR_FILE * columns) * Math.min(1, maxRecords / rows);
  return isSparse(fill) && cost > MOST_SPARSE_CELLS;
}

/**
 * Throws `LIMIT_EXCEEDED` if some records are past the limit of `isTooSparse`.
 *
 * @param advice Says how to go on, in the words of the caller's options.
 */
export function refuseSparse(fill: Fill, context: ReadContext, advice: string, file?: string): void {
  const { columns, rows, cells, files = 1 } = fill;
  if (!isTooSparse(fill, context)) return;
  const where = files > 1 ? ` in ${counted(files, 'file')}` : '';
  const how = cells <= MOST_SPARSE_CELLS ? `, where a file counts as ${ROWS_FOR_FILE} rows` : '';
  const message = `${counted(rows, 'record')}${where} have ${counted(columns, 'key')} among them, and under 1% of the table's cells would have a value. That is past the limit of ${withCommas(MOST_SPARSE_CELLS)} cells for so sparse a table${how}. ${advice}`;
  throw new ReaderError('LIMIT_EXCEEDED', message, { file: files > 1 ? undefined : file });
}

/** Returns whether some files of records make a wide table of mostly empty cells, of whatever size. */
export function areSparse(columns: readonly MergedColumn[], tables: readonly TableEvidence[]): boolean {
  const fill = fillOf(columns, tables);
  return fill !== undefined && isSparse(fill);
}

/**
 * Returns the profiles of a sparse table without the columns that the rules would drop, so that those are never
 * decoded. If the rules drop none, it returns undefined, or refuses a table that is past the limit.
 */
export function withoutSparseColumns(
  columns: readonly MergedColumn[],
  profiles: readonly Profile[],
  context: ReadContext,
): Profile[] | undefined {
  const tables = profiles.map(({ evidence }) => evidence as TableEvidence);
  const fill = fillOf(columns, tables);
  if (!fill || !isSparse(fill)) return undefined;
  if (context.declared?.extraColumns !== 'drop') {
    const advice =
      'Declare the columns that you want, and set extra_columns to drop. To keep every key, have them inside one column that is declared as string, which holds their JSON.';
    refuseSparse(fill, context, advice, tables[0].file);
    return undefined;
  }
  // A column that most rows have is cheap, and the source may need it, as a cursor for example.
  const isCommon = ({ field, evidence }: MergedColumn) =>
    !field.type.children && 2 * countOf(evidence, VALUE_KINDS) >= fill.rows;
  const kept = tables.map(() => new Set<number>());
  for (const column of columns)
    if (column.isDeclared || column.field.name === PROBLEMS_COLUMN || isCommon(column))
      for (const { table, index } of column.parts) kept[table].add(index);
  return profiles.map((profile, at) => ({
    ...profile,
    evidence: { ...tables[at], columns: tables[at].columns.filter((_, index) => kept[at].has(index)) },
  }));
}

function fillOf(columns: readonly MergedColumn[], tables: readonly TableEvidence[]): Fill | undefined {
  if (!tables.every(({ records }) => records)) return undefined;
  const rows = sum(tables, ({ records }) => records?.rows ?? 0);
  const undeclared = columns.filter(({ isDeclared }) => !isDeclared);
  return {
    rows,
    files: tables.length,
    values: sum(tables, ({ records }) => records?.values ?? 0),
    columns: sum(undeclared, ({ field }) => leavesOf(field).length),
    cells: sum(undeclared, ({ field, evidence }) => cellsOf(field, evidence, rows)),
  };
}

/** Counts the cells of a column that has `length` slots. A list has those of its items too. */
function cellsOf(field: Field<DataType>, evidence: ColumnEvidence | undefined, length: number): number {
  const children = fieldsOf(field.type);
  if (DataType.isStruct(field.type))
    return sum(children, (child) => cellsOf(child, evidence?.members?.get(child.name), length));
  if (!DataType.isList(field.type)) return length;
  const items = evidence?.items ?? noEvidence();
  return length + cellsOf(children[0], items, countOf(items, VALUE_KINDS));
}

function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

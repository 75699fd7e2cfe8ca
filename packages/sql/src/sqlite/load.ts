import { DataType } from 'apache-arrow';
import type { Database } from 'better-sqlite3';
import { toText } from '@rowmill/columns';
import { bitAt, byteValuesOf, validityOf } from '@rowmill/columns/internal';
import type { TableColumn } from '../contract/catalog.js';
import type { Loader, LoadPlan, RowSet, Values } from '../contract/loading.js';
import { type DialectSession, quoteAll, quoteTable } from '../dialect.js';
import type { Cell } from '../source/result-text.js';
import { type Write, writesTo } from './conflicts.js';
import { quote } from './quote.js';
import { rehearse } from './rehearsal.js';

const DIALECT = { quote };
/** Far below the limit of 32,766, and enough that the cost of each call no longer shows. */
const VALUES_PER_STATEMENT = 500;

type Reader = (row: number) => Cell;

export async function openLoader(
  session: DialectSession<Database>,
  { table, columns }: LoadPlan,
): Promise<Loader> {
  const target = quoteTable(DIALECT, table);
  const writes = await writesTo(session, table, [`insert ${into(target, columns, 1, 'null')}`]);
  const prepare = (rest: string, rows: number) => writes.prepare('insert', rest, rows);
  const insert = await session.guard(() => inserting(target, columns, prepare, writes.isRowByRow));
  return {
    load: (sets) => session.guard(() => insert(sets)),
    findRefusals(sets) {
      const singles = sets.flatMap((set) =>
        Array.from(set.rows, (_, at) => ({ ...set, rows: set.rows.subarray(at, at + 1) })),
      );
      return session.guard(() => rehearse(session.connection, singles.length, (at) => insert([singles[at]])));
    },
  };
}

/** Gives a function that inserts rows into a table, and counts them. `prepare` gets what follows the word INSERT. */
export function inserting(
  table: string,
  columns: readonly TableColumn[],
  prepare: (rest: string, rows: number) => Write,
  isRowByRow = false,
): (sets: readonly RowSet[]) => number {
  const rowsAtOnce = isRowByRow ? 1 : Math.ceil(VALUES_PER_STATEMENT / columns.length);
  const [one, many] = [1, rowsAtOnce].map((rows) => prepare(into(table, columns, rows), rows));
  const loadSet = ({ columns: values, rows }: RowSet) => {
    const readers = values.map((each, index) => readerFor(each, columns[index]));
    const bound = (start: number, count: number) => {
      const cells = new Array<Cell>(count * readers.length);
      for (let index = 0, at = 0; index < count; index++) {
        for (let column = 0; column < readers.length; column++)
          cells[at++] = readers[column](rows[start + index]);
      }
      return cells;
    };
    let [done, stored] = [0, 0];
    for (; done + rowsAtOnce <= rows.length; done += rowsAtOnce) stored += many(bound(done, rowsAtOnce));
    for (; done < rows.length; done++) stored += one(bound(done, 1));
    return stored;
  };
  return (sets) => sets.reduce((stored, set) => stored + loadSet(set), 0);
}

function into(table: string, columns: readonly TableColumn[], rows: number, cell = '?'): string {
  const row = `(${columns.map(() => cell).join()})`;
  return `into ${table} (${quoteAll(DIALECT, columns)}) values ${Array(rows).fill(row).join()}`;
}

const readers = new WeakMap<Values, Reader>();

function readerFor(values: Values, column: TableColumn): Reader {
  const known = readers.get(values);
  if (known) return known;
  const valueAt = valuesOf(values, column);
  const isValid = validityOf(values.data);
  const reader: Reader =
    values.data.nullCount === 0 ? valueAt : (row) => (isValid(row) ? valueAt(row) : null);
  readers.set(values, reader);
  return reader;
}

function valuesOf({ field, data }: Values, { capacity }: TableColumn): Reader {
  const { type } = field;
  // As a number, an integer would be bound as a float.
  if (DataType.isInt(type)) return (row) => (data.values as BigInt64Array)[row];
  if (DataType.isBool(type)) return (row) => (bitAt(data.values as Uint8Array, data.offset + row) ? 1n : 0n);
  if (DataType.isFloat(type)) {
    const floats = data.values as Float64Array;
    // SQLite would store NaN as null.
    return (row) => (Number.isNaN(floats[row]) ? 'NaN' : floats[row]);
  }
  const { bytes, offsets } = byteValuesOf(DataType.isBinary(type) ? data : toText(field, data));
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (DataType.isBinary(type)) return (row) => buffer.subarray(offsets[row], offsets[row + 1]);
  const textAt = (row: number) => buffer.toString(undefined, offsets[row], offsets[row + 1]);
  // With a space, they sort and compare with what SQLite's own date functions give.
  if (DataType.isTimestamp(type)) return (row) => textAt(row).replace('T', ' ');
  if (capacity.kind === 'other')
    return (row) => (/^-?\d+\.\d+$/.test(textAt(row)) ? asNumber(textAt(row)) : textAt(row));
  return capacity.kind === 'decimal' && capacity.viaFloat ? (row) => asNumber(textAt(row)) : textAt;
}

/** SQLite's own reading of a decimal's text is not always the nearest double. */
function asNumber(text: string): Cell {
  const whole = /^(-?\d+)(\.0+)?$/.exec(text)?.[1];
  if (whole !== undefined && BigInt.asIntN(64, BigInt(whole)) === BigInt(whole)) return BigInt(whole);
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

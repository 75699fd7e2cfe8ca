// Columns are widened by their values and not by their Arrow types, since text has no length there and a file's
// integers are all of 64 bits. So a table changes only when a row needs it to.
import { DataType, type Field, type Schema } from 'apache-arrow';
import { fieldsOf, piecesOf, textsOf, toText } from '@rowmill/columns';
import { byteValuesOf, matchName, MAX_DECIMAL_DIGITS, ownSpelling } from '@rowmill/columns/internal';
import { type Batch, type Context, quoted, RowmillError } from '@rowmill/core';
import type { Capacity, TableColumn, Widening } from '../contract/catalog.js';
import type { Values } from '../contract/loading.js';
import type { TableName } from '../contract/queries.js';
import { DatabaseError } from '../failures.js';
import { Session } from '../session.js';
import { whenFree } from './add-column.js';
import { fitColumn, wantsOwnSpelling } from './fit-column.js';
import type { RunTransaction } from './run-transaction.js';
import { canWiden, widenedFor, withDigits } from './wider-capacity.js';

/** The rows that a table is to take, with the columns that it has for them. */
interface Load {
  readonly table: TableName;
  readonly columns: readonly TableColumn[];
  readonly batches: AsyncIterable<Batch> | Iterable<Batch>;
  /** Whether the run's open transaction, if it has one, may have written to the table. */
  readonly isBegun: boolean;
}

/** By column, the field that fills it and the values that each needed more room than all before them. */
type Misfits = Map<string, { field: Field<DataType>; texts: string[] }>;

/**
 * Widens the columns that some of these rows don't fit, and resolves to whether any didn't. On a server the change is
 * committed at once, as a new column is. It stays if the run fails, since narrowing could lose another session's values.
 */
export async function widenColumns(
  transaction: RunTransaction,
  load: Load,
  context: Context,
): Promise<boolean> {
  const { session } = transaction;
  const { dialect } = session;
  const { table, isBegun } = load;
  const isInside = !dialect.ddl || session.knex.isTransaction || (isBegun && session.isInTransaction);
  // The change would commit the rows so far, so these rows are rejected instead.
  if (dialect.commitsDdl && isBegun && session.isInTransaction) return false;
  const misfits = await misfitsIn(load);
  if (misfits.size === 0) return false;

  const alter = async (own: Session, run: (sql: string) => Promise<void>) => {
    // Another run may have widened them meanwhile, and must not have that taken back.
    await dialect.takeTurn?.(own, table);
    const wanted = wideningsOf((await dialect.describe(own, table))?.columns ?? [], misfits);
    if (wanted.length === 0) return [];
    const types = await widen(own, table, wanted, run);
    return wanted.map(({ column }, at) => ({ column, type: types[at] }));
  };
  let done: Awaited<ReturnType<typeof alter>> = [];
  if (isInside && !dialect.commitsDdl) {
    await transaction.begin();
    done = await alter(session, (sql) => session.execute(sql));
  } else {
    const apart = (own: Session) =>
      whenFree(own, table, 'a wider column', context, async () => {
        done = await inTransaction(own, () => alter(own, async (sql) => dialect.ddl?.impatiently(own, sql)));
      });
    await (session.isInTransaction ? Session.during(session.database, apart, context) : apart(session));
  }
  for (const { column, type } of done) {
    const message = `the column ${quoted(column.name)} was widened from ${column.type} to ${type}`;
    context.report({ severity: 'warning', code: 'SCHEMA_CHANGED', column: column.name, message });
  }
  return true;
}

/** It sends its own statements, since `Session.rollBack` would give up a connection that is waiting to try again. */
async function inTransaction<Result>(session: Session, work: () => Promise<Result>): Promise<Result> {
  if (session.dialect.commitsDdl) return work();
  await session.execute('begin');
  try {
    await session.dialect.startWriting?.(session);
    const result = await work();
    await session.execute('commit');
    return result;
  } catch (error) {
    await session.execute('rollback').catch(() => session.abandon());
    throw error;
  }
}

async function widen(
  session: Session,
  table: TableName,
  wanted: Widening[],
  run: (sql: string) => Promise<void>,
) {
  const { name: column } = wanted[0].column;
  const names = wanted.map((each) => quoted(each.column.name)).join(', ');
  const refusal = (why: string) =>
    new RowmillError(
      'SINK_REJECTED',
      `${names} can't be widened for these rows: ${why}. Change the table yourself.`,
      { column },
    );
  if (!session.dialect.widen) throw refusal('this kind of database has no way to');
  return session.dialect.widen(session, table, wanted, { run, refusal }).catch((error: unknown) => {
    const isRefused = error instanceof DatabaseError && !['locked', 'lost', 'stalled'].includes(error.reason);
    throw isRefused ? refusal(error.message.replace(/\.$/, '')) : error;
  });
}

async function misfitsIn({ columns, batches }: Load): Promise<Misfits> {
  const misfits: Misfits = new Map();
  const grown = new Map(columns.filter(canWiden).map((column) => [column, column.capacity]));
  if (grown.size === 0) return misfits;
  for await (const batch of batches) {
    const filled = filledBy(batch.schema, columns).filter(({ column }) => grown.has(column));
    for (const { first, columns: all } of piecesOf(batch.table)) {
      for (const { field, index, column } of filled) {
        const given = { field, data: all[index] };
        const values = wantsOwnSpelling(column.capacity, field)
          ? ownSpelling(given, batch.origin, first)
          : given;
        for (const text of refusedTexts(values, { ...column, capacity: grown.get(column) as Capacity })) {
          const wider = widenedFor(grown.get(column) as Capacity, text);
          if (!wider) continue;
          grown.set(column, wider);
          misfits.set(column.name, { field, texts: [...(misfits.get(column.name)?.texts ?? []), text] });
        }
      }
    }
  }
  return misfits;
}

function filledBy(schema: Schema, columns: readonly TableColumn[]) {
  return fieldsOf(schema).map((field, index) => ({
    field,
    index,
    column: matchName(field.name, columns) as TableColumn,
  }));
}

function refusedTexts(values: Values, column: TableColumn): string[] {
  const rows: number[] = [];
  const { capacity } = column;
  const text = () => toText(values.field, values.data);
  if (capacity.kind === 'text') {
    // No text has more characters than bytes.
    const [{ offsets }, most] = [byteValuesOf(text()), capacity.characters ?? capacity.bytes ?? Infinity];
    for (let row = 0; row < values.data.length; row++)
      if (offsets[row + 1] - offsets[row] > most) rows.push(row);
  } else {
    const rules = { isKey: false, isFromText: true };
    fitColumn(values, { ...column, refusesNull: false }, rules, (row) => void rows.push(row));
  }
  return rows.length > 0 ? textsOf(text(), Uint32Array.from(rows)).filter((each) => each !== null) : [];
}

function wideningsOf(columns: readonly TableColumn[], misfits: Misfits): Widening[] {
  return columns.filter(canWiden).flatMap((column) => {
    const misfit = misfits.get(column.name);
    let to = column.capacity;
    for (const text of misfit?.texts ?? []) to = widenedFor(to, text) ?? to;
    return misfit && to !== column.capacity
      ? { column, to: withRoom(to, column.capacity, misfit.field.type) }
      : [];
  });
}

/** Leaves room for later rows, so that the table is not altered every night. */
function withRoom(to: Capacity, from: Capacity, given: DataType): Capacity {
  if (to.kind === 'text' && from.kind === 'text' && to.characters && from.characters)
    return { kind: 'text', characters: Math.max(to.characters, 2 * from.characters) };
  if (to.kind !== 'decimal' || !DataType.isDecimal(given)) return to;
  const whole = withDigits(to, given.precision - given.scale, given.scale);
  return whole.precision <= MAX_DECIMAL_DIGITS && whole.scale <= 30 ? whole : to;
}

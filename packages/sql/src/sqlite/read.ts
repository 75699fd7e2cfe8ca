import { Binary, DataType, type Field, Float64, Int64, type Schema, Utf8 } from 'apache-arrow';
import type { Database } from 'better-sqlite3';
import { fieldsOf } from '@rowmill/columns';
import { withTag } from '@rowmill/columns/internal';
import type { ReadContext } from '@rowmill/core';
import { arrowTypeOf } from '../arrow-types.js';
import type { BoundQuery, Parameter } from '../contract/queries.js';
import type { ResultPart } from '../contract/reading.js';
import type { DialectSession } from '../dialect.js';
import { type Cell, nullable, resultSchema, RowBuffer } from '../source/result-text.js';
import { whenIdle } from '../source/when-idle.js';
import { withDates } from './dated-times.js';
import { settleOffsets } from './offsets.js';
import { capacityOf } from './types.js';

let spools = 0;

/**
 * Copies the result to a temporary table before it yields any of it. The database then need not stay locked while the
 * rows are loaded, and columns that declare no type can get theirs from all their values.
 */
export async function* read(
  session: DialectSession<Database>,
  query: BoundQuery,
  context: ReadContext,
  earlier?: Schema,
): AsyncGenerator<ResultPart> {
  const spool = `temp.rowmill_spool_${++spools}`;
  try {
    yield* readThrough(spool, session, query, context, earlier);
  } finally {
    // A table that can't be dropped now goes with the connection.
    await session.execute(`drop table if exists ${spool}`).catch(() => undefined);
  }
}

async function* readThrough(
  spool: string,
  session: DialectSession<Database>,
  query: BoundQuery,
  { maxRecords = -1 }: ReadContext,
  earlier?: Schema,
): AsyncGenerator<ResultPart> {
  const database = session.connection;
  const fields = await session.guard(() => {
    const columns = database.prepare(query.sql).columns();
    const wrapped = `select * from (${query.sql}) limit ${maxRecords}`;
    database.exec(`create table if not exists ${spool} (${columns.map((_, index) => `c${index}`).join()})`);
    database.prepare(`insert into ${spool} ${wrapped}`).run(query.values.map(bindable));
    return columns.map(({ name, type }, index) => {
      const declared = withDates(database, spool, index, arrowTypeOf(capacityOf(type ?? '')));
      if (DataType.isTimestamp(declared))
        return nullable(
          name,
          settleOffsets(database, spool, index, declared, earlier?.fields[index]?.type as DataType),
        );
      return declared ? nullable(name, declared) : fieldByValues(database, spool, index, name);
    });
  });
  const schema = resultSchema(fields);
  const takesBytes = fieldsOf(schema).map(({ type }) => DataType.isBinary(type));
  const rest = database
    .prepare<[number], Cell[]>(`select * from ${spool} where rowid > ? order by rowid`)
    .raw()
    .safeIntegers();

  const problemWith = (cell: Cell, index: number, rowId: number) => {
    if (typeof cell !== 'string')
      return cell instanceof Uint8Array && !takesBytes[index] ? BLOB_IN_TEXT : undefined;
    // The driver puts U+FFFD in place of bytes that aren't UTF-8. Only a text that really has it equals itself.
    if (!cell.includes('\uFFFD')) return undefined;
    return database.prepare(`select 1 from ${spool} where rowid = ? and c${index} = ?`).get(rowId, cell)
      ? undefined
      : NOT_UTF8;
  };

  let done = 0;
  const readPart = () =>
    session.guard(() => {
      const buffer = new RowBuffer();
      const unreadable: ResultPart['failures'][number][] = [];
      const first = done;
      for (const row of rest.iterate(first)) {
        const column = row.findIndex((cell, index) => problemWith(cell, index, done + 1));
        const problem = column >= 0 && problemWith(row[column], column, done + 1);
        if (problem)
          unreadable.push({ index: done - first, problem: { ...problem, column: fields[column].name } });
        buffer.add(column >= 0 ? row.map(() => null) : row);
        done++;
        if (buffer.isFull) break;
      }
      return { buffer, unreadable };
    });

  for (let ahead: ReturnType<typeof readPart> | undefined, isLast = false; !isLast;) {
    const { buffer, unreadable } = await (ahead ?? readPart());
    [ahead, isLast] = [undefined, !buffer.isFull];
    const { table, failures } = buffer.take(schema);
    // A failure is thrown when its part is asked for.
    const stop = isLast ? undefined : whenIdle(() => void (ahead = readPart()).catch(() => undefined));
    try {
      yield { table, failures: [...failures, ...unreadable] };
    } finally {
      stop?.();
    }
  }
}

const BLOB_IN_TEXT = {
  code: 'CONVERSION_FAILED',
  message: 'this value is a blob, unlike its column. Select hex() of it in a query.',
};

const NOT_UTF8 = {
  code: 'CONVERSION_FAILED',
  message: 'this text is not valid UTF-8. To keep its bytes, select hex() of it in a query.',
};

/** The driver binds a JavaScript number as a float, which a text column would compare as `1.0`. */
export function bindable(value: Parameter): Exclude<Parameter, boolean> {
  return typeof value === 'boolean' || Number.isSafeInteger(value) ? BigInt(value as number) : value;
}

function fieldByValues(database: Database, spool: string, index: number, name: string): Field<DataType> {
  const kind = `iif(typeof(c${index}) = 'integer' and c${index} not between -(1 << 53) and 1 << 53, 'long', typeof(c${index}))`;
  const kinds = database
    .prepare(`select distinct ${kind} from ${spool} where c${index} is not null`)
    .pluck()
    .all();
  const onlyHas = (...some: string[]) => kinds.every((each) => some.includes(each as string));
  if (kinds.length === 0) return withTag(nullable(name, new Utf8()), 'untyped');
  if (onlyHas('integer', 'long')) return nullable(name, new Int64());
  if (onlyHas('integer', 'real')) return nullable(name, new Float64());
  return nullable(name, onlyHas('blob') ? new Binary() : new Utf8());
}

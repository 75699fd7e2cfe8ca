import { Binary, DataType, type Field, Float64, Int64, type Schema, Utf8 } from 'apache-arrow';
import type { Database } from 'better-sqlite3';
import { withTag } from '@rowmill/columns/internal';
import type { ReadContext } from '@rowmill/core';
import { arrowTypeOf } from '../arrow-types.js';
import type { BoundQuery, Parameter } from '../contract/queries.js';
import type { ResultPart } from '../contract/reading.js';
import type { DialectSession } from '../dialect.js';
import { nullable, resultSchema } from '../source/result-text.js';
import { whenIdle } from '../source/when-idle.js';
import { withDates } from './dated-times.js';
import { settleOffsets } from './offsets.js';
import { SpoolReader } from './spool-reader.js';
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
  const reader = new SpoolReader(database, spool, resultSchema(fields));
  const readPart = () => session.guard(() => reader.next());

  for (let ahead: ReturnType<typeof readPart> | undefined, isLast = false; !isLast;) {
    const part = await (ahead ?? readPart());
    [ahead, isLast] = [undefined, part.isLast];
    // A failure is thrown when its part is asked for.
    const stop = isLast ? undefined : whenIdle(() => void (ahead = readPart()).catch(() => undefined));
    try {
      yield part;
    } finally {
      stop?.();
    }
  }
}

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

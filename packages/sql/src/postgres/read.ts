import type { Schema } from 'apache-arrow';
import type { Client, QueryArrayConfig } from 'pg';
import { tableOf } from '@rowmill/columns';
import { CellFailures, inOrder, packSchema, tasksAhead, unpackTable } from '@rowmill/columns/internal';
import type { ReadContext } from '@rowmill/core';
import type { BoundQuery } from '../contract/queries.js';
import type { ResultPart } from '../contract/reading.js';
import type { DialectSession } from '../dialect.js';
import { DatabaseError } from '../failures.js';
import { type Cell, resultSchema } from '../source/result-text.js';
import { RowBuffer } from '../source/row-buffer.js';
import { sqlTask } from '../tasks.js';
import { CopyOut } from './copy.js';
import { fieldFor } from './types.js';

const FETCH_ROWS = 1000;

/** Numbers the cursors, since one transaction may declare several. */
let cursors = 0;

export async function* read(
  session: DialectSession<Client>,
  query: BoundQuery,
  context: ReadContext,
): AsyncGenerator<ResultPart> {
  const schema = await describeResult(session, query);
  yield { table: tableOf(schema, []), failures: [] };
  const limit = context.maxRecords === undefined ? '' : ` limit ${context.maxRecords}`;
  const sql = `select * from (${query.sql}) q${limit}`;
  // COPY is much the faster, but it takes no parameters.
  yield* query.values.length > 0
    ? fetched(session, { ...query, sql }, schema)
    : copied(session, sql, schema, context);
}

function asText(session: DialectSession<Client>, text: string, values: BoundQuery['values'] = []) {
  const types = { getTypeParser: () => String };
  // The extended protocol refuses a second statement.
  const config = {
    text,
    values: [...values],
    types,
    rowMode: 'array',
    queryMode: 'extended',
  } as QueryArrayConfig;
  return session.guard(() => session.connection.query<Cell[]>(config));
}

async function describeResult(session: DialectSession<Client>, { sql, values }: BoundQuery): Promise<Schema> {
  const opening = 'select * from (';
  const { fields } = await asText(session, `${opening}${sql}) q limit 0`, values).catch((error: unknown) => {
    // The server counts characters, from the start of all that it was sent.
    const inSql = (offset: number) => [...sql].slice(0, Math.max(offset - opening.length, 0)).join('').length;
    throw error instanceof DatabaseError
      ? error.with(({ offset }) => ({ offset: offset && inSql(offset) }))
      : error;
  });
  const list = (key: 'dataTypeID' | 'dataTypeModifier') => `{${fields.map((field) => field[key]).join()}}`;
  const types = await session.rows<{ type: string }>(
    'select format_type(id, modifier) as type from unnest(?::oid[], ?::int[]) with ordinality t(id, modifier, n) order by n',
    [list('dataTypeID'), list('dataTypeModifier')],
  );
  return resultSchema(fields.map(({ name }, index) => fieldFor(name, types[index].type)));
}

async function* fetched(
  session: DialectSession<Client>,
  { sql, values }: BoundQuery,
  schema: Schema,
): AsyncGenerator<ResultPart> {
  const cursor = `rowmill_${++cursors}`;
  await asText(session, `declare ${cursor} no scroll cursor for ${sql}`, values);
  const buffer = new RowBuffer();
  // The first fetches are small, in case the rows are large.
  for (
    let count = 1, rows;
    (rows = (await asText(session, `fetch ${count} from ${cursor}`)).rows).length > 0;
  ) {
    let parts = 0;
    for (const row of rows) {
      buffer.add(row);
      if (buffer.isFull && ++parts) yield buffer.take(schema, 'hex');
    }
    count = parts > 1 ? Math.ceil(count / parts) : Math.min(2 * count, FETCH_ROWS);
  }
  yield buffer.take(schema, 'hex');
}

async function* copied(
  session: DialectSession<Client>,
  sql: string,
  schema: Schema,
  { workers }: ReadContext,
): AsyncGenerator<ResultPart> {
  const copy = new CopyOut(session.connection, `copy (${sql}) to stdout`);
  const columns = packSchema(schema);
  async function* parts() {
    for (let lines; (lines = await session.guard(() => copy.next()));) yield lines;
  }
  try {
    const decode = (lines: Uint8Array) =>
      workers.run(sqlTask('decodeCopied'), { lines, columns: columns.slice() });
    for await (const { packed, failures } of inOrder(parts(), tasksAhead(workers), decode))
      yield { table: unpackTable(packed), failures: new CellFailures(failures) };
  } finally {
    // Nothing else can be sent until a COPY has run to its end.
    if (!copy.isFinished) session.abandon();
  }
}

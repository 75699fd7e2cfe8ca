import type { Schema } from 'apache-arrow';
import type { Connection, FieldPacket, TypeCast } from 'mysql2';
import type { ReadContext } from '@rowmill/core';
import type { Capacity, TableInfo } from '../contract/catalog.js';
import type { BoundQuery } from '../contract/queries.js';
import type { ResultPart } from '../contract/reading.js';
import type { DialectSession } from '../dialect.js';
import { DatabaseError } from '../failures.js';
import { type Cell, resultSchema, RowBuffer } from '../source/result-text.js';
import { whenIdle } from '../source/when-idle.js';
import { describe } from './catalog.js';
import { type ResultColumn, resultColumn } from './result-columns.js';

/** Takes the bytes of what the driver would turn into objects or round, whatever the pool's own settings. */
const typeCast: TypeCast = (field, next) =>
  /^(GEOMETRY|VECTOR|JSON|(NEW)?DECIMAL)$/.test(field.type) || field.extendedFormat === 'json'
    ? field.buffer()
    : next();

const AS_TEXT = {
  rowsAsArray: true,
  namedPlaceholders: false,
  dateStrings: true,
  supportBigNumbers: true,
  bigNumberStrings: true,
  typeCast,
};

/** Reads through the binary protocol, which binds parameters and, unlike the text one, has all of a FLOAT's digits. */
export async function* read(
  session: DialectSession<Connection>,
  { sql, values }: BoundQuery,
  { maxRecords }: ReadContext,
): AsyncGenerator<ResultPart> {
  const { connection } = session;
  const stored = await storedKinds(session, sql);
  // Wrapping the query to give it a LIMIT would lose its ORDER BY on MariaDB.
  if (maxRecords !== undefined)
    await session.execute(
      `set @rowmill_limit = @@session.sql_select_limit, @@session.sql_select_limit = ${maxRecords}`,
    );

  const full: RowBuffer[] = [];
  let buffer = new RowBuffer();
  let columns: ResultColumn[] = [];
  let ending: { error?: Error } | undefined;
  let wake: (() => void) | undefined;
  const end = (error?: Error) => {
    ending ??= { error };
    wake?.();
  };
  const command = connection.execute(
    { sql, ...AS_TEXT },
    values.map((value) => (typeof value === 'bigint' ? String(value) : value)),
  );
  command.on('error', end).on('end', () => end());
  command.on(
    'fields',
    (packets: FieldPacket[]) =>
      (columns = packets.map((packet, index) => resultColumn(packet, stored[index]))),
  );
  command.on('result', (row: Cell[]) => {
    buffer.add(row.map((cell, index) => (cell === null ? null : (columns[index].spell?.(cell) ?? cell))));
    if (!buffer.isFull) return;
    full.push(buffer);
    buffer = new RowBuffer();
    connection.pause();
    wake?.();
  });

  let schema: Schema | undefined;
  let stopReadingAhead: (() => void) | undefined;
  try {
    while (!ending || full.length > 0) {
      await session.guard(async () => {
        if (full.length > 0) return;
        const woken = new Promise<void>((resolve) => (wake = resolve));
        connection.resume();
        await woken;
      });
      const taken = full.splice(0);
      if (maxRecords === undefined)
        stopReadingAhead = whenIdle(() => full.length === 0 && connection.resume());
      for (const rows of taken) yield rows.take((schema ??= resultSchema(columns.map(({ field }) => field))));
      stopReadingAhead?.();
    }
    connection.resume();
    const { error } = ending;
    await session.guard(() => error && Promise.reject(error));
    yield buffer.take(schema ?? resultSchema(columns.map(({ field }) => field)));
  } finally {
    stopReadingAhead?.();
    if (!ending) session.abandon();
    else connection.resume();
    if (maxRecords !== undefined)
      await session.execute('set @@session.sql_select_limit = @rowmill_limit').catch(() => session.abandon());
  }
}

/** What the tables' own columns hold, for those of the result that come straight from one. */
async function storedKinds(
  session: DialectSession<Connection>,
  sql: string,
): Promise<(Capacity['kind'] | undefined)[]> {
  const { connection } = session;
  const packets = await session.guard(
    () =>
      new Promise<FieldPacket[]>((resolve, reject) => {
        connection.prepare(sql, (error, statement) =>
          error
            ? reject(Object.assign(error, { sql }))
            : resolve((statement as unknown as { columns: FieldPacket[] }).columns),
        );
      }),
  );
  connection.unprepare(sql);
  if (packets.length === 0) throw new DatabaseError({ reason: 'syntax' }, true);

  const tables = new Map<string, TableInfo | undefined>();
  const kinds: (Capacity['kind'] | undefined)[] = [];
  for (const { schema, orgTable: name, orgName } of packets) {
    const key = JSON.stringify([schema, name]);
    if (!tables.has(key)) tables.set(key, name ? await describe(session, { schema, name }) : undefined);
    kinds.push(tables.get(key)?.columns.find((column) => column.name === orgName)?.capacity.kind);
  }
  return kinds;
}

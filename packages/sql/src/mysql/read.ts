import type { Schema } from 'apache-arrow';
import type { Connection, FieldPacket } from 'mysql2';
import type { ReadContext } from '@rowmill/core';
import type { Capacity, TableInfo } from '../contract/catalog.js';
import type { BoundQuery } from '../contract/queries.js';
import type { ResultPart } from '../contract/reading.js';
import type { DialectSession } from '../dialect.js';
import { DatabaseError } from '../failures.js';
import { resultSchema } from '../source/result-text.js';
import { whenIdle } from '../source/when-idle.js';
import { describe } from './catalog.js';
import { decodeRows } from './decode-rows.js';
import { RawRows, takeRawRows } from './raw-rows.js';
import { type ResultColumn, resultColumn } from './result-columns.js';

/** In any other character set, the server would put `?` for what that set lacks. Only bytes may be asked for instead. */
const RESULTS_CHARSET = "if(@@session.character_set_results = 'binary', 'binary', 'utf8mb4')";

/** Reads through the binary protocol, which binds parameters and, unlike the text one, has all of a FLOAT's digits. */
export async function* read(
  session: DialectSession<Connection>,
  { sql, values }: BoundQuery,
  { maxRecords }: ReadContext,
): AsyncGenerator<ResultPart> {
  const { connection } = session;
  const prepared = await preparedColumns(session, sql);
  // Wrapping the query to give it a LIMIT would lose its ORDER BY on MariaDB.
  await session.execute(
    `set @rowmill_limit = @@session.sql_select_limit, @rowmill_charset = @@session.character_set_results,
    @@session.sql_select_limit = ${maxRecords ?? '@@session.sql_select_limit'}, @@session.character_set_results = ${RESULTS_CHARSET}`,
  );

  const full: RawRows[] = [];
  let buffer = new RawRows(prepared.length);
  let columns: ResultColumn[] = [];
  let ending: { error?: Error } | undefined;
  let wake: (() => void) | undefined;
  const end = (error?: Error) => {
    ending ??= { error };
    wake?.();
  };
  const command = connection.execute(
    { sql, namedPlaceholders: false },
    values.map((value) => (typeof value === 'bigint' ? String(value) : value)),
  );
  command.on('error', end).on('end', () => end());
  command.on(
    'fields',
    (packets: FieldPacket[]) =>
      (columns = packets.map((packet, index) =>
        resultColumn(packet, nameOf(packet, prepared[index]), prepared[index].stored),
      )),
  );
  takeRawRows(
    command,
    (row) => {
      buffer.add(row);
      if (!buffer.isFull) return;
      full.push(buffer);
      buffer = new RawRows(columns.length);
      connection.pause();
      wake?.();
    },
    (error) => session.abandon(error),
  );

  let schema: Schema | undefined;
  const decode = (rows: RawRows) =>
    decodeRows(rows, columns, (schema ??= resultSchema(columns.map(({ field }) => field))));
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
      for (const rows of taken) yield decode(rows);
      stopReadingAhead?.();
    }
    connection.resume();
    const { error } = ending;
    await session.guard(() => error && Promise.reject(error));
    yield decode(buffer);
  } finally {
    stopReadingAhead?.();
    if (!ending) session.abandon();
    else connection.resume();
    await session
      .execute(
        'set @@session.sql_select_limit = @rowmill_limit, @@session.character_set_results = @rowmill_charset',
      )
      .catch(() => session.abandon());
  }
}

interface PreparedColumn {
  readonly name: string;
  /** What the table's own column holds, if the result's comes straight from one. */
  readonly stored?: Capacity['kind'];
}

/** The driver decodes some names in the connection's character set, so one that isn't ASCII is right only as it was prepared. */
function nameOf({ name }: FieldPacket, prepared: PreparedColumn): string {
  return /^\p{ASCII}*$/u.test(name) ? name : prepared.name;
}

async function preparedColumns(session: DialectSession<Connection>, sql: string): Promise<PreparedColumn[]> {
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
  const columns: PreparedColumn[] = [];
  for (const { name, schema, orgTable, orgName } of packets) {
    const key = JSON.stringify([schema, orgTable]);
    if (!tables.has(key))
      tables.set(key, orgTable ? await describe(session, { schema, name: orgTable }) : undefined);
    columns.push({
      name,
      stored: tables.get(key)?.columns.find((column) => column.name === orgName)?.capacity.kind,
    });
  }
  return columns;
}

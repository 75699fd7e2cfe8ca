// The columns that `sync` and `history` fill themselves, with the time of the run.

import { Field, Schema, TimestampMicrosecond } from 'apache-arrow';
import { declaredKey, inTimeZone, matchName, taggedKey } from '@rowmill/columns/internal';
import { quoted, RowmillError } from '@rowmill/core';
import type { TableColumn, TableInfo } from '../../contract/catalog.js';
import type { SinkSettings } from '../../options.js';
import type { EditedTable } from './edited-table.js';

const DAY_MS = 86_400_000;

/** The names of a mode's stamp columns. A row is live while the last of them is null. */
export function stampNames({ mode, deletedAt, validFrom, validTo }: SinkSettings): string[] {
  if (mode === 'history') return [validFrom ?? 'valid_from', validTo ?? 'valid_to'];
  return deletedAt === undefined ? [] : [deletedAt];
}

/** The rows' columns and then the stamps, as the table must have them. */
export function withStamps(schema: Schema, settings: SinkSettings, existing?: TableInfo): Schema {
  const fields = stampNames(settings).map((column) => {
    if (matchName(column, schema.fields)) {
      const message = `the rows have a column ${quoted(column)}, which mode ${settings.mode} fills itself. Rename it or leave it out.`;
      throw new RowmillError('SCHEMA_MISMATCH', message, { column });
    }
    if (existing && !matchName(column, existing.columns) && !settings.addColumns) {
      const message = `the table has no column ${quoted(column)}, which mode ${settings.mode} needs for its times. Add it as a timestamp that may be null, or set add_columns: true.`;
      throw new RowmillError('COLUMN_NOT_FOUND', message, { column });
    }
    return new Field(column, new TimestampMicrosecond('UTC'), true);
  });
  return fields.length > 0 ? new Schema([...schema.fields, ...fields], schema.metadata) : schema;
}

/** The key by which a mode matches rows. It fails if there is none, or if the table can't hold two versions of one. */
export function keyFor(schema: Schema, settings: SinkSettings, existing?: TableInfo): string[] {
  const stamps = stampNames(settings).map((name) => ({ name }));
  const declared = declaredKey(schema);
  const own = (existing?.primaryKey ?? taggedKey(schema)).filter((name) => !matchName(name, stamps));
  const key = settings.key ?? (declared.length > 0 ? declared : own);
  if (key.length === 0)
    throw new RowmillError(
      'SINK_REJECTED',
      `the table has no primary key, so mode ${settings.mode} needs key`,
    );
  if (settings.mode !== 'history' || !existing) return key;
  const parts = key.map((name) => ({ name }));
  const isTooNarrow = (unique: readonly string[]) =>
    unique.length > 0 && unique.every((name) => matchName(name, parts));
  if (![existing.primaryKey, ...(existing.uniqueKeys?.values() ?? [])].some(isTooNarrow)) return key;
  const message = `the table's key lets it have only one row for each ${key.map(quoted).join(' and ')}, so it can't keep a history. Add ${quoted(stamps[0].name)} to that key, or load a new table.`;
  throw new RowmillError('SINK_REJECTED', message);
}

/** Fails unless these columns can hold a time, and the last can be null. */
export function checkStamps(stamps: readonly TableColumn[]): void {
  for (const [at, { name: column, type, capacity, refusesNull }] of stamps.entries()) {
    const holdsTimes = ['timestamp', 'timestamptz', 'text', 'any'].includes(capacity.kind);
    if (holdsTimes && !(refusesNull && at === stamps.length - 1)) continue;
    const fault = holdsTimes ? 'is NOT NULL, but a live row has no value there' : `has the type ${type}`;
    const message = `the column ${quoted(column)} ${fault}. Make it a timestamp that may be null.`;
    throw new RowmillError('SINK_REJECTED', message, { column });
  }
}

/** A time as a literal for these columns, which keep it exactly. */
export function stampAt(
  table: EditedTable,
  stamps: readonly TableColumn[],
  time: number,
  zone?: string,
): string {
  const tick = tickOf(stamps);
  const utc = new Date(time - (time % tick)).toISOString();
  const isLocal = stamps.some(({ capacity }) => capacity.kind === 'timestamp');
  const text = isLocal && zone ? (inTimeZone(utc, zone, false) as string) : utc.slice(0, -1);
  return `'${text.replace('T', ' ')}${isLocal ? '' : table.editor.utcMark}'`;
}

/** The present time, or if the table has that or a later one, a time after all of those. Versions then keep their order. */
export async function nextStamp(
  table: EditedTable,
  stamps: readonly TableColumn[],
  zone?: string,
): Promise<string> {
  const now = Date.now();
  for (let ahead = 0; ahead < DAY_MS; ahead = 2 * ahead + tickOf(stamps)) {
    const stamp = stampAt(table, stamps, now + ahead, zone);
    if (!(await table.has(stamps.map((column) => `${table.at('t', column)} >= ${stamp}`).join(' or '))))
      return stamp;
  }
  const message = `the table has a time in the future in ${stamps.map(({ name }) => quoted(name)).join(' or ')}, so new versions would be out of order. Correct it. A current version ends in null, not in a late date.`;
  throw new RowmillError('SINK_REJECTED', message);
}

/** The least step, in whole milliseconds, that all these columns keep. */
function tickOf(stamps: readonly TableColumn[]): number {
  const places = stamps.map(({ capacity }) => ('places' in capacity ? capacity.places : 3));
  return 10 ** (3 - Math.min(3, ...places));
}

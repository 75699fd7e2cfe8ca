import { hash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { jsonMembers } from '@rowmill/columns/text';
import type { Finding } from '@rowmill/core';
import { type ReplayedTable, withoutPasswords } from '@rowmill/core/advanced';
import { FileSystemError, whileReading } from '../errors.js';
import { linesIn } from './lines.js';

/** The fields of an entry that are safe to parse. A record's numbers are only exact in the line's text. */
export interface Entry {
  readonly version?: number;
  readonly id: string;
  /** A hash of the row's destination. The entries of the first release have none. */
  readonly destination?: string;
  readonly run: string;
  readonly pipeline?: string;
  readonly fixed?: string;
  readonly table: string;
  readonly file?: string;
  readonly line?: number;
  readonly row?: number;
  readonly attempts?: number;
  readonly raw?: unknown;
  readonly record?: unknown;
  readonly omitted?: string[];
  readonly omitted_empty?: string[];
  readonly ref?: string;
  readonly stage?: string;
  readonly messages?: readonly Finding[];
  /** The digest of how the row was read. Version 1 has none. */
  readonly reading?: string;
  /** That reading itself. Since version 2, only one of the entries that share it has it. */
  readonly read_as?: string;
}

export interface EntryLine {
  readonly entry: Entry;
  readonly text: string;
  readonly line: number;
}

export type TableName = Omit<ReplayedTable, 'source'>;

/**
 * Tells whether an entry is for this table. Within one named pipeline the destination decides, so a table may be renamed.
 * Where the entry or the pipeline lacks a name, the table's name must match as well.
 */
export function isOf({ name, destination, pipeline, fixed }: TableName, { entry }: EntryLine): boolean {
  if ((entry.fixed ?? fixed) !== fixed) return false;
  if (entry.pipeline !== undefined && pipeline !== undefined)
    return entry.pipeline === pipeline && entry.destination === destination;
  return entry.table === withoutPasswords(name) && (entry.destination ?? destination) === destination;
}

/** Names an entry's row in a file of rows to fix. */
export function refOf({ entry }: EntryLine): string {
  return entry.ref ?? refOfId(entry.id);
}

/** Gives the ref of an entry that no mended file has handed one down to. */
export function refOfId(id: string): string {
  return hash('sha256', id).slice(0, 14);
}

/**
 * Gives each value of an entry's record as JSON, or undefined if the record is not an object with each column once. It
 * gives null if there is no record.
 */
export function cellsOf(each: EntryLine): Map<string, string> | undefined | null {
  const { record } = each.entry;
  if (isExact(each) && typeof record === 'object' && record !== null && !Array.isArray(record))
    return new Map(Object.entries(record).map(([name, value]) => [name, JSON.stringify(value)]));
  const text = jsonMembers(each.text)?.get('record');
  return text === undefined ? null : jsonMembers(text);
}

/** Gives an entry's line with some fields set anew, and the others as they are spelled. */
export function changedLine(each: EntryLine, changes: object): string {
  if (isExact(each)) return JSON.stringify(Object.assign({}, each.entry, changes));
  const members = jsonMembers(each.text);
  if (!members) return each.text;
  for (const [key, value] of Object.entries(changes)) members.set(key, JSON.stringify(value));
  return `{${Array.from(members, ([key, json]) => `${JSON.stringify(key)}:${json}`).join()}}`;
}

/** Whether parsing lost nothing of an entry's line, as is usual. The line then needn't be split, which is far slower. */
function isExact({ entry, text }: EntryLine): boolean {
  return JSON.stringify(entry) === text;
}

const VERSIONS: unknown[] = [1, 2];
const STARTS = VERSIONS.map((version) => `{"version":${String(version)},"id":"`);
const END = /"(read_as":"[^"]*|reading":"[0-9a-f]{16})"}$/;

/**
 * Yields the entries of a dead letter, or none if there is no such file.
 * @param onTorn Called with the length of a last line that a crash cut short. That line's row was not committed.
 */
export async function* entriesOf(
  absolute: string,
  file: string,
  onTorn?: (bytes: number) => void,
): AsyncGenerator<EntryLine> {
  const found = await stat(absolute).catch(() => undefined);
  if (!found) return;
  if (!found.isFile()) {
    const message =
      'a dead letter must be an ordinary file. To keep no rows, set on_error: log_and_continue.';
    throw new FileSystemError('WRITE_FAILED', message, { file });
  }
  const handle = await whileReading(file, open(absolute));
  try {
    const { buffer: last } = await handle.read(Buffer.alloc(1), 0, 1, Math.max(found.size - 1, 0));
    let line = 0;
    let torn: { error: Error; bytes: number } | undefined;
    for await (const lines of linesIn(handle))
      for (const whole of lines) {
        if (torn) throw torn.error;
        line++;
        const text = whole.toString().trim();
        if (text === '') continue;
        const entry = typeof whole === 'string' ? parsed(text) : undefined;
        if (VERSIONS.includes(entry?.version) && typeof entry?.id === 'string') {
          yield { entry: entry as Entry, text, line };
          continue;
        }
        const isOurs = STARTS.some((start) => text.startsWith(start.slice(0, text.length)));
        const message = isOurs
          ? 'this entry is not one line of valid JSON in UTF-8. Mend it, or take it out.'
          : 'this is not a dead letter that this version of Rowmill wrote. Choose another path for it.';
        const error = new FileSystemError('MALFORMED_FILE', message, { file, line });
        if (!isOurs || last[0] === 0x0a || END.test(text)) throw error;
        torn = { error, bytes: Buffer.byteLength(whole) };
      }
    if (torn) onTorn?.(torn.bytes);
  } finally {
    await handle.close();
  }
}

function parsed(text: string): { version?: unknown; id?: unknown } | undefined {
  try {
    return (JSON.parse(text) as object | null) ?? undefined;
  } catch {
    return undefined;
  }
}

import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import type { Finding } from '@rowmill/core';
import { type ReplayedTable, withoutPasswords } from '@rowmill/core/advanced';
import { FileSystemError, whileReading } from '../errors.js';
import { FORMAT_VERSION, type NewEntry } from './entry.js';

/** The fields of an entry that are safe to parse. A record's numbers are only exact in the line's text. */
export interface Entry {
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
  return entry.ref ?? hash('sha256', entry.id).slice(0, 14);
}

const START = `{"version":${FORMAT_VERSION},"id":"`;

/** Splits whole lines that Rowmill has just encoded into their entries. */
export function entriesIn(bytes: Uint8Array): NewEntry[] {
  const lines = new TextDecoder().decode(bytes).split('\n').slice(0, -1);
  return lines.map((line) => {
    const [, id, destination] = /"id":"(\w+)"(?:,"destination":"(\w+)")?/.exec(line) as string[];
    return { id, destination, text: `${line}\n` };
  });
}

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
    // The lines are read as Latin-1, so that bytes that aren't UTF-8 are seen rather than replaced.
    for await (const latin1 of handle.readLines({ autoClose: false, encoding: 'latin1', start: 0 })) {
      if (torn) throw torn.error;
      line++;
      const bytes = Buffer.from(latin1, 'latin1');
      const text = bytes.toString().trim();
      if (text === '') continue;
      const entry = isUtf8(bytes) ? parsed(text) : undefined;
      if (entry?.version === FORMAT_VERSION && typeof entry.id === 'string') {
        yield { entry: entry as Entry, text, line };
        continue;
      }
      const isOurs = text.startsWith(START.slice(0, text.length));
      const message = isOurs
        ? 'this entry is not one line of valid JSON in UTF-8. Mend it, or take it out.'
        : 'this is not a dead letter that this version of Rowmill wrote. Choose another path for it.';
      const error = new FileSystemError('MALFORMED_FILE', message, { file, line });
      if (!isOurs || last[0] === 0x0a || /"read_as":"[^"]*"}$/.test(text)) throw error;
      torn = { error, bytes: bytes.length };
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

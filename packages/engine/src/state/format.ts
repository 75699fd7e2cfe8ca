import { crc32 } from 'node:zlib';
import { joinBytes } from '@rowmill/columns/internal';
import {
  cannotGoOn,
  type Committable,
  type Offset,
  type StateKey,
  type StateStore,
} from '@rowmill/core/advanced';
import type { RowCounts } from '../run-result.js';

const FORMAT_VERSION = 2;

/** Each table whose sink was prepared but may not have committed, with what its committer needs. */
export type Committables = readonly (readonly [table: string, committable: Committable])[];

/** What is saved of one table's last run. One that was migrated from version 1 has no purpose and no destination. */
export interface Head extends Pick<StateKey, 'name'>, Partial<Omit<StateKey, 'name'>> {
  /** The same through all the attempts that resume one run. */
  readonly run: string;
  /** Counts that run's saves. */
  readonly sequence: number;
  readonly savedAt: string;
  readonly isFinished: boolean;
  readonly fingerprint?: string;
  readonly offset?: Offset;
  /** The rows of all those attempts. */
  readonly rows: RowCounts;
  /** The source's cursor, in words. */
  readonly summary?: string;
  readonly committables?: Committables;
  /** In a replay's journal, the cursors that are to be saved for those tables once they are published. */
  readonly cursors?: readonly (readonly [table: string, cursor: unknown])[];
  readonly log: { readonly id: string; readonly length: number; readonly crc: number };
}

/** A head of version 1, which had other names for two members. */
type FirstHead = Head & { readonly bookmark?: Offset; readonly receipts?: Committables };

export type LogRecord = readonly [label: string, body: Uint8Array];

export interface SavedState {
  readonly head: Head;
  readonly records: readonly LogRecord[];
}

export function headText(head: Head): string {
  return JSON.stringify({ version: FORMAT_VERSION, crc: crc32(JSON.stringify(head)), head }, undefined, 2);
}

/** Each record is the lengths of its label and its body, as 32 bits little-endian, and then those two. */
export function logBytes(records: readonly LogRecord[]): Uint8Array {
  return joinBytes(
    records.flatMap(([label, body]) => {
      const [lengths, text] = [Buffer.alloc(8), Buffer.from(label)];
      lengths.writeUInt32LE(text.length);
      lengths.writeUInt32LE(body.length, 4);
      return [lengths, text, body];
    }),
  );
}

/** Reads a state. It fails with `STATE_INVALID` unless all of it is as it was saved. */
export async function loadState(store: StateStore): Promise<SavedState | undefined> {
  const stored = await store.load();
  if (!stored) return undefined;
  const head = headIn(stored.head, store.name);
  const whole = await stored.readLog(head.log.id);
  const log = Buffer.from(whole.buffer, whole.byteOffset, Math.min(whole.length, head.log.length));
  if (log.length !== head.log.length || (log.length > 0 && crc32(log) !== head.log.crc))
    throw damaged(store.name);
  const records: LogRecord[] = [];
  for (let at = 0, end; at < log.length; at = end) {
    const body = at + 8 + log.readUInt32LE(at);
    end = body + log.readUInt32LE(at + 4);
    records.push([log.toString('utf8', at + 8, body), log.subarray(body, end)]);
  }
  return { head, records };
}

/** A head's text as the present version has it. It fails with `STATE_INVALID` if that is damaged or too new. */
function headIn(text: string, file: string): Head {
  const { version, crc, head } = parsed(text);
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const why = `the saved state has format version ${version}, which needs another release of Rowmill`;
    throw cannotGoOn('STATE_INVALID', why, file);
  }
  if (!head || (version !== 1 && version !== FORMAT_VERSION) || crc !== crc32(JSON.stringify(head)))
    throw damaged(file);
  const { bookmark, receipts, ...rest } = head;
  return version === 1 ? { ...rest, offset: bookmark, committables: receipts } : head;
}

/** As `headIn`, but undefined for a head that can't be read. */
export function readableHead(text: string): Head | undefined {
  try {
    return headIn(text, '');
  } catch {
    return undefined;
  }
}

function damaged(file: string): Error {
  return cannotGoOn('STATE_INVALID', 'the saved state is damaged', file);
}

function parsed(text: string): { version?: unknown; crc?: unknown; head?: FirstHead } {
  try {
    return (JSON.parse(text) as object | null) ?? {};
  } catch {
    return {};
  }
}

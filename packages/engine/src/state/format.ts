import { crc32 } from 'node:zlib';
import { joinBytes } from '@rowmill/columns';
import { type Bookmark, cannotGoOn, type StateStore } from '@rowmill/core';
import type { RowCounts } from '../run-result.js';

const FORMAT_VERSION = 1;

/** What is saved of a pipeline's last run. */
export interface Head {
  readonly name: string;
  /** The same through all the attempts that resume one run. */
  readonly run: string;
  /** Counts that run's saves. */
  readonly sequence: number;
  readonly savedAt: string;
  readonly isFinished: boolean;
  readonly fingerprint?: string;
  readonly bookmark?: Bookmark;
  /** Over all those attempts. */
  readonly rows: RowCounts;
  /** The source's history, in words. */
  readonly summary?: string;
  /** The journal: each table whose sink was prepared but may not have committed, with its receipt. */
  readonly receipts?: readonly (readonly [table: string, receipt: string])[];
  readonly log: { readonly id: string; readonly length: number; readonly crc: number };
}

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

/** Fails with `STATE_INVALID` unless all of it is as it was saved. */
export async function loadState(store: StateStore): Promise<SavedState | undefined> {
  const stored = await store.load();
  if (!stored) return undefined;
  const damaged = () => cannotGoOn('STATE_INVALID', 'the saved state is damaged', store.name);
  const { version, crc, head } = parsed(stored.head);
  if (typeof version === 'number' && version !== FORMAT_VERSION) {
    const why = `the saved state has format version ${version}, which needs another release of Rowmill`;
    throw cannotGoOn('STATE_INVALID', why, store.name);
  }
  if (!head || version !== FORMAT_VERSION || crc !== crc32(JSON.stringify(head))) throw damaged();

  const whole = await stored.readLog(head.log.id);
  const log = Buffer.from(whole.buffer, whole.byteOffset, Math.min(whole.length, head.log.length));
  if (log.length !== head.log.length || (log.length > 0 && crc32(log) !== head.log.crc)) throw damaged();
  const records: LogRecord[] = [];
  for (let at = 0, end; at < log.length; at = end) {
    const body = at + 8 + log.readUInt32LE(at);
    end = body + log.readUInt32LE(at + 4);
    records.push([log.toString('utf8', at + 8, body), log.subarray(body, end)]);
  }
  return { head, records };
}

function parsed(text: string): { version?: unknown; crc?: unknown; head?: Head } {
  try {
    return (JSON.parse(text) as object | null) ?? {};
  } catch {
    return {};
  }
}

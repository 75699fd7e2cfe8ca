import { randomUUID } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { StateStore } from '@rowmill/core';
import { NO_ROWS } from '../run-result.js';
import { type Head, headText, logBytes, type LogRecord } from './format.js';

/** Saves one run's heads in turn, each with what it adds to the log. */
export class StateWriter {
  #log?: Head['log'];
  #sequence: number;

  /** @param resumed The run's last head, if it has one. */
  constructor(
    readonly store: StateStore,
    private readonly identity: Pick<Head, 'name' | 'run'>,
    resumed?: Head,
  ) {
    [this.#log, this.#sequence] = [resumed?.log, resumed?.sequence ?? 0];
  }

  get nextSequence(): number {
    return this.#sequence + 1;
  }

  /** @param startsLog These records take the place of all before them. */
  async save(fields: Partial<Head>, records: readonly LogRecord[] = [], startsLog = false): Promise<void> {
    const { id, length, crc } = (!startsLog && this.#log) || { id: randomUUID(), length: 0, crc: 0 };
    const bytes = logBytes(records);
    // Node gives 0 for some empty buffers, whatever the value so far.
    const log = { id, length: length + bytes.length, crc: bytes.length > 0 ? crc32(bytes, crc) : crc };
    const [sequence, savedAt] = [++this.#sequence, new Date().toISOString()];
    const head = { ...this.identity, isFinished: true, rows: NO_ROWS, ...fields, sequence, savedAt, log };
    await this.store.save(headText(head), { id, offset: length, bytes });
    this.#log = log;
  }
}

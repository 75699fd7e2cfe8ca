import type { Spool } from '@rowmill/core/advanced';
import { openSpool } from '../spool.js';

/** A line of the dead letter, and the new values of some of its entry's fields. */
export type Change = readonly [line: number, fields: object];

/** What is to change in the entries that a replay rejects again. It waits on disk until the file is rewritten. */
export class FailedEntries {
  #spool?: Spool;
  /** Each piece of changes, by its first line. */
  readonly #pieces = new Map<number, () => Promise<Uint8Array>>();
  readonly #atHand = new Map<number, object>();

  get isEmpty(): boolean {
    return this.#spool === undefined;
  }

  async add(changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    this.#spool ??= await openSpool();
    const first = changes.reduce((least, [line]) => Math.min(least, line), Infinity);
    this.#pieces.set(first, await this.#spool.put(Buffer.from(JSON.stringify(changes))));
  }

  /** Gives the new fields of the entry on a line, if it failed. Every entry must be asked for, once and in order. */
  async take(line: number): Promise<object | undefined> {
    const piece = this.#pieces.get(line);
    if (piece)
      for (const change of JSON.parse(new TextDecoder().decode(await piece())) as Change[])
        this.#atHand.set(...change);
    const fields = this.#atHand.get(line);
    this.#atHand.delete(line);
    return fields;
  }

  async close(): Promise<void> {
    await this.#spool?.close();
    this.#spool = undefined;
    this.#pieces.clear();
  }
}

import { hash } from 'node:crypto';
import { withRoom } from '@rowmill/columns/internal';
import { cannotGoOn } from '@rowmill/core/advanced';
import { DIGEST_BYTES, DigestSet } from './digest-set.js';
import type { EntryLine } from './entries.js';

const VERSION = 2;
const KEY_LENGTH = (DIGEST_BYTES * 4) / 3;

/** Version 1 was a list, with each entry's id and run. Version 2 joins their digests, in Base64. */
type Cursor = string[] | { version: number; entries: string };

const digestOf = (name: string) => hash('sha256', name, 'base64').slice(0, KEY_LENGTH);
/** Identifies an entry. The id alone would not, since a row that a later run rejects again has the same id. */
const keyOf = ({ entry }: EntryLine) => digestOf(`${entry.id} ${entry.run}`);

/** The entries that one table's replay has loaded, and those that the last one did, which may have been killed. */
export class ReplayedEntries {
  size = 0;
  readonly #earlier = new DigestSet('base64');
  #keys = new Uint8Array(0);
  /** A bit for each line of the file. */
  #lines = new Uint8Array(0);

  constructor(saved: unknown) {
    const cursor = (saved ?? []) as Cursor;
    if (Array.isArray(cursor)) for (const name of cursor) this.#earlier.add(digestOf(name));
    else if (cursor.version !== VERSION)
      throw cannotGoOn('STATE_INVALID', 'a later version of Rowmill made the last replay');
    else
      for (let at = 0; at < cursor.entries.length; at += KEY_LENGTH)
        this.#earlier.add(cursor.entries.slice(at, at + KEY_LENGTH));
  }

  /** Adds an entry if the last replay loaded it. */
  addIfEarlier(each: EntryLine): void {
    if (this.#earlier.size > 0 && this.#earlier.has(keyOf(each))) this.add(each);
  }

  add(each: EntryLine): void {
    const [{ line }, at] = [each, DIGEST_BYTES * this.size++];
    this.#keys = withRoom(this.#keys, at + DIGEST_BYTES);
    Buffer.from(this.#keys.buffer).write(keyOf(each), at, 'base64');
    this.#lines = withRoom(this.#lines, (line >> 3) + 1);
    this.#lines[line >> 3] |= 1 << (line & 7);
  }

  has({ line }: EntryLine): boolean {
    return ((this.#lines[line >> 3] >> (line & 7)) & 1) === 1;
  }

  get cursor(): Cursor {
    return {
      version: VERSION,
      entries: Buffer.from(this.#keys.buffer).toString('base64', 0, DIGEST_BYTES * this.size),
    };
  }
}

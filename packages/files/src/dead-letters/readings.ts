import type { Reading } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import { entriesOf, type EntryLine } from './entries.js';
import { decodeReading, type StoredReading, storedReading } from './reading.js';
import { ReadingFolder } from './reading-folder.js';

/** Finds how the entries of one dead letter were read. A reading is taken from anywhere, if it has the right digest. */
export class Readings {
  readonly folder: ReadingFolder;
  readonly #texts = new Map<string, string>();
  #last?: StoredReading;
  #hasSeenAll = false;

  constructor(private readonly file: { absolute: string; name: string }) {
    this.folder = new ReadingFolder(file);
  }

  /** Gives the digest of an entry's reading. An entry of version 1 has only the reading itself. */
  digestOf(each: EntryLine): string {
    const carried = this.carriedBy(each);
    return String(each.entry.reading ?? carried ?? '');
  }

  /** Notes the reading that an entry has in full, if any, and returns its digest. */
  carriedBy({ entry: { read_as: text } }: EntryLine): string | undefined {
    if (typeof text !== 'string') return undefined;
    if (this.#last?.text !== text) this.add((this.#last = storedReading(text)));
    return this.#last.digest;
  }

  add({ digest, text }: StoredReading): void {
    this.#texts.set(digest, text);
  }

  async find(digest: string): Promise<StoredReading | undefined> {
    const beside = this.#texts.has(digest) ? undefined : await this.folder.find(digest);
    if (beside !== undefined) this.#texts.set(digest, beside);
    if (!this.#texts.has(digest) && !this.#hasSeenAll) {
      for await (const each of entriesOf(this.file.absolute, this.file.name)) this.carriedBy(each);
      this.#hasSeenAll = true;
    }
    const text = this.#texts.get(digest);
    return text === undefined ? undefined : { digest, text };
  }

  /** Gives a reading, and fails with the line of an entry that needs it if it is nowhere. */
  async require(digest: string, line: number): Promise<Required<Reading>> {
    const stored = digest === '' ? undefined : await this.find(digest);
    const reading = stored && decodeReading(stored.text);
    if (reading) return reading;
    const message =
      stored || digest === ''
        ? "this entry's read_as is missing or damaged"
        : `how this row was read is kept in ${this.folder.nameOf(digest)}, which is missing or damaged. Bring that file from where the dead letter was written, or put back the entry with this reading that has read_as.`;
    throw new FileSystemError('MALFORMED_FILE', message, { file: this.file.name, line });
  }
}

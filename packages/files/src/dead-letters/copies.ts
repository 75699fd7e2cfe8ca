import { hash } from 'node:crypto';
import { FileSystemError } from '../errors.js';
import { DigestSet } from './digest-set.js';
import { cellsOf, entriesOf, type EntryLine } from './entries.js';

const idOf = ({ entry }: EntryLine) => hash('sha256', entry.id);

/** The entries of one table that repeat an earlier one, as they do when dead letters with a common past are joined. */
export class Copies {
  readonly #lines = new Set<number>();
  readonly #repeated = new DigestSet();
  #ids = new DigestSet();

  get size(): number {
    return this.#lines.size;
  }

  /** It must be given each of the table's entries, in order. */
  note(each: EntryLine): void {
    // Without their numbers, two rows with the same values have one id.
    if (each.entry.row === undefined) return;
    const id = idOf(each);
    if (!this.#ids.has(id)) return this.#ids.add(id);
    this.#repeated.add(id);
    this.#lines.add(each.line);
  }

  has({ line }: EntryLine): boolean {
    return this.#lines.has(line);
  }

  /** Ends the notes, and fails if a copy has other values than its first, since either may be the corrected one. */
  async check(file: { absolute: string; name: string }, isOwn: (each: EntryLine) => boolean): Promise<void> {
    this.#ids = new DigestSet();
    const rows = new DigestSet();
    for await (const each of this.size > 0 ? entriesOf(file.absolute, file.name) : []) {
      if (!isOwn(each) || !this.#repeated.has(idOf(each))) continue;
      const row = hash('sha256', JSON.stringify([each.entry.id, each.entry.raw, ...(cellsOf(each) ?? [])]));
      if (!this.has(each)) rows.add(row);
      if (rows.has(row)) continue;
      const message =
        'an earlier entry has this id and other values. If they are one row, take one of them out. If they are two, give one another id.';
      throw new FileSystemError('MALFORMED_FILE', message, { file: file.name, line: each.line });
    }
  }
}

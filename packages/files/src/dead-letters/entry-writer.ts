import { stat, truncate } from 'node:fs/promises';
import type { DeadLetter, DeadLetterWriter } from '@rowmill/core';
import { whileWriting } from '../errors.js';
import { privateFile } from '../spool.js';
import { AppendLog } from './append-log.js';
import { DigestSet } from './digest-set.js';
import { entriesOf, refOfId } from './entries.js';
import { entriesIn, entryMaker, linesOf, type NewEntry } from './entry.js';
import type { StoredReading } from './reading.js';
import { Readings } from './readings.js';
import { versionOf } from './rewrite.js';

/** Keeps a run's memory from growing with the rows that it rejects. */
const MOST_REPEATED = 50_000;

/** Adds one run's entries to a dead letter's file, and their readings to the folder beside it. */
export class EntryWriter implements DeadLetterWriter {
  readonly repeated = new Set<string>();
  readonly #entryOf = entryMaker();
  readonly #readings: Readings;
  /** The entries that the file had when it was opened. */
  readonly #known = new DigestSet();
  /** The digests of the readings that some line gives in full. With no folder to keep them in, every line must. */
  #given?: Set<string>;
  /** The readings of the entries since the last `prepare`. */
  readonly #waiting = new Map<string, StoredReading>();
  /** The digests that this run has added to the folder, for entries that may yet be taken back. */
  readonly #unkept = new Set<string>();

  private constructor(
    private readonly file: { absolute: string; name: string },
    private readonly log: AppendLog,
  ) {
    this.#readings = new Readings(file);
  }

  static async open(file: { absolute: string; name: string }): Promise<EntryWriter> {
    const writer = new EntryWriter(
      file,
      new AppendLog(file.absolute, await whileWriting(file.name, privateFile())),
    );
    await whileWriting(file.name, writer.#readFile()).catch(async (error: unknown) => {
      await writer.close();
      throw error;
    });
    return writer;
  }

  write(deadLetters: readonly DeadLetter[]): Promise<void> {
    return this.#add(deadLetters.map(this.#entryOf));
  }

  adopt(encoded: Uint8Array): Promise<void> {
    return this.#add(entriesIn(encoded));
  }

  prepare(): Promise<void> {
    return whileWriting(this.file.name, this.#publish());
  }

  commit(): void {
    this.log.keep();
    this.#unkept.clear();
  }

  close(): Promise<void> {
    return whileWriting(this.file.name, this.#takeBack());
  }

  async #readFile(): Promise<void> {
    const { absolute, name } = this.file;
    if (await this.#readings.folder.isWritable()) this.#given = new Set();
    let torn = 0;
    for await (const each of entriesOf(absolute, name, (bytes) => (torn = bytes))) {
      this.#known.add(each.entry.id, each.entry.destination);
      const carried = this.#readings.carriedBy(each);
      if (carried) this.#given?.add(carried);
    }
    if (torn > 0) await truncate(absolute, (await stat(absolute)).size - torn);
  }

  #add(entries: readonly NewEntry[]): Promise<void> {
    if (this.#given) for (const { reading } of entries) this.#waiting.set(reading.digest, reading);
    const fresh = this.#known.size === 0 ? entries : entries.filter((entry) => !this.#isRepeated(entry));
    return whileWriting(this.file.name, this.log.add(linesOf(fresh, this.#given)));
  }

  #isRepeated({ id, destination }: NewEntry): boolean {
    // An entry with no destination, as the first release wrote them, may belong to any destination.
    if (!this.#known.has(id, destination) && !this.#known.has(id)) return false;
    if (this.repeated.size < MOST_REPEATED) this.repeated.add(refOfId(id));
    return true;
  }

  async #publish(): Promise<void> {
    const { folder } = this.#readings;
    for (const digest of await folder.keep(this.#waiting.values())) this.#unkept.add(digest);
    await this.log.publish();
    // Another pipeline's replay may have found them unneeded in between.
    await folder.keep(this.#waiting.values());
    this.#waiting.clear();
  }

  async #takeBack(): Promise<void> {
    await this.log.close();
    if (this.#unkept.size === 0) return;
    const { absolute, name } = this.file;
    const version = await versionOf(absolute);
    try {
      for await (const each of entriesOf(absolute, name)) this.#unkept.delete(this.#readings.digestOf(each));
      await this.#readings.folder.prune(
        (digest) => this.#unkept.has(digest),
        async () => (await versionOf(absolute)) !== version,
      );
    } catch {
      // A reading that no entry needs does no harm, and the next replay removes it.
    }
  }
}

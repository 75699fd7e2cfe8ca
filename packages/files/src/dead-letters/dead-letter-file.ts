import { stat, truncate } from 'node:fs/promises';
import { KeyIndex, type Keys } from '@rowmill/columns/internal';
import type { DeadLetter, DeadLetterStore, DeadLetterWriter } from '@rowmill/core';
import {
  checkOptions,
  type Mending,
  type OptionsOf,
  type Replay,
  type ReplayedTable,
} from '@rowmill/core/advanced';
import { whileWriting } from '../errors.js';
import { LocalFileSystem } from '../local-file-system.js';
import { deadLetterSettings } from '../options.js';
import { pathIn } from '../real-path.js';
import { privateFile } from '../spool.js';
import { AppendLog } from './append-log.js';
import { entriesIn, entriesOf, type TableName } from './entries.js';
import { entryMaker, type NewEntry } from './entry.js';
import { FileMending } from './mending.js';
import { FileReplay } from './replay.js';

/** The options of a `DeadLetterFile`: how many rows may be rejected before the run fails, and which columns to omit. */
export type DeadLetterFileOptions = OptionsOf<typeof deadLetterSettings>;

/**
 * A dead letter that keeps rejected rows as JSON Lines, in a local file that grows across runs and can be replayed.
 *
 * @example
 * const deadLetter = new DeadLetterFile('bad.jsonl', { maxPercent: 5, omit: ['card'] });
 */
export class DeadLetterFile implements DeadLetterStore {
  readonly maxRows?: number;
  readonly maxPercent?: number;
  readonly omit: readonly string[];
  readonly #absolute: string;

  constructor(
    readonly name: string,
    options: DeadLetterFileOptions = {},
    folder = process.cwd(),
  ) {
    ({
      maxRows: this.maxRows,
      maxPercent: this.maxPercent,
      omit: this.omit,
    } = checkOptions(deadLetterSettings, options));
    this.#absolute = pathIn(folder, name);
  }

  identify(): Promise<string | undefined> {
    return new LocalFileSystem().identify(this.#absolute);
  }

  replay(tables: readonly ReplayedTable[]): Replay {
    return new FileReplay({ absolute: this.#absolute, name: this.name }, tables);
  }

  mending(table: TableName): Mending {
    return new FileMending({ absolute: this.#absolute, name: this.name }, table);
  }

  encode(deadLetters: readonly DeadLetter[]): Uint8Array {
    return Buffer.from(
      deadLetters
        .map(entryMaker())
        .map(({ text }) => text)
        .join(''),
    );
  }

  async open(): Promise<DeadLetterWriter> {
    const log = new AppendLog(this.#absolute, await whileWriting(this.name, privateFile()));
    const known = await whileWriting(this.name, this.#knownIds()).catch(async (error: unknown) => {
      await log.close();
      throw error;
    });
    const entryOf = entryMaker();
    // An entry with no destination, as the first release wrote them, may belong to any destination.
    const isKnown = ({ id, destination }: NewEntry) =>
      known.has(keyOf(id, destination), 0) || known.has(keyOf(id), 0);
    const add = (entries: readonly NewEntry[]) => {
      const fresh = known.size === 0 ? entries : entries.filter((entry) => !isKnown(entry));
      return whileWriting(this.name, log.add(fresh.map(({ text }) => text).join('')));
    };
    return {
      write: (deadLetters) => add(deadLetters.map(entryOf)),
      adopt: (encoded) => add(entriesIn(encoded)),
      prepare: () => whileWriting(this.name, log.publish()),
      commit: () => log.keep(),
      close: () => whileWriting(this.name, log.close()),
    };
  }

  async #knownIds(): Promise<KeyIndex> {
    const ids = new KeyIndex();
    let torn = 0;
    for await (const { entry } of entriesOf(this.#absolute, this.name, (bytes) => (torn = bytes)))
      ids.add(keyOf(entry.id, entry.destination), 0);
    if (torn > 0) await truncate(this.#absolute, (await stat(this.#absolute)).size - torn);
    return ids;
  }
}

function keyOf(id: string, destination = ''): Keys {
  const words = new Int32Array(6);
  Buffer.from(words.buffer).write(id + destination, 'hex');
  return { words, offsets: Int32Array.of(0, words.length) };
}

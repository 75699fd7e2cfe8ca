import type { DeadLetter, DeadLetterStore, DeadLetterWriter } from '@rowmill/core';
import {
  checkOptions,
  type Mending,
  type OptionsOf,
  type Replay,
  type ReplayedTable,
} from '@rowmill/core/advanced';
import { LocalFileSystem } from '../local-file-system.js';
import { deadLetterSettings } from '../options.js';
import { pathIn } from '../real-path.js';
import type { TableName } from './entries.js';
import { entryMaker, linesOf } from './entry.js';
import { EntryWriter } from './entry-writer.js';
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
  readonly #entryOf = entryMaker();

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
    return Buffer.from(linesOf(deadLetters.map(this.#entryOf), new Set()));
  }

  open(): Promise<DeadLetterWriter> {
    return EntryWriter.open({ absolute: this.#absolute, name: this.name });
  }
}

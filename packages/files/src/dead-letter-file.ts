import { open, stat } from 'node:fs/promises';
import { KeyIndex, type Keys } from '@rowmill/columns';
import {
  checkOptions,
  type Context,
  type DeadLetterStore,
  type DeadLetterWriter,
  type OptionsOf,
} from '@rowmill/core';
import { AppendLog } from './append-log.js';
import { entryMaker, FORMAT_VERSION, toJson } from './dead-letter-entry.js';
import { FileSystemError, whileWriting } from './errors.js';
import { LocalFileSystem } from './local-file-system.js';
import { deadLetterSettings } from './options.js';
import { pathIn } from './real-path.js';
import { privateFile } from './spool.js';

export type DeadLetterFileOptions = OptionsOf<typeof deadLetterSettings>;

/** Keeps rejected rows as lines of JSON, in a file that grows across runs. */
export class DeadLetterFile implements DeadLetterStore {
  readonly maxRows?: number;
  readonly maxPercent?: number;
  readonly #omit: readonly string[];
  readonly #absolute: string;

  constructor(
    readonly name: string,
    options: DeadLetterFileOptions = {},
    folder = process.cwd(),
  ) {
    ({
      maxRows: this.maxRows,
      maxPercent: this.maxPercent,
      omit: this.#omit,
    } = checkOptions(deadLetterSettings, options));
    this.#absolute = pathIn(folder, name);
  }

  identify(): Promise<string | undefined> {
    return new LocalFileSystem().identify(this.#absolute);
  }

  async open(context: Context, tables: readonly string[]): Promise<DeadLetterWriter> {
    const log = new AppendLog(this.#absolute, await whileWriting(this.name, privateFile()));
    const known = await whileWriting(this.name, this.#knownIds()).catch(async (error: unknown) => {
      await log.close();
      throw error;
    });
    const entryOf = entryMaker(this.#omit, context, tables.length === 1);
    return {
      write: (letters) => {
        const fresh = letters.map(entryOf).filter(({ id }) => !known.has(keyOf(id), 0));
        return whileWriting(this.name, log.add(fresh.map((entry) => `${toJson(entry)}\n`).join('')));
      },
      prepare: () => whileWriting(this.name, log.publish()),
      commit: () => log.keep(),
      close: () => whileWriting(this.name, log.close()),
    };
  }

  async #knownIds(): Promise<KeyIndex> {
    const ids = new KeyIndex();
    const found = await stat(this.#absolute).catch(() => undefined);
    if (!found) return ids;
    if (!found.isFile()) {
      const message =
        'a dead letter must be an ordinary file. To keep no rows, set on_error: log_and_continue.';
      throw new FileSystemError('WRITE_FAILED', message, { file: this.name });
    }
    const handle = await open(this.#absolute);
    let line = 0;
    try {
      for await (const text of handle.readLines({ autoClose: false })) {
        line++;
        const entry = parsed(text);
        // A line that a crash cut short is passed over, and its row is written again.
        if (!entry && (text.trim() === '' || text.startsWith('{'))) continue;
        if (entry?.version !== FORMAT_VERSION || typeof entry.id !== 'string') {
          const message =
            'this is not a dead letter that this version of Rowmill wrote. Choose another path for it.';
          throw new FileSystemError('MALFORMED_FILE', message, { file: this.name, line });
        }
        ids.add(keyOf(entry.id), 0);
      }
    } finally {
      await handle.close();
    }
    return ids;
  }
}

function keyOf(id: string): Keys {
  const words = new Int32Array(4);
  Buffer.from(words.buffer).write(id, 'hex');
  return { words, offsets: Int32Array.of(0, words.length) };
}

function parsed(text: string): { version?: unknown; id?: unknown } | undefined {
  try {
    return (JSON.parse(text.trim()) as object | null) ?? undefined;
  } catch {
    return undefined;
  }
}

import { open, stat } from 'node:fs/promises';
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

  async open(context: Context): Promise<DeadLetterWriter> {
    const log = new AppendLog(this.#absolute, await whileWriting(this.name, privateFile()));
    const known = await whileWriting(this.name, this.#knownIds()).catch(async (error: unknown) => {
      await log.close();
      throw error;
    });
    const entryOf = entryMaker(this.#omit, context);
    return {
      write: (letters) => {
        const fresh = letters.map(entryOf).filter(({ id }) => !known.has(id));
        return whileWriting(this.name, log.add(fresh.map((entry) => `${toJson(entry)}\n`).join('')));
      },
      prepare: () => whileWriting(this.name, log.publish()),
      commit: () => log.keep(),
      close: () => whileWriting(this.name, log.close()),
    };
  }

  async #knownIds(): Promise<Set<string>> {
    const ids = new Set<string>();
    if (!(await stat(this.#absolute).catch(() => undefined))) return ids;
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
        ids.add(entry.id);
      }
    } finally {
      await handle.close();
    }
    return ids;
  }
}

function parsed(text: string): { version?: unknown; id?: unknown } | undefined {
  try {
    return (JSON.parse(text.trim()) as object | null) ?? undefined;
  } catch {
    return undefined;
  }
}

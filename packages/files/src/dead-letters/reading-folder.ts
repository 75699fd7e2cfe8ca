import { hash } from 'node:crypto';
import { access, constants, mkdir, open, readdir, readFile, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { isMissing } from '../errors.js';
import { makeFolder } from '../make-folder.js';
import { syncFolder } from '../sync-folder.js';
import { type StoredReading, storedReading } from './reading.js';

const ENDING = '.readings';
/** A longer name would leave no room for the ending. */
const LONGEST_NAME = 240;
const DIGEST = /^[0-9a-f]{16}$/;

/**
 * The hidden folder beside a dead letter, with a file for each reading that its entries name. The dead letter has each
 * reading too, but in one entry alone, which the user may delete.
 */
export class ReadingFolder {
  readonly #path: string;

  constructor(private readonly file: { absolute: string; name: string }) {
    this.#path = folderBeside(file.absolute);
  }

  /** Gives a reading's path as messages show it. */
  nameOf(digest: string): string {
    return path.join(folderBeside(this.file.name), digest);
  }

  /** Whether readings can be kept. A user may have the right to add to a file, but not to its folder. */
  async isWritable(): Promise<boolean> {
    for (const folder of [this.#path, path.dirname(this.#path)]) {
      const error = await access(folder, constants.W_OK).catch((cause: unknown) => cause);
      if (!isMissing(error)) return error === undefined;
    }
    return true;
  }

  /** Looks for a reading here, and then with the neighbours, since the dead letter may have been renamed or copied. */
  async find(digest: string): Promise<string | undefined> {
    const parent = path.dirname(this.#path);
    const own = await textIn(this.#path, digest);
    if (own !== undefined) return own;
    for (const name of await readdir(parent).catch(() => [])) {
      const text = name.endsWith(ENDING) ? await textIn(path.join(parent, name), digest) : undefined;
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** Makes readings durable here, and returns the digests of those that were not here before. */
  async keep(readings: Iterable<StoredReading>): Promise<string[]> {
    const added: string[] = [];
    for (const { digest, text } of readings) {
      if ((await textIn(this.#path, digest)) !== undefined) continue;
      await makeFolder(path.dirname(this.#path));
      await mkdir(this.#path, { mode: 0o700, recursive: true });
      await writeInPlace(path.join(this.#path, digest), text);
      added.push(digest);
    }
    if (added.length > 0) await Promise.all([this.#path, path.dirname(this.#path)].map(syncFolder));
    return added;
  }

  /**
   * Removes the readings that no entry needs, and the folder if it is then empty. What can't be removed does no harm.
   *
   * @param hasChanged Tells whether the dead letter has been added to since that was decided. If so, they are put back.
   */
  async prune(isUnneeded: (digest: string) => boolean, hasChanged: () => Promise<boolean>): Promise<void> {
    const removed: StoredReading[] = [];
    for (const digest of await readdir(this.#path).catch(() => [])) {
      if (!DIGEST.test(digest) || !isUnneeded(digest)) continue;
      const text = await textIn(this.#path, digest);
      if (text !== undefined) removed.push({ digest, text });
      await rm(path.join(this.#path, digest)).catch(() => undefined);
    }
    await rmdir(this.#path).catch(() => undefined);
    if (await hasChanged()) await this.keep(removed);
  }
}

function folderBeside(file: string): string {
  const name = path.basename(file);
  return path.join(
    path.dirname(file),
    `.${Buffer.byteLength(name) > LONGEST_NAME ? hash('sha256', name) : name}${ENDING}`,
  );
}

/** A reading needs no staging: half of one fails its digest and is written again, and two runs write the same bytes. */
async function writeInPlace(file: string, text: string): Promise<void> {
  const handle = await open(file, constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    await handle.writeFile(text);
    await handle.truncate(text.length);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Gives a reading's text, unless it is missing or damaged. */
async function textIn(folder: string, digest: string): Promise<string | undefined> {
  // The digest comes from a file that people edit, and must not lead out of the folder.
  if (!DIGEST.test(digest)) return undefined;
  const text = await readFile(path.join(folder, digest), 'latin1').catch(() => undefined);
  return text !== undefined && storedReading(text).digest === digest ? text : undefined;
}

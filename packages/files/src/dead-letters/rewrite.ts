import { stat } from 'node:fs/promises';
import { changed, whileWriting } from '../errors.js';
import { LocalFileSystem } from '../local-file-system.js';
import { entriesOf, type EntryLine } from './entries.js';
import type { StoredReading } from './reading.js';
import type { Readings } from './readings.js';

const WRITE_LENGTH = 2 ** 18;

/** Returns a text that differs once a file has been written to. */
export async function versionOf(absolute: string): Promise<string> {
  const found = await stat(absolute).catch(() => undefined);
  return `${found?.size} ${found?.mtimeMs}`;
}

/**
 * Replaces a dead letter's file, unless it has changed since it had this version. The first entry that is left of
 * each reading gets that reading in full, and the readings that none is left of are removed.
 *
 * @param lineOf Gives an entry's new line, or undefined to take it out.
 */
export async function rewrite(
  { absolute, name }: { absolute: string; name: string },
  version: string | undefined,
  readings: Readings,
  lineOf: (entry: EntryLine) => string | undefined | Promise<string | undefined>,
): Promise<void> {
  const staged = await new LocalFileSystem().stage(absolute);
  const needed = new Map<string, StoredReading | undefined>();
  let size = 0;
  const write = (text: string) => {
    const bytes = Buffer.from(text);
    size += bytes.length;
    return staged.write(bytes);
  };
  try {
    let text = '';
    for await (const each of entriesOf(absolute, name)) {
      const digest = readings.digestOf(each);
      let line = await lineOf(each);
      if (line === undefined) continue;
      if (!needed.has(digest)) {
        const reading = await readings.find(digest);
        // An entry of version 1 needs nothing but itself.
        if (each.entry.reading !== undefined) needed.set(digest, reading);
        if (reading && each.entry.read_as === undefined)
          line = `${line.slice(0, -1)},"read_as":"${reading.text}"}`;
      }
      text += `${line}\n`;
      if (text.length < WRITE_LENGTH) continue;
      await write(text);
      text = '';
    }
    await write(text);
    await staged.prepare();
    await whileWriting(name, readings.folder.keep([...needed.values()].filter((each) => each !== undefined)));
    if ((await versionOf(absolute)) !== version) throw changed(name);
    await staged.commit();
  } catch (error) {
    await staged.abort();
    throw error;
  }
  await pruneReadings({ absolute, name }, readings, size, new Set(needed.keys()));
}

/** Removes the readings that are not needed, if the dead letter has the size at which that was found. */
export async function pruneReadings(
  { absolute, name }: { absolute: string; name: string },
  readings: Readings,
  size: number,
  needed: ReadonlySet<string> = new Set(),
): Promise<void> {
  const hasChanged = async () => (await stat(absolute).catch(() => undefined))?.size !== size;
  if (!(await hasChanged()))
    await whileWriting(
      name,
      readings.folder.prune((digest) => !needed.has(digest), hasChanged),
    );
}

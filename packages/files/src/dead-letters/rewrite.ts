import { stat } from 'node:fs/promises';
import { changed } from '../errors.js';
import { LocalFileSystem } from '../local-file-system.js';
import { entriesOf, type EntryLine } from './entries.js';

const WRITE_LENGTH = 2 * 2 ** 20;

/** Returns a text that differs once a file has been written to. */
export async function versionOf(absolute: string): Promise<string> {
  const found = await stat(absolute).catch(() => undefined);
  return `${found?.size} ${found?.mtimeMs}`;
}

/**
 * Replaces a dead letter's file, unless it has changed since it had this version.
 *
 * @param lineOf Gives an entry's new line, or undefined to take it out.
 */
export async function rewrite(
  { absolute, name }: { absolute: string; name: string },
  version: string | undefined,
  lineOf: (entry: EntryLine) => string | undefined,
): Promise<void> {
  const staged = await new LocalFileSystem().stage(absolute);
  try {
    let text = '';
    for await (const each of entriesOf(absolute, name)) {
      const line = lineOf(each);
      if (line !== undefined) text += `${line}\n`;
      if (text.length < WRITE_LENGTH) continue;
      await staged.write(Buffer.from(text));
      text = '';
    }
    await staged.write(Buffer.from(text));
    await staged.prepare();
    if ((await versionOf(absolute)) !== version) throw changed(name);
    await staged.commit();
  } catch (error) {
    await staged.abort();
    throw error;
  }
}

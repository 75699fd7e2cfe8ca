import type { Context, OpenFile, TabularReader } from '@rowmill/core';
import { changed } from '../errors.js';
import { isGzip, unpacked } from '../gzip.js';
import { assertContent, HEAD_BYTES } from './content.js';
import { excerptOf } from './excerpt.js';
import type { InputFile } from './input-file.js';
import { loadedIfSmall } from './small-file.js';

/** Opens a file of a source's storage. */
export type Open = (path: string, knownVersion?: string) => Promise<OpenFile>;

/** Opens a file, and fails with `SOURCE_CHANGED` if it is no longer as it was listed. */
export async function openListed({ path, listed }: InputFile, open: Open): Promise<OpenFile> {
  const file = await open(path);
  if (!listed || (file.version === listed.version && file.size === listed.size)) return file;
  if (listed.version !== undefined && (await file.hasVersion?.(listed.version))) return file;
  await file.close();
  throw changed(path);
}

/** Keeps one of a source's files open at a time. It stays open between passes if no other is asked for. */
export class OpenFiles {
  readonly #versions = new Map<string, string | undefined>();
  #current?: { path: string; file: OpenFile };

  constructor(
    private readonly opener: Open,
    private readonly reader: TabularReader | undefined,
    private readonly context: Context,
  ) {}

  /**
   * Gives the bytes for the reader, unpacked if they are gzip, whatever the file's name. It fails if they are not of the
   * reader's format, or if the file has changed since it was first opened.
   */
  async open(input: InputFile): Promise<OpenFile> {
    const { path, excerpt } = input;
    if (this.#current?.path === path) return this.#current.file;
    await this.assertUnchanged();
    await this.close();
    const file = await openListed(input, this.opener);
    const current = (this.#current = { path, file });
    if (this.#versions.has(path) && this.#versions.get(path) !== file.version) throw changed(file.name);
    this.#versions.set(path, file.version);
    current.file = await loadedIfSmall(file);
    if (excerpt?.isUnpacked) current.file = await unpacked(current.file, this.context);
    if (excerpt) current.file = excerptOf(current.file, excerpt);
    let head = await current.file.read(0, HEAD_BYTES);
    // A web server may compress a file that is gzip already.
    for (let layers = 0; layers < 2 && isGzip(head); layers++) {
      current.file = await unpacked(current.file, this.context);
      head = await current.file.read(0, HEAD_BYTES);
    }
    if (this.reader) await assertContent(current.file, head, this.reader);
    return current.file;
  }

  async assertUnchanged(): Promise<void> {
    await this.#current?.file.assertUnchanged?.();
  }

  async close(): Promise<void> {
    const file = this.#current?.file;
    this.#current = undefined;
    await file?.close();
  }
}

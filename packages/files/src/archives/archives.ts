import { codeOf, type Context, type FileSystem, type OpenFile, quoted } from '@rowmill/core';
import { type ArchiveReader, counted, isWebUrl } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import { expandGlob, extensionOf } from '../glob.js';
import type { Open } from '../read/open-files.js';
import { Archive } from './archive.js';

/** A path that leads to an archive, or into one. `inner` is the rest of it, from its `/`. */
interface Split {
  readonly outer: string;
  readonly inner: string;
  readonly reader: ArchiveReader;
}

/** An archive that a path or a glob leads into. */
export interface Reached {
  readonly archive: Archive;
  /** The path or glob of what is wanted inside it, if that is given. */
  readonly wanted?: string;
  /** Whether it was asked for by its own name. */
  readonly isOnly: boolean;
}

function split(path: string, readers: readonly ArchiveReader[]): Split | undefined {
  // A host's name may end in .zip too.
  const afterHost = /^\w+:\/\/[^/]*/.exec(path)?.[0].length ?? 0;
  for (const { index } of path.matchAll(/\/|$/g)) {
    const outer = path.slice(0, index);
    const reader = readers.find(({ extension }) => outer.toLowerCase().endsWith(extension));
    if (reader && index > afterHost) return { outer, inner: path.slice(index), reader };
  }
  return undefined;
}

/** Gives the part of a path up to the archive that it leads into, or else all of it. */
export function outerOf(path: string, readers: readonly ArchiveReader[]): string {
  return split(path, readers)?.outer ?? path;
}

/** Takes an archive's extension out of a path, for naming its table. */
export function withoutArchiveExtension(path: string, readers: readonly ArchiveReader[]): string {
  const found = split(path, readers);
  return found ? found.outer.slice(0, -found.reader.extension.length) + found.inner : path;
}

/** Finds and opens the members of the archives that one read of a source leads into. */
export class Archives {
  /** Files are read in name order, so an archive's members come together, and one directory at hand is enough. */
  #latest?: Archive;
  /** A file that its storage says is an archive, although its name doesn't. */
  #unnamed?: { path: string; reader: ArchiveReader };

  constructor(
    private readonly readers: readonly ArchiveReader[],
    private readonly storage: FileSystem,
    private readonly openStored: Open,
    private readonly context: Context,
  ) {}

  /** Opens a file, whether it is in an archive or in the storage itself. */
  readonly open: Open = async (path, knownVersion): Promise<OpenFile> => {
    const split = this.#split(path);
    const archive = split?.inner && (await this.#archiveAt(split));
    return archive ? archive.open(path, this.context.signal) : this.openStored(path, knownVersion);
  };

  /** Asks the storage whether the file at a path that has no extension is an archive. */
  async recognize(path: string): Promise<void> {
    if (this.#split(path)) return;
    const file = await this.openStored(path);
    await file.close();
    const reader = this.readers.find(({ extension }) => extension === file.extension);
    if (reader) this.#unnamed = { path, reader };
  }

  /** Tells whether a path is an archive's own, with no member. */
  isArchive(path: string): boolean {
    return this.#split(path)?.inner === '';
  }

  /**
   * Yields each archive that a path or a glob leads into.
   * @param passesOver Decides whether to go on without an archive that is cut short or is changing.
   */
  async *on(pattern: string, passesOver?: (path: string) => Promise<boolean>): AsyncGenerator<Reached> {
    const split = this.#split(pattern);
    for (const outer of split ? await expandGlob(split.outer, this.storage) : []) {
      const unlessPassedOver = async (error: unknown) => {
        const mayBePartial = ['MALFORMED_FILE', 'SOURCE_CHANGED'].includes(String(codeOf(error)));
        if (mayBePartial && (await passesOver?.(outer))) return undefined;
        throw error;
      };
      const archive = split && (await this.#archiveAt({ ...split, outer }).catch(unlessPassedOver));
      if (archive)
        yield {
          archive,
          wanted: split.inner ? outer + split.inner : undefined,
          isOnly: outer === split.outer,
        };
    }
  }

  #split(path: string): Split | undefined {
    const { path: outer = '', reader } = this.#unnamed ?? {};
    if (reader && `${path}/`.startsWith(`${outer}/`))
      return { outer, inner: path.slice(outer.length), reader };
    return split(path, this.readers);
  }

  /** Gives undefined for a folder that is only named like an archive. */
  async #archiveAt({ outer, reader }: Split): Promise<Archive | undefined> {
    if (this.#latest?.path === outer) return this.#latest;
    if (await this.storage.hasFolder?.(`${outer}/`)) return undefined;
    return (this.#latest = await Archive.open(outer, reader, this.openStored, this.context));
  }
}

/** Gives the one table of an archive whose path names no member. `data` are the members that can be read. */
export function soleMember(archive: Archive, data: readonly string[], context: Context): string {
  if (data.length !== 1) {
    const [first = ''] = data;
    const glob = `${first.slice(0, first.lastIndexOf('/'))}/*${extensionOf(first)}`;
    const example = isWebUrl(archive.path)
      ? `${quoted(`#${glob.slice(archive.path.length + 1)}`)} after the URL`
      : quoted(glob);
    const advice = `Name one, or give a glob such as ${example}, or copy each with --all-tables.`;
    const message = first
      ? `this archive has ${counted(data.length, 'table')}: ${namesOf(archive, data)}. ${advice}`
      : `this archive has no file in a format that can be read with these options. ${contentsOf(archive)}`;
    throw new FileSystemError('MALFORMED_FILE', message, { file: archive.path });
  }
  const others = archive.paths.filter((path) => path !== data[0]);
  const message = `skipped ${counted(others.length, 'member')} of another format than the table's: ${namesOf(archive, others)}`;
  if (others.length > 0)
    context.report({ severity: 'info', code: 'UNEXPECTED_FILE', file: archive.path, message });
  return data[0];
}

export function contentsOf(archive: Archive): string {
  return archive.paths.length === 0 ? 'It is empty.' : `It holds ${namesOf(archive, archive.paths)}.`;
}

function namesOf({ path }: Archive, members: readonly string[]): string {
  const shown = members.slice(0, 5).map((member) => quoted(member.slice(path.length + 1)));
  return shown.join(', ') + (members.length > shown.length ? ' and more' : '');
}

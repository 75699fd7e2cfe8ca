import type { Context, FileSystem, FolderEntry, OpenFile } from '@rowmill/core';
import type { ArchiveMember, ArchiveReader } from '@rowmill/core/advanced';
import { changed, FileSystemError } from '../errors.js';
import { extensionOf } from '../glob.js';
import type { Open } from '../read/open-files.js';
import { spool } from '../spool.js';

/** One archive whose directory has been read. As a storage, it has its members under its own path. */
export class Archive implements FileSystem {
  private constructor(
    readonly path: string,
    private readonly members: ReadonlyMap<string, ArchiveMember>,
    private readonly seen: Pick<OpenFile, 'version' | 'size'>,
    private readonly opener: Open,
  ) {}

  static async open(path: string, reader: ArchiveReader, open: Open, context: Context): Promise<Archive> {
    const file = await open(path);
    try {
      const members = new Map(
        (await reader.members(file, context)).map((each) => [`${path}/${each.name}`, each]),
      );
      return new Archive(path, members, { version: file.version, size: file.size }, open);
    } finally {
      // An archive that is still being written looks damaged, and that is the likelier cause of a failure.
      await Promise.resolve(file.assertUnchanged?.()).finally(() => file.close());
    }
  }

  /** The paths of its members, in name order. */
  get paths(): string[] {
    return [...this.members.keys()].sort();
  }

  /** Opens a member. Readers need to seek, so it is unpacked to a temporary file with no name, once it is first read. */
  async open(path: string, signal?: AbortSignal): Promise<OpenFile> {
    const member = this.members.get(path);
    if (!member)
      throw new FileSystemError('FILE_NOT_FOUND', 'the archive has no such member. Check the path.', {
        file: path,
      });
    const file = await this.opener(this.path);
    if (file.version !== this.seen.version || file.size !== this.seen.size) {
      await file.close();
      throw changed(this.path);
    }
    let unpacked: Promise<OpenFile> | undefined;
    return {
      name: path,
      size: member.size,
      version: file.version,
      modified: file.modified,
      extension: extensionOf(path),
      read: async (offset, length) =>
        (await (unpacked ??= spool(path, member.read(file), signal))).read(offset, length),
      assertUnchanged: async () => file.assertUnchanged?.(),
      close: async () =>
        Promise.resolve((await unpacked?.catch(() => undefined))?.close()).finally(() => file.close()),
    };
  }

  list(folder: string): Promise<FolderEntry[]> {
    const start = folder.replace(/\/?$/, '/');
    const inside = [...this.members.keys()].filter((path) => path.startsWith(start));
    const names = new Set(inside.map((path) => path.slice(start.length).replace(/\/.*/s, '/')));
    return Promise.resolve(
      [...names].map((name) => ({ name: name.replace(/\/$/, ''), isFolder: name.endsWith('/') })),
    );
  }

  stage(): never {
    throw new TypeError('an archive is only read');
  }
}

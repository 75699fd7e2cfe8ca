import type { Context } from './context.js';
import type { ByteSource } from './file-system.js';

/** An archive reader lets a file source read the files inside an archive, on any storage. It does no I/O of its own. */
export interface ArchiveReader {
  /** The extension of its archives, in lower case and with the dot. */
  readonly extension: string;

  /** Lists an archive's files, without those that archivers add. It throws a `ReaderError` if the archive is damaged. */
  members(archive: ByteSource, context: Context): Promise<ArchiveMember[]>;
}

/** One file in an archive. It holds nothing open. */
export interface ArchiveMember {
  /** Its path inside the archive, with `/` between folders. No two members have the same. */
  readonly name: string;
  readonly size: number;

  /** Yields its bytes, from any opening of the same archive. It throws rather than end if they are not the right ones. */
  read(archive: ByteSource): AsyncIterable<Uint8Array>;
}

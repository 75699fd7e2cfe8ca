import { cannotGoOn } from '@rowmill/core/advanced';
import { keyOf } from '../read/input-file.js';

const FORMAT_VERSION = 2;

/** Identifies some bytes without holding any of them. */
export interface Digest {
  /** Their SHA-256, in hex. */
  readonly hash: string;
  /** Their length. Format version 1 did not record it. */
  readonly size?: number;
}

/** One content of one file, as saved state remembers it. */
export interface SeenFile extends Digest {
  /** A hash of the path. The path itself may hold the value of a variable, which is never stored. */
  readonly key: string;
  /** The storage's version of the file. While that stays the same, the file needs no hashing. */
  readonly version?: string;
  /** The digest of what a gzip file unpacks to, since its own bytes all change when it is packed again. */
  readonly unpacked?: Digest;
}

/** A file that a run is to read, and how it relates to what earlier runs loaded. */
export interface DueFile extends SeenFile {
  /** If the file has grown by whole rows, how many it had before. */
  readonly oldRows?: number;
  /** Whether the file was loaded before, and has changed in another way than by growing. */
  readonly hasChanged?: boolean;
}

/** What a file source saves: as its cursor, the files that are loaded, and in a checkpoint, those that are being loaded. */
export interface FileCursor {
  /** Of several contents of one path, the one that was loaded last comes last. */
  readonly files: readonly DueFile[];
  /** A hash of the folder that the files were looked for in. Format version 1 did not record it. */
  readonly folder?: string;
  /** Where a file takes the place of its earlier rows: the Arrow schema that was last read, in base64. */
  readonly columns?: string;
}

/** A file in format version 1, whose cursor was `{ files }` and whose checkpoint note was the bare list. */
interface FirstFile {
  readonly path: string;
  readonly version?: string;
  readonly hash: string;
}

/** Gives the form in which a cursor is stored. */
export function storedCursor(cursor: FileCursor): unknown {
  return { version: FORMAT_VERSION, ...cursor };
}

/** Reads a stored cursor or checkpoint note of any format version up to the present one. */
export function cursorIn(stored: unknown): FileCursor {
  const given = Array.isArray(stored) ? { files: stored } : (stored ?? {});
  const {
    version = 1,
    files = [],
    folder,
    columns,
  } = given as Omit<FileCursor, 'files'> & { version?: number; files?: [] };
  if (version > FORMAT_VERSION) {
    const why = `the saved list of files has format version ${version}, which needs another release of Rowmill`;
    throw cannotGoOn('STATE_INVALID', why);
  }
  return { files: version === 1 ? files.map(migrated) : files, folder, columns };
}

/** Tells whether an earlier run has found this folder. */
export function hasFoundFolder({ files, folder }: FileCursor, path: string): boolean {
  return folder === undefined ? files.length > 0 : folder === keyOf(path);
}

function migrated({ path, version, hash }: FirstFile): SeenFile {
  // The version of a local file starts with its size.
  const size = /^(\d+) \S+ \S+ \d+$/.exec(version ?? '')?.[1];
  return { key: keyOf(path), version, hash, size: size === undefined ? undefined : Number(size) };
}

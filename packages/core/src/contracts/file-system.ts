import type { Notes } from './state.js';

/** Bytes that can be read in any order and more than once. Reads may overlap. */
export interface ByteSource {
  /** What messages call these bytes, such as a file's path. */
  readonly name: string;
  readonly size: number;

  /** Gives a buffer that the caller owns. It is shorter than `length` only where it reaches `size`. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** A file that `FileSystem.open` has opened. Whoever opens it must close it. */
export interface OpenFile extends ByteSource {
  /** Text that changes whenever the file's content may have. */
  readonly version?: string;
  /** Tells whether the content is that of another `version`, in a storage where one content may have several. */
  hasVersion?(version: string): Promise<boolean>;
  /** When the file was last written, which `min_age` needs. */
  readonly modified?: Date;
  /** The extension that the storage says the file should have, such as `.csv`. It is used if the path has none that is known. */
  readonly extension?: string;
  /** Fails with `SOURCE_CHANGED` if the reads so far may have seen two versions of the file. */
  assertUnchanged?(): Promise<void>;
  close(): Promise<void>;
}

/** Output that readers can't see yet. The calls follow those of `SinkWriter`. */
export interface StagedFile {
  /** Adds bytes, which it may keep. If it doesn't, it may call `done` once it has no more use for them. */
  write(bytes: Uint8Array, done?: () => void): Promise<void>;

  /** If it was staged with notes: makes the bytes so far durable, and notes them. `abort` then leaves them. */
  checkpoint?(): Promise<void>;

  /** Makes the bytes durable. Nothing is written after it. If the storage has `publish`, it gives what that needs. */
  prepare(): Promise<string | void>;

  /** Puts the whole file at its path in one step. */
  commit(): Promise<void>;

  /** Removes every trace. */
  abort(): Promise<void>;
}

/** One file or folder that `FileSystem.list` found. */
export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
  /** `**` in a glob doesn't follow links to folders. */
  readonly isLink?: boolean;
}

/** What a storage that downloads files may use to fetch less. */
export interface OpenHints {
  /** The file's `version` in the last run. If it is still that, the file will probably not be read. */
  readonly knownVersion?: string;
  /** The file may be opened again until this signal aborts, and should then have the same content. */
  readonly keepUntil?: AbortSignal;
}

/** What a storage that stages files may use to do less. */
export interface StageHints {
  /** The name is this run's alone, and `discard` removes what a killed run staged for it. There is then no need to look for leftovers. */
  readonly isUnique?: boolean;
}

/** What `FileSystem.locate` makes of a path. */
export interface LocatedPath {
  /** The part that may be shown and stored. */
  readonly path: string;
  /** Opens that part, and adds the rest by itself. */
  readonly storage: FileSystem;
  /** A hash of as much of the rest as says which file is meant. */
  readonly variant?: string;
}

/** A place where files are kept, such as a disk or an object store. Whoever opens a file closes it, and whoever stages one commits or aborts it. */
export interface FileSystem {
  /** Fails with `FILE_NOT_FOUND` if there is nothing at the path. */
  open(path: string, signal?: AbortSignal, hints?: OpenHints): Promise<OpenFile>;

  /** Takes apart a source's path that may hold secrets, as a URL's query does. It opens nothing. */
  locate?(path: string): LocatedPath;

  /** Starts a new file for a path. A storage that `resumes` gets notes, with which the file goes on from its last checkpoint. */
  stage(path: string, notes?: Notes, hints?: StageHints): Promise<StagedFile>;

  /** Set this if the storage's staged files have `checkpoint`. It then needs `publish` too. */
  readonly resumes?: boolean;
  /** Puts a prepared file in place, in any process, as `Committer.commit` does. */
  publish?(path: string, committable: string): Promise<boolean>;

  /** The folder that the storage's paths start in, as the user wrote it. It is part of a sink's `destination`. */
  readonly base?: string;

  /** Set this if the storage is a stream, such as standard input, which a later run can't read again. */
  readonly isStream?: boolean;

  /** What is directly in a folder, in any order, and nothing if there is no such folder. Globs need it. */
  list?(folder: string): Promise<FolderEntry[]>;

  /**
   * Tells whether a folder exists, so that `only_new` can tell an empty folder from a wrong path. A storage whose folders
   * vanish with their last file gives undefined for one that holds nothing. Without this member, every folder exists.
   */
  hasFolder?(folder: string): Promise<boolean | undefined>;

  /** A folder of parts needs this and the next two, with `list` and `publish`. It removes a file if there is one, and the folders that this empties inside `folder`. */
  remove?(path: string, folder: string): Promise<void>;
  /** Removes what any process has staged in a folder, at any depth. `isUnwanted` gets text that has the first 60 characters of each file's name. */
  discard?(folder: string, isUnwanted: (name: string) => boolean): Promise<void>;
  /** Puts a file in place with one call, unless what is there has another version. With no version, there must be nothing. Resolves to whether it did. */
  swap?(path: string, bytes: Uint8Array, version: string | undefined, hints?: StageHints): Promise<boolean>;
  /** Gives two paths the same name exactly when writing one would replace the other. Never fails. */
  identify?(path: string): Promise<string | undefined>;
}

import { posix } from 'node:path';
import { RowmillError, type StagedFile } from '@rowmill/core';
import { whileWriting } from './errors.js';
import { makeFolder, removeEmptyFolders, removeFile } from './folders.js';
import { hiddenPath, newEnding } from './hidden-names.js';
import { despite, type Session, STATUS } from './session.js';

/** The content of an upload's committable. */
interface Prepared {
  readonly version: 1;
  readonly ending: string;
  readonly length: number;
}

/** A file that is uploaded under a hidden name beside its target, and published with a rename. */
export class Upload implements StagedFile {
  #length = 0;
  #isOpen = true;

  private constructor(
    private readonly name: string,
    /** Gives a session that is open, which a lost connection makes a new one. */
    private readonly reconnect: () => Promise<Session>,
    private readonly file: {
      session: Session;
      handle: Buffer;
      target: string;
      ending: string;
      firstMade?: string;
    },
  ) {}

  static async begin(reconnect: () => Promise<Session>, target: string, name: string): Promise<Upload> {
    const session = await reconnect();
    const replaced = await session.stat(target).catch(despite(STATUS.permissionDenied));
    if (replaced?.isDirectory() || name.endsWith('/')) {
      const message = 'this is a folder. Give the path of a file, or end it in / for a folder of parts.';
      throw new RowmillError('WRITE_FAILED', message, { file: name });
    }
    const [firstMade, ending] = [await makeFolder(session, posix.dirname(target)), newEnding()];
    // The new file is never more open than the one that it replaces.
    const attributes = replaced?.mode === undefined ? {} : { mode: replaced.mode & 0o777 };
    const handle = await session.call<Buffer>((sftp, done) =>
      sftp.open(hiddenPath(target, ending), 'wx', attributes, done),
    );
    if (replaced)
      await session.call((sftp, done) => sftp.fsetstat(handle, attributes, done)).catch(despite());
    return new Upload(name, reconnect, { session, handle, target, ending, firstMade });
  }

  async write(bytes: Uint8Array): Promise<void> {
    const { session, handle } = this.file;
    const [buffer, start] = [Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), this.#length];
    this.#length += bytes.length;
    const writing = session.transfer(bytes.length, async (at, length) => {
      await session.call((sftp, done) => sftp.write(handle, buffer, at, length, start + at, done));
      return length;
    });
    await whileWriting(this.name, writing);
  }

  prepare(): Promise<string> {
    return whileWriting(this.name, this.#prepare());
  }

  commit(): Promise<void> {
    const { target, ending } = this.file;
    return whileWriting(
      this.name,
      this.reconnect().then((session) => putInPlace(session, target, ending)),
    );
  }

  abort(): Promise<void> {
    return whileWriting(this.name, this.#abort());
  }

  async #prepare(): Promise<string> {
    const { session, handle, ending } = this.file;
    const syncing = session.call((sftp, done) => sftp.ext_openssh_fsync(handle, done));
    await syncing.catch(despite(STATUS.unsupported, STATUS.permissionDenied));
    // A server that buffers may only now find that it has no room.
    await this.#close();
    return JSON.stringify({ version: 1, ending, length: this.#length } satisfies Prepared);
  }

  async #abort(): Promise<void> {
    const { target, ending, firstMade } = this.file;
    if (this.#isOpen && this.file.session.isOpen) await this.#close().catch(despite());
    const session = await this.reconnect();
    await removeFile(session, hiddenPath(target, ending));
    if (firstMade) await removeEmptyFolders(session, posix.dirname(target), posix.dirname(firstMade));
  }

  #close(): Promise<void> {
    this.#isOpen = false;
    return this.file.session.call((sftp, done) => sftp.close(this.file.handle, done));
  }
}

/** Renames an upload to its target, unless that has been done. Resolves to whether the file is now in place. */
export async function publish(session: Session, target: string, committable: string): Promise<boolean> {
  const { ending, length } = JSON.parse(committable) as Prepared;
  const isWhole = async (path: string) => (await session.stat(path))?.size === length;
  if (!(await isWhole(hiddenPath(target, ending)))) return isWhole(target);
  await putInPlace(session, target, ending);
  return true;
}

/** SFTP's own rename won't replace a file. Without OpenSSH's, which does, the old file is moved aside first. */
async function putInPlace(session: Session, target: string, ending: string): Promise<void> {
  const hidden = hiddenPath(target, ending);
  const rename = (from: string, to: string) => session.call((sftp, done) => sftp.rename(from, to, done));
  const replacing = session.call((sftp, done) => sftp.ext_openssh_rename(hidden, target, done));
  if (await replacing.then(() => true, despite(STATUS.unsupported, STATUS.permissionDenied))) return;

  const aside = `${hidden}.old`;
  const hasOld = (await session.stat(target).catch(despite(STATUS.permissionDenied))) !== undefined;
  if (hasOld) await rename(target, aside);
  await rename(hidden, target).catch(async (error: unknown) => {
    if (hasOld) await rename(aside, target);
    throw error;
  });
  if (hasOld) await removeFile(session, aside);
}

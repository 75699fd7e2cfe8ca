import { posix } from 'node:path';
import type { FileSystem, FolderEntry, OpenFile, StagedFile } from '@rowmill/core';
import { checkOptions, type Notes, secondsIn, type StageHints } from '@rowmill/core/advanced';
import { connect } from './connect.js';
import { whileReading, whileWriting } from './errors.js';
import { list, removeEmptyFolders, removeFile } from './folders.js';
import { discard, sweep } from './hidden-names.js';
import { HostKeys } from './host-keys.js';
import { type Account, hostNameOf, type Location, locationOf } from './location.js';
import { withLock } from './lock.js';
import { loginsOf } from './login.js';
import { type SftpOptions, sftpSettings } from './options.js';
import { RemoteFile, settled, versionOf } from './remote-file.js';
import { Session } from './session.js';
import { publish, Upload } from './upload.js';

/**
 * Files on SFTP servers, at `sftp://user@host/path`. It keeps one connection for each account, so close it.
 *
 * @example
 * const storage = new SftpFileSystem();
 * const source = new FileSource('sftp://acme@files.example.com/inbox/*.csv', storage, new CsvReader());
 */
export class SftpFileSystem implements FileSystem {
  /** The `sftp://` folder that paths start in, if it was given one. */
  readonly base?: string;
  readonly #options: SftpOptions;
  readonly #sessions = new Map<string, Promise<Session>>();

  constructor({ base, privateKey, passphrase, password, ...settings }: SftpOptions = {}) {
    this.#options = { ...checkOptions(sftpSettings, settings), privateKey, passphrase, password };
    this.base = base?.replace(/\/?$/, '/');
  }

  open(file: string, signal?: AbortSignal): Promise<OpenFile> {
    return whileReading(
      file,
      this.#at(file, (session, path) => RemoteFile.open(session, path, file, signal), signal),
    );
  }

  stage(file: string, _notes?: Notes, hints?: StageHints): Promise<StagedFile> {
    const staging = this.#at(file, async (session, path) => {
      if (!hints?.isUnique) await sweep(session, path);
      return Upload.begin(() => this.#sessionFor(this.#locate(file).account), path, file);
    });
    return whileWriting(file, staging);
  }

  publish(file: string, committable: string): Promise<boolean> {
    return whileWriting(
      file,
      this.#at(file, (session, path) => publish(session, path, committable)),
    );
  }

  list(folder: string): Promise<FolderEntry[]> {
    return whileReading(folder, this.#at(folder, list));
  }

  async hasFolder(folder: string): Promise<boolean> {
    const found = await whileReading(
      folder,
      this.#at(folder, (session, path) => session.stat(path)),
    );
    return found?.isDirectory() ?? false;
  }

  remove(file: string, folder: string): Promise<void> {
    const removing = this.#at(file, async (session, path) => {
      await removeFile(session, path);
      await removeEmptyFolders(session, posix.dirname(path), this.#locate(folder).path);
    });
    return whileWriting(file, removing);
  }

  discard(folder: string, isUnwanted: (name: string) => boolean): Promise<void> {
    return whileWriting(
      folder,
      this.#at(folder, (session, path) => discard(session, path, isUnwanted)),
    );
  }

  async swap(
    file: string,
    bytes: Uint8Array,
    version: string | undefined,
    hints?: StageHints,
  ): Promise<boolean> {
    const upload = await this.stage(file, undefined, hints);
    let isSwapped = false;
    const compareAndSwap = async (session: Session, path: string) => {
      const present = await settled(() => session.stat(path));
      if ((present && versionOf(present)) !== version) return false;
      // Written only now, the new file is later than the old one, and so has another version.
      await upload.write(bytes);
      await upload.prepare();
      await upload.commit();
      return (isSwapped = true);
    };
    const swapping = this.#at(file, (session, path) =>
      withLock(session, path, () => compareAndSwap(session, path)),
    );
    return whileWriting(file, swapping).finally(() => isSwapped || upload.abort());
  }

  /** Asks the server for the folder's real path, since `/~/` and links give one file several names. */
  async identify(file: string): Promise<string | undefined> {
    try {
      const { account, path } = this.#locate(file);
      const real = await this.#at(file, (session) =>
        session.call<string>((sftp, done) => sftp.realpath(posix.dirname(path), done)),
      ).then(
        (folder) => posix.join(folder, posix.basename(path)),
        () => path,
      );
      return `sftp ${account.user} ${hostNameOf(account)} ${real}`;
    } catch {
      // Opening the file will fail too, and say why.
      return undefined;
    }
  }

  async close(): Promise<void> {
    const sessions = [...this.#sessions.values()];
    this.#sessions.clear();
    for (const opening of sessions) (await opening.catch(() => undefined))?.close();
  }

  #locate(file: string): Location {
    return locationOf(/^sftp:/i.test(file) ? file : (this.base ?? '') + file);
  }

  async #at<Result>(
    file: string,
    work: (session: Session, path: string) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const { account, path } = this.#locate(file);
    return work(await this.#sessionFor(account, signal), path);
  }

  /** A connection that was lost is made again. A refusal is final, since servers lock an account that keeps failing. */
  #sessionFor(account: Account, signal?: AbortSignal): Promise<Session> {
    const key = JSON.stringify(account);
    const connectAgain = () => this.#connect(account, signal);
    const opening =
      this.#sessions.get(key)?.then(
        (session) => (session.isOpen ? session : connectAgain()),
        (error: Error & { retryable?: boolean }) =>
          error.retryable === false ? Promise.reject(error) : connectAgain(),
      ) ?? connectAgain();
    this.#sessions.set(key, opening);
    return opening;
  }

  async #connect(account: Account, signal?: AbortSignal): Promise<Session> {
    const { hostKey, knownHosts, timeout = '2m' } = this.#options;
    const route = {
      account,
      hostKeys: await HostKeys.of(account, hostKey, knownHosts),
      logins: await loginsOf(account.user, this.#options),
      timeoutSeconds: secondsIn(timeout),
    };
    return new Session(await connect(route, signal), route.timeoutSeconds);
  }
}

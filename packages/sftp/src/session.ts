import type { SFTPWrapper, Stats } from 'ssh2';
import { isFailure, RowmillError } from '@rowmill/core';
import type { Channel } from './connect.js';

type Callback<Result> = (error?: Error | null, result?: Result) => void;

/** The numbers with which a server says why it refused a request. */
export const STATUS = { noSuchFile: 2, permissionDenied: 3, unsupported: 8 };

/** Bytes move in requests of this size, this many at a time, so that a distant server's answers overlap. */
const TRANSFER = { bytes: 2 ** 17, requests: 32 };

export function statusOf(error: unknown): number | undefined {
  const { code } = error as { code?: unknown };
  return typeof code === 'number' ? code : undefined;
}

/** Gives a handler for `catch` that passes over the server's refusals with these statuses, or with any if none is named. */
export function despite(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    const status = statusOf(error);
    if (status === undefined || (statuses.length > 0 && !statuses.includes(status))) throw error;
    return undefined;
  };
}

/** One SFTP connection. When it is lost or the server goes silent, every call that is waiting fails. */
export class Session {
  readonly #waiting = new Set<(error: Error) => void>();
  readonly #watchdog: NodeJS.Timeout;
  #failure?: Error;

  constructor(
    private readonly channel: Channel,
    timeoutSeconds: number,
  ) {
    const silence = `the server has been silent for ${timeoutSeconds} s. If it is only slow, raise the storage's timeout.`;
    this.#watchdog = setTimeout(
      () => this.#waiting.size > 0 && this.close(silence),
      1000 * timeoutSeconds,
    ).unref();
    channel.socket.on('close', () => this.close());
    channel.sftp.on('error', () => this.close()).on('end', () => this.close());
  }

  get isOpen(): boolean {
    return !this.#failure;
  }

  close(why = 'the connection to the SFTP server was lost'): void {
    const failure = (this.#failure ??= new RowmillError('CONNECTION_FAILED', why));
    clearTimeout(this.#watchdog);
    this.channel.socket.destroy();
    for (const fail of this.#waiting) fail(failure);
  }

  /** Makes one request. If the server refuses it, the error has a status. */
  call<Result = void>(request: (sftp: SFTPWrapper, done: Callback<Result>) => void): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const done: Callback<Result> = (error, result) => {
        this.#waiting.delete(done);
        this.#watchdog.refresh();
        if (!error) return resolve(result as Result);
        // ssh2 gives an error with no status only when the channel can no longer be used.
        if (statusOf(error) === undefined && !isFailure(error)) this.close();
        reject(statusOf(error) === undefined ? (this.#failure ?? error) : error);
      };
      if (this.#waiting.size === 0) this.#watchdog.refresh();
      this.#waiting.add(done);
      try {
        request(this.channel.sftp, done);
      } catch (error) {
        // ssh2 throws at once for an extension that the server lacks.
        done(Object.assign(error as Error, { code: STATUS.unsupported }));
      }
    });
  }

  /** Describes a file or a folder, following links, or gives undefined if there is none. */
  stat(path: string): Promise<Stats | undefined> {
    return this.call<Stats>((sftp, done) => sftp.stat(path, done)).catch(despite(STATUS.noSuchFile));
  }

  /** Moves `length` bytes by several requests at once. `move` resolves to how many of a range's first bytes it moved. */
  async transfer(length: number, move: (start: number, length: number) => Promise<number>): Promise<void> {
    let next = 0;
    const lane = async () => {
      while (next < length) {
        let at = next;
        const end = (next = Math.min(next + TRANSFER.bytes, length));
        while (at < end) at += await move(at, end - at);
      }
    };
    await Promise.all(Array.from({ length: TRANSFER.requests }, lane)).finally(() => (next = length));
  }
}

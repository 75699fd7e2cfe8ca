import { bodyOf } from '../client/client.js';
import { HttpError } from '../client/errors.js';
import type { TemporaryFile } from '../temporary-file.js';
import { ask, rangeOf, type Remote } from './remote.js';

export const BLOCK_BYTES = 2 ** 16;
const MOST_BLOCKS_AHEAD = 256;

export function changed(name: string): HttpError {
  const message = 'the file changed while it was being read. Run again once it is complete.';
  return new HttpError('SOURCE_CHANGED', message, name);
}

/** Fetches the blocks of a file when they are first read, and only from the content that has one ETag. */
export class Ranges {
  /** Has 1 for each block that the temporary file holds. */
  readonly #held: Uint8Array;
  #fetching: Promise<unknown> = Promise.resolve();

  /** @param file It holds the first block already. */
  constructor(
    private readonly remote: Remote,
    private readonly file: TemporaryFile,
    private readonly size: number,
    private readonly etag: string,
  ) {
    this.#held = new Uint8Array(Math.ceil(size / BLOCK_BYTES)).fill(1, 0, 1);
  }

  async read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array> {
    const end = Math.ceil(Math.min(offset + length, this.size) / BLOCK_BYTES);
    const fetched = this.#fetching.then(() => this.#hold(Math.floor(offset / BLOCK_BYTES), end, signal));
    this.#fetching = fetched.catch(() => undefined);
    await fetched;
    return this.file.read(offset, length);
  }

  async #hold(from: number, to: number, signal?: AbortSignal): Promise<void> {
    const held = this.#held;
    for (let first = from; first < to; first++) {
      if (held[first]) continue;
      // The longer the reading has gone on in order, the further ahead it fetches, since each request has a latency.
      const ahead = Math.min(first - 1 - held.lastIndexOf(0, first - 1), MOST_BLOCKS_AHEAD);
      let end = first + 1;
      while (held[end] === 0 && end < Math.max(to, first + ahead)) end++;
      const [start, stop] = [first * BLOCK_BYTES, Math.min(end * BLOCK_BYTES, this.size)];
      await this.#fetch(start, stop, signal);
      held.fill(1, first, end);
    }
  }

  #fetch(start: number, end: number, signal?: AbortSignal): Promise<void> {
    const { remote, etag, size } = this;
    let at = start;
    return remote.client.retrying(async (progressed) => {
      const wanted = { range: `bytes=${at}-${end - 1}`, 'if-range': etag };
      const { response } = await ask(remote, wanted, [200, 206, 404, 412, 416], signal);
      const range = rangeOf(response);
      const isWhole = response.statusCode === 200;
      if (response.headers.etag !== etag || !(isWhole || (range?.start === at && range.size === size))) {
        response.destroy();
        throw changed(remote.name);
      }
      // A server may ignore a range at any time, and then the whole file is kept.
      let offset = isWhole ? 0 : at;
      for await (const piece of bodyOf(response, remote.name)) {
        this.file.write(piece, offset);
        offset += piece.length;
        if (isWhole || at === end - 1) continue;
        at = Math.min(offset, end - 1);
        progressed();
      }
      if (offset > size) throw changed(remote.name);
      if (offset < (isWhole ? size : end))
        throw new HttpError('READ_FAILED', 'the server sent too few bytes.', remote.name, {
          isPassing: true,
        });
      if (isWhole) this.#held.fill(1);
    }, signal);
  }
}

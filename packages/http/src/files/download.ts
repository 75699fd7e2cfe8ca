import { createHash } from 'node:crypto';
import { type Answer, bodyOf } from '../client/client.js';
import { HttpError } from '../client/errors.js';
import { TemporaryFile } from '../temporary-file.js';
import { assertData, extensionOf, HEAD_BYTES } from './content.js';
import { BLOCK_BYTES, Ranges } from './ranges.js';
import { ask, rangeOf, type Remote } from './remote.js';
import { conditionOn, confirms, pinOf, validatorsOf, type Version } from './versions.js';

/** One content of a remote file, of which no byte is fetched twice. */
export interface Download {
  readonly version: Version;
  readonly extension?: string;
  readonly modified?: Date;
  read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array>;
  close(): Promise<void>;
}

/**
 * Downloads a file whole, or the start of a Parquet file whose other ranges can be fetched when they are read. It gives
 * undefined if the server says that the file is still the known version.
 */
export async function download(
  remote: Remote,
  known?: Version,
  signal?: AbortSignal,
): Promise<Download | undefined> {
  const file = await TemporaryFile.open(remote.name);
  let result: Download | undefined;
  try {
    const transfer = new Transfer(remote, file, known, signal);
    return (result = await remote.client.retrying((progressed) => transfer.attempt(progressed), signal));
  } finally {
    if (!result) await file.close();
  }
}

/** A download under way. After a broken connection it resumes if the content is certainly the same, or else starts over. */
class Transfer {
  #wantsRanges: boolean;
  /** The answer that the bytes so far belong to. */
  #begun?: Answer;
  #furthest = 0;

  constructor(
    private readonly remote: Remote,
    private readonly file: TemporaryFile,
    private readonly known?: Version,
    private readonly signal?: AbortSignal,
  ) {
    this.#wantsRanges = /\.parquet$/i.test(remote.name);
  }

  async attempt(progressed: () => void): Promise<Download | undefined> {
    const { remote, file } = this;
    const answer = (await this.#resume()) ?? (await this.#begin());
    if (!answer) return undefined;
    const range = rangeOf(answer.response);
    if (!range?.start) [this.#begun, file.size] = [answer, 0];
    try {
      for await (const piece of bodyOf(answer.response, remote.name)) file.write(piece);
    } finally {
      if (range?.start && file.size > this.#furthest) progressed();
      this.#furthest = Math.max(this.#furthest, file.size);
    }

    const begun = this.#begun ?? answer;
    const size = range?.size ?? file.size;
    const isPartial = this.#wantsRanges && file.size === range?.end && file.size < size;
    if (file.size !== size && !isPartial) {
      const message = 'the server sent another part of the file than it was asked for.';
      throw new HttpError('READ_FAILED', message, remote.name, { isPassing: true });
    }
    assertData(begun.response.headers, await file.read(0, HEAD_BYTES), remote.name, remote.settings);
    const modified = Date.parse(begun.response.headers['last-modified'] ?? '');
    const validators = validatorsOf(begun) ?? { hash: await digestOf(file, size) };
    const bytes = isPartial ? new Ranges(remote, file, size, begun.response.headers.etag ?? '') : file;
    return {
      version: { format: 1, query: remote.query, ...validators, size },
      extension: extensionOf(begun),
      modified: Number.isNaN(modified) ? undefined : new Date(modified),
      read: bytes.read.bind(bytes),
      close: () => file.close(),
    };
  }

  /** Asks for the rest. The answer may be the whole file instead, and is undefined if there is no way to go on. */
  async #resume(): Promise<Answer | undefined> {
    const { remote, file, signal } = this;
    const { headers } = this.#begun?.response ?? {};
    const pin = headers && pinOf(headers);
    if (!pin || file.size === 0 || this.#wantsRanges) return undefined;
    const answer = await ask(
      remote,
      { range: `bytes=${file.size}-`, 'if-range': pin },
      [200, 206, 416],
      signal,
    );
    const { response, url } = answer;
    const range = rangeOf(response);
    // Some servers take the range and ignore its condition.
    const isRest =
      range?.start === file.size &&
      range.size === Number(headers['content-length'] ?? range.size) &&
      pinOf(response.headers) === pin &&
      url.pathname === this.#begun?.url.pathname &&
      response.headers['content-encoding'] === headers['content-encoding'];
    if (isRest || response.statusCode === 200) return answer;
    return void response.destroy();
  }

  async #begin(mayAsk = true): Promise<Answer | undefined> {
    const { remote, known, signal } = this;
    const condition = known && mayAsk ? conditionOn(known) : undefined;
    const answer = await ask(
      remote,
      { ...condition, ...(this.#wantsRanges && { range: `bytes=0-${BLOCK_BYTES - 1}` }) },
      [200, ...(condition ? [304] : []), ...(this.#wantsRanges ? [206, 416] : [])],
      signal,
    );
    const { statusCode, headers } = answer.response;
    const range = rangeOf(answer.response);
    const isPinned =
      headers.etag !== undefined && pinOf(headers) !== undefined && !headers['content-encoding'];
    if (statusCode !== 304)
      this.#wantsRanges &&=
        range?.start === 0 && (range.end === range.size || (isPinned && range.end === BLOCK_BYTES));
    if (statusCode === 200 || (statusCode === 206 && this.#wantsRanges)) return answer;
    answer.response.destroy();
    if (statusCode === 304 && known && confirms(answer, known)) return undefined;
    return this.#begin(false);
  }
}

/** Gives the hash by which a `Version` knows some bytes. */
export async function digestOf(bytes: Pick<Download, 'read'>, size: number): Promise<string> {
  const hash = createHash('sha256');
  for (let offset = 0; offset < size; offset += 2 ** 20) hash.update(await bytes.read(offset, 2 ** 20));
  return hash.digest('hex');
}

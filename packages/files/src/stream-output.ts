import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { finished, Writable } from 'node:stream';
import type { WritableStream } from 'node:stream/web';
import type { FileSystem, StagedFile } from '@rowmill/core';
import { FileSystemError } from './errors.js';

/** Where a `StreamSink` writes: a Node stream, such as an HTTP response, or a web `WritableStream`. */
export type Output = NodeJS.WritableStream | { getWriter(): unknown };

const outputs = new WeakMap<Output, StreamOutput>();

/** A storage whose one file is a writable stream. It is ended only by a run that succeeds, and cut off by any other. */
export class StreamOutput implements FileSystem {
  readonly isStream = true;
  readonly #id = `stream:${randomUUID()}`;
  readonly #stream: Writable & Partial<Pick<ServerResponse, 'headersSent' | 'chunkedEncoding' | 'socket'>>;
  /** Fails the write that is waiting. A response whose client has gone may never call back. */
  #failWrite?: (cause: unknown) => void;
  /** Resolves when the stream is over, to the reason if that was before its end. */
  readonly #over: Promise<Error | null | undefined>;
  #isOver = false;
  #hasWritten = false;

  private constructor(output: Output) {
    this.#stream = 'getWriter' in output ? Writable.fromWeb(output as WritableStream) : (output as Writable);
    this.#over = new Promise((resolve) =>
      finished(this.#stream, { readable: false }, (error) => {
        this.#isOver = true;
        this.#failWrite?.(error);
        resolve(error);
      }),
    );
  }

  /** Sinks with one stream share one storage, so that they can be the sheets of one workbook. */
  static of(output: Output): StreamOutput {
    const storage = outputs.get(output) ?? new StreamOutput(output);
    outputs.set(output, storage);
    return storage;
  }

  identify(): Promise<string> {
    return Promise.resolve(this.#id);
  }

  open(): Promise<never> {
    return Promise.reject(new FileSystemError('READ_FAILED', "what was sent to a stream can't be read back"));
  }

  stage(): Promise<StagedFile> {
    const nothing = () => Promise.resolve();
    const commit = () => this.#end();
    return Promise.resolve({
      write: (bytes) => this.#write(bytes),
      prepare: nothing,
      commit,
      abort: nothing,
    });
  }

  /** Ends the stream, or cuts it off. A failure before any byte leaves the caller a moment to answer in its own way. */
  runEnded(failure?: Error): void {
    const stream = this.#stream;
    if (stream.writableEnded) return;
    if (!failure) stream.end();
    else if (this.#hasWritten || stream.headersSent !== false) this.#cut(failure);
    else setImmediate(() => stream.headersSent || this.#cut(failure));
  }

  async #write(bytes: Uint8Array): Promise<void> {
    if (this.#isOver || this.#stream.writableEnded) throw closed(await this.#over);
    if (bytes.length === 0) return;
    this.#hasWritten = true;
    await new Promise<void>((resolve, reject) => {
      const fail = (this.#failWrite = (cause: unknown) => reject(closed(cause)));
      // The bytes are copied, because a stream may keep them after its callback, and an encoder may reuse them.
      this.#stream.write(Buffer.from(bytes), (error) => (error ? fail(error) : resolve()));
    });
  }

  async #end(): Promise<void> {
    if (this.#isOver) throw closed(await this.#over);
    this.#stream.end();
    const error = await this.#over;
    if (error) throw closed(error);
  }

  #cut(failure: Error): void {
    const { chunkedEncoding, socket } = this.#stream;
    // Without chunks, as in HTTP/1.0, closing the connection is how a whole response ends. Only plain TCP can be reset.
    if (chunkedEncoding === false && socket?.remotePort && !('encrypted' in socket)) socket.resetAndDestroy();
    this.#stream.destroy(failure);
  }
}

function closed(cause: unknown): FileSystemError {
  return new FileSystemError('OUTPUT_CLOSED', 'the stream was closed before all the rows were sent', {
    cause,
  });
}

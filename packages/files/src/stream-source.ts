import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { types } from 'node:util';
import {
  type Batch,
  isFailure,
  type OpenFile,
  type ReadContext,
  RowmillError,
  type Source,
  type TabularReader,
} from '@rowmill/core';
import { FileSystemError, whileReading } from './errors.js';
import { tableNameOf } from './glob.js';
import { readerFor } from './read/content.js';
import { OpenFiles } from './read/open-files.js';
import { readFiles } from './read/read-files.js';
import { type ByteStream, spool } from './spool.js';

// These are described by their members, because the DOM's types and Node's are not assignable to each other.
interface WebStream {
  getReader(): unknown;
}
interface BlobOrFile {
  readonly name?: string;
  readonly size: number;
  stream(): WebStream;
}

/** What a `StreamSource` reads: a `File` or a `Blob`, bytes, a web stream, or any iterable of chunks, such as a request. */
export type Upload = BlobOrFile | ArrayBuffer | Uint8Array | WebStream | ByteStream;

/**
 * A source that reads one table from an upload. It copies all the bytes to a temporary file before it yields any row.
 * Given several readers, it chooses by the content, whatever the file's name.
 *
 * @example
 * const source = new StreamSource(form.get('file') as File, [new CsvReader(), new XlsxReader()]);
 */
export class StreamSource implements Source {
  readonly #file: string;
  readonly #readers: readonly TabularReader[];
  #isUsedUp = false;

  /** @param options.name What messages call the upload. By default it is a `File`'s own. It is never opened as a path. */
  constructor(
    private readonly upload: Upload,
    readers: TabularReader | readonly TabularReader[],
    { name }: { name?: string | undefined } = {},
  ) {
    if (upload === null || upload === undefined)
      throw new RowmillError('CONFIG_INVALID', 'there is no upload: give a File, a Blob, bytes or a stream');
    this.#readers = [readers].flat();
    if (this.#readers.length === 0) throw new RowmillError('CONFIG_INVALID', 'give at least one reader');
    this.#file = name ?? ((isBlob(upload) && upload.name) || 'upload');
  }

  get name(): string {
    return tableNameOf(this.#file);
  }

  async *read(context: ReadContext): AsyncGenerator<Batch> {
    const input = { path: this.#file };
    const files = new OpenFiles(() => this.#spool(context.signal), undefined, context);
    try {
      const file = await files.open(input);
      const lent: OpenFile = {
        name: file.name,
        size: file.size,
        read: file.read.bind(file),
        close: () => Promise.resolve(),
      };
      yield* readFiles([input], () => Promise.resolve(lent), await readerFor(file, this.#readers), context);
    } finally {
      await files.close();
    }
  }

  async #spool(signal: AbortSignal): Promise<OpenFile> {
    const file = this.#file;
    const chunks = this.#chunks();
    // A stream may fail while the temporary file is being opened. Reading it then throws that error.
    if (chunks instanceof Readable) chunks.on('error', () => undefined);
    return whileReading(file, spool(file, chunks, signal)).catch((cause: unknown) => {
      if (isFailure(cause) && cause.file !== undefined) throw cause;
      throw new FileSystemError('READ_FAILED', 'the stream broke off before its end', { file, cause });
    });
  }

  #chunks(): ByteStream {
    const { upload } = this;
    if (ArrayBuffer.isView(upload)) return [upload];
    if (types.isAnyArrayBuffer(upload)) return [new Uint8Array(upload)];
    if (isBlob(upload)) return Readable.fromWeb(upload.stream() as ReadableStream);
    const isWeb = typeof (upload as Partial<WebStream>).getReader === 'function';
    const { locked, readableEnded, next } = upload as {
      locked?: boolean;
      readableEnded?: boolean;
      next?: unknown;
    };
    // A stream that is read again gives nothing, which would pass for an empty file.
    if (this.#isUsedUp || readableEnded || (isWeb && (locked || Readable.isDisturbed(upload as Readable)))) {
      const message =
        'the stream has been read already. To read an upload twice, give a File, a Blob or its bytes.';
      throw new FileSystemError('READ_FAILED', message, { file: this.#file });
    }
    this.#isUsedUp = readableEnded !== undefined || next !== undefined;
    // As a Node stream, a web stream can be cancelled while it waits for bytes.
    return isWeb ? Readable.fromWeb(upload as ReadableStream) : (upload as ByteStream);
  }
}

function isBlob(upload: Upload): upload is BlobOrFile {
  return typeof (upload as Partial<BlobOrFile>).stream === 'function';
}

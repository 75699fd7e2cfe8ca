import { Readable } from 'node:stream';
import yauzl, { type ZipFile } from '#yauzl';
import type { ByteSource } from '@rowmill/core';

const BLOCK_BYTES = 2 ** 20;
/** yauzl reads the directory a few bytes at a time, so this much is fetched for each such read that misses. */
const WINDOW_BYTES = 2 ** 16;

/** Opens an archive for yauzl, which then holds nothing that must be closed. Names are left as bytes. */
export function openZip(archive: ByteSource): Promise<ZipFile> {
  const options = { autoClose: false, decodeStrings: false };
  return yauzl.fromRandomAccessReaderPromise(new WindowedReader(archive), archive.size, options);
}

class WindowedReader extends yauzl.RandomAccessReader {
  #window: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array(0) };

  constructor(private readonly archive: ByteSource) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#blocks(start, Math.min(end, this.archive.size)), { objectMode: false });
  }

  async *#blocks(start: number, end: number): AsyncGenerator<Uint8Array> {
    if (end - start > WINDOW_BYTES) {
      for (let at = start; at < end; at += BLOCK_BYTES)
        yield await this.archive.read(at, Math.min(BLOCK_BYTES, end - at));
    } else if (start < end) {
      if (start < this.#window.start || end > this.#window.start + this.#window.bytes.length)
        this.#window = { start, bytes: await this.archive.read(start, WINDOW_BYTES) };
      yield this.#window.bytes.subarray(start - this.#window.start, end - this.#window.start);
    }
  }
}

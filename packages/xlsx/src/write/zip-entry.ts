import { promisify } from 'node:util';
import { constants, crc32, deflateRaw } from 'node:zlib';
import type { ZipInputFile } from 'fflate/browser';
import { release, TaskQueue } from '@rowmill/columns/internal';
import { WriterError } from '@rowmill/core';

/** A larger part would need zip64 sizes in its local header, which a stream can't know in advance. */
const MOST_BYTES = 2 ** 32 - 2;
const BLOCK_BYTES = 2 ** 20;
/** This leaves one of Node's four threads to the files. */
const BLOCKS_AHEAD = 3;
/** On a sheet, level 2 takes a third of the time of zlib's usual 6 and gives a sixth more bytes. Level 1 is no faster. */
const LEVEL = 2;
const DEFLATED = 8;

const deflated = promisify(deflateRaw);

/**
 * One part of a workbook, as fflate's `Zip` takes it. Its blocks are deflated apart from each other, on Node's threads,
 * while the next are spelled. Each but the last ends on a whole byte and isn't marked as final, so together they are
 * one deflate stream.
 */
export class ZipEntry implements ZipInputFile {
  readonly compression = DEFLATED;
  /** A fixed time makes the same rows give the same bytes. */
  readonly mtime = new Date(1980, 0, 1);
  size = 0;
  crc = 0;
  /** The zip sets this when the entry is added to it. */
  ondata!: NonNullable<ZipInputFile['ondata']>;
  readonly #queue = new TaskQueue<Uint8Array<ArrayBuffer>>();
  #block = new Uint8Array(BLOCK_BYTES);

  constructor(readonly filename: string) {}

  /** Copies bytes into the entry. */
  add(bytes: Uint8Array): void {
    if (this.size + bytes.length > MOST_BYTES)
      throw new WriterError('LIMIT_EXCEEDED', 'the sheet unpacks to more than the 4 GiB that a workbook may');
    for (let done = 0; done < bytes.length;) {
      const filled = this.size % BLOCK_BYTES;
      const piece = bytes.subarray(done, done + BLOCK_BYTES - filled);
      this.#block.set(piece, filled);
      done += piece.length;
      this.size += piece.length;
      if (this.size % BLOCK_BYTES > 0) return;
      this.#deflate(this.#block, constants.Z_SYNC_FLUSH);
      this.#block = new Uint8Array(BLOCK_BYTES);
    }
  }

  /** Waits until few enough blocks are being deflated, and gives the zip those that are done. */
  async drain(keep = BLOCKS_AHEAD): Promise<void> {
    for await (const bytes of this.#queue.drain(keep)) this.ondata(null, bytes, false);
  }

  async end(): Promise<void> {
    this.#deflate(this.#block.subarray(0, this.size % BLOCK_BYTES), constants.Z_FINISH);
    await this.drain(0);
    this.ondata(null, new Uint8Array(0), true);
  }

  #deflate(bytes: Uint8Array, finishFlush: number): void {
    this.crc = crc32(bytes, this.crc);
    // With room for all its output, zlib needn't wait for this thread in the middle of a block.
    const options = { level: LEVEL, finishFlush, chunkSize: constants.Z_DEFAULT_CHUNK + (bytes.length >> 1) };
    this.#queue.push(deflated(bytes, options).finally(() => release([new Uint8Array(bytes.buffer)])));
  }
}

import { pipeline, Readable } from 'node:stream';
import { constants, crc32, createInflateRaw } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from '#yauzl';
import { type ByteSource, codeOf, isFailure, type Limits, ReaderError } from '@rowmill/core';
import { byteSize } from '@rowmill/core/advanced';

const BLOCK_BYTES = 2 ** 18;
const PIECE_BYTES = 2 ** 20;
const MOST_PARTS = 65_535;
const STORED = 0;

export interface PartReading {
  /** The most bytes that are inflated at a time. */
  readonly pieceBytes?: number;
  /** Receives how much of the part has been read, from 0 to 1. */
  readonly onRead?: (fraction: number) => void;
}

function openZip(input: ByteSource): Promise<ZipFile> {
  return yauzl.fromRandomAccessReaderPromise(new RangeReader(input), input.size, { autoClose: false });
}

/** Reads the parts of a workbook's zip archive. Their names match in any letter case, as the format asks. */
export class Zip {
  private constructor(
    readonly name: string,
    private readonly zip: ZipFile,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {}

  static async open(input: ByteSource, { workbookBytes }: Limits): Promise<Zip> {
    const file = input.name;
    try {
      const zip = await openZip(input);
      const entries = new Map<string, Entry>();
      let unpacked = 0;
      for await (const entry of zip.eachEntry()) {
        entries.set(entry.fileName.toLowerCase(), entry);
        // The claimed sizes can be trusted, because `bytes` fails a part that unpacks to more.
        unpacked += entry.uncompressedSize;
        if (unpacked > workbookBytes || zip.entryCount > MOST_PARTS)
          throw new ReaderError(
            'LIMIT_EXCEEDED',
            `the workbook unpacks to more than the limit of ${byteSize(workbookBytes)} or ${MOST_PARTS} parts`,
            { file },
          );
      }
      return new Zip(file, zip, entries);
    } catch (error) {
      throw explained(error, file);
    }
  }

  /** Gives the same archive, read through another opening of its file. */
  async reopened(input: ByteSource): Promise<Zip> {
    const zip = await openZip(input).catch((error: unknown) => {
      throw explained(error, this.name);
    });
    return new Zip(this.name, zip, this.entries);
  }

  /** Yields a part's bytes in pieces. One of Node's threads inflates the next while the caller works on the last. */
  async *bytes(part: string, { pieceBytes = PIECE_BYTES, onRead }: PartReading = {}): AsyncGenerator<Buffer> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry?.canDecodeFileData()) throw damaged(this.name);
    const size = entry.uncompressedSize;
    let [crc, length] = [0, 0];
    try {
      // yauzl's own inflating goes to the thread and back for every 16 KiB.
      const packed = await this.zip.openReadStreamPromise(entry, { decodeFileData: false });
      const chunkSize = Math.min(pieceBytes, Math.max(size, constants.Z_MIN_CHUNK));
      // A stream of bytes would join the pieces that are waiting, at the cost of a copy.
      const options = { chunkSize, readableObjectMode: true, readableHighWaterMark: 2 };
      // A failure of either stream is thrown by the loop.
      const pieces =
        entry.compressionMethod === STORED
          ? packed
          : pipeline(packed, createInflateRaw(options), () => undefined);
      for await (const piece of pieces as AsyncIterable<Buffer>) {
        onRead?.(length / size);
        [crc, length] = [crc32(piece, crc), length + piece.length];
        if (length > size) break;
        yield piece;
      }
    } catch (error) {
      throw explained(error, this.name);
    }
    if (crc !== entry.crc32 || length !== size) throw damaged(this.name);
  }
}

export function damaged(file: string, cause?: unknown): ReaderError {
  const message =
    'this is not an Excel workbook, or it is damaged or cut short. If it is in another format, set format.';
  return new ReaderError('MALFORMED_FILE', message, { file, cause });
}

/**
 * Passes on a failure of the storage as it is. Any other error comes from the bytes, and so means that the
 * workbook is damaged.
 */
function explained(error: unknown, file: string): unknown {
  return isFailure(error) && !codeOf(error)?.startsWith('Z_') ? error : damaged(file, error);
}

class RangeReader extends yauzl.RandomAccessReader {
  constructor(private readonly input: ByteSource) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const { input } = this;
    async function* blocks() {
      for (let at = start; at < Math.min(end, input.size); at += BLOCK_BYTES)
        yield await input.read(at, Math.min(BLOCK_BYTES, end - at));
    }
    return Readable.from(blocks(), { objectMode: false });
  }
}

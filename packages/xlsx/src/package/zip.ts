import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from '#yauzl';
import { type ByteSource, codeOf, isFailure, type Limits, ReaderError } from '@rowmill/core';
import { byteSize } from '@rowmill/core/advanced';

const BLOCK_BYTES = 2 ** 18;
const MOST_PARTS = 65_535;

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
        // The claimed sizes can be trusted, because yauzl fails a part that unpacks to more.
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

  /** Yields a part's text in pieces. `onRead` gets how much of the part has been read, from 0 to 1. */
  async *text(part: string, onRead?: (fraction: number) => void): AsyncGenerator<string> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw damaged(this.name);
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let [crc, length] = [0, 0];
    try {
      for await (const block of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        onRead?.(length / entry.uncompressedSize);
        [crc, length] = [crc32(block, crc), length + block.length];
        yield decoder.decode(block, { stream: true });
      }
    } catch (error) {
      throw explained(error, this.name);
    }
    if (crc !== entry.crc32) throw damaged(this.name);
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

import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry } from '#yauzl';
import { type ByteSource, codeOf, type Context, isFailure, quoted, ReaderError } from '@rowmill/core';
import { type ArchiveMember, type ArchiveReader, byteSize, withCommas } from '@rowmill/core/advanced';
import { openZip } from './open-zip.js';

const MOST_MEMBERS = 1_000_000;
const UTF8_FLAG = 0x800;
const STORED = 0;
const DEFLATE = 8;
const OTHER_METHODS: Readonly<Record<number, string>> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
  98: 'PPMd',
};
/** Matches a path through `__MACOSX`, or through a hidden file or folder. */
const PASSED_OVER = /(^|\/)(\.|__MACOSX\/)/;

/**
 * Reads the files inside zip archives, and verifies each one's checksum.
 *
 * @example
 * const source = new FileSource('daily.zip/*.csv', storage, new CsvReader(), { archives: [new ZipReader()] });
 */
export class ZipReader implements ArchiveReader {
  readonly extension = '.zip';

  async members(archive: ByteSource, { limits, signal }: Context): Promise<ArchiveMember[]> {
    const file = archive.name;
    const refuse = (code: string, message: string) => new ReaderError(code, message, { file });
    const isTooLarge = (plain: number, packed: number) =>
      plain > Math.max(limits.gzipBytes, limits.gzipRatio * packed);
    const members = new Map<string, ArchiveMember>();
    try {
      const zip = await openZip(archive);
      if (zip.entryCount > MOST_MEMBERS)
        throw refuse(
          'LIMIT_EXCEEDED',
          `the zip has more than the limit of ${withCommas(MOST_MEMBERS)} members`,
        );
      let total = 0;
      for await (const entry of zip.eachEntry()) {
        signal.throwIfAborted();
        // The sizes can be trusted, because yauzl fails a member that unpacks to more.
        total += entry.uncompressedSize;
        if (isTooLarge(total, archive.size) || isTooLarge(entry.uncompressedSize, entry.compressedSize)) {
          const message = `the zip unpacks to over ${byteSize(limits.gzipBytes)}, and expands more than the limit of ${limits.gzipRatio} times`;
          throw refuse('LIMIT_EXCEEDED', message);
        }
        const name = nameOf(entry);
        if (name === undefined || PASSED_OVER.test(name)) continue;
        if (members.has(name))
          throw refuse(
            'MALFORMED_FILE',
            `the zip has two members named ${quoted(name)}. Have it made again.`,
          );
        members.set(name, {
          name,
          size: entry.uncompressedSize,
          read: (opened) => read(opened, entry, `${file}/${name}`),
        });
      }
    } catch (error) {
      signal.throwIfAborted();
      throw explained(error, 'this is not a zip, or it is damaged or cut short. Fetch it again.', file);
    }
    return [...members.values()];
  }
}

/** Gives a member's path without any `..` or leading `/`, as unzip does, or undefined for a folder. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string | undefined {
  // macOS and Linux write names in UTF-8 without setting the flag that says so.
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  const name = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  const parts = name.split('/').filter((part) => !/^\.{0,2}$/.test(part));
  return name.endsWith('/') || parts.length === 0 ? undefined : parts.join('/');
}

async function* read(archive: ByteSource, entry: Entry, file: string): AsyncGenerator<Uint8Array> {
  const problem = whyUnreadable(entry);
  if (problem) throw new ReaderError('MALFORMED_FILE', problem, { file });
  const damaged = 'this member of the zip is damaged. Fetch the zip again.';
  let crc = 0;
  try {
    const zip = await openZip(archive);
    for await (const block of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      crc = crc32(block, crc);
      yield block;
    }
  } catch (error) {
    throw explained(error, damaged, file);
  }
  if (crc !== entry.crc32) throw new ReaderError('MALFORMED_FILE', damaged, { file });
}

function whyUnreadable(entry: Entry): string | undefined {
  const { compressionMethod: method, externalFileAttributes } = entry;
  if (entry.isEncrypted()) return 'this member of the zip has a password. Unpack it first.';
  // The top four bits are a Unix file's type.
  if (externalFileAttributes >>> 28 === 0xa) return 'this member of the zip is a link, not a file.';
  if (method === STORED || method === DEFLATE) return undefined;
  return `this member of the zip is compressed with ${OTHER_METHODS[method] ?? `method ${method}`}, and Rowmill reads only Deflate. Unpack it first.`;
}

/** Passes on a storage's failure or a cancellation as it is. Any other error comes from the bytes. */
function explained(cause: unknown, message: string, file: string): unknown {
  const isOwn = isFailure(cause) ? codeOf(cause)?.startsWith('Z_') : (cause as Error).name !== 'AbortError';
  return isOwn ? new ReaderError('MALFORMED_FILE', message, { file, cause }) : cause;
}

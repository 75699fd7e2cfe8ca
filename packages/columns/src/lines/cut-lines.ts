import { isUtf8 } from 'node:buffer';
import { joinBytes } from '../arrow/ipc.js';
import { release } from '../threads/release.js';
import { lastLineEnd, LF, nextLineStart } from './line-breaks.js';
import type { Utf8File } from './utf8-file.js';

export interface Cutting {
  readonly chunkBytes: number;
  /** It stops with the start of a line that is longer than this, which the caller will refuse. */
  readonly longestLine: number;
  /** Offsets in the text. */
  readonly start?: number;
  readonly end?: number;
  /** Where in a block to cut, or 0 for nowhere. */
  readonly findCut?: (block: Uint8Array) => number;
  readonly onRead?: (fraction: number) => void;
}

/** Cuts text into chunks that own their buffers and end with a line break. What follows a cut is read again, which is cheaper than joining. */
export async function* cutLines(file: Utf8File, cutting: Cutting): AsyncGenerator<Uint8Array> {
  const { chunkBytes, longestLine, end = Infinity, findCut = lastLineEnd, onRead } = cutting;
  for (let { start = 0 } = cutting, size = chunkBytes; start < end;) {
    const block = await file.read(start, Math.min(size, end - start));
    onRead?.(file.fraction);
    const cut = block.length < size ? 0 : findCut(block);
    if (cut > 0) {
      [start, size] = [start + cut, chunkBytes];
      yield block.subarray(0, cut);
    } else if (block.length === size && size <= longestLine + 2) {
      size = Math.min(2 * size, longestLine + 3);
      release([block]);
    } else {
      if (block.length > 0) yield block.at(-1) === LF ? block : joinBytes([block, Uint8Array.of(LF)]);
      return;
    }
  }
}

/** The lines of a chunk up to the first that isn't UTF-8. */
export function validLines(bytes: Uint8Array): Uint8Array {
  if (isUtf8(bytes)) return bytes;
  let start = 0;
  for (let end; isUtf8(bytes.subarray(start, (end = nextLineStart(bytes, start))));) start = end;
  return bytes.subarray(0, start);
}

import { isUtf8 } from 'node:buffer';
import { joinBytes } from '../arrow/ipc.js';
import { release } from '../threads/release.js';
import { CR, lastLineEnd, LF, nextLineStart } from './line-breaks.js';

/**
 * Cuts text into chunks that own their buffers and end with a line break. It stops with a line that is
 * longer than `longest`, which the caller will refuse.
 * @param findCut Where in a block to cut, or 0 for nowhere.
 */
export async function* cutLines(
  blocks: AsyncIterable<Uint8Array>,
  longest: number,
  findCut: (block: Uint8Array) => number = lastLineEnd,
): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (const block of blocks) {
    if (block.length === 0) continue;
    const cut = findCut(block);
    const isCut = cut > 0 || held.at(-1)?.at(-1) === CR;
    if (isCut) {
      yield joinBytes([...held, block.subarray(0, cut)]);
      [held, heldBytes] = [[], 0];
    }
    if (cut < block.length) held.push(block.slice(cut));
    heldBytes += block.length - cut;
    release([block]);
    if (!isCut && heldBytes > longest) break;
  }
  if (heldBytes > 0) yield joinBytes(held.at(-1)?.at(-1) === LF ? held : [...held, Uint8Array.of(LF)]);
}

/** The lines of a chunk up to the first that isn't UTF-8. */
export function validLines(bytes: Uint8Array): Uint8Array {
  if (isUtf8(bytes)) return bytes;
  let start = 0;
  for (let end; isUtf8(bytes.subarray(start, (end = nextLineStart(bytes, start))));) start = end;
  return bytes.subarray(0, start);
}

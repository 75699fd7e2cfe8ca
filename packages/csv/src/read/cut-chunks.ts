import { joinBytes, release } from '@rowmill/columns';
import { CR, type Dialect, LF } from '../dialect.js';
import { longestRecord, nextLineStart, type SplitLimits } from '../split/records.js';
import { split } from '../split/split.js';

const GUESS_WINDOW = 4096;
const MOST_GUESSES = 8;

/**
 * Cuts the text after `skip` bytes into chunks that own their buffers. Each ends with a line break, which
 * is probably also the end of a record: only splitting the chunk shows whether it is.
 */
export async function* cutChunks(
  blocks: AsyncIterable<Uint8Array>,
  skip: number,
  dialect: Dialect,
  limits: SplitLimits,
): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (const whole of blocks) {
    const block = whole.subarray(skip);
    skip -= whole.length - block.length;
    if (block.length === 0) continue;
    const cut = guessCut(block, dialect, limits);
    const isCut = cut > 0 || held.at(-1)?.at(-1) === CR;
    if (isCut) {
      yield joinBytes([...held, block.subarray(0, cut)]);
      [held, heldBytes] = [[], 0];
    }
    if (cut < block.length) held.push(block.slice(cut));
    heldBytes += block.length - cut;
    release([whole]);
    // Splitting will refuse this line, so the rest of it needn't be read.
    if (!isCut && heldBytes > longestRecord(limits) + GUESS_WINDOW) break;
  }
  if (heldBytes > 0) yield joinBytes(held.at(-1)?.at(-1) === LF ? held : [...held, Uint8Array.of(LF)]);
}

/**
 * Splits the last few lines as if the first of them began a record. If it began inside quotes instead, the
 * closing quote usually reads as a fault or as plain text, and the lines after it are then split rightly.
 */
function guessCut(block: Uint8Array, dialect: Dialect, limits: SplitLimits): number {
  const end = lastLineEnd(block);
  let start = nextLineStart(block, Math.max(end - GUESS_WINDOW, 0));
  for (let guess = 0; guess < MOST_GUESSES && start < end; guess++) {
    const records = split(block.subarray(start, end), dialect, limits);
    start += records.offset[records.count];
    if (!records.fault || records.fault.kind === 'openQuote') return start;
    start = nextLineStart(block, start);
  }
  return end;
}

/** A CR at the very end doesn't count, since the next block may start with its LF. */
function lastLineEnd(block: Uint8Array): number {
  let end = block.at(-1) === CR ? block.length - 1 : block.length;
  while (end > 0 && block[end - 1] !== LF && block[end - 1] !== CR) end--;
  return end;
}

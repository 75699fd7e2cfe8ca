import { isUtf8 } from 'node:buffer';
import type { Problem } from '@rowmill/core';

const MARK = '[rowmill: unreadable]';
const MOST_BYTES = 2 ** 20;
/** In bytes read as Latin-1: what may be one character in UTF-8, or else a byte that is not plain ASCII. */
const DOUBTFUL = /[\xc0-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf7][\x80-\xbf]{3}|[^\t\n\r -~]/g;

/**
 * Gives what a dead letter shows of a cell whose bytes are no text: a mark, and then the bytes, with `\xFF` for one that
 * can't be shown. That is not the cell's value, so a row is never loaded while it has the mark.
 */
export function standInFor(bytes: Uint8Array): string {
  const shown = Buffer.from(bytes.subarray(0, MOST_BYTES))
    .toString('latin1')
    .replace(DOUBTFUL, (found) => {
      const own = Buffer.from(found, 'latin1');
      return own.length > 1 && isUtf8(own)
        ? own.toString()
        : own.toString('hex').toUpperCase().replace(/../g, '\\x$&');
    });
  return `${MARK} ${shown}${bytes.length > MOST_BYTES ? `… (${bytes.length} bytes in all)` : ''}`;
}

/** Gives the problem with a cell that still has what `standInFor` gave. */
export function problemWithStandIn(text: string | null, column: string): Problem | undefined {
  if (!text?.startsWith(MARK)) return undefined;
  return {
    code: 'CONVERSION_FAILED',
    column,
    message: `the source's value could not be read, and ${MARK} still stands for it. Put the right value in its place.`,
    problem: 'This value could not be read',
    hint: 'Replace all that the cell has with the right value.',
  };
}

import { isUtf8 } from 'node:buffer';
import type { FileHandle } from 'node:fs/promises';

const BLOCK_BYTES = 2 ** 18;
const [LF, CR] = [0x0a, 0x0d];

/** Yields a file's lines, many at a time. A line ends with LF, CRLF or CR, and is given as bytes if it isn't UTF-8. */
export async function* linesIn(handle: FileHandle): AsyncGenerator<(string | Buffer)[]> {
  let [buffer, length, position] = [Buffer.allocUnsafe(BLOCK_BYTES), 0, 0];
  for (let isOver = false; !isOver;) {
    if (length === buffer.length) buffer = Buffer.concat([buffer], 2 * length);
    const { bytesRead } = await handle.read(buffer, length, buffer.length - length, position);
    [length, position, isOver] = [length + bytesRead, position + bytesRead, bytesRead === 0];
    const block = buffer.subarray(0, length);
    // A CR at the very end may be half of a CRLF.
    const end = isOver ? length : 1 + Math.max(block.lastIndexOf(LF), block.subarray(0, -1).lastIndexOf(CR));
    yield split(block.subarray(0, end));
    length = buffer.copy(buffer, 0, end, length);
  }
}

function split(block: Buffer): (string | Buffer)[] {
  const [isText, lines]: [boolean, (string | Buffer)[]] = [isUtf8(block), []];
  const next = (byte: number, start: number) =>
    ((at) => (at < 0 ? block.length : at))(block.indexOf(byte, start));
  for (let start = 0, feed = -1, back = -1; start < block.length;) {
    if (feed < start) feed = next(LF, start);
    if (back < start) back = next(CR, start);
    const end = Math.min(feed, back);
    const isLineText = isText || isUtf8(block.subarray(start, end));
    lines.push(isLineText ? block.toString('utf8', start, end) : Buffer.from(block.subarray(start, end)));
    start = end + (feed === end + 1 ? 2 : 1);
  }
  return lines;
}

import { Parser } from 'saxen';
import { type Context, ReaderError } from '@rowmill/core';
import { byteSize } from '@rowmill/core/advanced';
import { damaged, type Zip } from './zip.js';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** The deepest nesting of XML that is accepted. The format needs only about ten levels. */
const DEEPEST = 64;
/** This limit is far more sheets, relations or styles than Excel allows. */
const MOST_ELEMENTS = 2 ** 23;
const PIECE_BYTES = 2 ** 14;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/**
 * Decodes XML's entities and line ends. saxen's own decoder cuts a character past U+FFFF to 16 bits. Entities
 * that a file defines are never expanded.
 */
export function unescapeXml(text: string): string {
  if (!/[&\r]/.test(text)) return text;
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/&(?:#(x[\da-fA-F]+|\d+)|(amp|lt|gt|quot|apos));/g, (whole, code?: string, name = '') => {
      const point = Number(`0${code}`);
      return code === undefined
        ? ENTITIES[name as string]
        : point <= 0x10ffff
          ? String.fromCodePoint(point)
          : whole;
    });
}

/** Decodes the format's own escapes for characters that XML can't hold, such as `_x000D_` for CR. */
export function unescapeCell(text: string): string {
  return text.includes('_x')
    ? text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    : text;
}

/**
 * Parses one of the parts that describe a workbook, and passes each element to `open`, named without its prefix.
 * Attribute values are still escaped: see `unescapeXml`.
 */
export async function parseElements(
  zip: Zip,
  part: string,
  open: (name: string, attributes: Attributes) => void,
  { limits, signal }: Context,
): Promise<void> {
  let [tags, depth] = [0, 0];
  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      if (++tags > MOST_ELEMENTS || ++depth > DEEPEST) throw damaged(zip.name);
      open(name.slice(name.indexOf(':') + 1), attributes());
    })
    .on('closeTag', () => depth--)
    .on('error', (error) => {
      throw damaged(zip.name, error);
    });

  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [waiting, sinceTag] = ['', 0];
  for await (const piece of zip.bytes(part, { pieceBytes: PIECE_BYTES })) {
    signal.throwIfAborted();
    try {
      waiting += decoder.decode(piece, { stream: true });
    } catch (error) {
      throw damaged(zip.name, error);
    }
    // saxen scans an unfinished token again with each piece, so input is held back until a long token has
    // doubled.
    if (waiting.length < sinceTag) continue;
    const before = tags;
    parser.write(waiting);
    [waiting, sinceTag] = ['', tags > before ? 0 : sinceTag + waiting.length];
    if (sinceTag > limits.recordBytes) throw tooLong(zip.name, limits.recordBytes);
  }
  parser.write(waiting).end();
}

export function tooLong(file: string, recordBytes: number, line?: number): ReaderError {
  return new ReaderError('LIMIT_EXCEEDED', `a row is longer than the limit of ${byteSize(recordBytes)}`, {
    file,
    line,
  });
}

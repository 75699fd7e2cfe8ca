import type { ByteSource } from '@rowmill/core';

/** A file as UTF-8 with no byte order mark, which can be read any number of times. */
export interface Utf8File {
  readonly name: string;
  readonly encoding: string;
  /** The length of the text, if that is known without reading it. */
  readonly length?: number;
  /** The caller owns each block's buffer. */
  blocks(blockBytes: number, range?: TextRange): AsyncIterable<Uint8Array>;
}

export interface TextRange {
  /** Offsets in the UTF-8 text. */
  readonly start?: number;
  readonly end?: number;
  /** Gets how much of the file has been read, from 0 to 1. */
  readonly onRead?: (fraction: number) => void;
}

/** The message for `BAD_ENCODING`. */
export function badEncoding({ encoding }: Utf8File): string {
  return `this line is not valid ${encoding.toUpperCase()}. Set encoding to the file's own, such as windows-1252.`;
}

const BYTE_ORDER_MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

/** Stands where the file's own bytes were invalid, so that the check for UTF-8 finds and places that too. */
const NOT_UTF8 = 0xff;

const encoder = new TextEncoder();

export async function openAsUtf8(input: ByteSource, label: string): Promise<Utf8File> {
  const start = await input.read(0, 3);
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) =>
    mark.every((byte, at) => start[at] === byte),
  );
  const [encoding, mark] = marked ?? [new TextDecoder(label).encoding, []];
  return {
    name: input.name,
    encoding,
    length: encoding === 'utf-8' ? input.size - mark.length : undefined,
    blocks(blockBytes, { start = 0, end = Infinity, onRead } = {}) {
      const raw = (from: number, to: number) =>
        rawBlocks(input, mark.length + from, Math.min(mark.length + to, input.size), blockBytes, onRead);
      return encoding === 'utf-8'
        ? raw(start, end)
        : between(
            start,
            end,
            transcoded(() => raw(0, Infinity), encoding),
          );
    },
  };
}

async function* rawBlocks(
  input: ByteSource,
  start: number,
  end: number,
  size: number,
  onRead: TextRange['onRead'],
) {
  for (let offset = start; offset < end; offset += size) {
    onRead?.(offset / input.size);
    const { buffer, byteOffset, length } = await input.read(offset, Math.min(size, end - offset));
    yield new Uint8Array(buffer, byteOffset, length);
  }
}

async function* between(
  start: number,
  end: number,
  blocks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  let offset = 0;
  for await (const block of blocks) {
    const part = block.subarray(Math.max(start - offset, 0), Math.min(end - offset, block.length));
    offset += block.length;
    if (part.length > 0) yield part;
    if (offset >= end) return;
  }
}

async function* transcoded(
  raw: () => AsyncIterable<Uint8Array>,
  encoding: string,
): AsyncGenerator<Uint8Array, void, void> {
  // Node's own decoder reads windows-1252 as Latin-1 in some releases, which loses the euro sign.
  const { TextDecoder } = await import('@exodus/bytes/encoding.js');
  const newDecoder = () => {
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    return (bytes?: Uint8Array) => {
      try {
        return decoder.decode(bytes, { stream: bytes !== undefined });
      } catch {
        return undefined;
      }
    };
  };

  const decode = newDecoder();
  let good = 0;
  for await (const block of raw()) {
    const text = decode(block);
    if (text === undefined)
      return yield Uint8Array.from([...(await validStart(raw(), good, newDecoder())), NOT_UTF8]);
    yield encoder.encode(text);
    good++;
  }
  const rest = decode();
  yield rest === undefined ? Uint8Array.of(NOT_UTF8) : encoder.encode(rest);
}

/** A decoder doesn't say where it failed, so a new one is brought to that block and fed a byte at a time. */
async function validStart(
  blocks: AsyncIterable<Uint8Array>,
  good: number,
  decode: (bytes: Uint8Array) => string | undefined,
): Promise<Uint8Array> {
  let text = '';
  for await (const block of blocks) {
    if (good-- > 0) {
      decode(block);
      continue;
    }
    for (
      let at = 0, more;
      at < block.length && (more = decode(block.subarray(at, at + 1))) !== undefined;
      at++
    ) {
      text += more;
    }
    break;
  }
  return Buffer.from(text);
}

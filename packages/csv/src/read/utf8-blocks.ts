import type { ByteSource } from '@rowmill/core';

/** A file as UTF-8 with no byte order mark, which can be read from its start any number of times. */
export interface Utf8File {
  readonly name: string;
  readonly encoding: string;
  /** The caller owns each block. `onRead` gets how much of the file has been read, from 0 to 1. */
  blocks(blockBytes: number, onRead?: (fraction: number) => void): AsyncIterable<Uint8Array>;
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
    blocks(blockBytes, onRead) {
      const raw = () => rawBlocks(input, mark.length, blockBytes, onRead);
      return encoding === 'utf-8' ? raw() : transcoded(raw, encoding);
    },
  };
}

async function* rawBlocks(
  input: ByteSource,
  start: number,
  size: number,
  onRead?: (fraction: number) => void,
) {
  for (let offset = start; offset < input.size; offset += size) {
    onRead?.(offset / input.size);
    const { buffer, byteOffset, length } = await input.read(offset, size);
    yield new Uint8Array(buffer, byteOffset, length);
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

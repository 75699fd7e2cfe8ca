import type { ByteSource } from '@rowmill/core';
import { Transcoded } from './transcoded.js';

/** A file as UTF-8 with no byte order mark. Reads come one at a time, and are quickest in the order of the text. */
export interface Utf8File {
  readonly name: string;
  readonly encoding: string;
  /** The length of the text, if that is known without reading it. */
  readonly length?: number;
  /** How far into the file the last read was, from 0 to 1. */
  readonly fraction: number;
  /** Gives a buffer that the caller owns. It is shorter than `length` only at the end of the text. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

const BYTE_ORDER_MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

export async function openAsUtf8(input: ByteSource, label: string): Promise<Utf8File> {
  const start = await input.read(0, 3);
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) =>
    mark.every((byte, at) => start[at] === byte),
  );
  const [encoding, mark] = marked ?? [new TextDecoder(label).encoding, []];
  const raw = {
    name: input.name,
    encoding,
    length: input.size - mark.length,
    fraction: 0,
    async read(offset: number, length: number) {
      if (offset >= raw.length) return new Uint8Array(0);
      raw.fraction = offset / raw.length;
      const bytes = await input.read(mark.length + offset, length);
      return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    },
  };
  return encoding === 'utf-8' ? raw : new Transcoded(raw);
}

export async function* blocksOf(file: Utf8File, size: number, start = 0): AsyncGenerator<Uint8Array> {
  for (let block; (block = await file.read(start, size)).length > 0;) {
    start += block.length;
    yield block;
  }
}

/** The message for `BAD_ENCODING`. */
export function badEncoding({ encoding }: Utf8File): string {
  return `this line is not valid ${encoding.toUpperCase()}. Set encoding to the file's own, such as windows-1252.`;
}

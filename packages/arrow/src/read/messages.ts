import { Message, MetadataVersion, Schema } from 'apache-arrow';
import type { DictionaryBatch, RecordBatch } from 'apache-arrow/ipc/metadata/message';
import type { ByteSource, Context } from '@rowmill/core';
import { int32At, MARKER, PREFIX_BYTES } from '../framing.js';
import { checkMetadata } from './check-metadata.js';
import { cutShort, damaged, decoding, tooLarge, unsupported } from './errors.js';

/** One message's metadata, and where its body lies. */
export interface Frame {
  /** Undefined for the mark that ends a stream. */
  readonly header?: Schema | RecordBatch | DictionaryBatch;
  readonly bodyStart: number;
  readonly end: number;
}

/** Small messages are read this many bytes at a time. */
const WINDOW_BYTES = 2 ** 16;

/** Reads the messages of an input by their offsets. */
export class Messages {
  #window: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array(0) };

  constructor(
    private readonly input: ByteSource,
    private readonly context: Pick<Context, 'signal' | 'limits'>,
  ) {}

  get size(): number {
    return this.input.size;
  }

  async at(offset: number): Promise<Frame> {
    // Writers older than Arrow 0.15 put no marker before the length.
    const first = int32At(await this.read(offset, 4), 0);
    const start = offset + (first === MARKER ? PREFIX_BYTES : 4);
    const length = first === MARKER ? int32At(await this.read(offset + 4, 4), 0) : first;
    if (length === 0) return { bodyStart: start, end: start };
    const bytes = await this.metadata(start, length);
    return decoding('a message', () => {
      checkMetadata(bytes, 'message');
      const message = Message.decode(bytes);
      if (message.version < MetadataVersion.V4)
        throw unsupported('the format of Arrow before 0.8', 'Have the file written again.');
      if (message.bodyLength < 0) throw damaged('a length is negative');
      const end = start + length + message.bodyLength;
      if (end > this.size) throw cutShort();
      return { header: message.header() as Frame['header'], bodyStart: start + length, end };
    });
  }

  async metadata(start: number, length: number): Promise<Uint8Array> {
    if (length < 0 || length > this.context.limits.recordBytes)
      throw damaged('its metadata has an impossible length');
    return this.read(start, length);
  }

  async bodyOf({ bodyStart, end }: Frame): Promise<Uint8Array> {
    const { rowGroupBytes } = this.context.limits;
    if (end - bodyStart > rowGroupBytes) throw tooLarge(rowGroupBytes);
    return this.read(bodyStart, end - bodyStart);
  }

  /** Gives exactly these bytes, in a buffer whose start is aligned for any typed array. */
  async read(start: number, length: number): Promise<Uint8Array> {
    this.context.signal.throwIfAborted();
    if (start < 0 || start + length > this.size) throw cutShort();
    if (length > WINDOW_BYTES) {
      const bytes = await this.input.read(start, length);
      return bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
    }
    if (start < this.#window.start || start + length > this.#window.start + this.#window.bytes.length)
      this.#window = { start, bytes: await this.input.read(start, WINDOW_BYTES) };
    const from = start - this.#window.start;
    return new Uint8Array(this.#window.bytes.subarray(from, from + length));
  }
}

export function isSchema(header: Frame['header']): header is Schema {
  return header instanceof Schema;
}

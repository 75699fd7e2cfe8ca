import { CompressionType } from 'apache-arrow';
import { BufferRegion, type RecordBatch } from 'apache-arrow/ipc/metadata/message';
import { Decompress } from 'fzstd';
import { damaged, decoding, tooLarge, unsupported } from './errors.js';
import { unpackLz4 } from './lz4.js';

/** Each codec fills `into`, and returns how many bytes that took. It throws a `RangeError` if there are more. */
const CODECS: Partial<Record<number, (packed: Uint8Array, into: Uint8Array) => number>> = {
  [CompressionType.LZ4_FRAME]: unpackLz4,
  [CompressionType.ZSTD](packed, into) {
    let length = 0;
    const take = (piece: Uint8Array) => {
      into.set(piece, length);
      length += piece.length;
    };
    new Decompress(take).push(packed, true);
    return length;
  },
};

/** A compressed buffer starts with its plain length in eight bytes, or with this if the rest is not compressed after all. */
const STORED = -1;

/** Returns a record batch's body without compression, and where its buffers then lie. */
export function decompressed(
  { buffers, compression }: RecordBatch,
  body: Uint8Array,
  mostBytes: number,
): { body: Uint8Array; buffers: BufferRegion[] } {
  if (buffers.some(({ offset, length }) => offset < 0 || length < 0 || offset + length > body.length))
    throw damaged('a buffer lies outside its batch');
  if (!compression) return { body, buffers };
  const codec = CODECS[compression.type];
  if (!codec)
    throw unsupported(
      `Arrow's compression number ${compression.type}`,
      'Have the file written with lz4, zstd or none.',
    );

  let end = 0;
  const parts = buffers.map(({ offset, length }) => {
    if (length > 0 && length < 8) throw damaged('a compressed buffer has no length');
    const packed = body.subarray(offset + 8, offset + length);
    const declared =
      length === 0 ? STORED : Number(new DataView(body.buffer, body.byteOffset).getBigInt64(offset, true));
    if (declared < STORED) throw damaged('a length is negative');
    const size = declared === STORED ? packed.length : declared;
    if (end + size > mostBytes) throw tooLarge(mostBytes);
    const region = new BufferRegion(end, size);
    end += Math.ceil(size / 8) * 8;
    return { packed, region, isStored: declared === STORED };
  });
  const plain = new Uint8Array(end);
  for (const { packed, region, isStored } of parts) {
    const into = plain.subarray(region.offset, region.offset + region.length);
    if (isStored) into.set(packed);
    else if (into.length > 0 && decoding('a compressed buffer', () => codec(packed, into)) !== into.length)
      throw damaged('a compressed buffer has another length than it says');
  }
  return { body: plain, buffers: parts.map(({ region }) => region) };
}

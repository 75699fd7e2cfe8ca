// LZ4's frame and block formats. lz4js, which Arrow's docs suggest, misplaces the block checksums that Polars writes.

const MAGIC = 0x184d2204;
const FLAGS = { blockChecksums: 0x10, contentSize: 0x08, dictionary: 0x01 };
/** The top bit of a block's size says that the block is not compressed. */
const IS_STORED = 2 ** 31;
const SHORTEST_MATCH = 4;

/** Unpacks one frame into `into`, and returns its length. It throws a `RangeError` if the frame is damaged or longer. */
export function unpackLz4(packed: Uint8Array, into: Uint8Array): number {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const flags = view.getUint8(4);
  if (view.getUint32(0, true) !== MAGIC || flags & FLAGS.dictionary)
    throw new RangeError('not a plain LZ4 frame');
  let [at, length] = [flags & FLAGS.contentSize ? 15 : 7, 0];
  for (let word; (word = view.getUint32(at, true)) !== 0;) {
    const block = packed.subarray(at + 4, at + 4 + (word % IS_STORED));
    if (word >= IS_STORED) into.set(block, length);
    length = word >= IS_STORED ? length + block.length : unpackBlock(block, into, length);
    at += 4 + (word % IS_STORED) + (flags & FLAGS.blockChecksums ? 4 : 0);
  }
  return length;
}

/** A block is a series of literal bytes, each followed by a copy of earlier output, which may be an earlier block's. */
function unpackBlock(block: Uint8Array, into: Uint8Array, start: number): number {
  let [at, end] = [0, start];
  while (at < block.length) {
    const token = block[at++];
    let literals = token >> 4;
    if (literals === 15) for (let more = 255; more === 255; literals += more) more = block[at++];
    if (!(at + literals <= block.length && end + literals <= into.length))
      throw new RangeError('too many literals');
    for (const stop = end + literals; end < stop;) into[end++] = block[at++];
    if (at === block.length) break;

    const distance = block[at++] | (block[at++] << 8);
    let copies = token & 15;
    if (copies === 15) for (let more = 255; more === 255; copies += more) more = block[at++];
    const stop = end + copies + SHORTEST_MATCH;
    if (!(distance > 0 && distance <= end && stop <= into.length))
      throw new RangeError('a copy is out of bounds');
    for (; end < stop; end++) into[end] = into[end - distance];
  }
  return end;
}

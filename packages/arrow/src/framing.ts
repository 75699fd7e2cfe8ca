// Arrow IPC is a series of messages. Each has a marker, the length of its metadata, the metadata, and a body.
// The file form puts `MAGIC` and padding before that stream, and a footer, the footer's length and `MAGIC` after it.

export const MAGIC = Buffer.from('ARROW1');
export const FILE_START = Buffer.concat([MAGIC, Buffer.alloc(2)]);
export const MARKER = -1;
/** The bytes of a message's marker and length. */
export const PREFIX_BYTES = 8;
export const END_OF_STREAM = Uint8Array.of(0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0);

export function int32At(bytes: Uint8Array, at: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getInt32(at, true);
}

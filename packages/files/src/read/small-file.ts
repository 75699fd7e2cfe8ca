import type { OpenFile } from '@rowmill/core';

const MOST_BYTES = 2 ** 16;

/**
 * Reads a small file with one call, and serves all reads from memory. A reader makes several, and over thousands of
 * files their trips to the storage take longer than the decoding. A larger file is returned as it is.
 */
export async function loadedIfSmall(file: OpenFile): Promise<OpenFile> {
  if (file.size > MOST_BYTES) return file;
  const bytes = await file.read(0, file.size);
  const { name, size, version, modified, extension } = file;
  return {
    ...{ name, size, version, modified, extension },
    read: (offset, length) => Promise.resolve(new Uint8Array(bytes.subarray(offset, offset + length))),
    assertUnchanged: async () => file.assertUnchanged?.(),
    close: () => file.close(),
  };
}

import { brotliDecompressSync } from 'node:zlib';
import type * as ParquetWasm from 'parquet-wasm/node';
import { instantiate, PACKED_WASM } from './embedded.generated.js';

/** Makes an instance from the copy that the build embeds, because parquet-wasm reads a file that no bundle has. */
export function newInstance(): typeof ParquetWasm {
  return instantiate(brotliDecompressSync(Buffer.from(PACKED_WASM, 'base64'))) as typeof ParquetWasm;
}

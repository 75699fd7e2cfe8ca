import { createRequire } from 'node:module';
import type * as ParquetWasm from 'parquet-wasm/node';

/** Makes an instance of parquet-wasm that shares nothing with earlier ones. */
export function newInstance(): typeof ParquetWasm {
  const require = createRequire(import.meta.url);
  const file = require.resolve('@rowmill/parquet/codec');
  const wasm = require(file) as typeof ParquetWasm;
  delete require.cache[file];
  return wasm;
}

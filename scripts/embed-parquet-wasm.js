// Copies parquet-wasm's build for Node into our package, since the library has three builds of 5 MB each. A second copy,
// in one module that reads no file, is for applications that are bundled.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';

const READS_FILE = /^const wasmPath = .*\nconst wasmBytes = .*\n/m;

const output = path.join(import.meta.dirname, '../packages/parquet/src/codec/embedded.generated.ts');
const folder = path.dirname(createRequire(output).resolve('parquet-wasm/node'));
const [glue, wasm, licence] = ['parquet_wasm.js', 'parquet_wasm_bg.wasm', '../LICENSE_MIT'].map((file) =>
  readFileSync(path.join(folder, file)),
);
const digest = createHash('sha256')
  .update(readFileSync(import.meta.filename))
  .update(glue)
  .update(wasm)
  .digest('hex');

const copy = path.join(import.meta.dirname, '../packages/parquet/dist/parquet-wasm');
const files = { 'parquet_wasm.cjs': glue, 'parquet_wasm_bg.wasm': wasm, LICENSE: licence };
mkdirSync(copy, { recursive: true });
for (const [name, bytes] of Object.entries(files)) writeFileSync(path.join(copy, name), bytes);

if (!existsSync(output) || !readFileSync(output, 'utf8').includes(digest)) {
  if (!READS_FILE.test(glue)) throw new Error('parquet-wasm has changed how it loads its WebAssembly');
  // The highest quality saves a tenth more, and takes ten times as long.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 23 };
  writeFileSync(
    output,
    `// @ts-nocheck
// Copied from parquet-wasm (${digest}).
export const PACKED_WASM: string = '${brotliCompressSync(wasm, { params }).toString('base64')}';
export function instantiate(wasmBytes: Uint8Array): unknown {
/*! parquet-wasm\n\n${licence}*/
const exports = {};
${String(glue).replace(READS_FILE, '')}
return exports;
}
`,
  );
}

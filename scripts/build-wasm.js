// Compiles each package's assembly/ folder and embeds the result in a module, so nothing is read at run time.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import './embed-parquet-wasm.js';

// Warning 112 is about vectors passed to JavaScript, and none are.
const FLAGS = [
  '-O3',
  '--noAssert',
  '--runtime',
  'stub',
  '--enable',
  'simd',
  '--use',
  'abort=',
  '--disableWarning',
  '112',
];
/** In Binaryen's nodes. V8 doesn't inline WebAssembly, and a call for each value costs a tenth of the loops' time. */
const LARGEST_INLINED = 250;

async function compile(folder) {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  let compiled;
  const { error } = await asc.main(['index.ts', '--baseDir', folder, '--outFile', 'out.wasm', ...FLAGS], {
    stderr: process.stderr,
    writeFile: (_, bytes) => (compiled = bytes),
  });
  if (error) throw error;

  const { SIMD128, BulkMemory, BulkMemoryOpt, MutableGlobals, SignExt, NontrappingFPToInt } =
    binaryen.Features;
  const module = binaryen.readBinary(compiled);
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | MutableGlobals | SignExt | NontrappingFPToInt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(LARGEST_INLINED);
  // A loop that is merged into its only caller no longer has the registers to itself.
  binaryen.setOneCallerInlineMaxSize(LARGEST_INLINED);
  module.optimize();
  return Buffer.from(module.emitBinary());
}

const packages = path.join(import.meta.dirname, '../packages');
for (const name of readdirSync(packages)) {
  const folder = path.join(packages, name, 'assembly');
  if (!existsSync(folder)) continue;
  const inputs = [import.meta.filename, ...readdirSync(folder).map((file) => path.join(folder, file))];
  const digest = createHash('sha256')
    .update(Buffer.concat(inputs.map((file) => readFileSync(file))))
    .digest('hex');
  const output = path.join(packages, name, 'src/wasm.generated.ts');
  if (existsSync(output) && readFileSync(output, 'utf8').includes(digest)) continue;
  const wasm = (await compile(folder)).toString('base64');
  writeFileSync(
    output,
    `// Compiled from ../assembly (${digest}).\nexport const WASM: string = '${wasm}';\n`,
  );
}

import { setFlagsFromString } from 'node:v8';
import { runCommandLine } from './command-line.js';

// Rows live in buffers, outside the heap. Left alone, the young heap would keep doubling through a long run.
// Each new thread sets the factor back.
process.on('worker', (worker) =>
  worker.once('online', () => setFlagsFromString('--semi-space-growth-factor=1')),
);
// By default V8 optimises a hundred functions of the Parquet codec that never pay that time back.
setFlagsFromString('--wasm-tiering-budget=60000000');

// @rowmill/s3 pins a release of the SDK that runs on Node 20, so its warning about later ones is beside the point.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

// A reader that has left is no reason to crash, and the sink learns of it from its own writes.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

process.exitCode = await runCommandLine(process.argv.slice(2));

import { setFlagsFromString } from 'node:v8';
import { handleArrowCopies } from '@rowmill/yaml-config';
import { shareArrowTypes } from './arrow-copies.js';
import { runCommandLine } from './command-line.js';

handleArrowCopies(shareArrowTypes);

// The AWS SDK warns that its later releases drop Node 20. That doesn't apply, since @rowmill/s3 pins one that supports
// it.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

// A closed pipe must not crash the process. A sink on standard output learns of it when its own write fails.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

// V8 counts batches against the room that it leaves its small heap, and would collect that heap after every few of them.
// This leaves it the most that V8 would choose itself. It waits until threads have started, because Node's code cache is
// void once a flag has changed.
setTimeout(() => setFlagsFromString('--heap-growing-percent=300'), 400).unref();

process.exitCode = await runCommandLine(process.argv.slice(2));

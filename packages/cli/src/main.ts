import { handleArrowCopies } from '@rowmill/yaml-config';
import { shareArrowTypes } from './arrow-copies.js';
import { runCommandLine } from './command-line.js';

handleArrowCopies(shareArrowTypes);

// The AWS SDK warns that its later releases drop Node 20. That doesn't apply, since @rowmill/s3 pins one that supports
// it.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

// A closed pipe must not crash the process. A sink on standard output learns of it when its own write fails.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

process.exitCode = await runCommandLine(process.argv.slice(2));

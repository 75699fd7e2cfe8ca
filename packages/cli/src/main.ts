import { runCommandLine } from './command-line.js';

// A reader that has left is no reason to crash, and the sink learns of it from its own writes.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

process.exitCode = await runCommandLine(process.argv.slice(2));

import { inspect } from 'node:util';
import { withoutPasswords } from '@rowmill/core/advanced';
import type { PipelineBuilder } from '@rowmill/yaml-config';
import { EXIT } from './exit.js';
import { printFatal } from './output/json-log.js';
import type { Terminal } from './output/terminal.js';

const FIRST_LOOK_MS = 500;
const LONGEST_WAIT_MS = 30_000;
const LAST_WRITES_MS = 200;

let supervised: PipelineBuilder | undefined;

/**
 * Returns a signal that aborts, with the failure as its reason, when a plugin or a user's module fails outside any
 * call.
 */
export function pluginFailures(): AbortSignal {
  return supervised?.supervisor.signal ?? new AbortController().signal;
}

export function reportBug(error: unknown): number {
  const text = withoutPasswords(inspect(error));
  const heading = supervised?.supervisor.hasModules
    ? "This is a bug, and its stack doesn't show whether it is in a plugin, a module or Rowmill."
    : 'This is a bug in Rowmill.';
  printFatal(`${heading} Please report it with what follows.\n ${supervised?.redact(text) ?? text}`);
  return EXIT.bug;
}

/**
 * Tells a builder's supervisor of the events that only the process sees: an uncaught exception, and an event loop with
 * nothing left to do. It returns the function to call once the command has its result.
 */
export function supervise(builder: PipelineBuilder, terminal: Terminal): () => void {
  const { supervisor } = (supervised = builder);
  let isOver = false;
  let timer: NodeJS.Timeout;

  // Node raises an unhandled rejection as an uncaught exception too.
  process.on('uncaughtException', (error) => {
    const failure = supervisor.blame(error);
    if (!failure) process.exit(reportBug(error));
    if (!supervisor.signal.aborted) terminal.log('error', builder.redact(failure.message));
    supervisor.fail(failure);
    if (isOver) leave();
  });

  const onIdle = () => {
    // The immediate keeps the event loop going, so that `beforeExit` fires again if the cleanup stalls too.
    if (supervisor.failStalled()) setImmediate(() => undefined);
    else process.exit(reportBug(new Error('the command is waiting for a promise that never settles')));
  };
  process.on('beforeExit', onIdle);

  const lookAfter = (wait: number) => {
    const look = async () => {
      const hasFailed = await supervisor.failAbandoned(collectGarbage);
      if (!isOver) lookAfter(hasFailed ? FIRST_LOOK_MS : Math.min(1.5 * wait, LONGEST_WAIT_MS));
    };
    timer = setTimeout(() => void look(), wait).unref();
  };
  lookAfter(FIRST_LOOK_MS);

  return () => {
    isOver = true;
    clearTimeout(timer);
    process.off('beforeExit', onIdle);
    if (supervisor.signal.aborted) leave();
  };
}

/**
 * Ends the process shortly, as a failure. A plugin that failed in a callback may have left timers or sockets that keep
 * it alive.
 */
function leave(): void {
  const fail = () => void (process.exitCode ||= EXIT.execution);
  process.once('exit', fail);
  // The callback of an empty write runs once all earlier output is flushed.
  setTimeout(() => process.stdout.write('', () => process.exit()), LAST_WRITES_MS).unref();
}

/** Forces a garbage collection through the inspector. The session is inside this process, and opens no port. */
async function collectGarbage(): Promise<void> {
  if (!process.features.inspector) return;
  const session = new (await import('node:inspector/promises')).Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // Disconnecting inside the session's own callback would deadlock.
  await new Promise(setImmediate);
  session.disconnect();
}

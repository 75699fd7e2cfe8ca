import type { Sink } from '@rowmill/core';
import type { RunResult } from '../run-result.js';

/** Waits for a run, and then tells its sinks how it ended. */
export async function closingSinks(
  sinks: readonly (Sink | undefined)[],
  run: Promise<RunResult>,
): Promise<RunResult> {
  const close = (failure?: Error) => sinks.forEach((sink) => sink?.runEnded?.(failure));
  await run.then(({ raised }) => close(raised), close);
  return run;
}

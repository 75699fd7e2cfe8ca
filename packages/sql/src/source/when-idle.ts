import { performance } from 'node:perf_hooks';

const PAUSE_MS = 1;
/** The event loop counts as idle once it has worked for less than this share of a pause. */
const MOST_BUSY = 0.25;

/**
 * Runs some work once this thread has nothing else to do, and gives a function that calls it off. A source reads ahead
 * then, while a server stores the last batch. If it began at once, it would keep that batch from being sent.
 */
export function whenIdle(work: () => void): () => void {
  let since = performance.eventLoopUtilization();
  const timer = setInterval(() => {
    const { utilization } = performance.eventLoopUtilization(since);
    since = performance.eventLoopUtilization();
    if (utilization >= MOST_BUSY) return;
    clearInterval(timer);
    work();
  }, PAUSE_MS).unref();
  return () => clearInterval(timer);
}

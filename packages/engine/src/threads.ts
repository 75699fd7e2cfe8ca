import { createRequire } from 'node:module';
import type { Piscina } from 'piscina';
import type { Reply, ThreadCall } from './thread-messages.js';

export type Threads = Piscina<ThreadCall, Reply>;

/** Starts this many worker threads. It is undefined in a bundle. */
export const startThreads: ((count: number, tasksEach: number) => Threads) | undefined = (
  count,
  tasksEach,
) => {
  // With `import`, the threads would start only after whatever this thread does next.
  const Pool = createRequire(import.meta.url)('piscina') as typeof Piscina;
  return new Pool<ThreadCall, Reply>({
    filename: new URL('./thread-entry.cjs', import.meta.url).href,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: tasksEach,
    // The process's own options, such as --input-type, may be wrong for a thread.
    execArgv: [],
    recordTiming: false,
    // Tasks keep their data in buffers. Left alone, a long run's young heap would grow to 48 MiB for nothing.
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
};

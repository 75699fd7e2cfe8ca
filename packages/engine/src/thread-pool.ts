import { availableParallelism } from 'node:os';
import type { Logger } from '@rowmill/core';
import { counted, type Task, thisThread, type WorkerPool } from '@rowmill/core/advanced';
import { startThreads } from '#threads';
import { buffersIn } from './thread-messages.js';
import type { Threads } from './threads.js';

/** Until a run's tasks have been given this much, starting threads would cost more than it saves. */
const SMALL_RUN_BYTES = 4 * 2 ** 20;

/** Each thread adds its own buffers and decoder to the memory that a run takes. */
const MOST_THREADS_BY_DEFAULT = 4;

/** One run's worker threads, started when there turns out to be enough work. */
export class ThreadPool implements WorkerPool {
  readonly #threadCount: number;
  #bytes = 0;
  #threads?: Promise<Threads>;
  #isClosed = false;

  constructor(
    threadCount = Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT),
    private readonly logger: Logger,
  ) {
    this.#threadCount = startThreads ? threadCount : 0;
  }

  get size(): number {
    return Math.max(this.#threadCount, 1);
  }

  expect(bytes: number): void {
    this.#bytes += bytes;
    // If they can't start, the first task says so.
    if (this.#threadCount > 0 && this.#bytes > SMALL_RUN_BYTES)
      (this.#threads ??= this.#start()).catch(() => undefined);
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    if (this.#isClosed) throw new Error('the run that this pool belongs to is over');
    const transferList = buffersIn(input);
    for (const buffer of transferList) this.#bytes += buffer.byteLength;
    if (this.#threadCount === 0 || this.#bytes <= SMALL_RUN_BYTES) return thisThread.run(task, input);

    const threads = await (this.#threads ??= this.#start());
    const reply = await threads.run(
      { task: { module: task.module, name: task.name }, input },
      { transferList },
    );
    if ('output' in reply) return reply.output as Output;
    throw Object.assign(new Error(), reply.error);
  }

  /** Stops the threads, with whatever they are doing. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#threads)?.destroy();
  }

  async #start(): Promise<Threads> {
    this.logger.log('debug', `starting ${counted(this.#threadCount, 'worker thread')}`);
    const threads = (await startThreads?.(this.#threadCount)) as Threads;
    return threads.on('error', (error: Error) =>
      this.logger.log('error', `a worker thread failed: ${error.message}`),
    );
  }
}

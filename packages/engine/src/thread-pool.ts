import { availableParallelism } from 'node:os';
import type { Logger } from '@rowmill/core';
import { counted, type Task, thisThread, type WorkerPool } from '@rowmill/core/advanced';
import { startThreads } from '#threads';
import { buffersIn } from './thread-messages.js';
import type { Threads } from './threads.js';

/**
 * Until a run's tasks have been given this much, starting threads would cost more than it saves. In a larger run, the
 * calling thread takes those first tasks while the threads start.
 */
const SMALL_RUN_BYTES = 4 * 2 ** 20;

/** Each thread adds its own buffers and decoder to the memory that a run takes. */
const MOST_THREADS_BY_DEFAULT = 4;

/** A worker has this many tasks at hand, so that it doesn't run out while the calling thread is busy with one. */
const TASKS_PER_THREAD = 3;

interface Job {
  readonly task: Task<never, unknown>;
  readonly input: unknown;
  readonly settle: (output: Promise<unknown>) => void;
}

/**
 * One run's worker threads, started when there turns out to be enough work. While they all have their hands full, the
 * calling thread takes tasks too. That saves a thread, each of which has to load and compile the code again.
 */
export class ThreadPool implements WorkerPool {
  readonly #threadCount: number;
  readonly #waiting: Job[] = [];
  #bytes = 0;
  #expected = 0;
  #threads?: Threads;
  #sent = 0;
  /** Until a worker has answered, it is still loading, and a second task would only hold up those behind it. */
  #tasksPerThread = 1;
  #hasTurn = false;
  #isClosed = false;

  constructor(
    threadCount = Math.min(availableParallelism() - 1, MOST_THREADS_BY_DEFAULT),
    private readonly logger: Logger,
  ) {
    this.#threadCount = startThreads ? threadCount : 0;
  }

  get size(): number {
    return this.#threadCount + 1;
  }

  expect(bytes: number): void {
    this.#expected += bytes;
    if (this.#threadCount > 0 && this.#expected > SMALL_RUN_BYTES && !this.#isClosed)
      this.#threads ??= this.#start();
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    if (this.#isClosed) throw runIsOver();
    for (const buffer of buffersIn(input)) this.#bytes += buffer.byteLength;
    if (this.#threadCount === 0 || this.#bytes <= SMALL_RUN_BYTES) return thisThread.run(task, input);
    return new Promise<unknown>((settle) => {
      this.#waiting.push({ task, input, settle });
      this.#dispatch();
    }) as Promise<Output>;
  }

  /** Stops the threads, with whatever they are doing. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { settle } of this.#waiting.splice(0)) settle(Promise.reject(runIsOver()));
    await this.#threads?.destroy();
  }

  #dispatch(): void {
    while (this.#waiting.length > 0 && this.#sent < this.#threadCount * this.#tasksPerThread) {
      const job = this.#waiting.shift() as Job;
      job.settle(this.#send(job));
    }
    if (this.#waiting.length === 0 || this.#hasTurn) return;
    this.#hasTurn = true;
    // One task for each turn of the event loop lets I/O, signals and the workers' replies in between.
    setImmediate(() => {
      this.#hasTurn = false;
      const job = this.#waiting.shift();
      job?.settle(thisThread.run(job.task, job.input as never));
      this.#dispatch();
    });
  }

  async #send({ task: { module, name }, input }: Job): Promise<unknown> {
    this.#sent++;
    try {
      const threads = (this.#threads ??= this.#start());
      const reply = await threads.run({ task: { module, name }, input }, { transferList: buffersIn(input) });
      this.#tasksPerThread = TASKS_PER_THREAD;
      if ('output' in reply) return reply.output;
      throw Object.assign(new Error(), reply.error);
    } finally {
      this.#sent--;
      this.#dispatch();
    }
  }

  #start(): Threads {
    this.logger.log('debug', `starting ${counted(this.#threadCount, 'worker thread')}`);
    const threads = startThreads?.(this.#threadCount, TASKS_PER_THREAD) as Threads;
    return threads.on('error', (error: Error) =>
      this.logger.log('error', `a worker thread failed: ${error.message}`),
    );
  }
}

function runIsOver(): Error {
  return new Error('the run that this pool belongs to is over');
}

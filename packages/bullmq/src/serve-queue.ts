import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { DelayedError, type Job as QueuedJob, UnrecoverableError, Worker } from 'bullmq';
import { codeOf, isFailure, type Logger } from '@rowmill/core';
import type { Job, Pipeline } from '@rowmill/engine';
import { connect, isDenied, queueOf, queueOptions, redisFailure } from './connection.js';
import { announce } from './presence.js';

/**
 * How long a worker may be silent before its job goes to another. It is short because a job that runs twice does no
 * harm.
 */
const LOCK_MS = 10_000;
const MOST_STALLS = 3;
/**
 * How long a refused job and the worker that refused it each wait. The worker waits longer, so that another gets the
 * job.
 */
const REFUSAL = { jobMs: 100, workerMs: 1000 };

/** The options of `serveQueue`: how to stop the worker, and how it reports what it does. */
export interface ServeOptions {
  /** Stops the worker when it aborts. The job under way goes back on the queue. */
  readonly signal: AbortSignal;
  /** Gets a line for each job that is done, refused or failed, and for a lost connection. */
  readonly logger?: Logger;
  /**
   * Builds the pipeline anew, when a run's jobs are for another. Give it if the tables are listed, as by `each_table`, so
   * that the worker follows when one appears or goes.
   */
  readonly rebuild?: () => Promise<Pipeline>;
  /** Called once the worker is connected and takes jobs. */
  readonly onReady?: () => void;
  /** How many milliseconds a worker may be silent before its job is given to another. The default is ten seconds. */
  readonly lockMs?: number;
}

/**
 * Makes this process a worker for the runs of a pipeline that are started with `runOnQueue`. It does their jobs one at
 * a time, and resolves once `signal` has aborted. It rejects with a coded error if it can't start, or if Redis denies
 * it a command.
 *
 * @example
 * const stop = new AbortController();
 * process.once('SIGTERM', () => stop.abort());
 * await serveQueue(pipeline, 'redis://localhost:6379', { signal: stop.signal });
 */
export async function serveQueue(pipeline: Pipeline, url: string, options: ServeOptions): Promise<void> {
  const { signal, logger, lockMs = LOCK_MS } = options;
  let [identity, jobs] = [await pipeline.identity(), await pipeline.openWorker()];
  const connection = await connect(url, true, logger);
  let lastRefused: string | undefined;
  let lastRebuilt: string | undefined;
  let withdraw: (() => void) | undefined;
  let current = Promise.resolve();

  /** Takes up the pipeline as it is now, if that is the one that a job is for. It tries once for each run. */
  async function follow({ pipeline: wanted, run }: Job): Promise<void> {
    if (!options.rebuild || wanted === identity.hash || lastRebuilt === run) return;
    const rebuilt = await options.rebuild();
    lastRebuilt = run;
    const now = await rebuilt.identity();
    if (now.hash !== wanted) return;
    const earlier = jobs;
    [identity, jobs] = [now, await rebuilt.openWorker()];
    await earlier.close();
    withdraw?.();
    withdraw = await announce(connection, worker, now.hash);
  }

  async function handle(job: QueuedJob<Job>, token?: string): Promise<void> {
    const { run, step, index } = job.data;
    try {
      await follow(job.data);
      await jobs.work(job.data, signal);
      logger?.log('info', `${step} ${index + 1} is done`);
    } catch (error) {
      const code = codeOf(error);
      if (code === 'PIPELINE_MISMATCH' || signal.aborted) {
        if (!signal.aborted && lastRefused !== run)
          logger?.log(
            'warning',
            'refused the jobs of a run that has another pipeline, other params, other code or another release',
          );
        lastRefused = run;
        if (connection.status === 'ready') await job.moveToDelayed(Date.now() + REFUSAL.jobMs, token);
        await setTimeout(REFUSAL.workerMs, undefined, { signal }).catch(() => undefined);
        throw new DelayedError();
      }
      logger?.log('warning', `${step} ${index + 1} failed: ${(error as Error).message}`);
      // Redis stores the reason. Only coded failures are included, since another error's message may hold a row or a
      // secret.
      const reason = JSON.stringify(
        isFailure(error) ? { code, message: error.message, file: error.file } : {},
      );
      throw code === 'RUN_NOT_FOUND' ? new UnrecoverableError(reason) : new Error(reason);
    }
  }

  const worker = new Worker<Job>(queueOf(identity), (job, token) => (current = handle(job, token)), {
    ...(await queueOptions(connection)),
    lockDuration: lockMs,
    stalledInterval: lockMs / 4,
    maxStalledCount: MOST_STALLS,
    runRetryDelay: 1000,
  });
  // BullMQ retries after any error. That can't help when the ACL denies a command, so the worker then stops.
  const denied = new AbortController();
  worker.on('error', (error) => {
    if (isDenied(error)) denied.abort(redisFailure(error));
    logger?.log('debug', `the queue reported ${codeOf(error) ?? error.name}`);
  });
  const stops = [signal, denied.signal];
  try {
    withdraw = await worker
      .waitUntilReady()
      .then(() => announce(connection, worker, identity.hash))
      .catch((error: unknown) => Promise.reject(redisFailure(error)));
    options.onReady?.();
    if (!stops.some(({ aborted }) => aborted)) await Promise.race(stops.map((stop) => once(stop, 'abort')));
    await current.catch(() => undefined);
    denied.signal.throwIfAborted();
  } finally {
    withdraw?.();
    await worker.close(true);
    connection.disconnect();
    await jobs.close();
  }
}

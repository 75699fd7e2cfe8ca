import type { Task, WorkerPool } from './contracts/worker-pool.js';

type TaskFunction = (input: never) => unknown;

/**
 * Returns a function that names a module's exports as typed tasks for a `WorkerPool`, without loading the
 * module. Give `url` and `load` in place of a URL, and the tasks also run in a bundle, where the module is no file.
 *
 * @example
 * const task = tasksOf({ url: () => new URL('./worker.js', import.meta.url), load: () => import('./worker.js') });
 * await context.workers.run(task('decode'), input);
 */
export function tasksOf<Module extends Record<string, TaskFunction>>(
  module: URL | { url: () => URL; load: () => Promise<Module> },
) {
  const { url, load } = 'href' in module ? { url: () => module, load: undefined } : module;
  return <Name extends keyof Module & string>(
    name: Name,
  ): Task<Parameters<Module[Name]>[0], Awaited<ReturnType<Module[Name]>>> => ({
    get module() {
      return url().href;
    },
    name,
    load,
  });
}

const modules = new Map<unknown, Promise<Record<string, TaskFunction>>>();

/**
 * A `WorkerPool` that runs every task on the calling thread. Use it in tests, or for work too small to send
 * to a worker.
 */
export const thisThread: WorkerPool = {
  size: 1,
  async run<Input, Output>(task: Task<Input, Output>, input: Input) {
    const key = task.load ?? task.module;
    const loading =
      modules.get(key) ?? ((task.load?.() ?? import(task.module)) as Promise<Record<string, TaskFunction>>);
    modules.set(key, loading);
    return (await loading)[task.name](input as never) as Output;
  },
};

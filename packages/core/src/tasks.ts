import type { Task, WorkerPool } from './contracts/worker-pool.js';

type TaskFunction = (input: never) => unknown;

/** Names the tasks of a module without loading it: `tasksOf<typeof import('./x.js')>(url)('name')`. */
export function tasksOf<Module extends Record<string, TaskFunction>>(module: URL) {
  return <Name extends keyof Module & string>(
    name: Name,
  ): Task<Parameters<Module[Name]>[0], Awaited<ReturnType<Module[Name]>>> => ({ module: module.href, name });
}

const modules = new Map<string, Promise<Record<string, TaskFunction>>>();

/** Runs every task on the calling thread. */
export const thisThread: WorkerPool = {
  size: 1,
  async run<Input, Output>({ module, name }: Task<Input, Output>, input: Input) {
    const loading = modules.get(module) ?? (import(module) as Promise<Record<string, TaskFunction>>);
    modules.set(module, loading);
    return (await loading)[name](input as never) as Output;
  },
};

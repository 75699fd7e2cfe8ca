/**
 * A task names a function that a module exports, so that any thread can load and run it. The function takes
 * and returns plain data. An error that it throws keeps its message and its own properties, but not its
 * class.
 */
export interface Task<Input, Output> {
  /** The module's URL. */
  readonly module: string;
  readonly name: string;
  /** Imports the module on the calling thread, in a way that a bundler can follow. It can't be sent to another. */
  readonly load?: () => Promise<object>;
  /** This member is never set. It only carries the function's types. */
  readonly signature?: (input: Input) => Output;
}

/**
 * A worker pool runs CPU-heavy tasks on other threads. Components get the run's pool as `context.workers`.
 */
export interface WorkerPool {
  /** How many tasks can run at once. */
  readonly size: number;

  /**
   * Announces tasks with this many bytes of input, so that the pool can start its threads before they arrive.
   */
  expect?(bytes: number): void;
  /**
   * Runs a task on a worker or, while the run is still small, on the calling thread. The typed arrays in
   * the input and the output are moved rather than copied: the sender must own their whole buffers, and
   * must not use them again.
   */
  run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output>;
}

/**
 * A function that a module exports, named so that any thread can load it. It takes and gives plain data,
 * and an error that it throws keeps its message and its own properties, but not its class.
 */
export interface Task<Input, Output> {
  /** The module's URL. */
  readonly module: string;
  readonly name: string;
  /** Never set. It carries the types. */
  readonly signature?: (input: Input) => Output;
}

export interface WorkerPool {
  /** How many tasks can run at once. */
  readonly size: number;

  /** Says that tasks with this much input are coming, so that its threads can start meanwhile. */
  expect?(bytes: number): void;
  /**
   * Runs a task on a worker or, while the run is still small, on the calling thread. The typed arrays in
   * the input and the output are moved rather than copied: the sender must own their whole buffers, and
   * must not use them again.
   */
  run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output>;
}

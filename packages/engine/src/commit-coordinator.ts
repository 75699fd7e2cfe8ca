import type { SinkWriter } from '@rowmill/core';
import type { Outcome } from './outcome.js';

/** Sees to it that every writer of a run ends in a commit or an abort, and none commits until all are prepared. */
export class CommitCoordinator {
  readonly #open: SinkWriter[] = [];
  #isOver = false;

  constructor(private readonly outcome: Outcome) {}

  async enlist(writer: SinkWriter): Promise<void> {
    this.#open.push(writer);
    // A sink that ignored a cancellation can finish opening after the run has ended.
    if (this.#isOver) await this.abortTheRest();
  }

  async prepare(): Promise<void> {
    for (const writer of this.#open) await writer.prepare?.();
  }

  async commit(): Promise<void> {
    while (this.#open.length > 0) {
      await this.#open[0].commit();
      this.#open.shift();
    }
  }

  /** Aborts each writer that has not committed. */
  async abortTheRest(): Promise<void> {
    this.#isOver = true;
    for (const writer of this.#open.splice(0)) await this.outcome.cleanUp(() => writer.abort());
  }
}

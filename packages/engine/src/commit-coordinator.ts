import type { Context, DeadLetter, DeadLetterStore, DeadLetterWriter, SinkWriter } from '@rowmill/core';
import type { Outcome } from './outcome.js';

/**
 * Sees to it that every writer of a run ends in a commit or an abort, that none commits until all are
 * prepared, and that dead letters are durable before the rows beside them and taken back with them.
 */
export class CommitCoordinator {
  readonly #open: SinkWriter[] = [];
  #letters?: DeadLetterWriter;
  #isOver = false;

  constructor(
    private readonly outcome: Outcome,
    private readonly deadLetter?: DeadLetterStore,
  ) {}

  async enlist(writer: SinkWriter): Promise<void> {
    this.#open.push(writer);
    // A sink that ignored a cancellation can finish opening after the run has ended.
    if (this.#isOver) await this.abortTheRest();
  }

  async keep(letters: readonly DeadLetter[], context: Context): Promise<void> {
    if (letters.length === 0) return;
    this.#letters ??= await this.deadLetter?.open(context);
    await this.#letters?.write(letters);
  }

  /** Commits the rows so far, if the writer does that, and tells whether it did. */
  async commitBatch(writer: SinkWriter): Promise<boolean> {
    if (!writer.commitBatch) return false;
    await this.#letters?.prepare();
    await writer.commitBatch();
    this.#letters?.commit();
    return true;
  }

  async prepare(): Promise<void> {
    for (const writer of this.#open) await writer.prepare?.();
    await this.#letters?.prepare();
  }

  async commit(): Promise<void> {
    while (this.#open.length > 0) {
      await this.#open[0].commit();
      this.#open.shift();
    }
    this.#letters?.commit();
  }

  /** Aborts each writer that has not committed. */
  async abortTheRest(): Promise<void> {
    this.#isOver = true;
    for (const writer of this.#open.splice(0)) await this.outcome.cleanUp(() => writer.abort());
    const letters = this.#letters;
    this.#letters = undefined;
    if (letters) await this.outcome.cleanUp(() => letters.close());
  }
}

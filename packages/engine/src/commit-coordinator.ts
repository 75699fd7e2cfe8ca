import {
  codeOf,
  type Context,
  type DeadLetter,
  type DeadLetterStore,
  type DeadLetterWriter,
  type SinkWriter,
  type Transaction,
} from '@rowmill/core';
import type { Ledger } from './ledger.js';
import type { Outcome } from './outcome.js';

/** Something that commits or aborts, and the tables whose rows it decides. */
interface Party<Work> {
  readonly work: Work;
  readonly ledgers: Ledger[];
}

/**
 * Sees to it that every writer and transaction of a run ends in a commit or an abort, that none commits until
 * all are prepared, and that dead letters are durable before the rows beside them and taken back with them.
 */
export class CommitCoordinator {
  readonly #writers: Party<SinkWriter>[] = [];
  readonly #transactions = new Map<object, Party<Transaction>>();
  #letters?: DeadLetterWriter;
  #isOver = false;

  constructor(
    private readonly outcome: Outcome,
    private readonly deadLetter: DeadLetterStore | undefined,
    private readonly tables: readonly string[],
  ) {}

  async enlist(writer: SinkWriter, ledger: Ledger): Promise<void> {
    this.#writers.push({ work: writer, ledgers: [ledger] });
    // A sink that ignored a cancellation can finish opening after the run has ended.
    if (this.#isOver) await this.abortTheRest();
  }

  async share<Shared extends Transaction>(
    key: object,
    open: () => Promise<Shared>,
    ledger: Ledger,
  ): Promise<Shared> {
    const party = this.#transactions.get(key) ?? { work: await open(), ledgers: [] };
    this.#transactions.set(key, party);
    party.ledgers.push(ledger);
    if (this.#isOver) await this.abortTheRest();
    return party.work as Shared;
  }

  async keep(letters: readonly DeadLetter[], context: Context): Promise<void> {
    this.#letters ??= await this.deadLetter?.open(context, this.tables);
    await this.#letters?.write(letters);
  }

  /** Commits the rows so far, and leaves everything open for more. */
  async commitBatch(): Promise<void> {
    for (const { work } of this.#writers) await work.checkpoint?.();
    await this.#letters?.prepare();
    await this.#commitTransactions();
    for (const { ledgers } of this.#writers) ledgers[0].commit();
    this.#letters?.commit();
  }

  async prepare(): Promise<void> {
    for (const { work, ledgers } of this.#writers) await ledgers[0].answerFor(async () => work.prepare?.());
    await this.#letters?.prepare();
  }

  /** Transactions go first, since they can still be refused. */
  async commit(): Promise<void> {
    await this.#commitTransactions();
    for (let party; (party = this.#writers.at(0)); this.#writers.shift()) {
      const { work, ledgers } = party;
      await ledgers[0].answerFor(() => work.commit());
      ledgers[0].commit();
      this.#letters?.commit();
    }
    this.#letters?.commit();
  }

  /** Aborts each writer that has not committed, and ends the transactions. */
  async abortTheRest(): Promise<void> {
    this.#isOver = true;
    for (const { work } of this.#writers.splice(0)) await this.outcome.cleanUp(() => work.abort());
    for (const [key, { work }] of this.#transactions) {
      this.#transactions.delete(key);
      await this.outcome.cleanUp(() => work.close());
    }
    const letters = this.#letters;
    this.#letters = undefined;
    if (letters) await this.outcome.cleanUp(() => letters.close());
  }

  async #commitTransactions(): Promise<void> {
    for (const { work, ledgers } of this.#transactions.values()) {
      await ledgers[0]
        .answerFor(() => work.commit())
        .catch((error: unknown) => {
          // The rows may be in although the answer was lost, and their letters must not be lost with it.
          if (codeOf(error) === 'CONNECTION_FAILED') this.#letters?.commit();
          throw error;
        });
      for (const ledger of ledgers) ledger.commit();
      this.#letters?.commit();
    }
  }
}

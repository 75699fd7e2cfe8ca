// A commit has one order, whether it is of one batch or of a whole run, and whether its rows came from here or from workers:
//
//   1. Each writer prepares, and may give a committable. At a table's end they then finish, from the last to the first.
//   2. The dead letters are made durable.
//   3. The transactions commit, with the state that they hold. They go first, since they can still be refused.
//      One that holds a cursor follows those that hold rows made from that table's.
//   4. Other state, and the journal, record the committables. From here on, the next run would publish them.
//   5. Each writer commits.
//   6. The committables are forgotten.
//
// Dead letters are taken back after a failure, unless it may have left any row published or recorded.
import type { Context, DeadLetterWriter, SinkWriter } from '@rowmill/core';
import type { Committable, Transaction } from '@rowmill/core/advanced';
import type { Outcome } from '../execute/outcome.js';
import { SharedResources } from '../execute/shared-resources.js';
import { commitOrder } from '../plan/commit-order.js';
import type { Plan } from '../plan/plan.js';
import type { ReplacedRows } from '../replay/replaced-rows.js';
import type { Ledger } from '../rows/ledger.js';
import type { TableState } from '../state/table-state.js';
import { isInDoubt } from './in-doubt.js';
import type { Journal } from './journal.js';

/** One table's part in a commit. */
export interface Participant {
  readonly writer: SinkWriter;
  readonly ledger: Ledger;
  /** Only if the table saves state. */
  readonly state?: TableState;
  /** Gives what the writer replaces, if a replay may need to know. */
  readonly replaced: () => ReplacedRows | undefined;
}

interface Progress {
  committable?: Committable;
  /** Its committable may be on record, so what it prepared must be left for the next run rather than aborted. */
  isRecorded?: boolean;
  /** How many dead letters had been repeated when the run was noted as the latest. */
  notedRepeats?: number;
}

/** Sees to it that every writer and transaction of a run ends in a commit or an abort, and that none commits until all are prepared. */
export class CommitCoordinator {
  /** Set for a run of several tables that can keep a journal. */
  journal?: Journal;

  /** Those that have not committed yet. */
  readonly #open = new Map<Participant, Progress>();
  readonly #transactions = new SharedResources<Transaction>();
  readonly #enlisted = new Map<Transaction, Set<Ledger>>();
  #letters?: DeadLetterWriter;
  #committing?: Promise<void>;
  #hasLeftWork = false;
  #isOver = false;

  constructor(
    private readonly plan: Plan,
    private readonly outcome: Outcome,
  ) {}

  /** Whether a failed commit has left prepared output for the next run to publish. */
  get hasLeftWork(): boolean {
    return this.#hasLeftWork;
  }

  /** Whether any writer has still to commit. */
  get hasWriters(): boolean {
    return this.#open.size > 0;
  }

  async join(participant: Participant): Promise<void> {
    this.#open.set(participant, {});
    // A sink that ignored a cancellation can finish opening after the run has ended.
    if (this.#isOver) await this.abortTheRest();
  }

  /** Gives a table the transaction of this key, as `SinkContext.enlist` does. */
  async enlist<Shared extends Transaction>(
    key: object,
    open: () => Promise<Shared>,
    ledger: Ledger,
  ): Promise<Shared> {
    const transaction = await this.#transactions.share(key, open);
    this.#enlisted.set(transaction, (this.#enlisted.get(transaction) ?? new Set<Ledger>()).add(ledger));
    return transaction;
  }

  /** The run's dead letter, which is opened for its first rejected row. */
  async letters(context: Context): Promise<DeadLetterWriter | undefined> {
    return (this.#letters ??= await this.plan.deadLetter?.open(context));
  }

  /** Commits one table's rows so far, and leaves everything open for more. */
  async commitBatch(participant: Participant): Promise<void> {
    const { writer, ledger, state } = participant;
    await writer.checkpoint?.();
    ledger.throwIfFailed();
    await this.#letters?.prepare();
    await this.#noteLatest(participant);
    // A save that fails may still have happened. If it hasn't, the same letters come again, and are kept once.
    if (state) this.#letters?.commit();
    if (state?.isInTransaction) await state.saveBatch();
    await this.#commitTransactions();
    if (state && !state.isInTransaction) await state.saveBatch();
    // A checkpointed file's rows are safe by now, but not yet for anyone to see.
    if (!state) ledger.commit();
    ledger.changes = writer.changes;
    this.#letters?.commit();
  }

  /** Prepares a table's writer, if it has one. The table must have no more rows. */
  async prepare(ledger: Ledger): Promise<void> {
    const found = [...this.#open].findLast(([participant]) => participant.ledger === ledger);
    if (!found) return;
    const [{ writer }, progress] = found;
    const committable = await writer.prepare?.();
    if (ledger.table.output?.committer && typeof committable === 'string') progress.committable = committable;
    // A writer may report something as it prepares, for which `halt_on` stops the run.
    ledger.throwIfFailed();
  }

  /** Has the prepared writers finish, and makes the dead letters durable. It is the last step that a cancellation can stop. */
  async finish(): Promise<void> {
    for (const { writer, ledger } of [...this.#open.keys()].reverse()) {
      await ledger.answerFor(async () => writer.finish?.());
      // A writer may report on another table, such as a key that it could not add.
      for (const other of this.#open.keys()) other.ledger.throwIfFailed();
    }
    await this.#letters?.prepare();
  }

  /** Gives what a table's writer has prepared, for the caller to record. It is then left for the next run rather than aborted. */
  entrust(table: string): Committable | undefined {
    const [, progress] = [...this.#open].find(([{ ledger }]) => ledger.table.name === table) ?? [];
    if (progress?.committable !== undefined) progress.isRecorded = true;
    return progress?.committable;
  }

  /** Publishes the rows of all the writers, which must be prepared, as the dead letters must. */
  commit(): Promise<void> {
    return (this.#committing = this.#commit([...this.#open]));
  }

  /** Aborts each writer that has not committed, and ends the transactions and the dead letter. */
  async abortTheRest(): Promise<void> {
    this.#isOver = true;
    await this.#committing?.catch(() => undefined);
    const open = [...this.#open];
    this.#open.clear();
    for (const [{ writer }, { isRecorded }] of open) {
      if (isRecorded) this.#hasLeftWork = true;
      else await this.outcome.cleanUp(() => writer.abort());
    }
    for (const transaction of this.#transactions.end()) await this.outcome.cleanUp(() => transaction.close());
    const letters = this.#letters;
    this.#letters = undefined;
    if (letters) await this.outcome.cleanUp(() => letters.close());
  }

  async #commit(all: readonly (readonly [Participant, Progress])[]): Promise<void> {
    const save = async (isInTransaction: boolean) => {
      for (const [{ state, ledger }, progress] of all) {
        if (state?.isInTransaction !== isInTransaction) continue;
        this.#letters?.commit();
        progress.isRecorded = progress.committable !== undefined;
        await ledger.answerFor(() => state.saveEnd(progress.committable));
      }
    };
    for (const [participant] of all) await this.#noteLatest(participant);
    await save(true);
    await this.#commitTransactions();
    await save(false);
    const isJournalled = await this.#writeJournal(all);
    for (const [participant] of all) {
      const { writer, ledger } = participant;
      await ledger.answerFor(() => writer.commit());
      this.#open.delete(participant);
      ledger.commit();
      ledger.changes = writer.changes;
      this.#letters?.commit();
    }
    this.#letters?.commit();
    for (const [{ state }] of all) await state?.published();
    if (isJournalled) await this.journal?.clear();
  }

  /** The committables of tables with state are in that state, and must not be published without it. */
  async #writeJournal(all: readonly (readonly [Participant, Progress])[]): Promise<boolean> {
    const listed = all.filter(([{ state }, { committable }]) => !state && committable !== undefined);
    if (!this.journal || listed.length === 0) return false;
    const committables = listed.map(
      ([{ ledger }, { committable }]) => [ledger.table.name, committable as string] as const,
    );
    if (!(await this.journal.write(listed[0][0].ledger.run.id, committables))) return false;
    for (const [, progress] of listed) progress.isRecorded = true;
    this.#letters?.commit();
    return true;
  }

  async #commitTransactions(): Promise<void> {
    const keys: unknown[] = this.#enlisted.size > 1 ? commitOrder(this.plan.tables).keys : [];
    const turnOf = ([{ table }]: Set<Ledger>) => keys.indexOf(table.output?.sink.transactionKey);
    const inTurn = [...this.#enlisted].sort(([, a], [, b]) => turnOf(a) - turnOf(b));
    for (const [transaction, ledgers] of inTurn) {
      const [first] = ledgers;
      await first
        .answerFor(() => transaction.commit())
        .catch((error: unknown) => {
          // The rows may be in although the answer was lost, and their letters must not be lost with it.
          if (isInDoubt(error)) this.#letters?.commit();
          throw error;
        });
      for (const ledger of ledgers) ledger.commit();
      this.#letters?.commit();
    }
  }

  async #noteLatest(participant: Participant): Promise<void> {
    const { table, run } = participant.ledger;
    const [{ workspace }, progress] = [this.plan.settings, this.#open.get(participant)];
    if (table.latestRun === undefined || !workspace || !progress) return;
    const replaced = participant.replaced()?.marks;
    const repeated = (replaced && this.#letters?.repeated) ?? new Set<string>();
    if (progress.notedRepeats === repeated.size) return;
    const { writeLatestRun } = await import('../state/latest-run.js');
    await writeLatestRun(workspace, table.latestRun, table.destination, run.id, replaced, repeated);
    progress.notedRepeats = repeated.size;
  }
}

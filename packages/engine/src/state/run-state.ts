import { cannotGoOn, type Context, counted, type ReadContext, type ValidationResult } from '@rowmill/core';
import type { Ledger } from '../ledger.js';
import type { RunOptions, Settings, Table } from '../options.js';
import { NO_ROWS } from '../run-result.js';
import type { Attempts } from './attempts.js';
import { type Head, loadState, type SavedState } from './format.js';
import { publish, type Receipts } from './journal.js';
import { Memory } from './memory.js';
import { StateWriter } from './state-writer.js';
import { openStore } from './stores.js';

export interface Circumstances {
  readonly table: Table;
  readonly settings: Settings;
  readonly options: RunOptions;
  readonly attempts: Attempts;
  readonly ledger: Ledger;
  readonly validation: ValidationResult;
}

/** The state of a lone table that has a checkpoint, or a source that reads only what is new. */
export class RunState {
  readonly memory: Memory;
  readonly isCheckpointed: boolean;
  /** An earlier attempt finished this very run, but never heard so. */
  readonly isDone: boolean;
  readonly #writer?: StateWriter;
  #last: Partial<Head> = {};

  private constructor(
    private readonly about: Circumstances,
    store: StateWriter['store'],
    saved?: SavedState,
  ) {
    const { table, settings, options, attempts } = about;
    const head = saved?.head;
    const savesAny = options.maxRecords === undefined;
    this.isCheckpointed = savesAny && settings.checkpoint === true;
    this.isDone =
      head?.isFinished === true &&
      head.run === attempts.run &&
      attempts.messagesAt(head.sequence) !== undefined;
    const resumed = savesAny && (!head?.isFinished || this.isDone) ? head : undefined;
    const goesOn =
      resumed !== undefined || (this.isCheckpointed && head !== undefined && !table.source.increments);
    if (goesOn && !this.isDone && (head?.fingerprint !== settings.fingerprint || !this.isCheckpointed))
      throw cannotGoOn(
        'SOURCE_CHANGED',
        'the pipeline has changed since its checkpoint, in a way that affects the rows',
      );

    this.memory = new Memory(saved, goesOn);
    this.#takeUp(resumed);
    if (savesAny)
      this.#writer = new StateWriter(store, { name: settings.name ?? '', run: attempts.run }, resumed);
  }

  static async open(about: Circumstances, context: Context): Promise<RunState> {
    const { table, settings, options, attempts } = about;
    const isReadOnly = options.maxRecords !== undefined;
    const store = await openStore(table, settings, context, isReadOnly);
    const restarts = options.restart && !attempts.earlier;
    if (restarts && !isReadOnly) await store.clear();
    const saved = restarts ? undefined : await loadState(store);
    if (saved?.head.receipts && !isReadOnly) {
      const { head } = saved;
      if (!(await publish(head.receipts ?? [], [table])))
        throw cannotGoOn(
          'STATE_INVALID',
          'the file that the last run wrote is gone, and may never have been published',
        );
      await new StateWriter(store, head, head).save({ ...head, receipts: undefined });
    }
    return new RunState(about, store, saved);
  }

  /** What the table's context gains. */
  get lent(): Pick<ReadContext, 'history' | 'checkpoint' | 'notes'> {
    const { history, checkpoint, notes } = this.memory;
    if (this.isCheckpointed) return { history, checkpoint, notes };
    return this.about.table.source.increments ? { history } : {};
  }

  /** Commits with the rows so far. With receipts, the run is finished once those are published. */
  async save(receipts?: Receipts): Promise<void> {
    const { settings, attempts, ledger, validation } = this.about;
    const { memory } = this;
    if (!this.#writer) return;
    const isFinished = receipts !== undefined;
    this.#last = {
      isFinished,
      fingerprint: settings.fingerprint,
      bookmark: this.isCheckpointed ? memory.bookmark : undefined,
      rows: ledger.totals,
      summary: memory.summary,
      receipts: receipts?.length ? receipts : undefined,
    };
    attempts.keepMessages(this.#writer.nextSequence, validation);
    await this.#writer.save(this.#last, memory.takeRecords(isFinished), isFinished);
  }

  async forgetReceipts(): Promise<void> {
    if (this.#last.receipts) await this.#writer?.save({ ...this.#last, receipts: undefined });
  }

  #takeUp(resumed?: Head): void {
    const { attempts, ledger, validation, settings } = this.about;
    const rows = resumed?.rows ?? NO_ROWS;
    if (resumed && !attempts.earlier)
      settings.logger?.log(
        'warning',
        `resuming after the ${counted(rows.read, 'row')} that an earlier run read`,
      );
    attempts.earlier ??= rows;
    attempts.found = resumed?.sequence ?? 0;
    attempts.run = resumed?.run ?? attempts.run;
    ledger.resume(attempts.earlier, rows);
    const messages = attempts.messagesAt(attempts.found);
    if (messages) validation.merge(messages);
  }
}

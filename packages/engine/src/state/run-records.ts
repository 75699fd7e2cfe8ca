import { type Context, quoted, RowmillError } from '@rowmill/core';
import type { Records } from '../commit-coordinator.js';
import type { RunOptions, Settings, Table } from '../options.js';
import { keepsState } from '../verify.js';
import type { Attempts } from './attempts.js';
import type { Journal, Receipts } from './journal.js';
import type { Circumstances, RunState } from './run-state.js';

/** All that a run keeps about itself: its lock, its state, its journal, and that it was the latest. */
export class RunRecords implements Records {
  state?: RunState;
  #journal?: Journal;
  #unlock?: () => Promise<void>;
  #isJournalled = false;
  #isMarkedLatest = false;

  constructor(
    private readonly tables: readonly Table[],
    private readonly settings: Settings,
    private readonly options: RunOptions,
    private readonly attempts: Attempts,
  ) {}

  get isResumable(): boolean {
    return this.state !== undefined && this.options.maxRecords === undefined;
  }

  /** A run with state is locked by its name, and the next finishes what it leaves. */
  get owner(): string | undefined {
    const { name, isReplay } = this.settings;
    if (!keepsState(this.tables, this.settings) || this.options.maxRecords !== undefined) return undefined;
    return isReplay ? `${name} replay` : name;
  }

  async lock(): Promise<void> {
    const { name, workspace, allowsOverlap } = this.settings;
    if (name === undefined || !workspace || allowsOverlap) return;
    this.#unlock = await workspace.lock(name);
    if (!this.#unlock)
      throw new RowmillError(
        'ALREADY_RUNNING',
        `the pipeline ${quoted(name)} is already running. Wait for it, or stop it.`,
      );
  }

  /** Finishes what the last run left, and reads the first table's state. */
  async open(first: Pick<Circumstances, 'ledger' | 'validation'>, context: Context): Promise<void> {
    const { tables, settings, options, attempts } = this;
    if (tables.length > 1) this.#journal = new (await import('./journal.js')).Journal(tables, settings);
    await this.#journal?.finishEarlier(options.restart);
    if (!keepsState(tables, settings)) return;
    const { RunState } = await import('./run-state.js');
    this.state = await RunState.open({ ...first, table: tables[0], settings, options, attempts }, context);
  }

  async save(receipts?: Receipts): Promise<void> {
    const { tables, settings } = this;
    if (
      !this.#isMarkedLatest &&
      tables.length === 1 &&
      tables[0].sink?.overridesRows &&
      settings.deadLetter &&
      !settings.isReplay
    )
      await new (await import('./stores.js')).LatestRun(settings).write(this.attempts.run);
    this.#isMarkedLatest = true;
    await this.state?.save(receipts);
  }

  async journal(receipts: Receipts): Promise<boolean> {
    return (this.#isJournalled = (await this.#journal?.write(this.attempts.run, receipts)) ?? false);
  }

  async published(): Promise<void> {
    await this.state?.forgetReceipts();
    if (this.#isJournalled) await this.#journal?.clear();
  }

  async unlock(): Promise<void> {
    await this.#unlock?.();
  }
}

import { type Logger, quoted } from '@rowmill/core';
import {
  cannotGoOn,
  type Committable,
  counted,
  type Phase,
  type SourceState,
  type StateContext,
  type StateStore,
} from '@rowmill/core/advanced';
import type { TableAttempts } from '../execute/attempts.js';
import type { RunOptions } from '../options.js';
import type { Plan, StatePlan } from '../plan/plan.js';
import { appendsVersions } from '../plan/version-key.js';
import type { Ledger } from '../rows/ledger.js';
import { NO_ROWS } from '../run-result.js';
import { type Head, loadState, type SavedState } from './format.js';
import { OperatorState } from './operator-state.js';
import { SeenVersions } from './seen-versions.js';
import { SourcePosition } from './source-position.js';
import { StateWriter } from './state-writer.js';
import { keyOf, openStore } from './stores.js';

/** What a table's state is opened with. */
export interface StateSurroundings {
  readonly plan: Plan;
  readonly options: RunOptions;
  readonly ledger: Ledger;
  readonly attempts: TableAttempts;
  readonly context: StateContext;
}

/** The saved state of a table that has a checkpoint, or whose source reads only what is new. */
export class TableState {
  readonly phase: Phase;
  /** An earlier attempt of this very run committed the whole table. */
  readonly isDone: boolean;
  /** Whether any earlier run has saved it. */
  readonly isSaved: boolean;
  /** Whether it is saved with the commit of the sink's transaction, rather than at once. */
  readonly isInTransaction: boolean;
  readonly operators: OperatorState;
  /** Only with a checkpoint. */
  readonly position?: SourcePosition;
  /** Only if an overlapping source feeds a sink that appends. */
  readonly versions?: SeenVersions;
  /** What the table's source sees of it. */
  readonly forSource: SourceState;

  readonly #writer?: StateWriter;
  #summary?: string;
  #last?: Parameters<StateWriter['save']>[0];

  private constructor(
    private readonly around: StateSurroundings,
    readonly store: StateStore,
    private readonly saved?: SavedState,
  ) {
    const { ledger, attempts, options } = around;
    const { table } = ledger;
    const { isCheckpointed, isReadOnly, fingerprint } = table.state as StatePlan;
    const head = saved?.head;
    this.isSaved = head !== undefined;
    this.isInTransaction = table.output?.sink.openState !== undefined;
    this.isDone = head?.isFinished === true && attempts.hasSaved(head);
    this.phase = phaseOf(head, table.state as StatePlan, table.source.increments !== undefined);
    const goesOn = this.phase === 'resume' || this.phase === 'finished';
    if (goesOn && !this.isDone && (head?.fingerprint !== fingerprint || !isCheckpointed))
      throw cannotGoOn(
        'SOURCE_CHANGED',
        'the pipeline has changed since its checkpoint, in a way that affects the rows',
      );

    this.operators = new OperatorState(saved?.records ?? [], goesOn);
    if (isCheckpointed) this.position = new SourcePosition(goesOn ? head?.offset : undefined);
    if (appendsVersions(table)) this.versions = new SeenVersions(table, saved?.records ?? [], goesOn);
    this.#summary = head?.summary;
    this.forSource = {
      phase: this.phase,
      cursor: this.operators.cursor,
      hasMoved: options.sourceMoved === true,
      versions: this.versions,
      setCursor: (cursor, summary) => {
        this.operators.setCursor(cursor);
        this.#summary = around.plan.settings.redactor?.redact(summary) ?? summary;
      },
    };
    const resumed = this.phase === 'resume' || this.isDone ? head : undefined;
    this.#takeUp(resumed, around.context.logger);
    if (!isReadOnly) this.#writer = new StateWriter(store, keyOf(table), resumed);
  }

  /** Reads the state, and first finishes the commit that its last run had prepared. */
  static async open(around: StateSurroundings): Promise<TableState> {
    const { plan, options, ledger, attempts, context } = around;
    const { table } = ledger;
    const { isReadOnly, purpose } = table.state as StatePlan;
    const store = await openStore(plan, table, context, isReadOnly);
    const restarts = options.restart && !attempts.earlier;
    if (restarts && !isReadOnly) await store.clear();
    const saved = restarts ? undefined : await loadState(store);
    if (!saved || isReadOnly) return new TableState(around, store, saved);

    const { head } = saved;
    const { committer } = table.output ?? {};
    for (const [, committable] of head.committables ?? []) {
      if (!(await committer?.commit(committable)))
        throw cannotGoOn(
          'STATE_INVALID',
          'the file that the last run wrote is gone, and may never have been published',
        );
    }
    // A replay writes a new file each time, so the last one may well be gone.
    if (head.isFinished && purpose === 'run' && (await committer?.hasOutput()) === false)
      throw cannotGoOn('STATE_INVALID', 'the output is gone, with the rows that earlier runs loaded');

    const mustSave = !table.output?.sink.openState && (head.committables ?? head.destination === undefined);
    // The save that forgets the committables also makes state of version 1 this destination's.
    const state = new TableState(around, store, saved);
    if (mustSave)
      await new StateWriter(store, keyOf(table), head).amend({ ...head, committables: undefined });
    return state;
  }

  /** The id of the run that last saved it. */
  get savedRun(): string | undefined {
    return this.saved?.head.run;
  }

  /** Whether it saves anything. A run with a limit doesn't. */
  get saves(): boolean {
    return this.#writer !== undefined;
  }

  /** Saves the state of the rows so far, as unfinished. */
  saveBatch(): Promise<void> {
    return this.#save(false);
  }

  /** Saves the state as finished. With a committable, the next run first publishes that, unless `published` follows. */
  saveEnd(committable?: Committable): Promise<void> {
    return this.#save(true, committable);
  }

  /** For a table that an earlier run finished: saves the source's cursor if that has changed, as it does when the source has moved. */
  async saveCursor(): Promise<void> {
    const head = this.saved?.head;
    if (head && this.operators.hasNewCursor)
      await this.#writer?.save({ ...head, committables: undefined }, this.operators.takeRecords(true), true);
  }

  /** Saves the cursor of a killed run whose commit has just been finished. The source must not have begun. */
  async adoptCursor(run: string, cursor: unknown): Promise<void> {
    this.operators.setCursor(cursor);
    Object.assign(this.forSource, { cursor });
    await this.#writer?.save({ run }, this.operators.takeRecords(true), true);
  }

  async published(): Promise<void> {
    if (this.#last?.committables) await this.#writer?.amend({ ...this.#last, committables: undefined });
  }

  async #save(isFinished: boolean, committable?: Committable): Promise<void> {
    const { attempts, ledger } = this.around;
    if (!this.#writer) return;
    this.#last = {
      run: ledger.run.id,
      isFinished,
      fingerprint: ledger.table.state?.fingerprint,
      offset: this.position?.offset,
      rows: ledger.totals,
      summary: this.#summary,
      committables: committable === undefined ? undefined : [[ledger.table.name, committable]],
    };
    attempts.noteSave(this.#writer.nextSequence);
    const records = [this.operators, this.versions].flatMap((part) => part?.takeRecords(isFinished) ?? []);
    await this.#writer.save(this.#last, records, isFinished);
  }

  #takeUp(resumed: Head | undefined, logger: Logger): void {
    const { attempts, ledger, plan } = this.around;
    const rows = resumed?.rows ?? NO_ROWS;
    if (resumed && !attempts.earlier) {
      const which = plan.tables.length > 1 ? ` ${quoted(ledger.table.name)}` : '';
      logger.log(
        'warning',
        `resuming${which} after the ${counted(rows.read, 'row')} that an earlier run read`,
      );
    }
    attempts.earlier ??= rows;
    attempts.found = resumed?.sequence ?? 0;
    attempts.runId = resumed?.run ?? attempts.runId;
    ledger.resume(attempts.earlier, rows);
  }
}

/** A source that reads only what is new is never finished: each run starts afresh from its cursor. */
function phaseOf(
  head: Head | undefined,
  { isReadOnly, isCheckpointed }: StatePlan,
  hasIncrements: boolean,
): Phase {
  if (isReadOnly) return 'readOnly';
  if (head && !head.isFinished) return 'resume';
  return head && isCheckpointed && !hasIncrements ? 'finished' : 'fresh';
}

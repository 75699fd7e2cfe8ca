import type { Schema } from 'apache-arrow';
import { take } from '@rowmill/columns';
import { type Batch, quoted, RowmillError, type SinkContext, type SinkWriter } from '@rowmill/core';
import { counted, jsonNote, withCommas } from '@rowmill/core/advanced';
import type { LoadPlan } from '../contract/loading.js';
import type { TableName } from '../contract/queries.js';
import { BatchLoad } from './batch-load.js';
import type { Mode } from './modes/mode.js';
import { openMode } from './modes/open-mode.js';
import type { WriterSettings } from './modes/settings.js';
import { requireEmpty } from './require-empty.js';
import type { RunTransaction } from './run-transaction.js';
import { refusalOf } from './savepoint.js';
import { runStatements } from './statements.js';
import { widenColumns } from './widen-columns.js';

/** The writers of each transaction, in the order in which they are written. */
const writersOf = new WeakMap<RunTransaction, TableWriter[]>();

/** One run's work on one table. Its transaction commits or rolls back the rows. */
export class TableWriter implements SinkWriter {
  #hasRows = false;
  #isSettled = true;
  #hasRunBefore = false;
  #isFinished = false;
  #hasPostponed = false;
  /** What was changed before a column was last widened, when the mode was opened again. */
  #earlierChanges?: SinkWriter['changes'];
  /** The rows sent since the last commit, and how many of them the database says it stored. */
  #counts = { sent: 0, stored: 0 };

  private constructor(
    private readonly transaction: RunTransaction,
    private mode: Mode,
    private readonly settings: WriterSettings,
    private readonly context: SinkContext,
    /** All the writers of the transaction that have not run their `after`, this one too. */
    private readonly all: TableWriter[],
  ) {
    all.push(this);
  }

  /** Creates or widens the table if it must. Earlier tables of the run may have written rows by now. */
  static async open(
    transaction: RunTransaction,
    table: TableName,
    schema: Schema,
    settings: WriterSettings,
    context: SinkContext,
  ): Promise<TableWriter> {
    const mode = await openMode(transaction, table, schema, settings, context);
    if (settings.requireEmpty) await requireEmpty(transaction, table, context);
    transaction.replacements.open(table, settings.mode === 'replace', context.sinks);
    const all = writersOf.get(transaction) ?? [];
    writersOf.set(transaction, all);
    return new TableWriter(transaction, mode, settings, context, all);
  }

  get plan(): LoadPlan {
    return this.mode.plan;
  }

  get changes(): SinkWriter['changes'] {
    const [earlier, now] = [this.#earlierChanges, this.mode.changes];
    if (!earlier || !now) return now;
    const sum = (kind: keyof typeof now) => earlier[kind] + now[kind];
    return { inserted: sum('inserted'), updated: sum('updated'), deleted: sum('deleted') };
  }

  async write(batch: Batch): Promise<void> {
    if (batch.numRows === 0) return;
    if (this.settings.widenColumns && !this.context.rowsAhead) await this.#widenFor(batch);
    this.#hasRows = true;
    await this.#begin();
    const { plan, mode, transaction, settings, context } = this;
    const { session } = transaction;
    // Rows that were put off come only once the source has ended, so by now it is known which rows it lacks.
    if (this.#hasPostponed)
      await session.awaiting(`the absent rows of the table ${quoted(plan.table.name)} to go`, async () =>
        mode.makeRoom?.(context.sinks.length === 1),
      );
    const mayPostpone = Boolean(mode.removeAbsent && context.postpone) && !this.#hasPostponed;
    const load = new BatchLoad(batch, plan, mode.loader, session, settings, context, mayPostpone);
    const { sent, stored, rejected, isDoomed, postponedFrom } = await load.run();
    this.#count(sent, stored);
    if (postponedFrom !== undefined) context.postpone?.(postponedFrom);
    this.#hasPostponed ||= postponedFrom !== undefined;
    if (rejected.length > 0 && !isDoomed)
      await mode.keep?.(take(batch, Uint32Array.from(rejected)), 'rejected');
  }

  /** Loads the rows of a query that gives at least one. The table takes all or none, and this resolves to whether it did. */
  async writeResult(query: string, countRows: () => Promise<number>): Promise<boolean> {
    this.#hasRows = true;
    await this.#begin();
    const { session } = this.transaction;
    let stored = 0;
    const refusal = await session.awaiting(
      `the table ${quoted(this.plan.table.name)} to take the staged rows`,
      () => refusalOf(session, async () => void (stored = (await this.mode.loader.loadResult?.(query)) ?? 0)),
    );
    if (!refusal) this.#count(await countRows(), stored);
    return !refusal;
  }

  async keep(batch: Batch, why: 'rejected' | 'unread' | 'postponed'): Promise<void> {
    await this.#begin();
    await this.mode.keep?.(batch, why);
  }

  async clear(batch: Batch): Promise<void> {
    await this.#begin();
    await this.mode.clear?.(batch);
  }

  async checkpoint(): Promise<void> {
    if (this.#isSettled) return;
    const warnings = (await this.mode.loader.settle?.()) ?? [];
    const { sent, stored } = this.#counts;
    if (stored < sent) {
      const message = `the table was sent ${counted(sent, 'row')}, but the database says that it stored ${withCommas(stored)}. A trigger, a rule or a policy skipped the others, or put them elsewhere.`;
      warnings.push({ code: 'ROW_COUNT_MISMATCH', message });
    }
    for (const warning of warnings) this.context.report({ severity: 'warning', ...warning });
    [this.#isSettled, this.#counts] = [true, { sent: 0, stored: 0 }];
  }

  async prepare(): Promise<void> {
    const { mode, allowEmpty, before, after } = this.settings;
    if (!this.#hasRows && mode === 'replace' && !allowEmpty)
      throw new RowmillError(
        'EMPTY_SOURCE',
        'there are no rows to replace the table with. Set allow_empty: true to empty it.',
      );
    if (!this.#hasRows && (mode === 'replace' || this.mode.removeAbsent || before || after))
      await this.#begin();
    await this.checkpoint();
  }

  /** The tables' `after` statements wait until no table has rows to remove, and then run in the tables' order. */
  async finish(): Promise<void> {
    const { transaction, all } = this;
    if (this.mode.removeAbsent) await transaction.structure?.beforeRows(this.plan.table);
    await transaction.session.awaiting(
      `the absent rows of the table ${quoted(this.plan.table.name)} to go`,
      async () => this.mode.removeAbsent?.(),
    );
    this.#isFinished = true;
    if (!all.every((writer) => writer.#isFinished)) return;
    await transaction.structure?.afterRows(this.plan.table, this.context.sinks);
    for (const { plan, settings } of all.splice(0)) {
      if (settings.after) await transaction.begin();
      await runStatements('after', transaction.session, plan.table, settings);
    }
  }

  async commit(): Promise<void> {}

  async abort(): Promise<void> {}

  async #widenFor(batch: Batch): Promise<void> {
    const { transaction, settings, context } = this;
    const { table, columns } = this.plan;
    if (!(await widenColumns(transaction, { table, columns, batches: [batch], isBegun: true }, context)))
      return;
    this.#earlierChanges = this.changes;
    this.mode = await openMode(transaction, table, batch.schema, settings, context);
  }

  #count(sent: number, stored: number): void {
    this.#counts.sent += sent;
    // An upsert updates several rows for one that it is sent, where the table has a key twice.
    this.#counts.stored += Math.min(stored, sent);
  }

  async #begin(): Promise<void> {
    const { transaction } = this;
    this.#isSettled = false;
    await transaction.structure?.beforeRows(this.plan.table);
    await transaction.begin();
    // All the replaced tables are emptied at once, so their `before` statements can't wait for their own rows.
    for (const writer of this.all)
      if (writer === this || writer.settings.mode === 'replace') await writer.#runBefore();
    await transaction.replacements.emptyAll();
    // Two runs that replace or merge would each miss the rows that the other has not committed, so they take turns.
    if (this.settings.mode !== 'append') await transaction.takeTurn(this.plan.table);
  }

  async #runBefore(): Promise<void> {
    const { transaction, plan, settings } = this;
    if (this.#hasRunBefore || !settings.before) return;
    this.#hasRunBefore = true;
    // A resumed run must not repeat them, since they may delete the rows that it has loaded.
    const notes = this.context.notes?.('before');
    if (notes?.saved.length) return;
    await transaction.takeTurn(plan.table);
    await runStatements('before', transaction.session, plan.table, settings);
    notes?.add(jsonNote({ version: 1 }));
  }
}

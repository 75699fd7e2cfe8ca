import type { Schema } from 'apache-arrow';
import {
  type Batch,
  type Context,
  quoted,
  RowmillError,
  type SinkContext,
  type SinkWriter,
} from '@rowmill/core';
import { counted, withCommas } from '@rowmill/core/advanced';
import { type Loader, type LoadPlan, type TableName } from '../dialect.js';
import type { SinkSettings } from '../options.js';
import { BatchLoad } from './batch-load.js';
import { requireEmpty } from './require-empty.js';
import type { RunTransaction } from './run-transaction.js';
import { refusalOf } from './savepoint.js';
import { shapeTable } from './shape-table.js';

/** One run's work on one table. Its transaction commits or rolls back the rows. */
export class TableWriter implements SinkWriter {
  #hasRows = false;
  #isSettled = true;
  /** The rows sent since the last commit, and how many of them the database says it stored. */
  #counts = { sent: 0, stored: 0 };

  private constructor(
    private readonly transaction: RunTransaction,
    readonly plan: LoadPlan,
    private readonly loader: Loader,
    private readonly settings: SinkSettings,
    private readonly context: Context,
  ) {}

  /** Creates or widens the table if it must. Earlier tables of the run may have written rows by now. */
  static async open(
    transaction: RunTransaction,
    table: TableName,
    schema: Schema,
    settings: SinkSettings,
    context: SinkContext,
  ): Promise<TableWriter> {
    const { session } = transaction;
    const plan = await shapeTable(transaction, table, schema, settings, context);
    if (settings.requireEmpty) await requireEmpty(transaction, table, context);
    transaction.replacements.open(table, settings.mode === 'replace', context.sinks);
    return new TableWriter(
      transaction,
      plan,
      await session.dialect.openLoader(session, plan),
      settings,
      context,
    );
  }

  async write(batch: Batch): Promise<void> {
    if (batch.numRows === 0) return;
    [this.#hasRows, this.#isSettled] = [true, false];
    await this.#begin();
    const { plan, loader, transaction, settings, context } = this;
    const { sent, stored } = await new BatchLoad(
      batch,
      plan,
      loader,
      transaction.session,
      settings,
      context,
    ).run();
    this.#count(sent, stored);
  }

  /** Loads the rows of a query that gives at least one. The table takes all or none, and this resolves to whether it did. */
  async writeResult(query: string, countRows: () => Promise<number>): Promise<boolean> {
    [this.#hasRows, this.#isSettled] = [true, false];
    await this.#begin();
    const { session } = this.transaction;
    let stored = 0;
    const refusal = await session.awaiting(
      `the table ${quoted(this.plan.table.name)} to take the staged rows`,
      () => refusalOf(session, async () => void (stored = (await this.loader.loadResult?.(query)) ?? 0)),
    );
    if (!refusal) this.#count(await countRows(), stored);
    return !refusal;
  }

  async checkpoint(): Promise<void> {
    if (this.#isSettled) return;
    const warnings = (await this.loader.settle?.()) ?? [];
    const { sent, stored } = this.#counts;
    if (stored < sent) {
      const message = `the table was sent ${counted(sent, 'row')}, but the database says that it stored ${withCommas(stored)}. A trigger, a rule or a policy skipped the others, or put them elsewhere.`;
      warnings.push({ code: 'ROW_COUNT_MISMATCH', message });
    }
    for (const warning of warnings) this.context.report({ severity: 'warning', ...warning });
    [this.#isSettled, this.#counts] = [true, { sent: 0, stored: 0 }];
  }

  #count(sent: number, stored: number): void {
    this.#counts.sent += sent;
    // An upsert updates several rows for one that it is sent, where the table has a key twice.
    this.#counts.stored += Math.min(stored, sent);
  }

  /** Two runs that replace or merge would each miss the rows that the other has not committed, so they take turns. */
  async #begin(): Promise<void> {
    await this.transaction.structure?.beforeRows(this.plan.table);
    await this.transaction.begin();
    await this.transaction.replacements.emptyAll();
    if (this.settings.mode !== 'append') await this.transaction.takeTurn(this.plan.table);
  }

  async prepare(): Promise<void> {
    if (!this.#hasRows && this.settings.mode === 'replace' && !this.settings.allowEmpty)
      throw new RowmillError(
        'EMPTY_SOURCE',
        'there are no rows to replace the table with. Set allow_empty: true to empty it.',
      );
    if (!this.#hasRows && this.settings.mode === 'replace') {
      await this.#begin();
      this.#isSettled = false;
    }
    await this.checkpoint();
    await this.transaction.structure?.afterRows(this.plan.table);
  }

  async commit(): Promise<void> {}

  async abort(): Promise<void> {}
}

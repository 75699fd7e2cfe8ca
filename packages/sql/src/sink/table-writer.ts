import type { Schema } from 'apache-arrow';
import { type Batch, type Context, quoted, RowmillError, type SinkWriter } from '@rowmill/core';
import { type Loader, type LoadPlan, quoteTable, type TableName } from '../dialect.js';
import type { SinkSettings } from '../options.js';
import { BatchLoad, refusalOf } from './batch-load.js';
import type { RunTransaction } from './run-transaction.js';
import { shapeTable } from './shape-table.js';

/** One run's work on one table. Its transaction commits or rolls back the rows. */
export class TableWriter implements SinkWriter {
  #hasRows = false;
  #isSettled = true;

  private constructor(
    private readonly transaction: RunTransaction,
    readonly plan: LoadPlan,
    private readonly loader: Loader,
    private readonly settings: SinkSettings,
    private readonly context: Context,
  ) {}

  /** All DDL comes here, before the first row. */
  static async open(
    transaction: RunTransaction,
    table: TableName,
    schema: Schema,
    settings: SinkSettings,
    context: Context,
  ): Promise<TableWriter> {
    const { session } = transaction;
    const plan = await shapeTable(session, table, schema, settings, await transaction.beginDdl());
    if (settings.mode === 'replace') transaction.replaced.push(table.name);
    return new TableWriter(
      transaction,
      plan,
      await session.dialect.openLoader(session, plan),
      settings,
      context,
    );
  }

  /** Not with TRUNCATE, which commits on MySQL and blocks readers on PostgreSQL. */
  async clear(): Promise<void> {
    if (this.settings.mode !== 'replace') return;
    const { session, replaced } = this.transaction;
    const { dialect } = session;
    const { table } = this.plan;
    const other = (await dialect.cascades(session, table)).find((name) => !replaced.includes(name));
    if (other !== undefined) {
      const message = `replacing these rows would also delete or change rows of the table ${quoted(other)}. Use mode upsert, or replace that table in the same run.`;
      throw new RowmillError('SINK_REJECTED', message);
    }
    await this.transaction.begin();
    await dialect.unlinkRows?.(session, table);
    await session.execute(`delete from ${quoteTable(dialect, table)}`);
    this.#isSettled = false;
  }

  async write(batch: Batch): Promise<void> {
    if (batch.numRows === 0) return;
    [this.#hasRows, this.#isSettled] = [true, false];
    await this.transaction.begin();
    await new BatchLoad(
      batch,
      this.plan,
      this.loader,
      this.transaction.session,
      this.settings,
      this.context,
    ).run();
  }

  /** Takes all the rows of a query, which has some, or else none. Resolves to whether it did. */
  async writeResult(query: string): Promise<boolean> {
    [this.#hasRows, this.#isSettled] = [true, false];
    await this.transaction.begin();
    return !(await refusalOf(this.transaction.session, async () => this.loader.loadResult?.(query)));
  }

  async checkpoint(): Promise<void> {
    if (!this.#isSettled) await this.loader.settle?.();
    this.#isSettled = true;
  }

  async prepare(): Promise<void> {
    if (!this.#hasRows && this.settings.mode === 'replace' && !this.settings.allowEmpty)
      throw new RowmillError(
        'EMPTY_SOURCE',
        'there are no rows to replace the table with. Set allow_empty: true to empty it.',
      );
    await this.checkpoint();
  }

  async commit(): Promise<void> {}

  async abort(): Promise<void> {}
}

import type { Schema } from 'apache-arrow';
import { type Batch, type Context, quoted, RowmillError, type SinkWriter } from '@rowmill/core';
import { type Loader, type LoadPlan, quoteTable, type TableName } from '../dialect.js';
import type { SinkSettings } from '../options.js';
import { Session } from '../session.js';
import { BatchLoad } from './batch-load.js';
import { shapeTable } from './shape-table.js';

/** One run's work on one table: its transactions, and what must be undone if it fails. */
export class TableWriter implements SinkWriter {
  /** With `commit: batch`, each batch that has rows is a transaction. */
  readonly commitBatch?: () => Promise<void>;

  #plan!: LoadPlan;
  #loader!: Loader;
  #hasRows = false;
  #hasUncommittedRows = false;
  #undo: string[] = [];
  #closing?: Promise<void>;

  constructor(
    private readonly session: Session,
    private readonly table: TableName,
    private readonly settings: SinkSettings,
    private readonly context: Context,
  ) {
    if (settings.commit === 'batch') this.commitBatch = () => this.#commitBatch();
  }

  /** All DDL comes here, before the first row. */
  async start(schema: Schema): Promise<void> {
    const { session, table, settings } = this;
    const { dialect } = session;
    if (!dialect.commitsDdl) await session.begin();
    const undo = (sql: string) => void (dialect.commitsDdl && this.#undo.unshift(sql));
    this.#plan = await shapeTable(session, table, schema, settings, undo);
    const [other] = settings.mode === 'replace' ? await dialect.cascades(session, table) : [];
    if (other !== undefined) {
      const message = `replacing these rows would also delete or change rows of the table ${quoted(other)}. Use mode upsert.`;
      throw new RowmillError('SINK_REJECTED', message);
    }
    this.#loader = await dialect.openLoader(session, this.#plan);
  }

  async write(batch: Batch): Promise<void> {
    if (batch.numRows === 0) return;
    if (!this.#hasRows && this.settings.mode === 'replace') await this.#deleteRows();
    this.#hasRows = this.#hasUncommittedRows = true;
    await this.#begin();
    await new BatchLoad(batch, this.#plan, this.#loader, this.session, this.settings, this.context).run();
  }

  async prepare(): Promise<void> {
    if (!this.#hasRows && this.settings.mode === 'replace') {
      if (!this.settings.allowEmpty) {
        throw new RowmillError(
          'EMPTY_SOURCE',
          'there are no rows to replace the table with. Set allow_empty: true to empty it.',
        );
      }
      await this.#deleteRows();
    }
    if (this.#hasUncommittedRows) await this.#loader.settle?.();
  }

  async commit(): Promise<void> {
    await this.session.commit();
    this.#undo = [];
    await this.#close();
  }

  async abort(): Promise<void> {
    await this.#close();
    if (this.#undo.length === 0) return;
    // The run's own connection may be what failed.
    const session = await Session.open(this.session.knex, this.session.dialect, 'writing');
    try {
      for (const sql of this.#undo.splice(0)) await session.execute(sql);
    } finally {
      await session.close();
    }
  }

  async #commitBatch(): Promise<void> {
    if (!this.#hasUncommittedRows) return;
    await this.#loader.settle?.();
    await this.session.commit();
    this.#hasUncommittedRows = false;
    this.#undo = [];
  }

  async #begin(): Promise<void> {
    if (!this.session.isInTransaction) await this.session.begin();
  }

  /** Not TRUNCATE, which commits on MySQL and blocks readers on PostgreSQL. */
  async #deleteRows(): Promise<void> {
    await this.#begin();
    await this.session.execute(`delete from ${quoteTable(this.session.dialect, this.table)}`);
    this.#hasUncommittedRows = true;
  }

  #close(): Promise<void> {
    return (this.#closing ??= this.session.close());
  }
}

import type { Knex } from 'knex';
import { quoted, RowmillError, type Sink } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';
import type { Session } from '../session.js';
import { deleteEveryRow } from './old-rows.js';

/** The table that a `SqlSink` writes, for the run's other sinks and sources to see. */
export interface Target {
  readonly knex: Knex;
  readonly table: TableName;
  readonly allowEmpty: boolean;
  readonly createTable?: boolean;
  readonly constraints?: boolean;
  /** The table has a row for each version of a source's row. */
  readonly keepsHistory?: boolean;
}

/** A sink's target, if it writes through this knex instance. */
export function targetOf(sink: Sink, knex: Knex): Target | undefined {
  const { target } = sink as { target?: Partial<Target> };
  return target?.knex === knex ? (target as Target) : undefined;
}

/**
 * Empties the tables that a run replaces on one database. That is done for all of them before any row is written, and
 * from the last to the first, because the old rows of a later table may refer to those of an earlier one.
 */
export class Replacements {
  /** In the order in which they are written. */
  readonly #targets = new Map<TableName, Target>();
  readonly #opened = new Set<TableName>();
  readonly #emptied = new Set<TableName>();

  constructor(
    private readonly session: Session,
    private readonly takeTurn: (table: TableName) => Promise<void>,
  ) {}

  /** Notes that a table's sink has been opened, and learns of the run's other tables. */
  open(table: TableName, isReplaced: boolean, sinks: readonly Sink[]): void {
    const { knex } = this.session;
    for (const sink of sinks) {
      const target = sink.mode === 'replace' && !sink.partitionBy && targetOf(sink, knex);
      if (target) this.#targets.set(target.table, target);
    }
    // A sink that someone has wrapped in one of their own is not among them.
    if (isReplaced && !this.#targets.has(table)) this.#targets.set(table, { knex, table, allowEmpty: false });
    this.#opened.add(table);
  }

  /** Deletes the old rows that are still there. It must be called in the transaction. */
  async emptyAll(): Promise<void> {
    const { session } = this;
    for (const table of [...this.#targets.keys()].reverse()) {
      if (this.#emptied.has(table)) continue;
      await this.takeTurn(table);
      this.#emptied.add(table);
      // One that is missing, or can't roll back, is created or refused when its sink is opened.
      if (this.#opened.has(table) || (await session.dialect.describe(session, table))?.hasTransactions)
        await this.#empty(table);
    }
  }

  /** Fails if a table has been emptied for a source that then gave not even its columns. */
  refuseUnfilled(): void {
    for (const { table, allowEmpty } of this.#targets.values()) {
      if (allowEmpty || this.#opened.has(table) || !this.#emptied.has(table)) continue;
      const message = `there are no rows to replace the table ${quoted(table.name)} with. Set allow_empty: true to empty it.`;
      throw new RowmillError('EMPTY_SOURCE', message);
    }
  }

  /** TRUNCATE won't do, since it commits on MySQL and blocks readers on PostgreSQL. */
  async #empty(table: TableName): Promise<void> {
    const { session } = this;
    const { dialect } = session;
    const other = (await dialect.cascades(session, table, [...this.#targets.keys()])).at(0);
    if (other !== undefined) {
      const message = `replacing the rows of the table ${quoted(table.name)} would also delete or change rows of the table ${quoted(other)}. Use mode upsert, or replace that table in the same run.`;
      throw new RowmillError('SINK_REJECTED', message);
    }
    const later = [...this.#targets.keys()].filter((each) => !this.#emptied.has(each));
    await session.awaiting(
      `the old rows of the table ${quoted(table.name)} to be deleted`,
      () => dialect.deleteRows?.(session, table, later) ?? deleteEveryRow(session, table),
    );
  }
}

import type { Schema } from 'apache-arrow';
import type { Knex } from 'knex';
import {
  quoted,
  RowmillError,
  type Sink,
  type SinkContext,
  type SinkMode,
  type SinkWriter,
  type Source,
} from '@rowmill/core';
import {
  checkOptions,
  type SinkWishes,
  type StateContext,
  type StateKey,
  type StateStore,
  type SurveyContext,
} from '@rowmill/core/advanced';
import type { Database } from '../database.js';
import type { TableName } from '../contract/queries.js';
import { dialectOf } from '../dialects.js';
import { destinationOf, identifyTable } from '../identity.js';
import { sinkSettings, type SqlSinkOptions } from '../options.js';
import { SqlSource } from '../source/sql-source.js';
import { TableStaging } from '../staging/table-staging.js';
import { sinkTraits } from '../traits.js';
import { inExistingFile } from './existing-file.js';
import { liveRows } from './modes/live-rows.js';
import { checkSupport, replaySettings, type WriterSettings } from './modes/settings.js';
import { stampNames } from './modes/stamps.js';
import { type Target, targetOf } from './replacements.js';
import { RunTransaction } from './run-transaction.js';
import { StateTable } from './state-table.js';
import { TableWriter } from './table-writer.js';

/**
 * Loads one table of a database. All of a run's sinks on one knex instance commit in one transaction. It borrows that
 * instance, so destroy it yourself.
 *
 * @example
 * const sink = new SqlSink(db, 'orders', { mode: 'upsert', key: ['id'], createTable: true });
 */
export class SqlSink implements Sink {
  declare readonly mode: SinkMode;
  declare readonly removesAbsent: boolean;
  declare readonly partitionBy?: readonly string[];
  readonly wants: SinkWishes;
  readonly destination: string;
  /** Lets the run's other SQL sinks and sources see which table this one writes. */
  readonly target: Target;

  readonly #database: Database;
  #settings: WriterSettings;
  readonly #table: TableName;

  constructor(
    private readonly knex: Knex,
    tableName: string,
    { dialect = dialectOf(knex), ...options }: SqlSinkOptions = {},
  ) {
    this.#settings = checkOptions(sinkSettings, options);
    checkSupport(this.#settings, dialect);
    this.#database = { knex, dialect, timeout: this.#settings.timeout };
    this.#table = { name: tableName, schema: this.#settings.schema };
    const { wants, ...traits } = sinkTraits(this.#settings);
    Object.assign(this, traits);
    const { allowEmpty, addColumns, createTable, constraints } = this.#settings;
    if (constraints && !dialect.structure)
      throw new RowmillError('CONFIG_INVALID', 'constraints needs a dialect that has structure');
    // A column is added on another connection, which would wait for the run's own locks. In a transaction that the
    // caller lends there is no other connection, so MySQL must create its tables before it has any row to commit.
    // The same goes for its foreign keys, which lock both their tables.
    const earlyOpen = knex.isTransaction
      ? dialect.commitsDdl && (addColumns || createTable)
      : (addColumns && dialect.ddl !== undefined) || (constraints && dialect.commitsDdl);
    // A run empties all its replaced tables at once, so it must know of their `before` by then.
    const { mode, before } = this.#settings;
    this.wants = {
      ...wants,
      rowsAhead: this.#settings.widenColumns,
      earlyOpen: earlyOpen || (mode === 'replace' && before !== undefined),
    };
    this.target = {
      knex,
      table: this.#table,
      allowEmpty,
      createTable,
      constraints,
      keepsHistory: mode === 'history',
    };
    this.destination = destinationOf(knex, this.#table);
  }

  get transactionKey(): object {
    return this.knex;
  }

  get staging(): Sink['staging'] {
    if (!this.#database.dialect.createStage)
      return 'a SQLite file has one writer. Use PostgreSQL, MySQL or a folder of parts.';
    if (this.#settings.commit !== 'run') return 'commit must be run, since the splits are published together';
    return (owner) => new TableStaging(this.#database, this.#table, this.#settings, owner);
  }

  get replay(): Sink['replay'] {
    const { dialect } = this.#database;
    const sink = () => {
      const adding = new SqlSink(this.knex, this.#table.name, { ...replaySettings(this.#settings), dialect });
      adding.#settings = { ...adding.#settings, isReplay: true };
      return Object.assign(adding, { removesAbsent: false });
    };
    return { key: this.#settings.key, sink };
  }

  contents(): Source {
    const { name: tableName, schema } = this.#table;
    const { dialect, timeout } = this.#database;
    const whole = inExistingFile(
      new SqlSource(this.knex, { tableName, schema }, { dialect, timeout }),
      this.knex,
    );
    const stamps = stampNames(this.#settings);
    return stamps.length > 0 ? liveRows(whole, stamps) : whole;
  }

  get timeZone(): string | undefined {
    return this.#settings.timeZone;
  }

  async survey(context: SurveyContext): Promise<readonly string[]> {
    const { knex, dialect } = this.#database;
    const isAlone = !context.sinks.some((sink) => sink !== this && targetOf(sink, knex));
    if (!dialect.structure || (isAlone && !this.#settings.constraints)) return [];
    const transaction = await RunTransaction.join(this.#database, context);
    const { CopiedTables } = await import('../structure/copied-tables.js');
    transaction.structure ??= await CopiedTables.open(transaction, await dialect.structure(), context);
    return transaction.structure.enrol(this.#table, context);
  }

  async openState(key: StateKey, context: StateContext, isReadOnly: boolean): Promise<StateStore> {
    return StateTable.open(await RunTransaction.join(this.#database, context), this.#table, key, isReadOnly);
  }

  identify(): Promise<string> {
    return Promise.resolve(identifyTable(this.knex, this.#table));
  }

  async open(schema: Schema, context: SinkContext): Promise<SinkWriter> {
    context.logger.log('info', `writing the table ${quoted(this.#table.name)}`);
    const transaction = await RunTransaction.join(this.#database, context);
    const { session } = transaction;
    const later = context.sinks.slice(context.sinks.indexOf(this) + 1);
    // MySQL makes a later table on another connection, and a transaction with one snapshot would never see it.
    if (
      !session.isInTransaction &&
      !this.knex.isTransaction &&
      later.some((sink) => targetOf(sink, this.knex)?.createTable)
    )
      await session.dialect.readCommitted?.(session);
    return TableWriter.open(transaction, this.#table, schema, this.#settings, context);
  }
}

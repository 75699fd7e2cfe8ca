import type { Schema } from 'apache-arrow';
import { type Context, quoted, type Sink } from '@rowmill/core';
import type { SurveyContext } from '@rowmill/core/advanced';
import type { TableName } from '../contract/queries.js';
import type { DialectSession } from '../dialect.js';
import { Session } from '../session.js';
import { defineColumns } from '../sink/new-columns.js';
import { targetOf } from '../sink/replacements.js';
import type { RunTransaction } from '../sink/run-transaction.js';
import { unlessUsed } from '../sink/undo.js';
import { calledKey } from './clauses.js';
import type { ForeignKey, NewTable, StructureDialect } from './contract.js';
import { type CopiedTable, idOf, placeAll, UNFINISHED } from './copied-table.js';
import { designTable } from './design-table.js';
import type { RunStructure } from './hooks.js';
import { KeyChecks } from './key-checks.js';
import { Names } from './names.js';
import { KeyPlacer } from './place-key.js';
import { type Survey, survey } from './survey.js';

/**
 * The tables that a run writes to one database. New ones get their foreign keys at one of three times:
 *
 * - With the table, where they can't be added later (SQLite).
 * - When all tables have been created and none has a row, where adding one commits (MySQL).
 * - After the last table's rows, in any other case, and on MySQL if each batch commits.
 *
 * A table that is committed before it has its keys says so in its comment, and any later run adds them.
 */
export class CopiedTables implements RunStructure {
  readonly #tables: ReadonlyMap<TableName, CopiedTable>;
  readonly #names: Names;
  readonly #checks: KeyChecks;
  readonly #indexings: (() => Promise<void>)[] = [];
  readonly #unlikeTheirStages = new Set<TableName>();
  #hasKeys = false;

  private constructor(
    private readonly transaction: RunTransaction,
    private readonly dialect: StructureDialect<DialectSession>,
    private readonly survey: Survey,
  ) {
    const { session } = transaction;
    this.#tables = new Map(survey.tables.map((table) => [table.target.table, table]));
    this.#names = new Names(
      session,
      dialect,
      survey.tables.map(({ location }) => location),
    );
    this.#checks = new KeyChecks(session, dialect, survey);
  }

  static async open(
    transaction: RunTransaction,
    dialect: StructureDialect<DialectSession>,
    context: SurveyContext,
  ) {
    const tables = new CopiedTables(transaction, dialect, await survey(transaction, dialect, context));
    await tables.#checks.open();
    return tables;
  }

  enrol(name: TableName, context: Pick<Context, 'report'>): string[] {
    const table = this.#tables.get(name);
    if (!table) return [];
    table.context = context;
    return Array.from(this.survey.parents.get(table) ?? [], ({ surveyed }) => surveyed.name);
  }

  async create(name: TableName, schema: Schema, key: readonly string[] | undefined): Promise<boolean> {
    const table = this.#tables.get(name);
    if (!table?.target.constraints) return false;
    const { transaction, dialect } = this;
    const { session } = transaction;
    const design = await this.#design(table, schema, key);
    const index = await this.#altering((own) => dialect.create(own, design, table.omit));
    table.indexes = design.indexes;
    if (session.dialect.commitsDdl) {
      transaction.onFailure(async (own) => {
        // The tables of a circle can't be dropped one by one otherwise.
        await dialect.suspendChecks?.(own, true);
        await unlessUsed(name, undefined)(own);
      });
    }
    if (index && this.survey.commitsBatches) await index();
    else if (index) this.#indexings.push(index);
    if (design.foreignKeys.length > 0) this.#checks.leaveUnchecked(table);
    // A server refuses a text for an enum, and rounds or trims a changed value without a word.
    const isChanged = table.surveyed.hasProcessors;
    if (design.columns.some(({ own, characters }) => own?.enum ?? (isChanged && (own ?? characters))))
      this.#unlikeTheirStages.add(name);
    return true;
  }

  takesStagedRows(name: TableName): boolean {
    return !this.#unlikeTheirStages.has(name);
  }

  async beforeRows(name: TableName): Promise<void> {
    await this.#addKeysEarly();
    await this.transaction.begin();
    await this.#checks.beforeRows(this.#tables.get(name));
  }

  async afterRows(name: TableName, sinks: readonly Sink[]): Promise<void> {
    const { knex } = this.transaction.session;
    const last = sinks.findLast((sink) => targetOf(sink, knex));
    if (!this.survey.commitsBatches || (last && targetOf(last, knex)?.table === name)) await this.#finish();
  }

  async #design(table: CopiedTable, schema: Schema, key: readonly string[] | undefined): Promise<NewTable> {
    const { dialect } = this;
    const { session } = this.transaction;
    const design = await designTable(table, schema, key, { names: this.#names, dialect: dialect.name });
    // It refuses the names that no column may have.
    defineColumns(
      session,
      design.columns.map(({ field }) => field),
      [],
    );
    const foreignKeys: ForeignKey[] = [];
    for (const wanted of dialect.alter ? [] : table.keys) {
      const placed = await new KeyPlacer(session, dialect).declared(table, design, wanted);
      if (placed) foreignKeys.push(placed);
    }
    const place = table.placer(design.columns.map(({ name }) => name));
    const later = dialect.alter ? table.keys.filter(({ parent }) => parent) : [];
    const laterKeys = later
      .map(({ columns }) => placeAll(columns, place))
      .filter((each) => Array.isArray(each));
    return { ...design, foreignKeys, laterKeys, comment: this.#isMarked(table) ? UNFINISHED : undefined };
  }

  #isMarked({ keys }: CopiedTable): boolean {
    const isCommittedFirst =
      this.survey.commitsBatches || this.transaction.session.dialect.commitsDdl === true;
    return isCommittedFirst && this.dialect.alter !== undefined && keys.some(({ parent }) => parent);
  }

  /** On MySQL's own connection, a change of a table would commit the rows that the run has written. */
  #altering<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const { session } = this.transaction;
    const isAside = session.dialect.commitsDdl && session.isInTransaction && !this.survey.commitsBatches;
    return isAside ? Session.during(session.database, work, session.surroundings) : work(session);
  }

  async #addKeysEarly(): Promise<void> {
    if (this.transaction.session.dialect.commitsDdl && !this.survey.commitsBatches) await this.#addKeys();
  }

  async #finish(): Promise<void> {
    const { session } = this.transaction;
    await this.#addKeysEarly();
    await session.awaiting('the indexes and the foreign keys', async () => {
      await this.#checks.verify();
      for (const index of this.#indexings) await index();
      await this.#addKeys();
    });
  }

  async #addKeys(): Promise<void> {
    const { transaction, dialect } = this;
    const { alter } = dialect;
    if (this.#hasKeys || !alter) return;
    this.#hasKeys = true;
    const due = this.survey.tables.filter(({ isNew, isUnfinished, keys }) =>
      isNew ? keys.length > 0 : isUnfinished,
    );
    if (due.length === 0) return;
    // The run that created a table may still be at work.
    for (const { target } of due) await transaction.takeTurn(target.table);
    await this.#altering(async (own) => {
      const present = new Set<string>();
      for (const schema of new Set(due.flatMap(({ isNew, location }) => (isNew ? [] : location.schema))))
        for (const key of await dialect.foreignKeys(own, schema)) present.add(shapeOf(key));
      for (const table of due) {
        for (const wanted of table.keys) {
          const key = await new KeyPlacer(own, dialect).added(table, wanted);
          if (key && !present.has(shapeOf(key))) await this.#addKey(own, table, key);
        }
        if (!table.isNew || this.#isMarked(table)) await alter.clearComment(own, table.location);
        this.#checks.leaveUnchecked(table);
      }
    });
  }

  async #addKey(session: Session, table: CopiedTable, wanted: ForeignKey): Promise<void> {
    const { dialect } = this;
    const key = {
      ...wanted,
      name: await this.#names.take('foreignKey', table.location, wanted.name, wanted.columns),
    };
    const add = async () => {
      if (await dialect.alter?.addForeignKey(session, key, table.omit)) return;
      const why = `the database refuses it. The columns of ${quoted(key.parent.name)} that it refers to must be a unique key of the same type`;
      table.omit({ what: calledKey(wanted), why });
    };
    if (!dialect.suspendChecks) return this.#checks.blaming(key, add);
    // An orphan must be found before the key is there, or the next run would take the table for finished.
    if (this.survey.commitsBatches) await this.#checks.refuseOrphans(key);
    await add();
  }
}

function shapeOf({ table, columns, parent }: ForeignKey): string {
  return JSON.stringify([idOf(table), columns, idOf(parent)]);
}

import { quoted } from '@rowmill/core';
import type { StateContext, Transaction } from '@rowmill/core/advanced';
import type { Database } from '../database.js';
import type { TableName } from '../contract/queries.js';
import type { CommitInquiry } from '../dialect.js';
import { CommitUnknownError, type DatabaseError } from '../failures.js';
import { Session } from '../session.js';
import type { RunStructure } from '../structure/hooks.js';
import { Replacements } from './replacements.js';
import type { Undo } from './undo.js';

/** The one connection and transaction that a run's sinks on a database share, and what to undo if it fails. */
export class RunTransaction implements Transaction {
  readonly replacements: Replacements;
  /** Set by the first survey, in a run that has several tables here or creates one with constraints. */
  structure?: RunStructure;
  /** Set if doing its work twice does no harm, so that a commit of unknown outcome is just a lost connection. */
  isRepeatable = false;
  #isInDoubt = false;
  #undo: Undo[] = [];
  /** The tables whose turn it has taken since the last commit. */
  readonly #turns = new Set<TableName>();

  private constructor(readonly session: Session) {
    this.replacements = new Replacements(session, (table) => this.takeTurn(table));
  }

  static async join(database: Database, context: StateContext): Promise<RunTransaction> {
    const transaction = await context.enlist(
      database.knex,
      async () => new RunTransaction(await Session.open(database, 'writing', context)),
    );
    transaction.session.limitWaits(database.timeout);
    return transaction;
  }

  /** Whether nobody knows if the last commit happened. */
  get isInDoubt(): boolean {
    return this.#isInDoubt;
  }

  async begin(): Promise<void> {
    const { session } = this;
    if (session.isInTransaction) return;
    await session.begin();
    if (!session.knex.isTransaction) await session.dialect.startWriting?.(session);
  }

  /** Waits for any other run that creates, replaces or merges this table, and keeps later ones waiting until the commit. */
  async takeTurn(table: TableName): Promise<void> {
    const { session } = this;
    if (this.#turns.has(table)) return;
    if (!session.dialect.commitsDdl) await this.begin();
    await session.awaiting(`another run to finish with the table ${quoted(table.name)}`, async () =>
      session.dialect.takeTurn?.(session, table),
    );
    this.#turns.add(table);
  }

  onFailure(undo: Undo): void {
    this.#undo.unshift(undo);
  }

  async commit(): Promise<void> {
    const { session } = this;
    this.replacements.refuseUnfilled();
    // Inside the caller's own transaction, this only releases a savepoint.
    const isOwn = session.isInTransaction && !session.knex.isTransaction;
    const inquiry = isOwn ? await session.dialect.prepareInquiry?.(session) : undefined;
    // Only a server's answer can be lost. A SQLite commit that times out on a busy file has not happened.
    const isSent = isOwn && !session.isAbandoned && session.dialect.socketOf !== undefined;
    await session.commit().catch(async (error: DatabaseError) => {
      if (!isSent || !['lost', 'stalled'].includes(error.reason)) throw error;
      await this.#settleLostAnswer(error, inquiry);
    });
    this.#undo = [];
    this.#turns.clear();
  }

  /** Resolves if the commit happened after all. */
  async #settleLostAnswer(error: DatabaseError, inquiry?: CommitInquiry): Promise<void> {
    this.session.abandon(error);
    const hasCommitted = inquiry && (await this.session.askAside(inquiry));
    if (hasCommitted) return;
    if (hasCommitted === false || this.isRepeatable) throw error;
    [this.#isInDoubt, this.#undo] = [true, []];
    throw new CommitUnknownError();
  }

  async close(): Promise<void> {
    const { session } = this;
    const { logger } = session.surroundings;
    const undoAll = async (own: Session) => {
      for (const undo of this.#undo.splice(0)) await undo(own);
    };
    try {
      await session.rollBack();
      // On MySQL the session still has the table's turn, so a run that waits for it finds the table as it was.
      if (!session.isAbandoned) await undoAll(session);
    } finally {
      await session.close();
    }
    if (this.#undo.length > 0) await Session.during(session.database, undoAll, { logger });
  }
}

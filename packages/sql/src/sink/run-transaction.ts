import type { Knex } from 'knex';
import type { Context, Transaction } from '@rowmill/core';
import type { Dialect } from '../dialect.js';
import { Session } from '../session.js';

/** The one connection and transaction that a run's sinks on a database share, and what to undo if it fails. */
export class RunTransaction implements Transaction {
  /** The tables whose rows the run replaces. */
  readonly replaced: string[] = [];
  #undo: string[] = [];

  private constructor(readonly session: Session) {}

  static join(
    knex: Knex,
    dialect: Dialect,
    context: Pick<Context, 'signal' | 'enlist'>,
  ): Promise<RunTransaction> {
    return context.enlist(
      knex,
      async () => new RunTransaction(await Session.open(knex, dialect, 'writing', context.signal)),
    );
  }

  async begin(): Promise<void> {
    if (!this.session.isInTransaction) await this.session.begin();
  }

  /** Starts on changes to tables. Where they commit, it gives the function that takes each one's undoing. */
  async beginDdl(): Promise<(undo: string) => void> {
    if (this.session.dialect.commitsDdl) return (sql) => this.#undo.unshift(sql);
    await this.begin();
    return () => undefined;
  }

  async commit(): Promise<void> {
    // If the answer is lost, the table may hold committed rows.
    this.#undo = [];
    await this.session.commit();
  }

  async close(): Promise<void> {
    await this.session.close();
    if (this.#undo.length === 0) return;
    // The run's own connection may be what failed.
    const session = await Session.open(this.session.knex, this.session.dialect, 'writing');
    try {
      for (const sql of this.#undo.splice(0)) await session.execute(sql);
    } finally {
      await session.close();
    }
  }
}

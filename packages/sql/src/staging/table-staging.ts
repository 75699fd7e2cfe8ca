import { createHash } from 'node:crypto';
import type { Schema } from 'apache-arrow';
import type { SinkContext, SinkWriter } from '@rowmill/core';
import type { AdoptingWriter, Staging } from '@rowmill/core/advanced';
import type { Database } from '../database.js';
import type { TableName } from '../contract/queries.js';
import { quoteTable } from '../dialect.js';
import { despite } from '../failures.js';
import type { SinkSettings } from '../options.js';
import { Session } from '../session.js';
import { RunTransaction } from '../sink/run-transaction.js';
import { TableWriter } from '../sink/table-writer.js';
import { NoteTable } from './note-table.js';
import { countStaged, countStagedKeys, type StagedSplit, stagedRows, StageWriter } from './stage-writer.js';

/** The name of the note that is added in the transaction that publishes the rows. */
const PUBLISHED = 'published';

/** Two tables beside the target while a run lasts: one for its notes, and one for the rows of all its splits. */
export class TableStaging implements Staging {
  readonly #prefix: string;
  readonly #notes: NoteTable;
  #publishing?: RunTransaction;

  constructor(
    private readonly database: Database,
    private readonly target: TableName,
    private readonly settings: SinkSettings,
    owner: string,
  ) {
    this.#prefix = `rowmill_${createHash('sha256')
      .update(JSON.stringify([owner, target.name]))
      .digest('hex')
      .slice(0, 12)}`;
    this.#notes = new NoteTable({ name: `${this.#prefix}_notes`, schema: target.schema });
  }

  write(name: string, bytes: Uint8Array): Promise<void> {
    return this.#withSession(async (session) => {
      if (name === 'run') await this.#notes.create(session);
      await session.begin();
      await this.#notes.add(session, name, bytes).then(() => session.commit(), despite('unique'));
    });
  }

  read(name: string): Promise<Uint8Array | undefined> {
    return this.#withSession((session) => this.#notes.read(session, name));
  }

  async openSplit(_: number, schema: Schema, context: SinkContext): Promise<SinkWriter> {
    const transaction = await RunTransaction.join(this.database, context);
    transaction.isRepeatable = true;
    const tables = { target: this.target, stage: this.#stageOf(context.run.id) };
    return StageWriter.open(transaction, tables, schema, this.settings, context);
  }

  async isPublished(run: string): Promise<boolean> {
    return new TextDecoder().decode(await this.read(PUBLISHED)) === run;
  }

  /** Drops a run's stage and notes. If a worker still has the stage locked, that worker drops it when it is done. */
  async discard(run: string): Promise<void> {
    if (this.#isInDoubt) return;
    await this.#withSession(async (session) => {
      const { dialect } = session;
      await dialect.ddl
        ?.impatiently(session, `drop table if exists ${quoteTable(dialect, this.#stageOf(run))}`)
        .catch(despite('locked'));
      await this.#notes.removeAll(session, run);
    });
  }

  async clear(): Promise<void> {
    if (this.#isInDoubt) return;
    await this.#withSession((session) =>
      session.execute(`drop table if exists ${quoteTable(session.dialect, this.#notes.table)}`),
    );
  }

  /** If the commit's outcome is unknown, everything is kept, because the notes tell the next start what happened. */
  get #isInDoubt(): boolean {
    return this.#publishing?.isInDoubt ?? false;
  }

  async openTarget(schema: Schema, context: SinkContext): Promise<AdoptingWriter> {
    const transaction = (this.#publishing = await RunTransaction.join(this.database, context));
    const { session } = transaction;
    const { dialect } = session;
    const stage = this.#stageOf(context.run.id);
    await dialect.readCommitted?.(session);
    const writer = await TableWriter.open(transaction, this.target, schema, this.settings, context);
    const { plan } = writer;
    return {
      write: (batch) => writer.write(batch),
      adopt: async (committable) => {
        const { attempt, rows } = JSON.parse(committable) as StagedSplit;
        if (rows === 0) return true;
        if (transaction.structure?.takesStagedRows(this.target) === false) return false;
        // A server that crashed has emptied the stage, which it doesn't log.
        if (
          !(await dialect.describe(session, stage)) ||
          (await countStaged(session, stage, attempt)) !== rows
        )
          return false;
        return writer.writeResult(stagedRows(dialect, stage, attempt, plan), async () =>
          plan.key ? countStagedKeys(session, stage, attempt, plan.key) : rows,
        );
      },
      prepare: async () => {
        await writer.prepare();
        await transaction.begin();
        await this.#notes.add(session, PUBLISHED, Buffer.from(context.run.id));
      },
      keep: (batch, why) => writer.keep(batch, why),
      clear: (batch) => writer.clear(batch),
      finish: () => writer.finish(),
      get changes() {
        return writer.changes;
      },
      commit: () => writer.commit(),
      abort: () => writer.abort(),
    };
  }

  #stageOf(run: string): TableName {
    return { name: `${this.#prefix}_${run.replace(/\W/g, '')}`, schema: this.target.schema };
  }

  #withSession<Result>(use: (session: Session) => Promise<Result>): Promise<Result> {
    return Session.during(this.database, use);
  }
}

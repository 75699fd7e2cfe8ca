import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { quoted, RowmillError } from '@rowmill/core';
import {
  cannotGoOn,
  type LogAddition,
  type StateKey,
  type StateStore,
  type StoredState,
} from '@rowmill/core/advanced';
import type { TableName } from '../contract/queries.js';
import type { RunTransaction } from './run-transaction.js';

const NAME = 'rowmill_state';
const HEAD = -1;
/** The log is stored in parts of this size, which is well inside any server's limit on a packet. */
const PART_BYTES = 2 ** 19;
/** The waits between tries for the lock, since a killed run's lock lasts until its server notices. */
const LOCK_WAITS_MS = [0, 50, 150, 300, 500, 1000];

/** A pipeline's state as rows beside its table: the head, and the log in base64 by offset. It commits with the run's rows. */
export class StateTable implements StateStore {
  readonly name = NAME;
  readonly #id: string;
  readonly #own: TableName;
  #head?: string;

  private constructor(
    private readonly transaction: RunTransaction,
    private readonly table: TableName,
    { name, purpose }: StateKey,
  ) {
    this.#id = createHash('sha256')
      .update(JSON.stringify([name, purpose, table.name]))
      .digest('hex')
      .slice(0, 32);
    this.#own = { name: NAME, schema: table.schema };
  }

  static async open(
    transaction: RunTransaction,
    table: TableName,
    key: StateKey,
    isReadOnly: boolean,
  ): Promise<StateTable> {
    const state = new StateTable(transaction, table, key);
    if (!isReadOnly) await state.#lock(key.name);
    if (await state.#exists(state.#own)) state.#head = await state.#readHead();
    else if (!isReadOnly) await state.#create();
    return state;
  }

  async load(): Promise<StoredState | undefined> {
    const head = this.#head;
    if (head === undefined) return undefined;
    if (!(await this.#exists(this.table)))
      throw cannotGoOn(
        'STATE_INVALID',
        `the table ${quoted(this.table.name)} is gone, with the rows that earlier runs loaded`,
      );
    const readLog = async () => {
      const parts = await this.#rows<{ data: string }>(
        (own) => `select data from ${own} where pipeline = ? and part >= 0 order by part`,
      );
      return Buffer.concat(parts.map(({ data }) => Buffer.from(data, 'base64')));
    };
    return { head, readLog };
  }

  async otherHeads(): Promise<string[]> {
    if (!(await this.#exists(this.#own))) return [];
    const heads = await this.#rows<{ data: string }>(
      (own) => `select data from ${own} where pipeline <> ? and part = ${HEAD}`,
    );
    return heads.map(({ data }) => data);
  }

  async save(head: string, { offset, bytes }: LogAddition): Promise<void> {
    await this.transaction.begin();
    // SQLite has no lock of its own for this, and a server's lock is lost with the connection that holds it.
    if ((await this.#readHead()) !== this.#head) throw alreadyRunning('this pipeline');
    await this.#rows(
      (own) => `delete from ${own} where pipeline = ? and (part = ${HEAD} or part >= ${offset})`,
    );
    await this.#insert(HEAD, head);
    for (let at = 0; at < bytes.length; at += PART_BYTES)
      await this.#insert(offset + at, Buffer.from(bytes.subarray(at, at + PART_BYTES)).toString('base64'));
    this.#head = head;
  }

  async clear(): Promise<void> {
    await this.#rows((own) => `delete from ${own} where pipeline = ?`);
    this.#head = undefined;
  }

  async #lock(name: string): Promise<void> {
    const { session } = this.transaction;
    const id = createHash('sha256')
      .update(JSON.stringify([name, this.table.schema, this.table.name]))
      .digest()
      .readUIntBE(0, 6);
    for (const wait of LOCK_WAITS_MS) {
      if (wait > 0) await setTimeout(wait);
      if ((await session.dialect.tryLock?.(session, id)) !== false) return;
    }
    throw alreadyRunning(quoted(name));
  }

  async #create(): Promise<void> {
    const { session } = this.transaction;
    const { dialect } = session;
    const columns = `pipeline varchar(32) not null, part bigint not null, data ${dialect.longText ?? 'text'} not null, primary key (pipeline, part)`;
    await session.createTable(this.#own, columns);
  }

  async #exists(table: TableName): Promise<boolean> {
    const { session } = this.transaction;
    return (await session.dialect.describe(session, table)) !== undefined;
  }

  async #readHead(): Promise<string | undefined> {
    return (
      await this.#rows<{ data: string }>(
        (own) => `select data from ${own} where pipeline = ? and part = ${HEAD}`,
      )
    ).at(0)?.data;
  }

  async #insert(part: number, data: string): Promise<void> {
    await this.#rows((own) => `insert into ${own} (pipeline, part, data) values (?, ${part}, ?)`, data);
  }

  #rows<Row>(sql: (own: string) => string, ...values: string[]): Promise<Row[]> {
    const { session } = this.transaction;
    return session.rows<Row>(sql(session.nameOf(this.#own)), [this.#id, ...values]);
  }
}

function alreadyRunning(what: string): RowmillError {
  return new RowmillError(
    'ALREADY_RUNNING',
    `another run of ${what} is writing to this table. Wait for it, or stop it.`,
  );
}

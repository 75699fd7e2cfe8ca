import { EventEmitter } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Knex } from 'knex';
import { type Dialect, type DriverError, quoteTable, type TableInfo, type TableName } from './dialect.js';
import { DatabaseError, networkReason, type Reason } from './failures.js';

const WAITS_MS = [200, 600, 1200];
const PASSING: Reason[] = ['unreachable', 'busy', 'lost'];

/** The connections that a dialect's source and sink share. */
const leases = new WeakMap<Knex.Client, { connection: Promise<unknown>; holders: number }>();

/**
 * One of knex's connections, held from `open` to `close`. Every call that waits on it goes through `guard`,
 * because the drivers' streams never end if the connection dies under them.
 */
export class Session<Connection = unknown> {
  readonly #waiting = new Set<(error: unknown) => void>();
  readonly #cleanups: string[] = [];
  #transaction?: Knex.Transaction;
  #failure?: { error: unknown };

  private constructor(
    readonly knex: Knex,
    readonly dialect: Dialect<Connection>,
    readonly connection: Connection,
    private readonly isReading: boolean,
    private readonly signal?: AbortSignal,
  ) {
    if (connection instanceof EventEmitter) connection.on('error', this.#onLost).on('end', this.#onLost);
    signal?.addEventListener('abort', this.#onAbort);
  }

  static async open<Connection>(
    knex: Knex,
    dialect: Dialect<Connection>,
    use: 'reading' | 'writing',
    signal?: AbortSignal,
  ) {
    for (let attempt = 0; ; attempt++) {
      try {
        const connection = (await acquire(
          knex.client as Knex.Client,
          dialect.sharesConnection,
        )) as Connection;
        return new Session(knex, dialect, connection, use === 'reading', signal);
      } catch (error) {
        const cause = causeOf(error, dialect);
        const reason = cause.reason === 'lost' || cause.reason === 'unknown' ? 'unreachable' : cause.reason;
        if (!PASSING.includes(reason) || attempt === WAITS_MS.length)
          throw new DatabaseError({ ...cause, reason });
        await setTimeout(WAITS_MS[attempt], undefined, { signal });
      }
    }
  }

  readonly #onLost = (error?: DriverError) => {
    const { code } = error ? causeOf(error, this.dialect) : {};
    this.abandon(new DatabaseError({ reason: 'lost', code }));
  };

  readonly #onAbort = () => {
    // An idle connection can still roll back and be used again.
    if (this.#waiting.size > 0) this.abandon(this.signal?.reason);
  };

  /** Waits for the driver, and words its failures. */
  guard<Result>(work: () => PromiseLike<Result> | Result): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      if (this.#failure) throw this.#failure.error;
      this.#waiting.add(reject);
      const worded = (error: Error) =>
        error.name === 'DatabaseError'
          ? error
          : new DatabaseError(causeOf(error, this.dialect), this.isReading);
      void (async () => work())()
        .then(resolve, (error: Error) => reject(worded(error)))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  async execute(sql: string): Promise<void> {
    await this.guard(() => this.dialect.execute(this.connection, sql));
  }

  /** For the catalog: the SQL is ours, and names are bound as values. */
  async rows<Row>(sql: string, values: readonly (string | null)[] = []): Promise<Row[]> {
    const result: unknown = await this.guard(() => this.knex.raw(sql, values).connection(this.connection));
    if (!Array.isArray(result)) return (result as { rows?: Row[] }).rows ?? [];
    return (Array.isArray(result[0]) ? result[0] : result) as Row[];
  }

  /** Makes one of Rowmill's own tables, unless it is there. */
  async createTable(table: TableName, columns: string): Promise<void> {
    const { dialect } = this;
    await this.ensureTable(
      table,
      `create table if not exists ${quoteTable(dialect, table)} (${columns})${dialect.tableOptions ?? ''}`,
    );
  }

  /** Another process may make the same table at the same moment, and win. */
  async ensureTable(table: TableName, create: string): Promise<TableInfo> {
    const failure = await this.execute(create).catch((error: Error) => error);
    return (await this.dialect.describe(this, table)) ?? Promise.reject(failure as Error);
  }

  /** A table's name for `rows`, since knex would take a `?` in it for a placeholder. */
  nameOf(table: TableName): string {
    return quoteTable(this.dialect, table).replaceAll('?', '\\?');
  }

  get isInTransaction(): boolean {
    return this.#transaction !== undefined;
  }

  async begin(): Promise<void> {
    this.#transaction = await this.guard(() => this.knex.transaction(null, { connection: this.connection }));
    this.#transaction.executionPromise.catch(() => undefined);
  }

  /** It is not cancelled once it has begun, or nobody could know whether it happened. */
  async commit(): Promise<void> {
    const transaction = this.#transaction;
    this.signal?.removeEventListener('abort', this.#onAbort);
    // The promise of `commit` itself resolves even when the commit fails.
    await this.guard(() => transaction?.commit().then(() => transaction.executionPromise));
    this.signal?.addEventListener('abort', this.#onAbort);
    this.#transaction = undefined;
  }

  /** Has a statement run at `close`, to leave the connection as it was lent. */
  atClose(sql: string): void {
    this.#cleanups.unshift(sql);
  }

  /** Gives the connection up, as must be done in the middle of a result. The server then rolls back. */
  abandon(error: unknown = new DatabaseError({ reason: 'lost' })): void {
    if (this.#failure || !this.dialect.destroy) return;
    this.#failure = { error };
    for (const reject of this.#waiting) reject(error);
    this.dialect.destroy(this.connection);
  }

  /** Rolls back what is not committed. A connection that can't be tidied is dropped, which does the same. */
  async close(): Promise<void> {
    this.signal?.removeEventListener('abort', this.#onAbort);
    if (this.#waiting.size > 0) this.abandon();
    const transaction = this.#transaction;
    const steps = [
      // After a failed commit, knex won't send a rollback, but SQLite's transaction is still open.
      () =>
        transaction?.isCompleted() ? this.execute('rollback') : this.guard(() => transaction?.rollback()),
      ...this.#cleanups.map((sql) => () => this.execute(sql)),
    ];
    for (const step of steps) await step().catch(() => this.abandon());
    const { connection } = this;
    if (connection instanceof EventEmitter && !this.#failure)
      connection.off('error', this.#onLost).off('end', this.#onLost);
    await release(this.knex.client as Knex.Client, connection);
  }
}

function causeOf(error: unknown, dialect: Pick<Dialect, 'explain'>) {
  const reason = networkReason(error as DriverError);
  return reason ? { reason, code: (error as DriverError).code } : dialect.explain(error as DriverError);
}

async function acquire(client: Knex.Client, isShared = false): Promise<unknown> {
  if (!isShared) return client.acquireConnection();
  const lease = leases.get(client) ?? {
    connection: client.acquireConnection() as Promise<unknown>,
    holders: 0,
  };
  leases.set(client, lease);
  lease.holders++;
  return lease.connection.catch((error: unknown) => {
    leases.delete(client);
    throw error;
  });
}

async function release(client: Knex.Client, connection: unknown): Promise<void> {
  const lease = leases.get(client);
  if (lease && --lease.holders > 0) return;
  leases.delete(client);
  await client.releaseConnection(connection);
}

import { EventEmitter } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Knex } from 'knex';
import { counted } from '@rowmill/core/advanced';
import type { Database } from './database.js';
import type { TableInfo } from './contract/catalog.js';
import type { TableName } from './contract/queries.js';
import { type Dialect, type DialectSession, quoteTable, type Surroundings } from './dialect.js';
import { causeOf, DatabaseError, type DriverError, logServerWords, timedOut } from './failures.js';
import { releaseConnection, takeConnection } from './pool.js';
import { StallWatch } from './stall-watch.js';

const BUSY_PAUSE_MS = 50;
/** The limit on a question that is asked about another session, which may be on a dead network. */
const ASIDE_SECONDS = 5;

/**
 * One of knex's connections, held from `open` to `close`. Every call that waits on it goes through `guard`,
 * because the drivers' streams never end if the connection dies under them.
 */
export class Session<Connection = unknown> implements DialectSession<Connection> {
  readonly knex: Knex;
  readonly dialect: Dialect<Connection>;
  readonly #waiting = new Set<(error: unknown) => void>();
  readonly #cleanups: (string | (() => Promise<void>))[] = [];
  readonly #watch: StallWatch;
  #calls = 0;
  #isPolling = false;
  #awaited: string;
  #transaction?: Knex.Transaction;
  #failure?: { error: unknown };

  private constructor(
    readonly database: Database<Connection>,
    readonly connection: Connection,
    private readonly isReading: boolean,
    readonly surroundings: Surroundings,
  ) {
    ({ knex: this.knex, dialect: this.dialect } = database);
    this.#awaited = isReading ? "the query's rows" : 'the database to answer';
    if (connection instanceof EventEmitter) connection.on('error', this.#onLost).on('end', this.#onLost);
    surroundings.signal?.addEventListener('abort', this.#onAbort);
    this.#watch = new StallWatch({
      progress: () => this.#progress(),
      onMinute: (minutes) => void this.#sayWhatIsAwaited(minutes),
      onTimeout: () => this.abandon(timedOut(this.#awaited)),
    });
    this.#watch.start(database.timeout);
  }

  static async open<Connection>(
    database: Database<Connection>,
    use: 'reading' | 'writing',
    { signal, logger }: Surroundings = {},
  ) {
    const connection = await takeConnection(database, { signal, logger });
    return new Session(database, connection, use === 'reading', { signal, logger });
  }

  /** Opens a session for the length of some work. */
  static async during<Connection, Result>(
    database: Database<Connection>,
    work: (session: Session<Connection>) => Promise<Result>,
    surroundings?: Surroundings,
  ): Promise<Result> {
    const session = await Session.open(database, 'writing', surroundings);
    return work(session).finally(() => session.close());
  }

  /** Asks the server about this session, on another connection. Resolves to undefined if that fails. */
  askAside<Answer>(ask: (other: Session<Connection>) => Promise<Answer>): Promise<Answer | undefined> {
    const { logger } = this.surroundings;
    return Session.during({ ...this.database, timeout: ASIDE_SECONDS }, ask, { logger }).catch(
      () => undefined,
    );
  }

  readonly #onLost = (error?: DriverError) => {
    const { code } = error ? causeOf(error, this.dialect) : {};
    this.abandon(new DatabaseError({ reason: 'lost', code }));
  };

  readonly #onAbort = () => {
    // An idle connection can still roll back and be used again.
    if (this.#waiting.size > 0) this.abandon(this.surroundings.signal?.reason);
  };

  #progress(): number | undefined {
    if (this.#waiting.size === 0) return undefined;
    if (this.#isPolling) return -1;
    return this.#calls + (this.dialect.socketOf?.(this.connection).bytesRead ?? 0);
  }

  async #sayWhatIsAwaited(minutes: number): Promise<void> {
    const { dialect, connection } = this;
    const awaited = this.#awaited;
    const canAsk = dialect.describeLockWait !== undefined && !this.knex.isTransaction;
    const lock =
      canAsk && (await this.askAside(async (other) => dialect.describeLockWait?.(other, connection)));
    const why = lock ? `: it needs ${lock}` : '';
    this.surroundings.logger?.log(
      'warning',
      `still waiting for ${awaited} after ${counted(minutes, 'minute')}${why}. To give up on such waits, set timeout.`,
    );
  }

  /** Adds the timeout of another sink that shares this session. The shortest counts. */
  limitWaits(timeout?: number): void {
    if (timeout !== undefined) this.#watch.start(timeout);
  }

  /** Sets the timeout of the source whose turn it is with this session. */
  replaceTimeout(timeout?: number): void {
    this.#watch.restart(timeout);
  }

  /** Runs some work, and has any notice or timeout during it say that this is what was waited for. */
  async awaiting<Result>(what: string, work: () => Promise<Result>): Promise<Result> {
    const before = this.#awaited;
    this.#awaited = what;
    return work().finally(() => (this.#awaited = before));
  }

  /** Waits for a call to the driver, and turns its failure into one that is safe to print. Work that finds a SQLite file busy is called again. */
  guard<Result>(work: () => PromiseLike<Result> | Result): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      if (this.#failure) throw this.#failure.error;
      if (!this.isReading) this.dialect.suspendReading?.(this.connection);
      this.#calls++;
      this.#waiting.add(reject);
      const attempt = async () => {
        for (;;) {
          try {
            return await work();
          } catch (error) {
            // The caller's own transaction may hold the very lock that the other side waits for.
            if (!this.dialect.isBusy?.(error as DriverError) || this.knex.isTransaction) throw error;
            await setTimeout(BUSY_PAUSE_MS);
            if (!this.#waiting.has(reject)) throw error;
          }
        }
      };
      void attempt()
        .finally(() => this.#waiting.delete(reject))
        .then(resolve, (error: Error) => reject(this.worded(error)));
    });
  }

  /**
   * Counts work that keeps asking the database as one wait, although each call is answered.
   * @param work Gets a function that tells whether it should go on.
   */
  whileWaiting(work: (isAwaited: () => boolean) => Promise<void>): Promise<void> {
    return new Promise<void>((resolve, reject) => {
      this.#waiting.add(reject);
      this.#isPolling = true;
      void work(() => this.#waiting.has(reject))
        .finally(() => {
          this.#waiting.delete(reject);
          this.#isPolling = false;
        })
        .then(resolve, reject);
    });
  }

  /** Turns a driver's error into one that is safe to print. The server's own message goes to the debug log. */
  worded(error: DriverError & { name?: string }): Error {
    if (error.name === 'DatabaseError') return error as DatabaseError;
    const cause = causeOf(error, this.dialect);
    logServerWords(this.surroundings.logger, cause, (this.knex.client as Knex.Client).connectionSettings);
    return new DatabaseError(cause, this.isReading);
  }

  /** Runs a statement exactly as it is written, and ignores any result. */
  async execute(sql: string): Promise<void> {
    await this.guard(() => this.dialect.execute(this.connection, sql));
  }

  /** Runs a small query, such as one on the catalog, with `?` for each value. Users' text must go in the values. */
  async rows<Row>(sql: string, values: readonly (string | null)[] = []): Promise<Row[]> {
    // Only knex's PostgreSQL client takes out the backslash that `nameOf` puts before a `?`.
    const isPlain = values.length === 0 && this.dialect.placeholder(1) === '?';
    const query = () => (isPlain ? this.knex.raw(sql.replaceAll('\\?', '?')) : this.knex.raw(sql, values));
    const result: unknown = await this.guard(() =>
      query()
        .options(this.dialect.rowOptions ?? {})
        .connection(this.connection),
    );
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

  /** Creates a table and describes it. It succeeds too if another process creates the table at the same moment. */
  async ensureTable(table: TableName, create: string): Promise<TableInfo> {
    const failure = await this.execute(create).catch((error: Error) => error);
    return (await this.dialect.describe(this, table)) ?? Promise.reject(failure as Error);
  }

  /** Quotes a table's name for use in `rows`, where knex would take a `?` in it for a placeholder. */
  nameOf(table: TableName): string {
    return quoteTable(this.dialect, table).replaceAll('?', '\\?');
  }

  get isInTransaction(): boolean {
    return this.#transaction !== undefined;
  }

  /** Whether the connection has been lost or given up. */
  get isAbandoned(): boolean {
    return this.#failure !== undefined;
  }

  /** Begins a transaction, or a savepoint if the knex instance is the caller's own transaction. */
  async begin(): Promise<void> {
    this.#transaction = await this.guard(() => this.knex.transaction(null, { connection: this.connection }));
    this.#transaction.executionPromise.catch(() => undefined);
  }

  /** Commits the transaction. A cancellation doesn't interrupt it, since nobody could then know whether it happened. */
  async commit(): Promise<void> {
    const transaction = this.#transaction;
    if (!transaction) return;
    const { signal } = this.surroundings;
    signal?.removeEventListener('abort', this.#onAbort);
    await this.awaiting('the commit', () =>
      this.guard(async () => {
        // Knex sends one COMMIT at most, but a busy SQLite file needs another.
        if (transaction.isCompleted()) return this.dialect.execute(this.connection, 'commit');
        // The promise of `commit` itself resolves even when the commit fails.
        return transaction.commit().then(() => transaction.executionPromise);
      }),
    ).finally(() => signal?.addEventListener('abort', this.#onAbort));
    this.#transaction = undefined;
  }

  /** Rolls the transaction back. If that fails, the connection is dropped, which has the same effect. */
  async rollBack(): Promise<void> {
    if (this.#waiting.size > 0) this.abandon();
    const transaction = this.#transaction;
    this.#transaction = undefined;
    // After a failed commit, knex won't send a rollback, but SQLite's transaction is still open.
    await (
      transaction?.isCompleted() ? this.execute('rollback') : this.guard(() => transaction?.rollback())
    ).catch(() => this.abandon());
  }

  /** Has a statement or a function run at `close`, to leave the connection as it was lent. */
  atClose(cleanup: string | (() => Promise<void>)): void {
    this.#cleanups.unshift(cleanup);
  }

  /** Gives the connection up, as must be done in the middle of a result. The server then rolls back. */
  abandon(error: unknown = new DatabaseError({ reason: 'lost' })): void {
    if (this.#failure) return;
    for (const reject of this.#waiting) reject(error);
    this.#waiting.clear();
    const socket = this.dialect.socketOf?.(this.connection);
    if (!socket) return;
    this.#failure = { error };
    // Knex drops a connection that has this mark, and would otherwise lend it again before its socket closes.
    Object.assign(this.connection as object, { __knex__disposed: 'closed by Rowmill' });
    socket.destroy();
  }

  /** Rolls back what is not committed, and gives the connection back. One that can't be tidied is dropped. */
  async close(): Promise<void> {
    this.surroundings.signal?.removeEventListener('abort', this.#onAbort);
    await this.rollBack();
    for (const cleanup of this.#cleanups.splice(0))
      await (typeof cleanup === 'string' ? this.execute(cleanup) : cleanup()).catch(() => this.abandon());
    this.#watch.stop();
    const { connection } = this;
    if (connection instanceof EventEmitter && !this.#failure)
      connection.off('error', this.#onLost).off('end', this.#onLost);
    await releaseConnection(this.knex, connection);
  }
}

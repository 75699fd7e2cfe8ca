import duckdb from '@duckdb/node-bindings';
import type { Parameters } from './options.js';
import { bound } from './values/parameters.js';

/** These hold in every session. The last shuts the files and the network, so it follows any that names a folder. */
const SETTINGS = {
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
  ieee_floating_point_ops: 'false',
  // The first lifts a repeated part out of try(), where it fails again. The second plans by each batch's own values.
  disabled_optimizers: 'common_subexpressions,statistics_propagation',
  TimeZone: 'UTC',
  Calendar: 'gregorian',
  enable_external_access: 'false',
};
/** An interrupt is lost if it comes before DuckDB has begun the statement, so it is repeated. */
const INTERRUPT_EVERY_MS = 20;

export interface SessionOptions {
  readonly signal?: AbortSignal;
  readonly threads?: number;
  readonly memoryLimit?: string;
  /** Where DuckDB keeps what doesn't fit in memory. Without one, it has no files at all. */
  readonly folder?: string;
}

/** One private DuckDB database in memory, with its one connection. Calls come one at a time. */
export class Session {
  readonly #statements = new Set<duckdb.PreparedStatement>();
  #isInTransaction = false;
  #pending: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly database: duckdb.Database,
    readonly connection: duckdb.Connection,
    private readonly signal?: AbortSignal,
  ) {}

  static async open({
    signal,
    threads = 1,
    memoryLimit,
    folder = '',
  }: SessionOptions = {}): Promise<Session> {
    const config = duckdb.create_config();
    duckdb.set_config(config, 'threads', String(threads));
    const database = await duckdb.open(':memory:', config);
    const session = new Session(database, await duckdb.connect(database), signal);
    const settings = {
      temp_directory: folder,
      ...(memoryLimit && { memory_limit: memoryLimit }),
      ...SETTINGS,
    };
    const statements = Object.entries(settings).map(([name, value]) => `set ${name} = ${literal(value)};`);
    try {
      await session.run(`${statements.join('')} set lock_configuration = true`);
    } catch (error) {
      await session.close();
      throw error;
    }
    return session;
  }

  /** Runs statements of our own. */
  async run(sql: string): Promise<void> {
    duckdb.destroy_result_sync(await this.#call(() => duckdb.query(this.connection, sql)));
  }

  /** Prepares a statement, which lasts as long as the session. */
  async prepare(sql: string): Promise<duckdb.PreparedStatement> {
    const statement = await this.#call(() => duckdb.prepare(this.connection, sql));
    this.#statements.add(statement);
    return statement;
  }

  /**
   * Runs a prepared query, and gives its result to `read`.
   * @param parameters The values of its placeholders. It needn't use them all.
   */
  async execute<Read>(
    statement: duckdb.PreparedStatement,
    parameters: Parameters,
    read: (result: duckdb.Result) => Read,
  ): Promise<Read> {
    const result = await this.#call(() => duckdb.execute_prepared(bound(statement, parameters)));
    try {
      return read(result);
    } finally {
      duckdb.destroy_result_sync(result);
    }
  }

  /** Runs a query once, as `execute` does. */
  async select<Read>(
    sql: string,
    parameters: Parameters,
    read: (result: duckdb.Result) => Read,
  ): Promise<Read> {
    const statement = await this.prepare(sql);
    return this.execute(statement, parameters, read).finally(() => this.#destroy(statement));
  }

  /** Starts a query whose chunks are made as `next` asks for them. The caller destroys the result. */
  async stream(sql: string, parameters: Parameters): Promise<duckdb.Result> {
    const statement = await this.prepare(sql);
    return this.#call(() => duckdb.execute_prepared_streaming(bound(statement, parameters)));
  }

  /** Takes back all that was appended since the last call. That is cheaper than a commit, and keeps statements prepared. */
  async discardRows(): Promise<void> {
    await this.run(this.#isInTransaction ? 'rollback; begin' : 'begin');
    this.#isInTransaction = true;
  }

  async next(result: duckdb.Result): Promise<duckdb.DataChunk | undefined> {
    const chunk = await this.#call(() => duckdb.fetch_chunk(result));
    return chunk && duckdb.data_chunk_get_size(chunk) > 0 ? chunk : undefined;
  }

  /** Makes `now()` and its kin give this moment, where DuckDB would read the clock again for each batch. */
  stopClock(moment: Date): Promise<void> {
    const now = `timestamptz ${literal(moment.toISOString())}`;
    const macros = {
      ...{ now, get_current_timestamp: now, transaction_timestamp: now },
      ...{ today: `${now}::date`, current_date: `${now}::date`, current_localtimestamp: `${now}::timestamp` },
      ...{ current_localtime: `${now}::timestamp::time`, get_current_time: `${now}::timetz` },
    };
    return this.run(
      Object.entries(macros)
        .map(([name, value]) => `create temp macro ${identifier(name)}() as ${value};`)
        .join(''),
    );
  }

  async close(): Promise<void> {
    await this.#pending.catch(() => undefined);
    for (const statement of this.#statements) this.#destroy(statement);
    duckdb.disconnect_sync(this.connection);
    duckdb.close_sync(this.database);
  }

  #destroy(statement: duckdb.PreparedStatement): void {
    if (this.#statements.delete(statement)) duckdb.destroy_prepare_sync(statement);
  }

  async #call<Result>(work: () => Promise<Result>): Promise<Result> {
    const { signal, connection } = this;
    signal?.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;
    const interrupt = () => (timer = setInterval(() => duckdb.interrupt(connection), INTERRUPT_EVERY_MS));
    signal?.addEventListener('abort', interrupt);
    try {
      return await (this.#pending = work());
    } catch (error) {
      signal?.throwIfAborted();
      throw new DuckDbError((error as Error).message);
    } finally {
      signal?.removeEventListener('abort', interrupt);
      clearInterval(timer);
    }
  }
}

/** What DuckDB said, without its excerpt of our own SQL or its advice on settings that users can't change. */
export class DuckDbError extends Error {
  /** Such as `Binder` or `Out of Memory`. */
  readonly kind: string;

  constructor(said: string) {
    const [, kind = '', text] = /^(?:([A-Za-z ]+?) Error: )?(.*)/s.exec(said) as (string | undefined)[];
    super(
      (text as string)
        .split(/\n\nLINE \d|\n\s*Candidate|\n\nPossible solutions|\. Use TRY\(/)[0]
        .replace(/\s*\n\s*/g, ' '),
    );
    this.kind = kind;
  }
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

import type { Socket } from 'node:net';
import type { DataType, Field, Schema } from 'apache-arrow';
import type { Knex } from 'knex';
import type { Context, ReadContext } from '@rowmill/core';
import type { Cause, DriverError } from './failures.js';
import type { StructureDialect } from './structure/contract.js';
import type { BoundQuery, Parameter, Queries, TableName } from './contract/queries.js';
import type { KeyTexts, ReadTransaction, ResultPart } from './contract/reading.js';
import type { SchemaObject, TableInfo, Widening } from './contract/catalog.js';
import type { Editor, LoadPlan, Loader } from './contract/loading.js';

/** The cancellation signal and the logger that a database session takes from its run. */
export type Surroundings = Partial<Pick<Context, 'signal' | 'logger'>>;

/** The connection that Rowmill lends a dialect. Its methods word the driver's errors, and stop at a cancellation or a timeout. */
export interface DialectSession<Connection = unknown> extends Queries<Connection> {
  readonly knex: Knex;
  readonly dialect: Dialect<Connection>;
  readonly database: {
    readonly knex: Knex;
    readonly dialect: Dialect<Connection>;
    readonly timeout?: number;
  };
  readonly surroundings: Surroundings;
  /** Quotes a table's name for `rows`, where knex would take a `?` in it for a placeholder. */
  nameOf(table: TableName): string;
  /** Runs some work, and has any notice or timeout during it say that this is what was waited for. */
  awaiting<Result>(what: string, work: () => Promise<Result>): Promise<Result>;
  /** Gives a driver's error as Rowmill words it. */
  worded(error: DriverError): Error;
  begin(): Promise<void>;
  commit(): Promise<void>;
  rollBack(): Promise<void>;
  /** Has a statement or a function run when the session ends, to leave the connection as it was lent. */
  atClose(cleanup: string | (() => Promise<void>)): void;
  /** Gives the connection up, as must be done in the middle of a result. The server then rolls back. */
  abandon(error?: unknown): void;
}

/** Asks, on another session, whether a transaction committed. Resolves to undefined if the server can't tell. */
export type CommitInquiry = (other: DialectSession) => Promise<boolean | undefined>;

/**
 * All that `SqlSource` and `SqlSink` need to know about one kind of database. To add a database, give them one in their
 * `dialect` option, with a knex instance for its driver. `Connection` is the driver's own connection.
 *
 * Wait on the driver only inside `session.guard`, which handles cancellation, timeouts and lost connections.
 */
export interface Dialect<Connection = unknown> {
  /** Set this if knex's pool has one connection, which a source and a sink must share. */
  readonly sharesConnection?: boolean;
  /** Set this if creating or altering a table commits the transaction. */
  readonly commitsDdl?: boolean;
  /** Gives the same text for column names that the database treats as one, such as `ID` and `id`. */
  readonly foldName?: (name: string) => string;
  /** Set this if the database's text can't hold the character U+0000. */
  readonly refusesNul?: boolean;
  /** Set this if even a primary key can be null. */
  readonly allowsNullKeys?: boolean;
  /** Set this if other processes can import a snapshot, so that workers can read a source that is changing. */
  readonly exportsSnapshots?: boolean;
  /** The type for text of any length, if that is not `text`. */
  readonly longText?: string;
  /** The SQL for the keys of checkpoints and splits, and for cursors. */
  readonly keys: KeyTexts;
  /** What follows the columns in CREATE TABLE. */
  readonly tableOptions?: string;
  /** The driver's options that make a query's rows plain objects, whatever the connection was opened with. */
  readonly rowOptions?: object;
  /** Matches each string, quoted name and comment, where `:name` is not a placeholder. */
  readonly opaque: RegExp;

  /** The placeholder for a query's parameter, counting from 1. */
  placeholder(index: number): string;
  /** Quotes a table's or a column's name. It fails for a name that the database would change. */
  quote(name: string): string;
  /** Runs a statement as it is. Knex would take a `?` in a name for a placeholder. */
  execute(connection: Connection, sql: string): Promise<unknown>;
  /** The connection's socket, which Rowmill destroys to end a call that is cancelled or has stalled. */
  socketOf?(connection: Connection): Socket;
  /** Says what kind of failure a driver's error is. */
  explain(error: DriverError): Cause;
  /** Whether a call failed only because another connection has the database for now, and so can be repeated. */
  isBusy?(error: DriverError): boolean;

  /** Is called first in each transaction of Rowmill's own that writes. */
  startWriting?(session: DialectSession<Connection>): Promise<void>;
  /** Is called just before COMMIT. It gives a way to learn the outcome if the answer is lost. */
  prepareInquiry?(session: DialectSession<Connection>): Promise<CommitInquiry>;
  /** Takes a lock until the session ends. Resolves to false if another session has it. */
  tryLock?(session: DialectSession<Connection>, id: number): Promise<boolean>;
  /** Waits for a lock that only Rowmill's runs take on a table, and keeps it at least until the transaction ends. */
  takeTurn?(session: DialectSession<Connection>, table: TableName): Promise<void>;
  /** Describes the lock that another connection is waiting for, if the server shows one. */
  describeLockWait?(session: DialectSession<Connection>, waiter: Connection): Promise<string | undefined>;
  /** How a server changes tables that others are using. Without it, the run's transaction has the whole database. */
  readonly ddl?: {
    /** Runs and commits a statement, but fails as `locked` rather than keep others queueing behind it for long. */
    impatiently(session: DialectSession<Connection>, sql: string): Promise<void>;
    /** Runs and commits some work while no other session can use the table. It gives up on the lock likewise. */
    exclusively(
      session: DialectSession<Connection>,
      table: TableName,
      work: () => Promise<void>,
    ): Promise<void>;
  };

  /**
   * Begins a read-only transaction in which every query sees one snapshot. If the knex instance is the caller's own
   * transaction, it reads in that.
   * @param token What `ReadTransaction.export` gave. The transaction must see that snapshot, or this must fail.
   */
  beginReading(session: DialectSession<Connection>, token?: string): Promise<ReadTransaction>;
  /**
   * With `sharesConnection`, ends the read transaction if the connection is in one, without disturbing a result that has
   * begun. It is called before a sink uses the connection, and once the run's last query has given its first part.
   */
  suspendReading?(connection: Connection): void;
  /** With `sharesConnection`, may give a second knex instance for a snapshot that must last. Rowmill destroys it. */
  connectApart?(
    database: DialectSession<Connection>['database'],
    surroundings: Surroundings,
  ): Promise<Knex | undefined>;
  /**
   * Gives facts that tell this database from any other, always in one order, with null for one that can't be learnt. None
   * may depend on the account. Only their hashes are stored.
   */
  identify(session: DialectSession<Connection>, table?: TableName): Promise<readonly (string | null)[]>;

  /**
   * Yields a query's result in at least one part, inside the transaction of `beginReading`. It should ask for no more
   * than `context.maxRecords` rows. If it is left early and the connection can't be used again, it abandons the session.
   * @param earlier The columns as they were first read, when a checkpoint is resumed.
   */
  read(
    session: DialectSession<Connection>,
    query: BoundQuery,
    context: ReadContext,
    earlier?: Schema,
  ): AsyncIterable<ResultPart>;

  /** Lists what a schema holds, in any order, without what belongs to a table, such as its triggers. */
  listObjects?(session: DialectSession<Connection>, schema?: string): Promise<SchemaObject[]>;
  /** Looks a table up in the catalog. Resolves to undefined if there is none. */
  describe(session: DialectSession<Connection>, table: TableName): Promise<TableInfo | undefined>;
  /** The tables, other than the replaced ones, whose rows would change if this one's were deleted. */
  cascades(
    session: DialectSession<Connection>,
    table: TableName,
    replaced: readonly TableName[],
  ): Promise<string[]>;
  /** Deletes all of a table's rows, where a plain DELETE won't do. `later` are the tables that are emptied next. */
  deleteRows?(
    session: DialectSession<Connection>,
    table: TableName,
    later: readonly TableName[],
  ): Promise<void>;
  /** Loads what `constraints` needs, and what orders a run's tables by the destination's foreign keys. */
  structure?(): Promise<StructureDialect<DialectSession>>;
  /**
   * Gives columns wider types, keeps all else about them, and resolves to the new types' names.
   * @param means `run` runs the ALTER TABLE with the right wait for its lock. `refusal` words why it can't be done.
   */
  widen?(
    session: DialectSession<Connection>,
    table: TableName,
    wanted: readonly Widening[],
    means: { run: (sql: string) => Promise<void>; refusal: (why: string) => Error },
  ): Promise<string[]>;
  /** A column type that holds every value of the field. */
  typeFor(field: Field<DataType>, keyColumns: number, session: DialectSession<Connection>): string;
  /**
   * Gives the SQL that creates a table for a worker to stage rows in. It has the columns in `definitions`, and those in
   * `copied` with the types that they have in that table. Only a server that many machines can reach has this member.
   */
  readonly createStage?: (
    stage: string,
    definitions: readonly string[],
    copied?: { table: string; names: readonly string[] },
  ) => string;
  /**
   * Has the session's later transactions see what others have committed, and copy rows without waiting for those beside
   * them that are not committed. It is needed where that is not how a transaction that writes behaves already.
   */
  readCommitted?(session: DialectSession<Connection>): Promise<void>;
  /** Prepares to load a table. It is called once, when the table has all its columns. */
  openLoader(session: DialectSession<Connection>, plan: LoadPlan): Promise<Loader>;
  /**
   * Prepares to change a table's rows, as `sync`, `history` and `replace_partitions` need. An upsert uses it too, and
   * otherwise leaves the matching of keys to the loader.
   */
  openEditor?(session: DialectSession<Connection>, plan: LoadPlan): Promise<Editor>;
  /** Runs one of the user's statements, with the values of its placeholders. `before` and `after` need it. */
  runStatement?(
    session: DialectSession<Connection>,
    sql: string,
    values: readonly Parameter[],
  ): Promise<unknown>;
}

export function quoteTable(dialect: Pick<Dialect, 'quote'>, { schema, name }: TableName): string {
  return schema === undefined ? dialect.quote(name) : `${dialect.quote(schema)}.${dialect.quote(name)}`;
}

export function quoteAll(dialect: Pick<Dialect, 'quote'>, columns: readonly { name: string }[]): string {
  return columns.map(({ name }) => dialect.quote(name)).join(', ');
}

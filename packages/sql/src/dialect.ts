import type { Socket } from 'node:net';
import type { Data, DataType, Field, Schema, Table } from 'apache-arrow';
import type { Knex } from 'knex';
import type { Context, Problem, ReadContext } from '@rowmill/core';
import type { Cause, DriverError } from './failures.js';
import type { StructureDialect } from './structure/contract.js';

/** The cancellation signal and the logger that a database session takes from its run. */
export type Surroundings = Partial<Pick<Context, 'signal' | 'logger'>>;

/** The connection that Rowmill lends a dialect. Its methods word the driver's errors, and stop at a cancellation or a timeout. */
export interface DialectSession<Connection = unknown> {
  readonly connection: Connection;
  readonly knex: Knex;
  readonly dialect: Dialect<Connection>;
  readonly database: {
    readonly knex: Knex;
    readonly dialect: Dialect<Connection>;
    readonly timeout?: number;
  };
  readonly surroundings: Surroundings;
  /** Waits for some work on the driver's own connection. */
  guard<Result>(work: () => PromiseLike<Result> | Result): Promise<Result>;
  /** Runs a statement as it is. */
  execute(sql: string): Promise<void>;
  /** Runs a query with `?` placeholders, and gives its rows. */
  rows<Row>(sql: string, values?: readonly (string | null)[]): Promise<Row[]>;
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

/** A value for a placeholder in a query. */
export type Parameter = string | number | bigint | boolean | null;

/** A table's name, unquoted, with its schema if that is not the connection's default. */
export interface TableName {
  readonly name: string;
  readonly schema?: string;
}

/** A query that has the dialect's own placeholders, with their values in order. */
export interface BoundQuery {
  readonly sql: string;
  readonly values: readonly Parameter[];
}

/** Some rows of a query's result. A value that doesn't fit its column's type is null in `table`, and listed in `failures`. */
export interface ResultPart {
  readonly table: Table;
  readonly failures: readonly { index: number; problem: Problem }[];
}

/** The values that a database column can store unchanged. The sink checks each value against it before loading. */
export type Capacity =
  | { kind: 'boolean' | 'date' }
  /** The column would pad a value that is shorter than `bytes`. */
  | { kind: 'binary'; bytes?: number }
  | { kind: 'integer'; least: bigint; most: bigint }
  /** With no precision, the column holds any number. Set `viaFloat` if it stores numbers as doubles. */
  | { kind: 'decimal'; precision?: number; scale?: number; viaFloat?: boolean }
  | { kind: 'float'; bits: 32 | 64 }
  /** Set `takesUtc` if a column for local times can also keep one that is marked as UTC. */
  | { kind: 'time' | 'timestamp' | 'timestamptz'; places: number; takesUtc?: boolean }
  /** Give `keeps` if the column would change some texts. It tells whether one is stored unchanged. */
  | { kind: 'text'; characters?: number; bytes?: number; keeps?: (text: string) => boolean }
  | OtherCapacity
  /** The column has no type, and holds what it is given. */
  | { kind: 'any' };

/**
 * The capacity of a column whose values are sent as text for the server to parse, such as a range or an array. With
 * neither `keeps` nor `verify`, the server is trusted to store each value exactly or refuse it.
 */
export interface OtherCapacity {
  readonly kind: 'other';
  /** Whether the server would store this text as the value that it spells. */
  readonly keeps?: (text: string) => boolean;
  /** Asks the server, inside a transaction, what it makes of each text. */
  readonly verify?: (session: DialectSession, texts: readonly string[]) => Promise<Change[]>;
  readonly isArray?: boolean;
  /** Lists and structs need no check, since Rowmill writes their JSON itself. */
  readonly takesNested?: boolean;
  /** The column stores text that looks like a number as that number, and any other as it is. */
  readonly hasNumericAffinity?: boolean;
  /** The column is meant for numbers, so a number need not keep its file's spelling. */
  readonly isForNumbers?: boolean;
}

/** A text that the server would store as another value. `part` is all of it, or an element that would become `made`. */
export interface Change {
  readonly text: string;
  readonly part: string;
  readonly made: string;
}

/** One column of a table, as the database's catalog describes it. */
export interface TableColumn {
  readonly name: string;
  /** The database's own name for the column's type. */
  readonly type: string;
  readonly capacity: Capacity;
  /** Set this if Rowmill must reject a null itself, because the database might replace it with another value. */
  readonly refusesNull: boolean;
  /** The database computes the column's values. */
  readonly isGenerated?: boolean;
  /** The database gives the column a value of its own if a row has none. */
  readonly hasDefault?: boolean;
  /** `select *` leaves the column out. */
  readonly isInvisible?: boolean;
}

/** A column, and what it must come to hold. That includes all that it can hold now. */
export interface Widening {
  readonly column: TableColumn;
  readonly to: Capacity;
}

/** A table, as the database's catalog describes it. */
export interface TableInfo {
  readonly columns: readonly TableColumn[];
  readonly primaryKey: readonly string[];
  /** False if a rollback would leave the rows. */
  readonly hasTransactions: boolean;
  /** The columns of each unique index, by its name, where the server's errors give only that. */
  readonly uniqueKeys?: ReadonlyMap<string, readonly string[]>;
}

/** Something that a schema holds, as `Dialect.listObjects` finds it. */
export interface SchemaObject {
  readonly name: string;
  /** `table` for one that a pattern may match, `partition` for a part of one, and otherwise a noun such as `view`. */
  readonly kind: string;
  /** Whether it can be read as a table. */
  readonly hasRows: boolean;
  /** The listed table whose rows include this one's. */
  readonly parent?: string;
}

/** One column's values for a `Loader`, already converted to the Arrow type that suits the column's capacity. */
export interface Values {
  readonly field: Field<DataType>;
  readonly data: Data;
}

/** Rows for a `Loader`: the columns of one chunk of a batch, and the indices of the rows to load from them. */
export interface RowSet {
  readonly columns: readonly Values[];
  readonly rows: Uint32Array;
}

/** What a `Loader` loads: the table, and its columns in the order in which their values come. */
export interface LoadPlan {
  readonly table: TableName;
  readonly columns: readonly TableColumn[];
  /** Set for an upsert. The rows of one load then have no key twice. */
  readonly key?: readonly TableColumn[];
  readonly uniqueKeys?: TableInfo['uniqueKeys'];
}

/** A row that the database refuses, by its index among all the rows of some sets. */
export interface RefusedRow {
  readonly index: number;
  readonly error: DriverError;
}

/** Columns to set, each with the SQL for its value. */
export type Assignments = readonly (readonly [TableColumn, string])[];

/** Loads rows into one table. It is called inside a transaction, and after a failed `load` the sink rolls back to a savepoint. */
export interface Loader {
  /** Loads all the rows or fails. Resolves to the number of rows that the database says it stored. */
  load(sets: readonly RowSet[]): Promise<number>;
  /** Loads the result of a query that has the plan's columns, as `load` does. A dialect with `createStage` needs it. */
  loadResult?(query: string): Promise<number>;
  /** Finds the rows that `load` would fail for, faster than halving does. It stores none, and may fail as `load` does. */
  findRefusals?(sets: readonly RowSet[]): Promise<RefusedRow[]>;
  /** Is called before each commit, and resolves to any warnings. */
  settle?(): Promise<Problem[]>;
}

/** A temporary table that has some of the columns of an `Editor`'s table, with their types but no constraints. */
export interface TemporaryPlan {
  readonly columns: readonly TableColumn[];
  /** A load fails as `unique` if it has two values of this key that the database calls equal. None has one text twice. */
  readonly unique?: readonly TableColumn[];
  /** The key that rows will be looked up by. */
  readonly index?: readonly TableColumn[];
  /** It also has an integer column, `rowmill_mark`. */
  readonly hasMark?: boolean;
}

/** A temporary table of one session. Its rows are rolled back with the transaction. */
export interface Temporary extends Pick<Loader, 'load'> {
  readonly name: string;
  /** Creates it, unless it is there. It is called before each use, since a rollback, a commit or `clear` may drop it. */
  create(): Promise<void>;
  clear(): Promise<void>;
  analyze?(): Promise<void>;
}

/**
 * The statements by which the sink's modes change one table, which is `t` in every condition and value. Where one resolves
 * to a number, that is how many rows it wrote.
 */
export interface Editor extends Pick<Loader, 'settle'> {
  /** What ends the text of a time in UTC, such as `Z`. */
  readonly utcMark: string;
  /** What ends a query that must see the latest rows, if the transaction may have an older snapshot. */
  readonly latest?: string;
  temporary(plan: TemporaryPlan): Temporary;
  /** An expression for a column's value that equals only that very value, whatever the column's type and collation. */
  exact(value: string, column: TableColumn): string;
  /** The condition that two expressions differ, where null equals null. */
  distinct(a: string, b: string): string;
  /** Runs a statement that writes to a temporary table. */
  run(sql: string): Promise<number>;
  insert(columns: readonly TableColumn[], query: string, rows: number): Promise<number>;
  /** @param from A table to join, with its alias, and how many of its rows are to be used. */
  update(
    assignments: Assignments,
    condition: string,
    from?: { rows: string; count: number },
  ): Promise<number>;
  /** As a loader's, for an upsert of the rows `s` that updates each row `t` which meets both conditions. */
  findRefusals?(
    sets: readonly RowSet[],
    upsert: { assignments: Assignments; isCurrent: string; hasChanged: string },
  ): Promise<RefusedRow[]>;
  /** With `isContained`, it fails rather than change a table that `Dialect.cascades` can't see. */
  remove(condition: string, options?: { isContained?: boolean }): Promise<unknown>;
  /** Runs statements that look one batch's rows up by the plan's key, and so should not read the whole table. */
  byKey<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Whether deleting some rows could change others of the same table, by a foreign key. */
  cascadesWithin?(): Promise<boolean>;
}

/** Asks, on another session, whether a transaction committed. Resolves to undefined if the server can't tell. */
export type CommitInquiry = (other: DialectSession) => Promise<boolean | undefined>;

/** A SQL expression that a source orders its rows by, with the type that it is read as. */
export interface KeyColumn {
  readonly sql: string;
  readonly type: DataType;
}

/** How far behind its saved cursor an incremental source starts. */
export interface Lookback {
  /** Whether the amount is in seconds, and not in the cursor's own units. */
  readonly isTime: boolean;
  readonly amount: number;
}

/**
 * Gives the SQL condition that a cursor's value is later than the database's clock plus some seconds, which may be
 * negative. Call `value` for each place where the condition needs the value, since it may bind a parameter.
 */
export type IsAhead = (value: () => string, seconds: number) => string;

/** Builds the SQL by which a key's or a cursor's value leaves the database as text, and comes back unchanged. */
export interface KeyTexts {
  /** The expression for a column's value as exact text. */
  text(column: KeyColumn): string;
  /** The expression for the value that `text` gave. `bind` adds a parameter, and gives its placeholder. */
  value(text: string, column: KeyColumn, bind: (value: Parameter) => string): string;
  /** The expression for a value less a lookback. */
  less(value: string, lookback: Lookback, column: KeyColumn): string;
  /** What to order by in place of a cursor column that doesn't sort as its values do. */
  cursor?(column: KeyColumn, lookback?: Lookback): KeyColumn;
  /**
   * Compares a cursor with the clock, or gives undefined if the column holds no dates or times. A value with no zone may
   * be in UTC or in the database's zone, so it is compared with whichever clock is earlier.
   */
  clock(column: KeyColumn, lookback?: Lookback): IsAhead | undefined;
}

/** The transaction in which a run's tables are read, one after another. It ends when its session closes. */
export interface ReadTransaction {
  /** Gives the token by which other processes read the same snapshot. A dialect with `exportsSnapshots` needs it. */
  export?(): Promise<string>;
  /** Is called before each table but the first. It fails if the snapshot has been lost since `suspendReading`. */
  resume?(): Promise<void>;
  /** Is called after a table's rows, if the snapshot is older than its locks. It fails if they were not the snapshot's. */
  verify?(): Promise<void>;
}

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

import type { Data, DataType, Field, Table } from 'apache-arrow';
import type { Problem, ReadContext } from '@rowmill/core';
import type { Cause } from './failures.js';
import type { Session } from './session.js';

export type Parameter = string | number | bigint | boolean | null;

export interface TableName {
  readonly name: string;
  readonly schema?: string;
}

/** A query in the dialect's own placeholders. */
export interface BoundQuery {
  readonly sql: string;
  readonly values: readonly Parameter[];
}

/** Some rows of a result. A value that is not of its column's type is null, and among the failures. */
export interface ResultPart {
  readonly table: Table;
  readonly failures: readonly { index: number; problem: Problem }[];
}

/** What a column holds without changing it. */
export type Capacity =
  | { kind: 'boolean' | 'date' }
  /** It would pad a value that is shorter than `bytes`. */
  | { kind: 'binary'; bytes?: number }
  | { kind: 'integer'; least: bigint; most: bigint }
  /** Without a precision, any number. `viaFloat` if it is stored as a double. */
  | { kind: 'decimal'; precision?: number; scale?: number; viaFloat?: boolean }
  | { kind: 'float'; bits: 32 | 64 }
  | { kind: 'time' | 'timestamp' | 'timestamptz'; places: number }
  /** `keeps` is for a column that would store some texts as others. */
  | { kind: 'text'; characters?: number; keeps?: (text: string) => boolean }
  /** Only the server can read it, from text. It would round a second's places past `places`. */
  | { kind: 'other'; places?: number; isArray?: boolean }
  /** It has no type, and holds what it is given. */
  | { kind: 'any' };

export interface TableColumn {
  readonly name: string;
  /** As the database calls it. */
  readonly type: string;
  readonly capacity: Capacity;
  /** A null is refused, or worse, replaced. */
  readonly refusesNull: boolean;
}

export interface TableInfo {
  readonly columns: readonly TableColumn[];
  readonly primaryKey: readonly string[];
  /** False if a rollback would leave the rows. */
  readonly hasTransactions: boolean;
}

/** A column's values in the Arrow type that suits its capacity. */
export interface Values {
  readonly field: Field<DataType>;
  readonly data: Data;
}

/** Rows of one piece of a batch. Loading them either takes all or fails. */
export interface RowSet {
  readonly columns: readonly Values[];
  readonly rows: Uint32Array;
}

export interface LoadPlan {
  readonly table: TableName;
  readonly columns: readonly TableColumn[];
  /** Set for an upsert. The rows of one load then have no key twice. */
  readonly key?: readonly TableColumn[];
}

/** Its calls come inside a transaction. After a failed `load`, the caller rolls back to a savepoint. */
export interface Loader {
  load(sets: readonly RowSet[]): Promise<void>;
  /** The same for a query's result, which has the plan's columns. A dialect with `createStage` has it. */
  loadResult?(query: string): Promise<void>;
  /** Before each commit. */
  settle?(): Promise<void>;
}

/** An expression that rows are ordered by. */
export interface KeyColumn {
  readonly sql: string;
  readonly type: DataType;
}

export interface Lookback {
  /** If so, the amount is in seconds. */
  readonly isTime: boolean;
  readonly amount: number;
}

/** How a key's or a cursor's value leaves the database and comes back unchanged. Each gives SQL. */
export interface KeyTexts {
  text(column: KeyColumn): string;
  value(text: string, column: KeyColumn, bind: (value: Parameter) => string): string;
  less(value: string, lookback: Lookback, column: KeyColumn): string;
  /** For a column that doesn't sort as its values do. */
  cursor?(column: KeyColumn, lookback?: Lookback): KeyColumn;
}

/** All that differs between databases. `Connection` is the driver's own. */
export interface Dialect<Connection = unknown> {
  /** Knex's pool has one connection, which a source and a sink must share. */
  readonly sharesConnection?: boolean;
  /** Creating or altering a table commits. */
  readonly commitsDdl?: boolean;
  /** Even in a primary key. */
  readonly allowsNullKeys?: boolean;
  /** The type for text of any length, if that is not `text`. */
  readonly longText?: string;
  readonly keys: KeyTexts;
  /** What follows the columns in CREATE TABLE. */
  readonly tableOptions?: string;
  /** Matches each string, quoted name and comment, where `:name` is not a placeholder. */
  readonly opaque: RegExp;

  placeholder(index: number): string;
  /** Fails for a name that the database would change. */
  quote(name: string): string;
  /** Runs a statement as it is. Knex would take a `?` in a name for a placeholder. */
  execute(connection: Connection, sql: string): Promise<unknown>;
  /** Ends the connection at once, whatever it is doing. */
  destroy?(connection: Connection): void;
  explain(error: DriverError): Cause;
  /** Takes a lock until the session ends, unless another has it. */
  tryLock?(session: Session<Connection>, id: number): Promise<boolean>;

  /** Yields at least one part, inside a transaction of its own that it may leave open. */
  read(session: Session<Connection>, query: BoundQuery, context: ReadContext): AsyncIterable<ResultPart>;

  describe(session: Session<Connection>, table: TableName): Promise<TableInfo | undefined>;
  /** The other tables whose rows would change if this one's were deleted. */
  cascades(session: Session<Connection>, table: TableName): Promise<string[]>;
  /** Before a table's rows are all deleted, where a foreign key to the table itself would stand in the way. */
  unlinkRows?(session: Session<Connection>, table: TableName): Promise<void>;
  /** A column type that holds every value of the field. */
  typeFor(field: Field<DataType>, keyColumns: number, session: Session<Connection>): string;
  /** Only a server that many machines can reach has this and the next. It gives what makes, in one step, a table with these definitions and with the types of another's columns. */
  readonly createStage?: (
    stage: string,
    definitions: readonly string[],
    copied?: { table: string; names: readonly string[] },
  ) => string;
  /** Makes the session give up on a table's lock after a second or two. */
  beImpatient?(session: Session<Connection>): Promise<void>;
  /** Keeps a statement that copies rows from waiting for those beside them that are not committed. */
  readWithoutLocks?(session: Session<Connection>): Promise<void>;
  /** Called once, when the table has all its columns. */
  openLoader(session: Session<Connection>, plan: LoadPlan): Promise<Loader>;
}

/** What the drivers put on their errors. None of it may be printed as it is. */
export interface DriverError {
  readonly code?: string;
  readonly message?: string;
  readonly errno?: number;
  readonly sqlState?: string;
  readonly sqlMessage?: string;
  readonly column?: string;
  readonly constraint?: string;
  readonly where?: string;
}

export function quoteTable(dialect: Pick<Dialect, 'quote'>, { schema, name }: TableName): string {
  return schema === undefined ? dialect.quote(name) : `${dialect.quote(schema)}.${dialect.quote(name)}`;
}

export function quoteAll(dialect: Pick<Dialect, 'quote'>, columns: readonly { name: string }[]): string {
  return columns.map(({ name }) => dialect.quote(name)).join(', ');
}

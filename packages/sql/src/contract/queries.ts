/** The part of a `DialectSession` that runs SQL. */
export interface Queries<Connection = unknown> {
  readonly connection: Connection;
  /** Waits for some work on the driver's own connection. */
  guard<Result>(work: () => PromiseLike<Result> | Result): Promise<Result>;
  /** Runs a statement as it is. */
  execute(sql: string): Promise<void>;
  /** Runs a query with `?` placeholders, and gives its rows. */
  rows<Row>(sql: string, values?: readonly (string | null)[]): Promise<Row[]>;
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

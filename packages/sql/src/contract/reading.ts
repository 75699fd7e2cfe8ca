import type { DataType, Table } from 'apache-arrow';
import type { Problem } from '@rowmill/core';
import type { Parameter } from './queries.js';

/** Some rows of a query's result. A value that doesn't fit its column's type is null in `table`, and listed in `failures`. */
export interface ResultPart {
  readonly table: Table;
  readonly failures: Iterable<{ index: number; problem: Problem }>;
}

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

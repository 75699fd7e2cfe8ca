import type { Data, DataType, Field } from 'apache-arrow';
import type { Problem } from '@rowmill/core';
import type { DriverError } from '../failures.js';
import type { TableName } from './queries.js';
import type { TableColumn, TableInfo } from './catalog.js';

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

/** Some rows of an `Editor`'s table, whose keys have been noted. */
export interface Shortlist {
  readonly count: number;
  /** The condition that `t` has one of the keys. There is none if a key has a null, since that equals nothing. */
  readonly isListed?: string;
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
  /** Counts the rows that meet a costly condition, and notes their keys so that it need not be worked out again. */
  shortlist?(condition: string): Promise<Shortlist>;
  /** Runs statements that look one batch's rows up by the plan's key, and so should not read the whole table. */
  byKey<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Whether deleting some rows could change others of the same table, by a foreign key. */
  cascadesWithin?(): Promise<boolean>;
  /** The columns that each unique index is made of, also by way of an expression. */
  uniqueColumns?(): Promise<(readonly string[])[]>;
}

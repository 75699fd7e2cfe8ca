import type { Schema } from 'apache-arrow';
import type { Context, Sink } from '@rowmill/core';
import type { TableName } from '../contract/queries.js';

/**
 * What a run does about the constraints and the foreign keys of its tables on one database. A table is known by its
 * sink's own `TableName` object.
 */
export interface RunStructure {
  /** Takes the context in which a table's omissions are reported. Gives the names of the tables to write before it. */
  enrol(table: TableName, context: Pick<Context, 'report'>): readonly string[];
  /** Creates a table like its source, and resolves to false if it is not one that is to be. */
  create(table: TableName, schema: Schema, key: readonly string[] | undefined): Promise<boolean>;
  /** Whether a worker's stage, which has the plain types, holds values just as the table would. */
  takesStagedRows(table: TableName): boolean;
  /** Is called before each write to a table, and begins the transaction. */
  beforeRows(table: TableName): Promise<void>;
  /**
   * Is called when all the open tables have their final rows. With a checkpoint, that is after each table. After the
   * last, it adds what is missing and looks for orphans.
   * @param sinks The run's sinks, in the order in which they are written.
   */
  afterRows(table: TableName, sinks: readonly Sink[]): Promise<void>;
}

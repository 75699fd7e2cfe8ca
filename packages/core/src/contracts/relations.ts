import type { Batch } from '../batch.js';
import type { Place } from '../origin.js';
import type { Finding, Rejection } from '../validation-message.js';
import type { Rules } from './rules.js';

export interface RelatedTable {
  readonly name: string;
  readonly rules?: Rules;
  /** If not, it is only referred to. */
  readonly hasSink: boolean;
}

/**
 * The foreign keys of one run. They observe every table's keys, and then say which rows go. A row is known
 * by a number that rises through its table. Any that is observed, but neither kept nor rejected, was filtered out.
 */
export interface Relations {
  /** Every table, parents before their children. */
  readonly order: readonly string[];

  /** As messages call each key. */
  readonly names: readonly string[];

  /** Gets all the rows as they were read and converted, bad ones too. */
  observe(table: string, batch: Batch, rows: Uint32Array): void;
  keep(table: string, rows: Uint32Array): void;
  reject(table: string, row: number, reason: Finding): void;

  /** Called once, after every table has been read and before the members below are used. */
  resolve(placeOf: (table: string, row: number) => Place | undefined): void;

  /** Why a row that was kept must go after all, if it must. */
  verdictOn(table: string, row: number): Rejection | undefined;
  /** Whether other rows' verdicts would no longer hold if a sink refused one of this table's. */
  isBinding(table: string): boolean;
  /** For a table that refers to itself: each remaining row's parents there. */
  parentsWithin(table: string): ((row: number) => number[]) | undefined;
}

import type { DataType } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { Place } from '../origin.js';
import type { Finding, Rejection } from '../validation-message.js';
import type { Processor } from './processor.js';

/**
 * A stage is a group of steps that all see the same rows, so that a bad row collects every reason for
 * rejecting it. Bad rows are removed after the last step.
 */
export interface Stage {
  /** The stage's name, which dead letters record. */
  readonly name: string;
  readonly steps: readonly Processor[];
  /**
   * If this is set, the rows that the stage rejects are dropped and logged, and the run goes on even without
   * a dead letter store.
   */
  readonly dropsBadRows?: boolean;
  /** Set this if all the stage's steps are pure in the sense of `Processor.isPure`. */
  readonly isPure?: boolean;
}

/**
 * A column that the rules declare, as `Rules.match` returns it. A reader uses it to decode straight to the
 * declared type.
 */
export interface DeclaredColumn {
  readonly name: string;
  /** The type that a reader of text should decode the column to. */
  readonly type: DataType;
  /** Whether the column's text is percentages, such as `15%` for 0.15. */
  readonly isPercent?: boolean;
  /** How a number with too many decimal places is rounded. Without this, it makes its row bad. */
  readonly round?: 'half_up' | 'half_even';
  /** The words that a screen shows for a value that can't be converted, in place of the reader's own. */
  readonly words?: Pick<Finding, 'problem' | 'hint'>;
}

/**
 * Rules define what a good row of a table is. They are how a schema gives the engine its declared columns,
 * its checks and its foreign keys.
 */
export interface Rules {
  /** The names of the declared columns. A file with no rows and no header is taken to have these columns. */
  readonly names: readonly string[];

  /** The columns of the declared primary key. */
  readonly primaryKey?: readonly string[];

  /** The other headers that the declared columns may have. They help a reader to find the header row. */
  readonly aliases?: readonly string[];

  /** What becomes of a source's columns that are not declared. A source whose columns may grow follows it too. */
  readonly extraColumns?: 'keep' | 'drop' | 'fail';

  /**
   * Returns the declared column that each of a source's column names matches, or undefined where none does.
   */
  match(names: readonly string[]): (DeclaredColumn | undefined)[];

  /**
   * The stages that run before the processors. The first stage also sees the rows that the source rejected.
   */
  readonly stages: readonly Stage[];

  /** What is true of every row that passes, for a sink that creates a table with constraints. */
  readonly constraints?: {
    /** The columns that are never null. */
    readonly required: readonly string[];
    readonly unique: readonly string[];
    /** `table` is the name of one of the run's tables. */
    readonly foreignKeys: readonly {
      columns: readonly string[];
      table: string;
      references: readonly string[];
    }[];
  };

  /**
   * Builds the run's foreign keys from all its tables, and throws `CONFIG_INVALID` if their keys don't fit.
   * Only rules that have foreign keys have this member.
   */
  readonly relate?: (tables: readonly RelatedTable[], cascade: boolean) => Relations;
}

/** One of a run's tables, as `Rules.relate` receives it to build the foreign keys. */
export interface RelatedTable {
  readonly name: string;
  readonly rules?: Rules;
  /** A table without a sink is read only so that other tables can refer to it. */
  readonly hasSink: boolean;
}

/**
 * Relations check the foreign keys of one run. They observe every table's keys, and then say which rows must
 * be rejected. A row is identified by a number that rises through its table. A row that is observed, but
 * neither kept nor rejected, was filtered out.
 */
export interface Relations {
  /** The names of all the tables, with parents before their children. */
  readonly order: readonly string[];

  /** The tables that have a foreign key or are referred to by one. */
  readonly tables: ReadonlySet<string>;

  /** The name of each foreign key, as messages show it. */
  readonly names: readonly string[];

  /** Records the keys of a batch. It gets all the rows as they were read and converted, bad ones too. */
  observe(table: string, batch: Batch, rows: Uint32Array): void;
  keep(table: string, rows: Uint32Array): void;
  reject(table: string, row: number, reason: Finding): void;

  /**
   * Decides which rows break a foreign key. It is called once, after every table has been read and before
   * `verdictOn`, `isBinding` and `parentsWithin`.
   */
  resolve(placeOf: (table: string, row: number) => Place | undefined): void;

  /** Returns the reason for rejecting a row that had been kept, or undefined if the row stays. */
  verdictOn(table: string, row: number): Rejection | undefined;
  /**
   * Returns whether the verdicts on other rows would no longer hold if a sink refused a row of this table.
   */
  isBinding(table: string): boolean;
  /**
   * For a table that refers to itself, returns a function that gives each remaining row's parents in that
   * table.
   */
  parentsWithin(table: string): ((row: number) => number[]) | undefined;
}

import type { ValidationMessage, ValidationSeverity } from '@rowmill/core';
import type { RunResult } from '../run-result.js';

/** How the rows of two tables, A and B, compare. */
export interface DiffCounts {
  readonly same: number;
  /** Rows of A whose key B has with other values. */
  readonly changed: number;
  /** Rows that only A has. */
  readonly missing: number;
  /** Rows that only B has. */
  readonly extra: number;
}

/** One row that differs. Its values are text, in the spelling by which they were compared. */
export interface RowDifference {
  readonly kind: 'changed' | 'missing' | 'extra';
  /** The columns in which a changed row differs. */
  readonly columns: readonly string[];
  readonly a?: Readonly<Record<string, string | null>>;
  readonly b?: Readonly<Record<string, string | null>>;
}

/** A column that both sides have, under A's name for it. */
export interface ComparedColumn {
  readonly name: string;
  readonly typeInA: string;
  readonly typeInB: string;
  /** How many of the changed rows differ in it. */
  readonly changed: number;
}

/** How one table compares. */
export interface TableDiff {
  readonly isSame: boolean;
  readonly rows: DiffCounts;
  /** Set if only this side has the table. */
  readonly onlyIn?: 'a' | 'b';
  /** The columns by which rows were paired. Without any, the rows were compared as a multiset. */
  readonly key: readonly string[];
  readonly columns: {
    /** The key's columns come first. */
    readonly compared: readonly ComparedColumn[];
    readonly onlyInA: readonly string[];
    readonly onlyInB: readonly string[];
    /** Those that are no difference: a run's stamps, and those that a sink has of its own. */
    readonly leftOut: readonly string[];
  };
  /** Whether extra rows are no difference, as in a sink that appends or upserts. */
  readonly allowsExtra: boolean;
  /** The first few rows of each kind of difference. */
  readonly examples: readonly RowDifference[];
}

/** A comparison as `--json` prints it. */
export interface DiffResultJson {
  status: 'same' | 'different' | 'failed';
  rows: DiffCounts;
  tables: Record<string, TableDiff>;
  counts: Record<ValidationSeverity, number>;
  messages: readonly ValidationMessage[];
}

/** What came of `diff` or `Pipeline.verify`. */
export class DiffResult {
  /**
   * @param tables After a failure, only those that were compared to their end.
   * @param run The reading of both sides, with its messages and whatever failed it.
   */
  constructor(
    readonly tables: ReadonlyMap<string, TableDiff>,
    readonly run: RunResult,
  ) {}

  get status(): DiffResultJson['status'] {
    if (this.run.isFailure) return 'failed';
    return [...this.tables.values()].every(({ isSame }) => isSame) ? 'same' : 'different';
  }

  /** Whether every row was read, and nothing differs. */
  get isSame(): boolean {
    return this.status === 'same';
  }

  /** Summed over the tables. */
  get rows(): DiffCounts {
    const total = (key: keyof DiffCounts) =>
      [...this.tables.values()].reduce((sum, { rows }) => sum + rows[key], 0);
    return {
      same: total('same'),
      changed: total('changed'),
      missing: total('missing'),
      extra: total('extra'),
    };
  }

  toJSON(): DiffResultJson {
    const { counts, messages } = this.run.toJSON();
    return {
      status: this.status,
      rows: this.rows,
      tables: Object.fromEntries(this.tables),
      counts,
      messages,
    };
  }
}

import { quoted, type Context } from '@rowmill/core';
import type { SurveyedTable } from '@rowmill/core/advanced';
import type { TableInfo } from '../contract/catalog.js';
import type { Target } from '../sink/replacements.js';
import type { ForeignKey, Index, IntegerRange, Location, Omission, TableStructure } from './contract.js';

/** The comment of a table whose foreign keys are still to be added, by which a later run knows to add them. */
export const UNFINISHED = 'rowmill: foreign keys pending, version 1';

/** What was read of the table that a source reads. */
export interface Original {
  readonly dialect: string;
  readonly info: TableInfo;
  readonly structure: TableStructure;
  /** The length of the longest value in some of the text columns. */
  readonly longest: ReadonlyMap<string, number>;
}

/** A foreign key that a table's source or its rules have. Its columns have the names that they are read by. */
export interface WantedKey extends Omit<ForeignKey, 'table' | 'parent'> {
  readonly parentName: string;
  /** Undefined if the parent is not written to the same database. */
  readonly parent?: CopiedTable;
}

/** One of the tables that a run writes to a database, with what is known of its source. */
export class CopiedTable {
  original?: Original;
  context?: Pick<Context, 'report'>;
  readonly keys: WantedKey[] = [];
  /** The integer types that some source columns get in place of their own. */
  readonly ranges = new Map<string, IntegerRange>();
  /** The indexes that this run has created the table with, if it has. */
  indexes?: readonly Index[];
  #declaredNames?: ReadonlyMap<string, string | undefined>;

  constructor(
    readonly surveyed: SurveyedTable,
    readonly target: Target,
    readonly location: Location,
  ) {}

  get isNew(): boolean {
    return this.indexes !== undefined;
  }

  /** Whether an earlier run created the table, and was stopped before it added the foreign keys. */
  get isUnfinished(): boolean {
    return this.target.constraints === true && this.location.comment === UNFINISHED;
  }

  /**
   * Gives a function that finds what a source's or a declared column has become among the table's columns.
   * @param columns The names of the columns that the sink gets.
   */
  placer(columns: readonly string[]): (column: string) => string | undefined {
    const places = new Map(columns.toReversed().map((name) => [this.surveyed.inputOf(name), name]));
    return (column) => places.get(this.declaredName(column));
  }

  /** The name that the rules give a source's column. */
  declaredName(column: string): string {
    if (!this.#declaredNames) {
      const names = this.original?.info.columns.map(({ name }) => name) ?? [];
      const declared = this.surveyed.rules?.match(names);
      this.#declaredNames = new Map(names.map((name, at) => [name, declared?.[at]?.name]));
    }
    return this.#declaredNames.get(column) ?? column;
  }

  readonly omit = ({ what, why, column }: Omission): void => {
    const message = `${what} is not copied, because ${why}.`;
    this.context?.report({ severity: 'warning', code: 'NOT_COPIED', column, message });
  };
}

/** Places every one of some columns, or else gives the reason why something that needs them is not copied. */
export function placeAll(
  columns: readonly string[],
  place: (column: string) => string | undefined,
): string[] | { why: string } {
  const missing = columns.find((column) => place(column) === undefined);
  return missing === undefined
    ? columns.map((column) => place(column) as string)
    : { why: `the column ${quoted(missing)} is left out` };
}

export function idOf({ schema, name }: Pick<Location, 'schema' | 'name'>): string {
  return JSON.stringify([schema, name]);
}

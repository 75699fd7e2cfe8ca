import { isFailure, type ValidationMessage, ValidationResult, type ValidationSeverity } from '@rowmill/core';
import type { RowChanges } from '@rowmill/core/advanced';

/** After a successful run, `read = written + filtered + rejected`. After any run, `written` is what is committed. */
export interface RowCounts {
  readonly read: number;
  readonly written: number;
  readonly filtered: number;
  readonly rejected: number;
}

export const NO_ROWS: RowCounts = { read: 0, written: 0, filtered: 0, rejected: 0 };

export function sumOf(counts: readonly RowCounts[]): RowCounts {
  const total = (key: keyof RowCounts) => counts.reduce((sum, rows) => sum + rows[key], 0);
  return {
    read: total('read'),
    written: total('written'),
    filtered: total('filtered'),
    rejected: total('rejected'),
  };
}

/** Names a run. One that is resumed keeps its id and its start, and `seconds` counts only this process's part. */
export interface RunTiming {
  readonly id: string;
  readonly startedAt: string;
  readonly seconds: number;
}

/** What a run read of one table's source, as far as the source tells. */
export interface TableRead {
  readonly files?: readonly string[];
  /** The saved cursor of an incremental source, as text. */
  readonly cursor?: { readonly before: string | null; readonly after: string | null };
}

/** A result as `--json` prints it. */
export interface RunResultJson {
  status: 'success' | 'failed';
  rows: RowCounts;
  run?: RunTiming;
  tables: Record<string, TableRead & { rows: RowCounts; changes?: RowChanges }>;
  counts: Record<ValidationSeverity, number>;
  messages: readonly ValidationMessage[];
}

/** What came of a run: its status, the counts of each table's rows, and its messages. */
export class RunResult {
  /** It is set on the result of every run, check or replay. */
  run?: RunTiming;
  /** By the table's name. */
  reads: ReadonlyMap<string, TableRead> = new Map();

  /**
   * @param raised What failed the run. It is also among the messages.
   * @param isFoundByCheck Whether `check` would have found that too. It opens no sink, so it misses what only a sink refuses.
   * @param changes What was committed to each table whose sink compares rows, as in an upsert.
   */
  constructor(
    readonly tables: ReadonlyMap<string, RowCounts>,
    readonly validation: ValidationResult,
    readonly raised?: Error,
    readonly isFoundByCheck = false,
    readonly changes: ReadonlyMap<string, RowChanges> = new Map(),
  ) {}

  /** The result of a run that failed before any of these tables was begun. It throws an error that is a bug. */
  static ofFailure(error: unknown, tables: readonly string[] = []): RunResult {
    if (!isFailure(error)) throw error;
    const { code, message, file, column, table = tables.at(0) } = error;
    return new RunResult(
      new Map(tables.map((name) => [name, NO_ROWS])),
      new ValidationResult([{ severity: 'critical', code, table, column, message, file }]),
      error,
    );
  }

  get status(): 'success' | 'failed' {
    return this.raised ? 'failed' : 'success';
  }

  get isSuccess(): boolean {
    return !this.raised;
  }

  get isFailure(): boolean {
    return !this.isSuccess;
  }

  /** Summed over the tables. */
  get rows(): RowCounts {
    return sumOf([...this.tables.values()]);
  }

  toJSON(): RunResultJson {
    return {
      status: this.status,
      ...(this.run && { run: this.run }),
      rows: this.rows,
      tables: Object.fromEntries(
        [...this.tables].map(([name, rows]) => [
          name,
          {
            rows,
            ...(this.changes.has(name) && { changes: this.changes.get(name) }),
            ...this.reads.get(name),
          },
        ]),
      ),
      counts: this.validation.countsBySeverity,
      messages: this.validation.messages,
    };
  }
}

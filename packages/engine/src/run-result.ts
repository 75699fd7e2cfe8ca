import { isFailure, type ValidationMessage, ValidationResult, type ValidationSeverity } from '@rowmill/core';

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

export interface RunResultJson {
  status: 'success' | 'failed';
  rows: RowCounts;
  tables: Record<string, { rows: RowCounts }>;
  counts: Record<ValidationSeverity, number>;
  messages: readonly ValidationMessage[];
}

export class RunResult {
  /** @param raised What failed the run. It is also among the messages. */
  constructor(
    readonly tables: ReadonlyMap<string, RowCounts>,
    readonly validation: ValidationResult,
    readonly raised?: Error,
  ) {}

  /** For what failed before any table was begun. It throws what is a bug. */
  static ofFailure(error: unknown): RunResult {
    if (!isFailure(error)) throw error;
    const { code, message, file } = error;
    return new RunResult(
      new Map(),
      new ValidationResult([{ severity: 'critical', code, message, file }]),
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
      rows: this.rows,
      tables: Object.fromEntries([...this.tables].map(([name, rows]) => [name, { rows }])),
      counts: this.validation.countsBySeverity,
      messages: this.validation.messages,
    };
  }
}

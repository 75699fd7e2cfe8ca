import {
  type Batch,
  type Finding,
  type Problem,
  RowmillError,
  ValidationMessage,
  type ValidationResult,
} from '@rowmill/core';
import type { RowCounts } from './run-result.js';

/** Accounts for every row of one table, and for what was said about it. */
export class Ledger {
  #read = 0;
  #filtered = 0;
  #rejected = 0;
  #delivered = 0;
  #committed = 0;
  /** The problems of bad rows that no stage has settled yet, by each row's index in the batch as it was read. */
  readonly #marks = new Map<number, Problem[]>();
  #rowFailure?: Error;

  constructor(
    readonly table: string,
    private readonly validation: ValidationResult,
  ) {}

  get counts(): RowCounts {
    return { read: this.#read, written: this.#committed, filtered: this.#filtered, rejected: this.#rejected };
  }

  countRead(rows: number): void {
    this.#read += rows;
  }

  countFiltered(rows: number): void {
    this.#filtered += rows;
  }

  countDelivered(rows: number): void {
    this.#delivered += rows;
  }

  commit(): void {
    this.#committed = this.#delivered;
  }

  report(finding: Finding): void {
    this.validation.add({ ...new ValidationMessage(finding), table: this.table });
  }

  reject(batch: Batch, index: number, problem: Problem): boolean {
    const key = batch.origin?.sourceIndex(index) ?? index;
    this.#marks.set(key, [...(this.#marks.get(key) ?? []), problem]);
    return false;
  }

  /** Called with a batch once a stage has seen it. The first of its rows that was rejected fails the run. */
  settle(batch: Batch): void {
    for (let index = 0; this.#marks.size > 0 && index < batch.numRows; index++) {
      const marks = this.#marks.get(batch.origin?.sourceIndex(index) ?? index);
      if (!marks) continue;
      const problems = marks.map((problem) => ({ ...batch.origin?.place(index), ...problem }));
      for (const problem of problems) this.report({ ...problem, severity: 'error' });
      this.#rejected++;
      throw (this.#rowFailure = new RowmillError(problems[0].code, problems[0].message, problems[0]));
    }
  }

  /** Makes sure that what failed the run is among its messages. */
  fail(failure: Error & Problem): void {
    if (failure === this.#rowFailure) return;
    const { code, message, column, file, line, row } = failure;
    this.report({ severity: 'critical', code, message, column, file, line, row });
  }
}

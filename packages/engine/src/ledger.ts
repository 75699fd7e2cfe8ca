import { take, toRecords } from '@rowmill/columns';
import {
  type Batch,
  type DeadLetter,
  type Finding,
  isFailure,
  type Logger,
  type Original,
  type Problem,
  type Rejection,
  RowmillError,
  ValidationMessage,
  type ValidationResult,
} from '@rowmill/core';
import type { FailurePolicy } from './failure-policy.js';
import { type Mark, RowMarks } from './row-marks.js';
import type { RowCounts } from './run-result.js';

/** Accounts for every row of one table, and for what was said about it. */
export class Ledger {
  readonly marks = new RowMarks();
  /** Who is at work, and so who any rejection is from. */
  stage = 'read';

  #read = 0;
  #filtered = 0;
  #rejected = 0;
  #delivered = 0;
  #committed = 0;
  /** The first thing to doom the run, and whether it is among the messages yet. */
  #failure?: { error: RowmillError; isReported: boolean };

  /** @param readsOn A check goes on to the end, and only then fails. */
  constructor(
    readonly table: string,
    private readonly validation: ValidationResult,
    private readonly policy: FailurePolicy,
    private readonly logger: Logger,
    private readonly readsOn = false,
  ) {}

  get counts(): RowCounts {
    return { read: this.#read, written: this.#committed, filtered: this.#filtered, rejected: this.#rejected };
  }

  get delivered(): number {
    return this.#delivered;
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

  report(finding: Finding, stage = this.stage): void {
    const advice = this.#failure ? undefined : this.policy.verdict(finding, stage);
    const text = finding.cell ? `${finding.cell}: ${finding.message}` : finding.message;
    const message = new ValidationMessage({
      ...finding,
      table: this.table,
      message: advice ? text.replace(/[^.?!]$/, '$&.') + advice : text,
    });
    this.validation.add(message, advice !== undefined);
    if (advice === undefined) return;
    const code = isFailure({ code: finding.code }) ? finding.code : 'VALIDATION_FAILED';
    this.#failure = { error: new RowmillError(code, message.message, message), isReported: true };
  }

  reject(batch: Batch, index: number, rejection: Rejection): boolean {
    const finding = { severity: 'error', ...rejection } as const;
    if (batch.origin || this.stage === 'read')
      this.marks.add(batch.origin?.sourceIndex(index) ?? index, finding, this.stage);
    // With no origin the row can be neither placed nor kept.
    else this.report(finding.severity === 'error' ? { ...finding, severity: 'critical' } : finding);
    return this.policy.verdict(finding, this.stage) === undefined;
  }

  /**
   * Closes the account of a batch as it was read, once every stage has seen it. Its marks become messages, in
   * source order, up to the first that fails the run. Gives the rows for the dead letter.
   */
  settle(read: Batch): DeadLetter[] {
    const rejected: [number, Mark][] = [];
    for (const [row, mark] of this.marks.takeFor(read)) {
      this.throwIfFailed();
      const place = read.origin?.place(row);
      // After the rules, a column may have another's name.
      const hasOwnNames = mark.stage !== 'processors' && mark.stage !== 'sink';
      for (const finding of mark.findings)
        this.report(
          { ...read.origin?.place(row, hasOwnNames ? finding.column : undefined), ...finding },
          mark.stage,
        );
      if (mark.stage === undefined) continue;
      this.#rejected++;
      rejected.push([row, mark]);
      this.#checkBudget(false);
      if (!this.#failure && this.policy.mustLog(mark.stage)) {
        const where = place?.line === undefined ? `row ${place?.row}` : `line ${place.line}`;
        this.logger.log(
          'warning',
          `rejected ${where}: ${mark.findings.map(({ message }) => message).join('; ')}`,
        );
      }
    }
    this.throwIfFailed();
    return this.policy.keepsRows && !this.readsOn ? this.#letters(read, rejected) : [];
  }

  throwIfFailed(): void {
    if (this.#failure && !this.readsOn) throw this.#failure.error;
  }

  /** @param isOver Whether that is because the source has no more rows. */
  close(isOver = true): void {
    this.#checkBudget(isOver);
    if (this.#failure) throw this.#failure.error;
  }

  /** Makes sure that what failed the run is among its messages. */
  fail(failure: Error & Problem): void {
    if (failure === this.#failure?.error && this.#failure.isReported) return;
    const { code, message, column, file, line, row } = failure;
    this.validation.add(
      { severity: 'critical', table: this.table, code, message, column, file, line, row },
      true,
    );
  }

  #checkBudget(isOver: boolean): void {
    const error = this.#failure ? undefined : this.policy.budgetFailure(this.counts, isOver);
    if (error) this.#failure = { error, isReported: false };
  }

  #letters(read: Batch, rejected: [number, Mark][]): DeadLetter[] {
    if (rejected.length === 0) return [];
    const rows = Uint32Array.from(rejected, ([row]) => row);
    const { origin } = read;
    const originals =
      origin?.rows.originals?.(rows.map((row) => origin.sourceIndex(row))) ??
      typedOriginals(read, rejected, rows);
    return rejected.map(([row, { stage = '', findings }], at) => ({
      table: this.table,
      stage,
      ...origin?.place(row),
      messages: findings,
      ...originals[at],
    }));
  }
}

/** A cell that the source could not convert is null in its batch, and its text is with its finding. */
function typedOriginals(read: Batch, rejected: [number, Mark][], rows: Uint32Array): Original[] {
  return toRecords(take(read, rows).table).map((record, at) => {
    const [, { stage, findings }] = rejected[at];
    const unread = findings.flatMap(({ column, value }) =>
      stage === 'read' && column !== undefined && value !== undefined ? [[column, value] as const] : [],
    );
    return { record: { ...record, ...Object.fromEntries(unread) } };
  });
}

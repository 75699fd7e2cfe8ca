import { readingOf } from '@rowmill/columns/internal';
import {
  type Batch,
  type DeadLetter,
  type Finding,
  isFailure,
  type Logger,
  type Problem,
  type Rejection,
  RowmillError,
  type SinkWriter,
  type ValidationResult,
} from '@rowmill/core';
import type { Reading, RunIdentity } from '@rowmill/core/advanced';
import type { Observer } from '../options.js';
import type { Plan, TablePlan } from '../plan/plan.js';
import { NO_ROWS, type RowCounts, sumOf } from '../run-result.js';
import { lettersOf } from './dead-letters.js';
import { FailurePolicy } from './failure-policy.js';
import type { Omissions } from './omissions.js';
import { Headers } from './headers.js';
import { redactLetter } from './redactor.js';
import { type IssuedRow, type RowIssue, RowIssues } from './row-issues.js';
import { CASCADE, READ, SINK, type StageRole } from './stages.js';

/** What all the ledgers of a run share. */
export interface Books {
  readonly plan: Plan;
  readonly validation: ValidationResult;
  readonly omissions: Omissions;
  readonly logger: Logger;
  readonly observer?: Observer;
}

interface Failure {
  readonly error: RowmillError;
  /** Whether it is among the messages yet. */
  readonly isReported: boolean;
  /** Whether a check, which opens no sink, would have found it too. */
  readonly isFoundByCheck: boolean;
}

/** Accounts for every row of one table, and for what was said about it. */
export class Ledger {
  readonly issues = new RowIssues();
  readonly policy: FailurePolicy;
  readonly headers: Headers;
  /** What the sink's writer had done at its last commit. */
  changes?: SinkWriter['changes'];

  readonly #readings = new WeakMap<Batch, Reading>();
  #read = 0;
  #filtered = 0;
  #rejected = 0;
  #cascaded = 0;
  #delivered = 0;
  #committed = 0;
  #earlier = NO_ROWS;
  #hasSinkRejected = false;
  /** The first thing to doom the run. */
  #failure?: Failure;
  #thrown?: unknown;

  constructor(
    readonly table: TablePlan,
    readonly run: RunIdentity,
    private readonly books: Books,
  ) {
    this.policy = new FailurePolicy(books.plan, table);
    this.headers = new Headers(table, books.omissions);
  }

  /** This run's rows so far. */
  get counts(): RowCounts {
    return { read: this.#read, written: this.#committed, filtered: this.#filtered, rejected: this.#rejected };
  }

  /** The rows with those of the earlier runs that this one resumes, as if all that the sink has were committed. */
  get totals(): RowCounts {
    return sumOf([this.#earlier, { ...this.counts, written: this.#delivered }]);
  }

  /** How many rows the sink has taken, committed or not. */
  get delivered(): number {
    return this.#delivered;
  }

  /** Takes up saved counts. What they have beyond the rows of `earlier` runs is from this run's own earlier attempts. */
  resume(earlier: RowCounts, saved: RowCounts): void {
    this.#earlier = earlier;
    this.#read = saved.read - earlier.read;
    this.#filtered = saved.filtered - earlier.filtered;
    this.#rejected = saved.rejected - earlier.rejected;
    this.#committed = this.#delivered = saved.written - earlier.written;
  }

  countRead(batch: Batch): void {
    this.#read += batch.numRows;
    this.books.observer?.read(this.table.name, batch, this.books.omissions.has);
  }

  countFiltered(rows: number): void {
    this.#filtered += rows;
  }

  countDelivered(rows: number): void {
    this.#delivered += rows;
  }

  /** Counts the rows that the sink has taken as written. */
  commit(): void {
    this.#committed = this.#delivered;
  }

  /** Adds a message. If it fails the run, `throwIfFailed` throws from now on. */
  report(given: Finding, stage: StageRole): void {
    const finding = this.books.omissions.screen(given);
    const advice = this.#failure ? undefined : this.policy.verdict(finding, stage);
    const text = finding.cell ? `${finding.cell}: ${finding.message}` : finding.message;
    const message = Object.assign({}, finding, {
      table: this.table.name,
      message: advice ? text.replace(/[^.?!]$/, '$&.') + advice : text,
    });
    this.books.validation.add(message, advice !== undefined);
    if (advice === undefined) return;
    const code = isFailure({ code: finding.code }) ? finding.code : 'VALIDATION_FAILED';
    const error = new RowmillError(code, message.message, message);
    this.#failure = { error, isReported: true, isFoundByCheck: stage !== SINK };
  }

  /** Notes an issue with a row, as `Context.reject` does. It becomes a message when the row's batch is settled. */
  reject(batch: Batch, index: number, rejection: Rejection, stage: StageRole): boolean {
    const finding: Finding = { severity: 'error', ...rejection };
    if (batch.origin || stage === READ)
      this.issues.add(batch.origin?.sourceIndex(index) ?? index, finding, stage);
    // With no origin, the row can be neither placed nor kept.
    else this.report(finding.severity === 'error' ? { ...finding, severity: 'critical' } : finding, stage);
    return this.policy.verdict(finding, stage) === undefined;
  }

  /**
   * Closes the account of a batch as it was read, once every stage has seen it. Its issues become messages, in source
   * order, up to the first that fails the run. Yields the rows that were rejected, a few at a time, and must be run to its end.
   */
  *settle(read: Batch): Generator<IssuedRow[]> {
    for (const issued of this.issues.takeFor(read)) yield this.#settleRows(read, issued);
    this.throwIfFailed();
  }

  #settleRows(read: Batch, issued: IssuedRow[]): IssuedRow[] {
    const { observer, omissions } = this.books;
    // A message may quote an omitted value under another column's name, which only the row's letter shows.
    const letters = omissions.isEmpty ? undefined : this.lettersOf(read, issued);
    for (const [at, [row, issue]] of issued.entries()) {
      this.throwIfFailed();
      const findings = letters?.[at].messages ?? issue.findings;
      observer?.remarked(
        this.table.name,
        findings,
        () => letters?.[at] ?? this.lettersOf(read, [[row, issue]])[0],
      );
      const stage = issue.stage ?? READ;
      for (const finding of findings) {
        this.report(this.headers.placed(finding, read, row, stage), stage);
      }
      if (issue.stage) this.#countRejected(read, row, issue, findings);
    }
    this.throwIfFailed();
    return issued.filter(([, { stage }]) => stage);
  }

  /** The dead letters for these rows of a batch as it was read. */
  lettersOf(read: Batch, rows: readonly IssuedRow[], schema = read.schema): DeadLetter[] {
    const [{ omissions, plan }, { name: table, destination, fixed }] = [this.books, this.table];
    const about = { run: this.run.id, table, destination, fixed, pipeline: plan.settings.name };
    const known = this.#readings.get(read);
    const reading = known?.schema === schema ? known : readingOf(read, schema, this.table.rules);
    this.#readings.set(read, reading);
    return lettersOf(about, read, rows, reading, this.headers).map((letter) =>
      redactLetter(omissions.redact(letter), plan.settings.redactor),
    );
  }

  /** Takes in the counts that a worker kept of one split, and what failed it. Its messages must be in the result already. */
  absorb(rows: RowCounts, failure?: Problem): void {
    this.#read += rows.read;
    this.#filtered += rows.filtered;
    this.#rejected += rows.rejected;
    this.#delivered += rows.written;
    if (failure) {
      const error = new RowmillError(failure.code, failure.message, failure);
      this.#failure = { error, isReported: true, isFoundByCheck: false };
    }
    this.#checkBudget(false);
    this.throwIfFailed();
  }

  /**
   * Throws what has doomed the run, if anything has.
   * @param isEnd Whether the run is at its end, where even one that reads on past its failures must fail.
   */
  throwIfFailed(isEnd = false): void {
    if (this.#failure && (isEnd || !this.books.plan.readsOn)) throw this.#failure.error;
  }

  /** Checks the table's budgets, after its last row. `isOver` says whether that was the source's last too. */
  close(isOver: boolean): void {
    this.#checkBudget(isOver);
    const isEmptied = this.#cascaded > 0 && this.#rejected + this.#filtered === this.#read;
    if (isEmptied && this.#delivered === 0 && this.table.output)
      this.report(
        { severity: 'warning', code: 'EMPTY_SOURCE', message: 'the cascade left none of its rows' },
        CASCADE,
      );
    this.throwIfFailed();
  }

  /** Runs some work, and remembers a failure of it as this table's. */
  async answerFor<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.#thrown = error;
      throw error;
    }
  }

  isCauseOf(failure: Error & Problem): boolean {
    return failure.table === undefined ? failure === this.#thrown : failure.table === this.table.name;
  }

  /** Makes sure that what failed the run is among its messages. Tells whether a check would have found it. */
  fail(failure: Error & Problem): boolean {
    const own = failure === this.#failure?.error ? this.#failure : undefined;
    if (!own?.isReported) {
      const { code, message, column, file, line, row, quotes } = failure;
      const problem = this.books.omissions.screen({ code, message, column, file, line, row, quotes });
      const header = this.headers.of(column);
      this.books.validation.add({ severity: 'critical', table: this.table.name, ...problem, header }, true);
    }
    return own?.isFoundByCheck ?? false;
  }

  #countRejected(
    read: Batch,
    row: number,
    { stage = READ, findings: said }: RowIssue,
    findings: readonly Finding[],
  ): void {
    this.#rejected++;
    if (stage === SINK) this.#hasSinkRejected = true;
    if (stage === CASCADE) this.#cascaded++;
    this.#checkBudget(false);
    if (this.#failure || !this.policy.mustLog(stage)) return;

    const { plan, omissions, logger } = this.books;
    const label = said.find((finding) => finding.label && !finding.label.columns.some(omissions.has))?.label;
    const place = read.origin?.place(row);
    const which = label?.text ?? (place?.line === undefined ? `row ${place?.row}` : `line ${place.line}`);
    const where = plan.tables.length > 1 ? ` of ${this.table.name}` : '';
    logger.log('warning', `rejected ${which}${where}: ${findings.map(({ message }) => message).join('; ')}`);
  }

  #checkBudget(isOver: boolean): void {
    const error = this.#failure ? undefined : this.policy.budgetFailure(this.totals, this.#cascaded, isOver);
    if (error) this.#failure = { error, isReported: false, isFoundByCheck: !this.#hasSinkRejected };
  }
}

import { Float64, Table, Utf8, vectorFromArray } from 'apache-arrow';
import { type Finding, ValidationMessage, type ValidationSeverity } from './validation-message.js';

/**
 * How many messages of each code a `ValidationResult` keeps for each table. Further ones are only counted.
 */
export const KEPT_PER_CODE = 100;

/**
 * A message group counts the messages of one code about one column or relation, so that a report can show
 * them as one line.
 */
export interface MessageGroup {
  readonly first: ValidationMessage;
  readonly count: number;
}

/**
 * A validation result collects the messages of a run. It counts every message, and keeps the first 100 of
 * each code in each table.
 *
 * @example
 * const result = new ValidationResult([{ severity: 'error', code: 'BAD_ZIP', message: 'this is no postal code' }]);
 * result.isValid; // false
 * result.countsBySeverity.error; // 1
 */
export class ValidationResult {
  readonly #messages: ValidationMessage[] = [];
  readonly #counts = { info: 0, warning: 0, error: 0, critical: 0 };
  readonly #groups = new Map<string, { first: ValidationMessage; count: number }>();
  readonly #seen = new Map<string, number>();

  constructor(findings: Iterable<Finding> = []) {
    for (const finding of findings) this.add(finding);
  }

  get messages(): readonly ValidationMessage[] {
    return this.#messages;
  }

  /** The groups of like messages, with exact counts, in the order of their first messages. */
  get groups(): readonly MessageGroup[] {
    return [...this.#groups.values()];
  }

  get countsBySeverity(): Record<ValidationSeverity, number> {
    return { ...this.#counts };
  }

  /** Whether there is no message of the severity `error` or `critical`. */
  get isValid(): boolean {
    return this.#counts.error + this.#counts.critical === 0;
  }

  /**
   * Counts a finding, and keeps it unless enough of its code are already kept.
   *
   * @param isKept Keeps the finding in any case, as is done with one that fails a run.
   */
  add(finding: Finding, isKept = false): void {
    const seen = this.#count(finding, 1);
    // What a copy leaves out must be listed whole, and doesn't grow with the rows.
    if (seen < KEPT_PER_CODE || isKept || finding.code === 'NOT_COPIED') {
      this.#messages.push(new ValidationMessage(finding));
    }
  }

  /** Adds the messages and the counts of another result to this one. */
  merge({
    messages,
    groups,
  }: {
    messages: readonly Finding[];
    groups: readonly { first: Finding; count: number }[];
  }): this {
    for (const message of messages) this.#messages.push(new ValidationMessage(message));
    for (const { first, count } of groups) this.#count(first, count);
    return this;
  }

  /** Returns a copy with the same counts, in which `change` has been applied to each message. */
  map(change: (message: ValidationMessage) => Finding): ValidationResult {
    return new ValidationResult().merge({
      messages: this.messages.map(change),
      groups: this.groups.map(({ first, count }) => ({ first: change(first), count })),
    });
  }

  /** Counts findings, and returns how many of their code the table had before. */
  #count(finding: Finding, count: number): number {
    this.#counts[finding.severity] += count;
    const kind = `${finding.code} ${finding.table ?? ''}`;
    const about = `${kind} ${finding.severity} ${finding.column} ${finding.relation}`;
    const group = this.#groups.get(about) ?? { first: new ValidationMessage(finding), count: 0 };
    this.#groups.set(about, group);
    group.count += count;
    const seen = this.#seen.get(kind) ?? 0;
    this.#seen.set(kind, seen + count);
    return seen;
  }

  /** Returns the kept messages as an Arrow table, with one message in each row. */
  toTable(): Table {
    const values = (key: keyof ValidationMessage) => this.#messages.map((message) => message[key] ?? null);
    const text = (key: keyof ValidationMessage) => vectorFromArray(values(key), new Utf8());
    const number = (key: keyof ValidationMessage) => vectorFromArray(values(key), new Float64());
    return new Table({
      severity: text('severity'),
      code: text('code'),
      table: text('table'),
      column: text('column'),
      file: text('file'),
      line: number('line'),
      row: number('row'),
      message: text('message'),
    });
  }
}

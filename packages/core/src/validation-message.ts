import type { Place } from './origin.js';
import { withoutPasswords } from './passwords.js';
import { forScreen } from './screen.js';

/**
 * A message's severity decides what becomes of its row and of the run. From least to most severe, it is
 * `info`, `warning`, `error` or `critical`.
 *
 * @example
 * context.reject(batch, index, { severity: ValidationSeverity.WARNING, code: 'ODD_AGE', message: 'this is over 120' });
 */
export const ValidationSeverity = {
  /** The message only informs, and the row is kept. */
  INFO: 'info',
  /** The message points at a likely problem, and the row is kept. */
  WARNING: 'warning',
  /** The row never reaches the sink. */
  ERROR: 'error',
  /** The run fails. */
  CRITICAL: 'critical',
} as const;
/**
 * A message's severity decides what becomes of its row and of the run. From least to most severe, it is
 * `info`, `warning`, `error` or `critical`.
 */
export type ValidationSeverity = (typeof ValidationSeverity)[keyof typeof ValidationSeverity];

/** Returns whether `severity` is as severe as `least`, or more so. */
export function isAtLeast(severity: ValidationSeverity, least: ValidationSeverity): boolean {
  const order = Object.values(ValidationSeverity);
  return order.indexOf(severity) >= order.indexOf(least);
}

/** A subject says what a message is about: a table, a column or a foreign key, and a place in the source. */
export interface Subject extends Place {
  readonly table?: string;
  readonly column?: string;
  /** A foreign key, such as `orders.product → products.id`. */
  readonly relation?: string;
}

/**
 * A problem is something that is wrong or worth knowing, with a code in capitals. Its `message` says what is
 * wrong and how to mend it, and its other members say where.
 */
export interface Problem extends Subject {
  readonly code: string;
  readonly message: string;
  /**
   * What is wrong, for the person who supplied the data. It names no option. By default it is the start of `message`.
   */
  readonly problem?: string;
  /** What that person can do about it. By default it is the rest of `message`, less any advice about options. */
  readonly hint?: string;
  /** The text of the cell. A source must give it for a cell that it could not convert, for the dead letter. */
  readonly value?: string;
  /** The column's name as its file spells it. The engine sets it. */
  readonly header?: string;
  /** The columns of other rows whose values the message may quote, or `*` for any. */
  readonly quotes?: readonly string[];
  /** Set this if the message names the option that lets the row in, so that no dead letter is suggested. */
  readonly hasRemedy?: boolean;
}

/**
 * A finding is a problem with a severity. Pass one to `Context.report` to add a message to the run's result.
 *
 * @example
 * context.report({ severity: 'warning', code: 'OLD_RATES', message: 'the rates are over a day old' });
 */
export interface Finding extends Problem {
  readonly severity: ValidationSeverity;
}

/**
 * A rejection is the problem that `Context.reject` reports about one row. Its severity is `error` by default.
 *
 * @example
 * const rejection: Rejection = { code: 'BAD_ZIP', column: 'zip', message: 'this is no postal code' };
 */
export interface Rejection extends Problem {
  readonly severity?: ValidationSeverity;
  /**
   * The text by which the log names the row instead of its line, and the columns whose values that text
   * quotes.
   */
  readonly label?: { readonly text: string; readonly columns: readonly string[] };
}

/**
 * A validation message is a finding as a `ValidationResult` holds it. It is plain data with passwords masked,
 * and its members are in the order in which its JSON prints them.
 */
export class ValidationMessage implements Finding {
  readonly severity: ValidationSeverity;
  readonly code: string;
  readonly table?: string;
  readonly column?: string;
  readonly relation?: string;
  readonly file?: string;
  readonly line?: number;
  readonly row?: number;
  readonly message: string;
  readonly problem: string;
  readonly hint?: string;
  readonly value?: string;
  readonly header?: string;
  readonly cell?: string;

  constructor(finding: Finding) {
    this.severity = finding.severity;
    this.code = finding.code;
    this.table = finding.table;
    this.column = finding.column;
    this.relation = finding.relation;
    this.file = finding.file && withoutPasswords(finding.file);
    this.line = finding.line;
    this.row = finding.row;
    this.message = withoutPasswords(finding.message);
    ({ problem: this.problem, hint: this.hint, value: this.value } = forScreen(finding));
    this.header = finding.header;
    this.cell = finding.cell;
  }
}

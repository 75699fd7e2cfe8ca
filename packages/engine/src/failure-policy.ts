import {
  counted,
  type DeadLetterStore,
  type Finding,
  isAtLeast,
  RowmillError,
  type Sink,
  type ValidationSeverity,
} from '@rowmill/core';
import type { RowCounts } from './run-result.js';

export interface PolicyOptions {
  /** Keeps every rejected row, and lets the run go on. */
  readonly deadLetter?: DeadLetterStore;
  /** `log_and_continue` goes on without keeping them. */
  readonly onError?: 'fail' | 'log_and_continue';
  /** The run has only some of the table's rows, as a replay or a split does, so their share of bad ones says nothing. */
  readonly isPartial?: boolean;
  /** Any message of this severity or above fails the run, whatever else is set. By default `critical`. */
  readonly haltOn?: Exclude<ValidationSeverity, 'info'>;
}

const MOST_PERCENT_FOR_REPLACE = 10;

/** Decides what a bad row does to its run. */
export class FailurePolicy {
  constructor(
    private readonly options: PolicyOptions,
    private readonly sink?: Sink,
  ) {}

  get hasSink(): boolean {
    return this.sink !== undefined;
  }

  get keepsRows(): boolean {
    return this.options.deadLetter !== undefined;
  }

  /** Whether a stage's rejected rows would be gone with no word of them, unless the engine logs each. */
  mustLog(stage: string): boolean {
    return !this.keepsRows && stage !== 'validators';
  }

  /** What to add to a finding's message if it fails the run, or undefined if the run goes on. */
  verdict({ severity, code }: Finding, stage: string): string | undefined {
    const { haltOn = 'critical', onError } = this.options;
    if (isAtLeast(severity, haltOn))
      return severity === 'critical' ? '' : ` The run stops here because halt_on is ${haltOn}.`;
    if (severity !== 'error' || this.keepsRows) return undefined;
    const goesOn =
      code !== 'PROCESSOR_FAILED' &&
      (stage === 'validators' || stage === 'cascade' || onError === 'log_and_continue');
    return goesOn
      ? undefined
      : ` To load the other rows, set dead_letter${stage === 'relations' ? ' or cascade: true' : ''}.`;
  }

  /**
   * @param cascaded How many of the rejected rows a cascade dropped. They are not bad, so only a budget that was set counts them.
   * @param isOver Whether all rows have been read, so that their shares are known.
   */
  budgetFailure({ read, rejected }: RowCounts, cascaded: number, isOver: boolean): RowmillError | undefined {
    const { maxRows = Infinity, maxPercent } = this.options.deadLetter ?? {};
    const tooMany = (why: string) =>
      new RowmillError('TOO_MANY_REJECTS', `${counted(rejected, 'row')} rejected: ${why}`);
    if (rejected > maxRows) return tooMany(`that is more than max_rows, ${maxRows}.`);
    if (!isOver || rejected === 0 || this.options.isPartial) return undefined;
    if (rejected - cascaded === read)
      return tooMany('that is every row, so the file or the rules are probably the wrong ones.');
    const most = maxPercent ?? (this.sink?.replacesRows ? MOST_PERCENT_FOR_REPLACE : 100);
    if (100 * (maxPercent === undefined ? rejected - cascaded : rejected) <= most * read) return undefined;
    const limit =
      maxPercent === undefined
        ? `the ${most}% that mode replace allows. Raise it with the dead letter's max_percent.`
        : `max_percent, ${most}.`;
    return tooMany(`of ${counted(read, 'row')}, that is more than ${limit}`);
  }
}

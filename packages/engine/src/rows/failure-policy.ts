import { type Finding, RowmillError } from '@rowmill/core';
import { counted, isAtLeast } from '@rowmill/core/advanced';
import type { Plan, TablePlan } from '../plan/plan.js';
import type { RowCounts } from '../run-result.js';
import type { StageRole } from './stages.js';

const MOST_PERCENT_FOR_REPLACE = 10;
/** A source that reads only what is new may have a row or two on a quiet night, and one bad row says nothing of the rest. */
const FEWEST_NEW_ROWS_TO_JUDGE = 10;

/** Decides what a bad row of one table does to its run. */
export class FailurePolicy {
  /** Set once the source has proved to be a mended file, whose share of bad rows says nothing. */
  isMended = false;

  constructor(
    private readonly plan: Plan,
    private readonly table: TablePlan,
  ) {}

  /** Whether the pipeline has a dead letter. A check judges rows as if it were written. */
  get keepsRows(): boolean {
    return this.plan.settings.deadLetter !== undefined;
  }

  /** Whether each row that a stage rejects gets a line in the log. */
  mustLog(stage: StageRole): boolean {
    return !this.keepsRows || stage.logsBadRows === true;
  }

  /** What to add to a finding's message if it fails the run, or undefined if the run goes on. */
  verdict({ severity, code, hasRemedy }: Finding, stage: StageRole): string | undefined {
    const { haltOn = 'critical', onError } = this.plan.settings;
    if (isAtLeast(severity, haltOn))
      return severity === 'critical' ? '' : ` The run stops here because halt_on is ${haltOn}.`;
    if (severity !== 'error' || this.keepsRows) return undefined;
    if (code !== 'PROCESSOR_FAILED' && (stage.dropsBadRows || onError === 'log_and_continue'))
      return undefined;
    if (hasRemedy) return '';
    return ` To load the other rows, set dead_letter${stage.remedy ? ` or ${stage.remedy}` : ''}.`;
  }

  /**
   * The error for having rejected too many rows, if the table has.
   * @param cascaded How many of the rejected rows a cascade dropped. They are not bad, so only a budget that was set counts them.
   * @param isOver Whether all rows have been read, so that their shares are known.
   */
  budgetFailure({ read, rejected }: RowCounts, cascaded: number, isOver: boolean): RowmillError | undefined {
    const { maxRows = Infinity, maxPercent } = this.plan.settings.deadLetter ?? {};
    const tooMany = (why: string) =>
      new RowmillError('TOO_MANY_REJECTS', `${counted(rejected, 'row')} rejected: ${why}`);
    if (rejected > maxRows) return tooMany(`that is more than max_rows, ${maxRows}.`);
    if (!isOver || rejected === 0 || this.plan.isPartial || this.isMended) return undefined;
    const isTelling = !this.table.source.increments || read >= FEWEST_NEW_ROWS_TO_JUDGE;
    if (rejected - cascaded === read && isTelling)
      return tooMany('that is every row, so the file or the rules are probably the wrong ones.');
    const most = maxPercent ?? (this.table.sinkMode === 'replace' ? MOST_PERCENT_FOR_REPLACE : 100);
    if (100 * (maxPercent === undefined ? rejected - cascaded : rejected) <= most * read) return undefined;
    const limit =
      maxPercent === undefined
        ? `the ${most}% that mode replace allows. Raise it with the dead letter's max_percent.`
        : `max_percent, ${most}.`;
    return tooMany(`of ${counted(read, 'row')}, that is more than ${limit}`);
  }
}

import { range } from '@rowmill/columns/internal';
import { type Batch, type Context, type Problem, quoted } from '@rowmill/core';
import type { Loader, LoadPlan, RefusedRow } from '../contract/loading.js';
import type { DatabaseError } from '../failures.js';
import type { SinkSettings } from '../options.js';
import type { Session } from '../session.js';
import { FittedBatch } from './fitted-batch.js';
import { refusalOf } from './savepoint.js';
import { ServerChecks } from './server-checks.js';

const REFUSALS_BY_HALVING = 2;
/** The sizes of a range in which it pays to ask for all the bad rows. A larger one is halved first, to bound the answer. */
const [FEWEST_TO_ASK_ABOUT, MOST_TO_ASK_ABOUT] = [64, 8192];
/** Once refused rows are this far ahead of accepted ones, a range is sure to be refused, and isn't tried whole. */
const LEAD_OF_REFUSALS = 8;

/** What came of a batch. */
export interface Loaded {
  /** The rows that the database accepted, and how many of them it says it stored. */
  sent: number;
  stored: number;
  /** The indices of the rows that were rejected. */
  readonly rejected: number[];
  /** Whether one of those fails the run. */
  isDoomed: boolean;
  /** The first row that was left, with all after it, because a unique value may yet become free. */
  postponedFrom?: number;
}

/**
 * Loads one batch in bulk, and finds the rows that can't go in.
 *
 * A bulk load that the database refuses is rolled back to a savepoint and tried again in halves, down to
 * single rows. Rows are settled in order, so the first bad one is the same at any batch size. Where most rows
 * are refused, only the single rows are tried.
 */
export class BatchLoad {
  readonly #fitted: FittedBatch;
  readonly #checks: ServerChecks;
  readonly #loaded: Loaded = { sent: 0, stored: 0, rejected: [], isDoomed: false };
  /** How many rows halving has found since the loader last found none. */
  #refusals = 0;
  /** By how many the rows that halving has lately found outnumber those that went in. */
  #lead = 0;
  /** The rows that are refused alike share one problem, since each is held until the batch ends. */
  readonly #problems = new Map<string, Problem>();

  constructor(
    private readonly batch: Batch,
    private readonly plan: LoadPlan,
    private readonly loader: Loader,
    private readonly session: Session,
    settings: SinkSettings,
    private readonly context: Context,
    private readonly mayPostpone = false,
  ) {
    this.#fitted = new FittedBatch(batch, plan, session.dialect, settings);
    this.#checks = new ServerChecks(session, plan.columns);
  }

  async run(): Promise<Loaded> {
    await this.session.awaiting(`the table ${quoted(this.plan.table.name)} to take rows`, () =>
      this.#loadAll(),
    );
    return this.#loaded;
  }

  async #loadAll(): Promise<void> {
    const { numRows } = this.batch;
    const { problems } = this.#fitted;
    const bad = [...problems.keys()].sort((a, b) => a - b);
    // Rows after the first bad one are only worth loading if the run will go on.
    const [first = numRows] = bad;
    if (!(await this.#load(0, first))) return;
    if (bad.every((row) => this.#reject(row, problems.get(row) ?? []))) await this.#load(first, numRows);
  }

  /** Gives whether the run goes on. */
  #reject(row: number, problems: readonly Problem[]): boolean {
    const goesOn = problems.map((problem) => this.context.reject(this.batch, row, problem)).every(Boolean);
    this.#loaded.rejected.push(row);
    this.#loaded.isDoomed ||= !goesOn;
    return goesOn;
  }

  /** Loads a range of rows, in halves if the database refuses it. Resolves to whether the run goes on. */
  async #load(start: number, end: number): Promise<boolean> {
    const expectsMore = this.loader.findRefusals && this.#refusals >= REFUSALS_BY_HALVING;
    if (expectsMore && end - start > MOST_TO_ASK_ABOUT) return this.#loadHalves(start, end);
    const asks = expectsMore && end - start >= FEWEST_TO_ASK_ABOUT;
    if (!asks && end - start > 1 && this.#lead >= LEAD_OF_REFUSALS) return this.#loadHalves(start, end);
    const refused = asks ? await this.#findRefusals(start, end) : [];
    if (!refused.every(([row, problem]) => this.#reject(row, [problem]))) return false;

    // One statement can't hold a key twice, and in an upsert the last row wins.
    const sets = this.#fitted.rowSets(start, end, this.#fitted.lastOfEachKey(start, end));
    if (sets.length === 0) return true;
    this.context.signal.throwIfAborted();
    const refusal = await refusalOf(this.session, async () => {
      await this.#checks.verify(sets);
      const stored = await this.loader.load(sets);
      this.#loaded.stored += stored;
      this.#loaded.sent += sets.reduce((sum, { rows }) => sum + rows.length, 0);
    });
    if (!refusal) {
      this.#lead = Math.max(this.#lead - (end - start), 0);
      return true;
    }
    if (this.mayPostpone && refusal.reason === 'unique') {
      this.#loaded.postponedFrom = start;
      return false;
    }
    if (end - start > 1) return this.#loadHalves(start, end);
    this.#refusals++;
    this.#lead = Math.min(this.#lead + 1, 2 * LEAD_OF_REFUSALS);
    return this.#reject(start, [this.#problemOf(refusal)]);
  }

  async #loadHalves(start: number, end: number): Promise<boolean> {
    const middle = (start + end) >> 1;
    return (await this.#load(start, middle)) && this.#load(middle, end);
  }

  /** Asks the loader for all the bad rows of a range, once halving has shown that there are several. They are then left out. */
  async #findRefusals(start: number, end: number): Promise<[number, Problem][]> {
    const { loader, session } = this;
    const isLast = this.#fitted.lastOfEachKey(start, end);
    const sets = this.#fitted.rowSets(start, end, isLast);
    let found: RefusedRow[] = [];
    const ask = async () => {
      await this.#checks.verify(sets);
      found = (await loader.findRefusals?.(sets)) ?? [];
    };
    // Whatever else goes wrong here, halving will meet it too if it matters.
    await refusalOf(session, ask, ({ code }) => code === 'SINK_REJECTED');
    const isTaken = ({ error }: RefusedRow) => (session.worded(error) as DatabaseError).reason === 'unique';
    if (this.mayPostpone && found.some(isTaken)) found = [];
    if (found.length === 0) this.#refusals = 0;
    const rows = range(start, end).filter(
      (row) => !this.#fitted.problems.has(row) && (isLast?.(row) ?? true),
    );
    return found.map(({ index, error }) => {
      const problem = this.#problemOf(session.worded(error) as DatabaseError);
      this.#fitted.note(rows[index], problem);
      return [rows[index], problem];
    });
  }

  #problemOf({ code, column, constraint = '', message }: DatabaseError): Problem {
    const key = this.plan.uniqueKeys?.get(constraint);
    const problem = { code, column: column ?? (key?.length === 1 ? key[0] : undefined), message };
    const words = JSON.stringify(problem);
    if (!this.#problems.has(words)) this.#problems.set(words, problem);
    return this.#problems.get(words) as Problem;
  }
}

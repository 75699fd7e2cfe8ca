import type { Relations, Spool, Workspace } from '@rowmill/core/advanced';
import { orderTables, withNeeded } from '../../plan/order.js';
import type { RunScope } from '../scope.js';
import type { TableRun } from '../table-run.js';
import { SpilledTable } from './spilled-table.js';

/** The tables of a run that are read whole before any table is written, so that their foreign keys can be settled. */
export class SpilledTables {
  readonly #tables: ReadonlyMap<string, SpilledTable>;
  readonly #relations?: Relations;
  #spool?: Promise<Spool>;

  constructor(
    runs: readonly TableRun[],
    private readonly scope: RunScope,
  ) {
    const relations = (this.#relations = scope.plan.relate?.());
    const spilled = (run: TableRun) =>
      new SpilledTable(run, scope, relations?.tables.has(run.plan.name) ? relations : undefined);
    this.#tables = new Map(runs.map((run) => [run.plan.name, spilled(run)]));
  }

  /** Reads every table onto disk, settles the foreign keys, and opens the sinks. */
  async gather(): Promise<void> {
    const spool = await (this.#spool = (this.scope.plan.settings.workspace as Workspace).spool());
    const plans = Array.from(this.#tables.values(), ({ run }) => run.plan);
    const { order } = orderTables([...this.#tables.keys()], (name) => this.#table(name).run.plan.needs ?? []);
    const early = withNeeded(plans, this.#relations?.tables ?? []);
    const gather = async (isSettled: boolean) => {
      this.scope.passed.waiting = (name) => this.#table(name).waitingRows(isSettled);
      for (const table of order
        .filter((name) => early.has(name) !== isSettled)
        .map((name) => this.#table(name)))
        await table.run.ledger.answerFor(() => table.gather(spool));
      this.scope.passed.waiting = undefined;
    };
    await gather(false);
    this.#relations?.resolve((name, row) => this.#tables.get(name)?.placeOf(row));
    await gather(true);
    const copied = new Set(plans.flatMap(({ madeFrom = [] }) => madeFrom));
    for (const table of this.#tables.values())
      await table.run.ledger.answerFor(() => table.openSink(copied.has(table.name)));
  }

  /** Gives one table's remaining rows to its sink. */
  async release({ plan }: TableRun): Promise<void> {
    await this.#tables.get(plan.name)?.release();
  }

  async close(): Promise<void> {
    await (await this.#spool?.catch(() => undefined))?.close();
  }

  #table(name: string): SpilledTable {
    return this.#tables.get(name) as SpilledTable;
  }
}

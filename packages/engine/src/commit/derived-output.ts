import type { StateKey, Workspace } from '@rowmill/core/advanced';
import type { RunScope } from '../execute/scope.js';
import type { TableRun } from '../execute/table-run.js';
import { hashOf } from '../plan/hash.js';
import { withInputs } from '../plan/order.js';
import type { StatePlan } from '../plan/plan.js';
import { type Head, loadState } from '../state/format.js';
import { StateWriter } from '../state/state-writer.js';

type Owner = Pick<StatePlan, 'name' | 'purpose'>;

function keyOf({ name, purpose }: Owner, destination: string): StateKey {
  const kind = purpose === 'run' ? 'derived' : 'replayed';
  return { name, purpose: 'journal', destination: hashOf([kind, destination]).slice(0, 16) };
}

/** Reads what a killed run listed of the files that are made from the table with this destination. */
export async function loadDerived(
  workspace: Workspace,
  owner: Owner,
  destination: string,
): Promise<Head | undefined> {
  return (await loadState(workspace.state(keyOf(owner, destination))))?.head;
}

/**
 * The files that are made from a table which reads only what is new, or is replayed. Once its cursor is saved, no run
 * will make their rows again, so they are listed before that. The next run publishes them if the cursor was saved, and
 * not otherwise.
 */
export class DerivedOutput {
  readonly #key;
  readonly #workspace: Workspace;

  /**
   * @param input The table with the cursor.
   * @param tables All the run's tables.
   */
  constructor(
    private readonly input: TableRun,
    private readonly tables: readonly TableRun[],
    private readonly scope: RunScope,
  ) {
    this.#key = keyOf(input.plan.state as StatePlan, input.plan.destination);
    this.#workspace = scope.plan.settings.workspace as Workspace;
  }

  /** Finishes the commit of a run that was killed. It must be called before any sink is opened. */
  async recover(): Promise<void> {
    const head = (await loadState(this.#workspace.state(this.#key)))?.head;
    if (!head) return;
    const cursors = new Map(head.cursors);
    const committables = head.run === this.input.state?.savedRun ? head.committables : undefined;
    for (const [name, committable] of committables ?? []) {
      const table = this.tables.find(({ plan }) => plan.name === name);
      const isPublished = await table?.plan.output?.committer?.commit(committable);
      if (isPublished && cursors.has(name)) await table?.state?.adoptCursor(head.run, cursors.get(name));
    }
    await this.forget();
  }

  /** Lists what the derived tables' writers have prepared. In a replay, that includes rows of their own dead letters. */
  async record(): Promise<void> {
    const { plan, coordinator } = this.scope;
    const own = this.input.plan.name;
    const committables = plan.tables.flatMap(({ name }) => {
      const committable = name !== own && withInputs(plan.tables, name).has(own) && coordinator.entrust(name);
      return committable ? [[name, committable] as const] : [];
    });
    if (committables.length === 0) return;
    const cursors = this.tables.flatMap(({ plan: { name }, state }) =>
      state && committables.some(([table]) => table === name)
        ? [[name, state.operators.latestCursor] as const]
        : [],
    );
    const store = this.#workspace.state(this.#key);
    await new StateWriter(store, this.#key).save({ run: this.input.ledger.run.id, committables, cursors });
  }

  forget(): Promise<void> {
    return this.#workspace.state(this.#key).clear();
  }
}

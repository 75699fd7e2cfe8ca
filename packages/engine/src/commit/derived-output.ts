import type { Workspace } from '@rowmill/core/advanced';
import type { RunScope } from '../execute/scope.js';
import type { TableRun } from '../execute/table-run.js';
import { hashOf } from '../plan/hash.js';
import { withInputs } from '../plan/order.js';
import { loadState } from '../state/format.js';
import { StateWriter } from '../state/state-writer.js';

/**
 * The files that are made from a table which reads only what is new. Once its cursor is saved, no run will make their
 * rows again, so they are listed before that. The next run publishes them if the cursor was saved, and not otherwise.
 */
export class DerivedOutput {
  readonly #key;
  readonly #workspace: Workspace;

  /** @param input The table with the cursor. */
  constructor(
    private readonly input: TableRun,
    private readonly scope: RunScope,
  ) {
    const { name = '', workspace } = scope.plan.settings;
    this.#key = {
      name,
      purpose: 'journal',
      destination: hashOf(['derived', input.plan.destination]).slice(0, 16),
    };
    this.#workspace = workspace as Workspace;
  }

  /** Finishes the commit of a run that was killed. It must be called before any sink is opened. */
  async recover(): Promise<void> {
    const head = (await loadState(this.#workspace.state(this.#key)))?.head;
    if (!head) return;
    for (const [table, committable] of head.run === this.input.state?.savedRun
      ? (head.committables ?? [])
      : [])
      await this.scope.plan.tables.find(({ name }) => name === table)?.output?.committer?.commit(committable);
    await this.forget();
  }

  /** Lists what the derived tables' writers have prepared. */
  async record(): Promise<void> {
    const { plan, coordinator } = this.scope;
    const own = this.input.plan.name;
    const committables = plan.tables.flatMap(({ name }) => {
      const committable = name !== own && withInputs(plan.tables, name).has(own) && coordinator.entrust(name);
      return committable ? [[name, committable] as const] : [];
    });
    if (committables.length === 0) return;
    const store = this.#workspace.state(this.#key);
    await new StateWriter(store, this.#key).save({ run: this.input.ledger.run.id, committables });
  }

  forget(): Promise<void> {
    return this.#workspace.state(this.#key).clear();
  }
}

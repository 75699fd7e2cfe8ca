import type { DerivedOutput } from '../commit/derived-output.js';
import type { Executor } from './executor.js';
import type { RunScope } from './scope.js';
import type { SpilledTables } from './spill/spilled-tables.js';
import type { TableRun } from './table-run.js';

/** Runs the tables in this process, one after another. Those that depend on each other are first read onto disk. */
export class LocalExecutor implements Executor {
  #spilled?: SpilledTables;
  readonly #derived: DerivedOutput[] = [];

  constructor(
    private readonly tables: readonly TableRun[],
    private readonly scope: RunScope,
  ) {}

  async execute(): Promise<void> {
    const { tables, scope } = this;
    await this.#recoverDerived();
    const spilling = tables.filter(({ plan }) => plan.spills);
    if (spilling.length > 0) {
      this.#spilled = new (await import('./spill/spilled-tables.js')).SpilledTables(spilling, scope);
      await this.#spilled.gather();
    }
    await this.#checkOmissions();
    for (const table of tables) {
      // With a checkpoint, each table is published before the next begins. The last is left to the run's own commit.
      if (table.state?.position && scope.coordinator.hasWriters) {
        await scope.coordinator.finish();
        await scope.coordinator.commit();
      }
      await table.ledger.answerFor(() => this.#run(table));
    }
    for (const { mended } of tables) await mended?.claim();
    for (const derived of this.#derived) await derived.record();
  }

  async committed(): Promise<void> {
    for (const { mended } of this.tables) await mended?.finish();
    for (const derived of this.#derived) await derived.forget();
  }

  async close(failure: unknown): Promise<void> {
    await this.#spilled?.close();
    if (failure) for (const { mended } of this.tables) await mended?.abandon(failure);
  }

  async #recoverDerived(): Promise<void> {
    const inputs = new Set(this.tables.flatMap(({ plan }) => plan.madeFrom ?? []));
    for (const table of this.tables) {
      if (!inputs.has(table.plan.name) || !table.state?.saves) continue;
      const derived = new (await import('../commit/derived-output.js')).DerivedOutput(
        table,
        this.tables,
        this.scope,
      );
      this.#derived.push(derived);
      await derived.recover();
    }
  }

  async #run(table: TableRun): Promise<void> {
    if (table.state?.isDone) return;
    if (table.state?.phase === 'finished') return this.#passFinished(table);
    if (table.plan.spills) await this.#spilled?.release(table);
    await table.finish(table.plan.spills || (await table.stream()));
  }

  /** While other tables have still to be finished, a source that has changed since must not stand in their way. */
  async #passFinished(table: TableRun): Promise<void> {
    const isAwaited = ({ state, plan }: TableRun) =>
      state?.phase === 'resume' || (state?.phase === 'fresh' && !plan.source.increments);
    const othersRemain = this.tables.some(isAwaited);
    if (!othersRemain) await table.confirmFinished();
    // An earlier attempt of this run may have said so.
    const isTold = this.scope.validation.messages.some(
      (each) => each.code === 'ALREADY_LOADED' && each.table === table.plan.name,
    );
    const later = othersRemain
      ? ', and the other tables are now read at a later moment, from a new snapshot'
      : '';
    const message = `an earlier run loaded all of this source${later}. To load it again, run with --restart.`;
    if (!isTold) table.input.context.report({ severity: 'info', code: 'ALREADY_LOADED', message });
  }

  /** A checkpoint writes dead letters before later tables are read, so `omit` must be held to their columns beforehand. */
  async #checkOmissions(): Promise<void> {
    const { tables, scope } = this;
    if (tables.length === 1) return;
    for (const table of tables.filter(({ state }) => state?.position))
      if (scope.omissions.awaitedTables.includes(table.plan.name))
        await table.ledger.answerFor(() => table.input.peekColumns());
  }
}

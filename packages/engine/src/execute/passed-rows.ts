import type { Batch } from '@rowmill/core';
import type { Spool, Workspace } from '@rowmill/core/advanced';
import { writtenBefore } from '../plan/order.js';
import type { Plan } from '../plan/plan.js';
import type { KeptRows } from './spill/kept-rows.js';

/** Passes the rows that a run's tables write to the tables that need them. No other table's rows are kept. */
export class PassedRows {
  /** Set while the tables that spill are read. No table has been written then, so this gives the rows that wait. */
  waiting?: (table: string) => AsyncIterable<Batch>;

  readonly #needed: ReadonlySet<string>;
  readonly #kept = new Map<string, KeptRows>();
  #spool?: Promise<Spool>;

  constructor(private readonly plan: Plan) {
    this.#needed = new Set(plan.tables.flatMap(writtenBefore));
  }

  /** Whether a table's rows go on to a sink that wants the source's own spelling of each value. */
  wantsText(name: string): boolean {
    return this.plan.tables.some(
      ({ madeFrom, source, output, name: other }) =>
        source.passesRows && madeFrom?.includes(name) && (output?.wants?.sourceText || this.wantsText(other)),
    );
  }

  /** Gives what keeps a table's rows, if another table needs them. */
  async keptOf(name: string): Promise<KeptRows | undefined> {
    if (this.#needed.has(name) && !this.#kept.has(name)) {
      const { KeptRows } = await import('./spill/kept-rows.js');
      const spool = () => (this.#spool ??= (this.plan.settings.workspace as Workspace).spool());
      this.#kept.set(name, new KeptRows(spool, this.wantsText(name)));
    }
    return this.#kept.get(name);
  }

  async *read(name: string): AsyncGenerator<Batch> {
    if (!this.plan.tables.some(({ needs }) => needs?.includes(name)))
      throw new TypeError(
        `a component can read only the tables that its needs gives, and ${name} is not one`,
      );
    yield* this.waiting?.(name) ?? this.#kept.get(name)?.read() ?? [];
  }

  async close(): Promise<void> {
    await (await this.#spool?.catch(() => undefined))?.close();
  }
}

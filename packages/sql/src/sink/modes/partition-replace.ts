import { quoted, RowmillError } from '@rowmill/core';
import type { TableColumn } from '../../contract/catalog.js';
import type { Loader, LoadPlan, RowSet } from '../../contract/loading.js';
import { type DatabaseError, isAboutARow } from '../../failures.js';
import type { EditedTable } from './edited-table.js';
import { Partitions } from './partitions.js';

/** Loads rows, and first deletes the old rows of each partition that the run has not met before. */
export class PartitionReplace implements Loader {
  readonly #fresh: Partitions;
  readonly #emptied: Partitions;
  #isCleared = false;

  private constructor(
    private readonly table: EditedTable,
    private readonly plan: LoadPlan,
    columns: readonly TableColumn[],
    private readonly loader: Loader,
  ) {
    [this.#fresh, this.#emptied] = [new Partitions(table, columns), new Partitions(table, columns)];
  }

  /** It fails if deleting from the table would change any other row. */
  static async open(table: EditedTable, plan: LoadPlan, columns: readonly TableColumn[]) {
    const { session, name, editor } = table;
    const other = (await session.dialect.cascades(session, name, [name])).at(0);
    if (other !== undefined || (await editor.cascadesWithin?.())) {
      const reached = other === undefined ? 'its other partitions' : `the table ${quoted(other)}`;
      const message = `replacing partitions of the table ${quoted(name.name)} would also delete or change rows of ${reached}. Use mode sync with partition_by.`;
      throw new RowmillError('SINK_REJECTED', message);
    }
    return new PartitionReplace(table, plan, columns, await session.dialect.openLoader(session, plan));
  }

  async load(sets: readonly RowSet[]): Promise<number> {
    await this.#emptyNew(() => this.#fresh.add(sets, this.plan.columns));
    return this.loader.load(sets);
  }

  async loadResult(query: string): Promise<number> {
    await this.#emptyNew(() => this.#fresh.addFrom(`(${query})`));
    return (await this.loader.loadResult?.(query)) ?? 0;
  }

  async settle() {
    return (await this.loader.settle?.()) ?? [];
  }

  /** Deletes the rows that have these values in some of the partition columns. All the run's rows must be among those. */
  async clear(sets: readonly RowSet[], columns: readonly TableColumn[]): Promise<void> {
    const cleared = new Partitions(this.table, columns);
    await cleared.add(sets);
    await this.#delete(await cleared.contains());
    this.#isCleared = true;
  }

  async #emptyNew(addFresh: () => Promise<void>): Promise<void> {
    if (this.#isCleared) return;
    const { table } = this;
    const { name } = this.#fresh.temporary;
    await addFresh();
    const isNew = `not ${await this.#emptied.contains()}`;
    if ((await table.countIn(`${name} t where ${isNew}`)) > 0) {
      await this.#delete(`${await this.#fresh.contains()} and ${isNew}`);
      await this.#emptied.addFrom(name);
    }
    await this.#fresh.temporary.clear();
  }

  async #delete(condition: string): Promise<void> {
    const { table } = this;
    const name = quoted(table.name.name);
    await table.editor.remove(condition, { isContained: true }).catch((error: DatabaseError) => {
      if (!isAboutARow(error)) throw error;
      // No new row is to blame, so this must not pass for a refusal of one.
      const message = `the old rows of a partition of the table ${name} can't be deleted: ${error.message}`;
      throw new RowmillError('SINK_REJECTED', message);
    });
    if (!(await table.has(condition))) return;
    const message = `a partition of the table ${name} still has old rows after they were deleted, so it can't be replaced. A trigger, a rule or a row-level security policy keeps them. Allow the delete, or use mode upsert.`;
    throw new RowmillError('SINK_REJECTED', message);
  }
}

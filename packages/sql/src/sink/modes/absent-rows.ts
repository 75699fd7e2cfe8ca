import { quoted, RowmillError } from '@rowmill/core';
import { counted, withCommas } from '@rowmill/core/advanced';
import type { TableColumn } from '../../contract/catalog.js';
import type { RowSet, Temporary } from '../../contract/loading.js';
import { type DatabaseError, isAboutARow } from '../../failures.js';
import type { EditedTable } from './edited-table.js';
import { Partitions } from './partitions.js';
import { giveUpUniqueValues, inVain } from './spare-values.js';

/** How a sync or a history finds and removes the rows that the source no longer has. */
export interface AbsencePlan {
  readonly columns: readonly TableColumn[];
  readonly key: readonly TableColumn[];
  readonly partitionBy?: readonly TableColumn[];
  /** The column to set in place of a delete, and its value as a literal. A row that has one is not live. */
  readonly stamp?: readonly [TableColumn, string];
}

/** Gathers the keys that the source has, and at the end removes the table's other rows. */
export class AbsentRows {
  readonly #keys: Temporary;
  readonly #partitions?: Partitions;
  #hasGivenUpValues = false;

  constructor(
    private readonly table: EditedTable,
    readonly plan: AbsencePlan,
  ) {
    this.#keys = table.editor.temporary({ columns: plan.key, index: plan.key });
    this.#partitions = plan.partitionBy && new Partitions(table, plan.partitionBy);
  }

  /** Notes the keys and the partitions of the rows in a table. */
  async noteStaged(stage: string): Promise<void> {
    const key = this.table.list(this.plan.key);
    await this.#keys.create();
    await this.table.editor.run(`insert into ${this.#keys.name} (${key}) select ${key} from ${stage}`);
    await this.#partitions?.addFrom(stage);
  }

  /** Notes some keys, which are all the columns of these rows. */
  async noteKeys(sets: readonly RowSet[]): Promise<void> {
    await this.#keys.create();
    if (sets.length > 0) await this.#keys.load(sets);
  }

  /** Notes some partitions, whose columns are all that these rows have. */
  async notePartitions(sets: readonly RowSet[]): Promise<void> {
    await this.#partitions?.add(sets);
  }

  /** Whether the rows in a table have a partition that has not been noted. */
  async hasNewPartition(stage: string): Promise<boolean> {
    const isKnown = await this.#partitions?.contains();
    return isKnown !== undefined && (await this.table.countIn(`${stage} t where not ${isKnown}`)) > 0;
  }

  /**
   * Frees the unique values of the absent rows, and resolves to how many it has removed for that. `remove` must follow.
   * @param isAlone Whether the run writes no other table, whose rows a delete could reach before their turn.
   */
  async makeRoom(isAlone: boolean): Promise<number> {
    const { table, plan } = this;
    const { session, name } = table;
    const { isAbsent, absent } = await this.#find();
    if (absent === 0) return 0;
    const mayCascade = async () =>
      !isAlone && (await session.dialect.cascades(session, name, [name])).length > 0;
    const remove = async () => this.#remove(isAbsent, absent, await table.count(this.#isLive));
    if ((plan.stamp || !(await mayCascade())) && !(await inVain(table, remove))) return absent;
    const fixed = [...plan.key, ...(plan.partitionBy ?? [])];
    const others = plan.columns.filter((column) => !fixed.includes(column));
    this.#hasGivenUpValues = !plan.stamp;
    if (this.#hasGivenUpValues) await giveUpUniqueValues(table, isAbsent, others, plan.key);
    return 0;
  }

  /**
   * Deletes or stamps the absent rows, and resolves to their number.
   * @param added How many of the live rows this run has added.
   * @param removed How many rows `makeRoom` has removed, which count towards `mostPercent` too.
   */
  async remove(added: number, removed: number, mostPercent: number): Promise<number> {
    const { table } = this;
    const { isAbsent, absent } = await this.#find();
    if (absent + removed === 0) return 0;

    const live = await table.count(this.#isLive);
    const [lacking, before] = [absent + removed, live + removed - added];
    if (100 * lacking > mostPercent * Math.max(before, lacking)) {
      const message = `the source lacks ${withCommas(lacking)} of the ${counted(before, 'row')} in the table ${quoted(table.name.name)}, which is more than max_deleted_percent, ${mostPercent}. Check that the source is complete. If it is, raise max_deleted_percent.`;
      throw new RowmillError('TOO_MANY_DELETES', message);
    }
    if (absent > 0) await this.#remove(isAbsent, absent, live);
    return absent;
  }

  get #isLive(): string {
    const { stamp } = this.plan;
    return stamp ? `${this.table.at('t', stamp[0])} is null` : '1 = 1';
  }

  /** Counts the absent rows, and gives the condition that `t` is one. */
  async #find(): Promise<{ absent: number; isAbsent: string }> {
    const { table } = this;
    await this.#keys.create();
    await this.#keys.analyze?.();
    const isInScope = [this.#isLive, ...(this.#partitions ? [await this.#partitions.contains()] : [])].join(
      ' and ',
    );
    const isAbsent = `${isInScope} and not exists (select 1 from ${this.#keys.name} s where ${table.matches(this.plan.key)})`;
    const { count, isListed } = (await table.editor.shortlist?.(isAbsent)) ?? {
      count: await table.count(isAbsent),
    };
    return { absent: count, isAbsent: isListed ? `${isInScope} and ${isListed}` : isAbsent };
  }

  async #remove(isAbsent: string, absent: number, live: number): Promise<void> {
    const { table } = this;
    const { stamp } = this.plan;
    await (stamp ? table.editor.update([stamp], isAbsent) : table.editor.remove(isAbsent)).catch(
      (error: DatabaseError) => Promise.reject(this.#explained(error)),
    );
    const left = await table.count(this.#isLive);
    if (left < live - absent)
      throw this.#failure(
        'that would take rows with it that the source still has, by a foreign key or a trigger.',
      );
    // Another session may have added rows meanwhile, and those are not this run's concern.
    const areAllKept = left === live && (await table.count(isAbsent)) >= absent;
    // A row that has given up its unique values must not be committed without them.
    if (areAllKept || (this.#hasGivenUpValues && (await table.count(isAbsent)) > 0))
      throw this.#failure('a trigger, a rule or a row-level security policy keeps them.');
  }

  #explained(error: DatabaseError): Error {
    if (!isAboutARow(error)) return error;
    const why =
      error.reason === 'foreignKey'
        ? 'other rows still refer to them by a foreign key. Sync their table in the same run, or set deleted_at.'
        : 'a constraint or a trigger forbids it.';
    return error.with(() => ({ message: this.#failure(why).message }));
  }

  #failure(why: string): RowmillError {
    const message = `the rows that the source no longer has can't be removed from the table ${quoted(this.table.name.name)}: ${why}`;
    return new RowmillError('SINK_REJECTED', message);
  }
}

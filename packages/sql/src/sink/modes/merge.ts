// A merge loads a temporary table, and compares it with the target in one pass. Only the rows that are new or differ go
// on to a second one, from which the target is updated and filled. The servers' own upserts won't do: MySQL's fires on
// any unique key, and both refuse an update that lacks a required column.

import type { TableColumn } from '../../contract/catalog.js';
import type { Assignments, Loader, RefusedRow, RowSet, Temporary } from '../../contract/loading.js';
import type { EditedTable } from './edited-table.js';
import { MARK } from './temporary.js';

/**
 * The marks of the rows that are to be written. A `SUPERSEDED` row needs a new version. A `REPEATED` one would too, but
 * its current version is from this run, which so has the key twice. A `RESTORED` one was stamped as deleted.
 */
const [NEW, SUPERSEDED, REPEATED, CHANGED, RESTORED] = [1, 2, 3, 4, 5];

/** What a merge compares, and what it does with a row that differs. */
export interface MergePlan {
  readonly columns: readonly TableColumn[];
  readonly key: readonly TableColumn[];
  /** The columns in which a difference is a change. */
  readonly compared: readonly TableColumn[];
  /** A column that is cleared in each row that is loaded. */
  readonly deletedAt?: TableColumn;
  readonly history?: History;
  /** Is called with the table that holds a load's rows, before they are merged. */
  readonly onStaged?: (stage: string) => Promise<unknown>;
}

interface History {
  readonly validFrom: TableColumn;
  readonly validTo: TableColumn;
  /** The columns in which a change makes a new version. */
  readonly tracked: readonly TableColumn[];
  /** This run's time as a literal, which is later than any that the table has. */
  readonly stamp: string;
}

/** Loads rows by their key, and writes only those that are new or have changed. */
export class Merge implements Loader {
  inserted = 0;
  updated = 0;
  /** Those of the updated rows that had been stamped as deleted. */
  restored = 0;

  readonly #stage: Temporary;
  readonly #changes: Temporary;
  /** Joins a new row with the table's row for its key, or in a history with its current version. */
  readonly #current: string;

  constructor(
    private readonly table: EditedTable,
    private readonly plan: MergePlan,
  ) {
    const { columns, key, history } = plan;
    // Keys that differ as text can still be equal to the server. They then fail in the stage, and are loaded apart.
    this.#stage = table.editor.temporary({ columns, unique: key });
    this.#changes = table.editor.temporary({ columns, hasMark: true });
    this.#current = table.matches(key) + (history ? ` and ${table.at('t', history.validTo)} is null` : '');
  }

  load(sets: readonly RowSet[]): Promise<number> {
    return this.#merge(() => this.#stage.load(sets));
  }

  loadResult(query: string): Promise<number> {
    const { table, plan } = this;
    return this.#merge(() =>
      table.editor.run(`insert into ${this.#stage.name} (${table.list(plan.columns)}) ${query}`),
    );
  }

  /** A history's rows are left to halving, since what becomes of one depends on the versions before it. */
  async findRefusals(sets: readonly RowSet[]): Promise<RefusedRow[]> {
    const { table, plan } = this;
    if (plan.history) return [];
    const hasChanged = `${this.#isStamped} or ${table.differs(plan.compared)}`;
    const upsert = { assignments: this.#assignments([]), isCurrent: this.#current, hasChanged };
    return (await table.editor.findRefusals?.(sets, upsert)) ?? [];
  }

  get #isStamped(): string {
    const { deletedAt } = this.plan;
    return deletedAt ? `${this.table.at('t', deletedAt)} is not null` : '1 = 0';
  }

  async #merge(fill: () => Promise<number>): Promise<number> {
    await this.#stage.create();
    const rows = await fill();
    await this.plan.onStaged?.(this.#stage.name);
    let marks = await this.#compare();
    let undone = { inserted: 0, updated: 0 };
    if (marks[REPEATED] > 0) {
      undone = await this.#undoVersions(marks[REPEATED]);
      await this.#changes.clear();
      marks = await this.#compare();
    }
    const skipped = await this.#write(marks);
    await this.#changes.clear();
    await this.#stage.clear();
    // A table that has a key twice has two rows to change for one that is sent.
    this.updated +=
      Math.min(marks[CHANGED] + marks[RESTORED] + marks[SUPERSEDED], rows - marks[NEW]) - undone.updated;
    this.inserted += marks[NEW] - undone.inserted;
    this.restored += marks[RESTORED];
    return rows - skipped;
  }

  /** Copies the staged rows that are to be written, and counts those that have each mark. */
  async #compare(): Promise<number[]> {
    const { table, plan } = this;
    const { columns, key, compared, history } = plan;
    const isNew = `${table.at('t', key[0])} is null`;
    const isStamped = this.#isStamped;
    const versions = history
      ? `when ${table.differs(history.tracked)} then case when ${table.at('t', history.validFrom)} = ${history.stamp} then ${REPEATED} else ${SUPERSEDED} end`
      : '';
    await this.#changes.create();
    const marks = new Array<number>(RESTORED + 1).fill(0);
    const found = await table.editor.byKey(() =>
      table.editor.run(
        `insert into ${this.#changes.name} (${table.list(columns)}, ${MARK})
        select ${columns.map((column) => table.at('s', column)).join(', ')}, case when ${isNew} then ${NEW} when ${isStamped} then ${RESTORED} ${versions} else ${CHANGED} end
        from ${this.#stage.name} s left join ${table.sql} t on ${this.#current} where ${isNew} or ${isStamped} or ${table.differs(compared)}`,
      ),
    );
    if (found === 0) return marks;
    const counts = await table.session.rows<{ mark: unknown; found: unknown }>(
      `select ${MARK} as mark, count(*) as found from ${this.#changes.name} group by ${MARK}`,
    );
    for (const each of counts) marks[Number(each.mark)] = Number(each.found);
    return marks;
  }

  /** Resolves to how many of the rows the database says it didn't write, as when a trigger skips them. */
  async #write(marks: readonly number[]): Promise<number> {
    const { table, plan } = this;
    const { columns, history } = plan;
    let skipped = 0;
    for (const mark of [CHANGED, RESTORED].filter((each) => marks[each] > 0))
      skipped += Math.max(
        marks[mark] - (await this.#update(mark, marks[mark], this.#assignments(await this.#respelledKey()))),
        0,
      );
    if (history && marks[SUPERSEDED] > 0)
      await this.#update(SUPERSEDED, marks[SUPERSEDED], [[history.validTo, history.stamp]]);
    const added = marks[NEW] + marks[SUPERSEDED];
    // On MySQL, an insert that lacks a required column fails even if it has no rows.
    if (added === 0) return skipped;
    const [stamps, values] = history
      ? [[history.validFrom, history.validTo], `, ${history.stamp}, null`]
      : [[], ''];
    const rows = `select ${table.list(columns)}${values} from ${this.#changes.name} where ${MARK} in (${NEW}, ${SUPERSEDED})`;
    return skipped + Math.max(added - (await table.editor.insert([...columns, ...stamps], rows, added)), 0);
  }

  /** The parts of the key to set. That needs a privilege, and may fire a trigger or a cascade, so it takes a new spelling. */
  async #respelledKey(): Promise<TableColumn[]> {
    const { table, plan } = this;
    const loose = plan.key.filter(({ capacity }) => !['integer', 'date', 'binary'].includes(capacity.kind));
    const respelled = `${this.#changes.name} s join ${table.sql} t on ${this.#current} where ${table.differs(loose)}${table.editor.latest ?? ''}`;
    return loose.length > 0 && (await table.editor.byKey(() => table.countIn(respelled))) > 0 ? loose : [];
  }

  #assignments(keyParts: readonly TableColumn[]): Assignments {
    const { columns, key, deletedAt } = this.plan;
    const set = columns.filter((column) => !key.includes(column) || keyParts.includes(column));
    const assignments = set.map((column) => [column, this.table.at('s', column)] as const);
    return deletedAt ? [...assignments, [deletedAt, 'null']] : assignments;
  }

  /** Takes back the versions that this run has opened for the repeated keys, so that only a key's last row counts. */
  async #undoVersions(repeated: number): Promise<{ inserted: number; updated: number }> {
    const { table, plan } = this;
    const { validTo, stamp } = plan.history as History;
    await table.editor.byKey(() =>
      table.editor.remove(
        `exists (select 1 from ${this.#changes.name} s where ${this.#current} and s.${MARK} = ${REPEATED})`,
      ),
    );
    const closed = `${table.matches(plan.key)} and ${table.at('t', validTo)} = ${stamp}`;
    const updated = await this.#update(REPEATED, repeated, [[validTo, 'null']], closed);
    return { inserted: repeated - updated, updated };
  }

  #update(mark: number, count: number, assignments: Assignments, on = this.#current): Promise<number> {
    const { editor } = this.table;
    return editor.byKey(() =>
      editor.update(assignments, `${on} and s.${MARK} = ${mark}`, { rows: `${this.#changes.name} s`, count }),
    );
  }
}

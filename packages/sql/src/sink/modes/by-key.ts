import { matchName } from '@rowmill/columns/internal';
import { type Batch, type Problem, quoted, RowmillError } from '@rowmill/core';
import type { TableColumn } from '../../contract/catalog.js';
import type { Loader, LoadPlan, RowSet } from '../../contract/loading.js';
import type { SinkSettings } from '../../options.js';
import { WIDEN } from '../fit-column.js';
import { FittedBatch } from '../fitted-batch.js';
import { refusalOf } from '../savepoint.js';
import { ServerChecks } from '../server-checks.js';
import { AbsentRows } from './absent-rows.js';
import type { EditedTable } from './edited-table.js';
import { Merge } from './merge.js';
import type { Mode } from './mode.js';
import { nextStamp, stampAt } from './stamps.js';

const MOST_DELETED_PERCENT = 50;

/** The columns that have a part in a mode that matches rows by key. */
export interface KeyedPlan extends LoadPlan {
  readonly key: readonly TableColumn[];
  readonly compared: readonly TableColumn[];
  readonly tracked: readonly TableColumn[];
  readonly partitionBy?: readonly TableColumn[];
  readonly stamps: readonly TableColumn[];
}

/** The modes `upsert`, `sync` and `history`. */
export class ByKey implements Mode {
  readonly loader: Loader = {
    load: (sets) => this.#load(sets),
    loadResult: async (query) => (await this.#start()).merge.loadResult(query),
    // A row may be refused only because room has not been made in its partition, which takes a load.
    findRefusals: async (sets) =>
      this.#room && this.plan.partitionBy ? [] : (await this.#start()).merge.findRefusals(sets),
    settle: async () => (await this.table.editor.settle?.()) ?? [],
  };

  #parts?: { merge: Merge; absent?: AbsentRows };
  #deleted = 0;
  #hasSeenRows = false;
  /** Set once room has been made. `removed` is how many rows the load under way has removed for it. */
  #room?: { readonly isAlone: boolean; removed: number };

  /** @param removesAbsent False in an upsert and in a replay. */
  constructor(
    private readonly table: EditedTable,
    readonly plan: KeyedPlan,
    private readonly settings: SinkSettings,
    private readonly removesAbsent: boolean,
  ) {}

  get changes(): Mode['changes'] {
    const { inserted = 0, updated = 0 } = this.#parts?.merge ?? {};
    return { inserted, updated, deleted: this.#deleted };
  }

  async keep(batch: Batch, why: 'rejected' | 'unread' | 'postponed'): Promise<void> {
    const { table, plan, settings } = this;
    const { session } = table;
    const { absent } = await this.#start();
    if (!absent) return;
    this.#hasSeenRows = true;
    const fit = (columns: readonly TableColumn[]) => {
      const lacking = columns.find(({ name }) => !matchName(name, batch.schema.fields));
      if (lacking) throw notDerived(batch, lacking, why);
      return FittedBatch.ofSome(
        batch,
        columns,
        columns === plan.key ? columns : [],
        session.dialect,
        settings,
      );
    };
    const fitted = fit(plan.key);
    // An unread row whose key doesn't fit was never loaded, so it has no row to keep.
    const row = why === 'rejected' ? [...fitted.problems.keys()].sort((a, b) => a - b).at(0) : undefined;
    if (row !== undefined) throw notRead(batch, row, fitted.problems.get(row)?.[0]);
    const sets = fitted.rowSets(0, batch.numRows);
    const refusal = await refusalOf(session, async () => {
      await new ServerChecks(session, plan.key).verify(sets);
      await absent.noteKeys(sets);
    });
    if (refusal) throw notRead(batch, batch.numRows === 1 ? 0 : undefined, { column: refusal.column });
    // A bad row's partition may be the very thing that is wrong with it.
    if (why === 'unread' && plan.partitionBy)
      await absent.notePartitions(fit(plan.partitionBy).rowSets(0, batch.numRows));
  }

  async makeRoom(isAlone: boolean): Promise<void> {
    if (this.#room) return;
    this.#room = { isAlone, removed: 0 };
    this.#deleted += (await (await this.#start()).absent?.makeRoom(isAlone)) ?? 0;
  }

  /** What a load removes counts only if the load is not taken back. */
  async #load(sets: readonly RowSet[]): Promise<number> {
    if (this.#room) this.#room.removed = 0;
    const stored = await (await this.#start()).merge.load(sets);
    this.#deleted += this.#room?.removed ?? 0;
    return stored;
  }

  get removeAbsent(): Mode['removeAbsent'] {
    return this.removesAbsent ? () => this.#removeAbsent() : undefined;
  }

  async #removeAbsent(): Promise<void> {
    const { merge, absent } = await this.#start();
    const { allowEmpty, maxDeletedPercent = MOST_DELETED_PERCENT } = this.settings;
    const most = allowEmpty && !this.#hasSeenRows ? 100 : maxDeletedPercent;
    this.#deleted += (await absent?.remove(merge.inserted + merge.restored, this.#deleted, most)) ?? 0;
  }

  /** The run's time is chosen only now, since another run may have had the table until its turn came. */
  async #start(): Promise<{ merge: Merge; absent?: AbsentRows }> {
    if (this.#parts) return this.#parts;
    const { table, plan, settings } = this;
    const { stamps } = plan;
    const [isHistory, last] = [settings.mode === 'history', stamps.at(-1)];
    const stamp = isHistory
      ? await nextStamp(table, stamps, settings.timeZone)
      : stampAt(table, stamps, Date.now(), settings.timeZone);
    const absent = this.removesAbsent
      ? new AbsentRows(table, { ...plan, stamp: last && [last, stamp] })
      : undefined;
    const merge = new Merge(table, {
      ...plan,
      deletedAt: isHistory ? undefined : last,
      history: isHistory
        ? { validFrom: stamps[0], validTo: stamps[1], tracked: plan.tracked, stamp }
        : undefined,
      onStaged: async (stage) => {
        this.#hasSeenRows = true;
        const room = this.#room;
        const needsRoom = room && (await absent?.hasNewPartition(stage));
        await absent?.noteStaged(stage);
        if (absent && needsRoom) room.removed = await absent.makeRoom(room.isAlone);
      },
    });
    return (this.#parts = { merge, absent });
  }
}

const SO_NOTHING =
  "so it can't be told which of the table's rows the source no longer has. Nothing was changed.";

function notRead(
  batch: Batch,
  row: number | undefined,
  { column, message: cause }: Partial<Problem> = {},
): RowmillError {
  const message = cause?.endsWith(WIDEN)
    ? `the key of a rejected row doesn't fit its column, ${SO_NOTHING} Mend the row${WIDEN}`
    : `the key of a rejected row can't be read as its column's type, ${SO_NOTHING} Mend the row, or use mode upsert.`;
  return new RowmillError('KEY_UNKNOWN', message, {
    ...(row === undefined ? {} : batch.origin?.place(row)),
    column,
  });
}

function notDerived(batch: Batch, { name: column }: TableColumn, why: string): RowmillError {
  const message =
    why === 'rejected'
      ? `${quoted(column)} comes from a processor that a rejected row doesn't get through, ${SO_NOTHING} Mend the row, or use mode upsert.`
      : `${quoted(column)} is not among the keys that the incremental source listed, ${SO_NOTHING} Set key, to columns that no processor computes.`;
  return new RowmillError('KEY_UNKNOWN', message, {
    ...(why === 'rejected' ? batch.origin?.place(0) : {}),
    column,
  });
}

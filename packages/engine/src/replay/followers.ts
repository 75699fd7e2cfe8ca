// A table that passes on the rows of another follows it in a replay: the rows that go through there come to it too.
import { Batch, type DeadLetterStore, quoted, RowmillError, type Source } from '@rowmill/core';
import type { ReadingHints } from '@rowmill/core/advanced';
import { loadDerived } from '../commit/derived-output.js';
import type { TableRun } from '../execute/table-run.js';
import { withInputs } from '../plan/order.js';
import type { Plan, TablePlan } from '../plan/plan.js';
import { refusal } from '../plan/refusals.js';

/** Marks the rows that come from another table of the replay, and so have no entry of their own. */
const PASSED_ON: ReadingHints = { source: Symbol('passed on') };

export function isPassedOn({ origin }: Batch): boolean {
  return origin?.rows.hints?.source === PASSED_ON.source;
}

/** Gives the tables that were asked for, with those that follow them and whose sinks can add rows. */
export function followersOf({ tables, relate }: Plan, asked: readonly TablePlan[]): TablePlan[] {
  const related = relate?.().tables;
  const isChosen = (name: string): boolean => {
    const table = tables.find((each) => each.name === name) as TablePlan;
    const { source, output, madeFrom = [] } = table;
    const canFollow = source.passesRows === true && !related?.has(name) && (!output || output.sink.replay);
    return asked.includes(table) || (Boolean(canFollow) && madeFrom.length > 0 && madeFrom.every(isChosen));
  };
  return tables.filter(({ name }) => isChosen(name));
}

/**
 * Gives a table of a replay the rows of the tables that it follows, after its own entries.
 * @param own The source that the table has in an ordinary run.
 * @param hasEntries Whether its own entries are replayed.
 */
export function following(
  table: TablePlan,
  own: Source,
  chosen: readonly TablePlan[],
  hasEntries: boolean,
): TablePlan {
  const { source: entries, madeFrom = [] } = table;
  const follows = madeFrom.length > 0 && madeFrom.every((name) => chosen.some((each) => each.name === name));
  if (!follows) return { ...table, needs: table.needs && [] };
  const source: Source = {
    ...entries,
    passesRows: true,
    async *read(context) {
      if (hasEntries) yield* entries.read(context);
      for await (const { table: rows, origin } of own.read(context)) {
        const marked = origin?.withRows({ ...origin.rows, hints: PASSED_ON });
        if (rows.numRows > 0) yield new Batch(rows, { origin: marked });
      }
    },
  };
  // Without its own entries it has no cursor to save, and must leave the saved one as it is.
  return { ...table, source, state: hasEntries ? table.state : undefined };
}

/** A row that one table takes and its follower rejects would be in neither that sink nor the dead letter. */
export function refusingPassedRows(store: DeadLetterStore): DeadLetterStore {
  return {
    name: store.name,
    identify: store.identify?.bind(store),
    async open(context) {
      const writer = await store.open(context);
      return {
        write(letters) {
          const passed = letters.find(({ reading }) => reading.hints?.source === PASSED_ON.source);
          if (!passed) return writer.write(letters);
          const message = `${quoted(passed.table)} rejects a replayed row that it gets from another table, so nothing was replayed. Mend that row's entry too.`;
          const { table, file, line, row } = passed;
          throw new RowmillError('VALIDATION_FAILED', message, { table, file, line, row });
        },
        prepare: () => writer.prepare(),
        commit: () => writer.commit(),
        close: () => writer.close(),
      };
    },
  };
}

/** Refuses a replay that has only some of the tables whose commit a killed replay has left to be finished. */
export async function refuseHalfFinished(original: Plan, replay: Plan, name: string): Promise<void> {
  const { workspace } = original.settings;
  if (!workspace) return;
  const inputs = new Set(original.tables.flatMap(({ madeFrom = [] }) => madeFrom));
  const replayed = (table: string) => replay.tables.find((each) => each.name === table);
  for (const input of original.tables.filter((table) => inputs.has(table.name))) {
    const head = await loadDerived(workspace, { name, purpose: 'replay' }, input.destination);
    const followers = head?.committables?.map(([table]) => table) ?? [];
    const withCursors = [input.name, ...(head?.cursors?.map(([table]) => table) ?? [])];
    const canFinish = followers.every(replayed) && withCursors.every((table) => replayed(table)?.state);
    const isMeant = original.tables.some((table) => followers.includes(table.name));
    if (isMeant && !canFinish && [input.name, ...followers].some(replayed))
      throw refusal('the last replay did not finish. Run it again without --table or --to.');
  }
}

/** Warns of each table that is made from one which got rows, but that the replay leaves as it is. */
export function reportLeftBehind({ tables }: Plan, runs: readonly TableRun[]): void {
  for (const { name } of tables.filter(({ output }) => output)) {
    if (runs.some(({ plan }) => plan.name === name && (plan.needs?.length ?? 0) > 0)) continue;
    const from = withInputs(tables, name);
    const changed = runs.find(
      ({ plan, ledger }) => plan.name !== name && from.has(plan.name) && ledger.delivered > 0,
    );
    changed?.input.context.report({
      severity: 'warning',
      code: 'NOT_UPDATED',
      message: `${quoted(name)} is made from this table, and a replay can't update it. It lacks the replayed rows until it is made again from a source that has them.`,
    });
  }
}

import { nearestName } from '@rowmill/columns/internal';
import { type Processor, quoted, type Source } from '@rowmill/core';
import { orderTables, withNeeded, writtenBefore } from './order.js';
import { passesAllRows } from './passes-all-rows.js';
import type { Plan, TablePlan } from './plan.js';
import { refusal } from './refusals.js';

/**
 * Adds to a plan what follows from its components' `needs`: the order of the tables, which of them spill, and which
 * are read a second time. It fails with `CONFIG_INVALID` for an unknown table or a circle.
 * @param isApart Whether each table runs apart from the others, as in a replay or on workers. Every table that a
 * processor needs is then read again.
 */
export async function withDependencies(draft: Plan, isApart = false): Promise<Plan> {
  const names = draft.tables.map(({ name }) => name);
  const declared: TablePlan[] = [];
  for (const table of draft.tables) {
    const steps = table.stages.flatMap((stage) => stage.steps);
    const madeFrom = await needsOf([table.source], names, table.name, 'source');
    const looksUp = await needsOf(steps, names, table.name, 'processors');
    declared.push({ ...table, madeFrom, looksUp, needs: [...madeFrom, ...looksUp] });
  }
  const needed = new Set(declared.flatMap(({ needs = [] }) => needs));
  if (needed.size === 0) return draft;

  const byName = new Map(declared.map((table) => [table.name, table]));
  const { circle } = orderTables(names, (name) => byName.get(name)?.needs ?? []);
  if (circle)
    throw refusal(
      `these tables need each other's rows in a circle, so none can be read first: ${[...circle, circle[0]].join(' → ')}`,
      circle[0],
    );
  if (!draft.settings.workspace && !isApart)
    throw refusal('a table that needs the rows of another needs a workspace for them to wait in');
  refuseUnsettledRows(declared, draft.relate?.().tables);

  const { readWhole } = await import('../execute/read-whole.js');
  const whole = ordered({ ...draft, tables: declared });
  const isPartial = (name: string): boolean => {
    const { state, output, madeFrom = [] } = byName.get(name) as TablePlan;
    const isLimited = output !== undefined && draft.maxRecords !== undefined;
    return isApart || isLimited || state !== undefined || madeFrom.some(isPartial);
  };
  const tables = declared.map((table): TablePlan => {
    const { madeFrom = [], looksUp = [] } = table;
    return {
      ...table,
      needs: [...madeFrom, ...looksUp.filter((name) => !isPartial(name))],
      readAgain: new Map(
        looksUp.filter(isPartial).map((name) => [name, (context) => readWhole(whole, name, context)]),
      ),
      ...(needed.has(table.name) && { enoughRows: undefined, isReadWhole: !table.output }),
    };
  });
  return ordered({ ...draft, tables });
}

/** Refuses a table that is made from only the new rows of another, if its sink would lose or repeat rows by that. */
export function refusePartialInputs({ tables }: Plan): void {
  const incrementsOf = (name: string): NonNullable<Source['increments']>[] => {
    const { source, madeFrom = [] } = tables.find((table) => table.name === name) as TablePlan;
    return source.increments ? [source.increments] : madeFrom.flatMap(incrementsOf);
  };
  for (const { name, source, output, sinkMode, madeFrom = [] } of tables) {
    const input = madeFrom.find((other) => incrementsOf(other).length > 0);
    if (input === undefined || !output) continue;
    const overlaps = madeFrom.flatMap(incrementsOf).includes('overlapping');
    // An upsert would overwrite a total with that of the new rows alone.
    const modes = [...(overlaps ? [] : ['append']), ...(passesAllRows(tables, name) ? ['upsert'] : [])];
    if (modes.includes(sinkMode ?? '') && !output.sink.removesAbsent) continue;
    const remedies = [
      ...(modes.length > 0 ? [`give its sink mode: ${modes.join(' or ')}`] : []),
      `${source.passesRows ? 'copy' : 'query'} the destination of ${quoted(input)} in a pipeline of its own`,
    ];
    throw refusal(
      `this table is made from ${quoted(input)}, which has only the rows that are new in each run. To keep the earlier ones, ${remedies.join(', or ')}.`,
      name,
    );
  }
}

async function needsOf(
  components: readonly (Source | Processor)[],
  names: readonly string[],
  table: string,
  part: 'source' | 'processors',
): Promise<string[]> {
  const needs = new Set<string>();
  for (const component of components)
    for (const name of (await component.needs?.(names)) ?? []) needs.add(name);
  const unknown = [...needs].find((name) => !names.includes(name));
  if (unknown === undefined) return [...needs];
  const others = names.filter((name) => name !== table);
  const nearest = nearestName(unknown, others);
  const advice = nearest ? `Did you mean ${quoted(nearest)}?` : `It can read: ${others.join(', ') || 'none'}`;
  throw Object.assign(refusal(`${quoted(unknown)} is not among the pipeline's tables. ${advice}`, table), {
    part,
  });
}

/** A table that spills is read before any is written, so those that it needs must spill too. */
function ordered(plan: Plan): Plan {
  const spilling = withNeeded(
    plan.tables,
    plan.tables.filter(({ spills }) => spills).map(({ name }) => name),
  );
  const tables = plan.tables.map((table) => ({ ...table, spills: spilling.has(table.name) }));
  const earlier = new Map(tables.map((table) => [table.name, writtenBefore(table)]));
  return {
    ...plan,
    tables,
    writeOrder: orderTables(plan.writeOrder, (name) => earlier.get(name) ?? []).order,
  };
}

/** All foreign keys are settled at once, so no table with a part in that can be made from the rows that they leave. */
function refuseUnsettledRows(tables: readonly TablePlan[], related: ReadonlySet<string> = new Set()): void {
  const early = withNeeded(tables, related);
  for (const { name, madeFrom = [] } of tables.filter((table) => early.has(table.name))) {
    const input = madeFrom.find((other) => related.has(other));
    if (input !== undefined)
      throw refusal(
        `this table is made from the rows that the foreign keys leave of ${quoted(input)}, but is itself needed to check those keys, which is a circle. Give it a source of its own.`,
        name,
      );
  }
}

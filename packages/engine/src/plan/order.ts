import type { TablePlan } from './plan.js';

/**
 * Orders tables so that each comes after those that `earlier` names. A table is only ever put off, so tables that wait
 * for none keep their order. If some wait for each other, they come last, and `circle` names one such circle.
 */
export function orderTables(
  names: readonly string[],
  earlier: (name: string) => Iterable<string>,
): { order: string[]; circle?: string[] } {
  const waiting = new Map(names.map((name) => [name, [...earlier(name)]]));
  const awaitedBy = (name: string) => waiting.get(name)?.find((other) => waiting.has(other));
  const order: string[] = [];
  while (waiting.size > 0) {
    const left = [...waiting.keys()];
    const next = left.find((name) => awaitedBy(name) === undefined);
    if (next === undefined) return { order: [...order, ...left], circle: circleFrom(left[0], awaitedBy) };
    order.push(next);
    waiting.delete(next);
  }
  return { order };
}

/** The tables that must be finished before this one is run. A table that spills has read the others by then. */
export function writtenBefore({ needs = [], spills }: TablePlan): readonly string[] {
  return spills ? [] : needs;
}

/** Gives some tables together with all that they need, directly or not. */
export function withNeeded(tables: readonly TablePlan[], names: Iterable<string>): Set<string> {
  const needs = new Map(tables.map((table) => [table.name, table.needs]));
  const found = new Set(names);
  for (const name of found) for (const other of needs.get(name) ?? []) found.add(other);
  return found;
}

/** Gives a table together with all that its rows are made from, directly or not. */
export function withInputs(tables: readonly TablePlan[], name: string): Set<string> {
  return withNeeded(
    tables.map((table) => ({ ...table, needs: table.madeFrom })),
    [name],
  );
}

function circleFrom(start: string, next: (name: string) => string | undefined): string[] {
  const trail: string[] = [];
  let name = start;
  for (; !trail.includes(name); name = next(name) as string) trail.push(name);
  return trail.slice(trail.indexOf(name));
}

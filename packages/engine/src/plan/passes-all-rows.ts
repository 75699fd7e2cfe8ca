import type { TablePlan } from './plan.js';

/** Whether each of a table's rows is a row of some outside source, rather than the result of a query. */
export function passesAllRows(tables: readonly TablePlan[], name: string): boolean {
  const { source, madeFrom = [] } = tables.find((table) => table.name === name) as TablePlan;
  return (
    madeFrom.length === 0 ||
    (source.passesRows === true && madeFrom.every((other) => passesAllRows(tables, other)))
  );
}

import { passesAllRows } from './passes-all-rows.js';
import type { TablePlan } from './plan.js';

/**
 * Tells whether a destination would lose rows, or get wrong values, if a table's source left out some of its rows.
 * That may be the table's own destination, or that of a table which needs it.
 */
export async function needsEveryRow(tables: readonly TablePlan[], table: TablePlan): Promise<boolean> {
  const { name, output, sinkMode } = table;
  if (sinkMode === 'replace' || output?.sink.removesAbsent) return true;
  // An upsert would overwrite a total with that of the other rows alone.
  if (sinkMode === 'upsert' && !passesAllRows(tables, name)) return true;
  // A sink with no mode writes one whole file, in place of any that is there. A pipe or a device has no identity.
  const isFile = sinkMode === undefined && (await output?.sink.identify?.()) !== undefined;
  if (isFile && (await output?.committer?.hasOutput())) return true;
  for (const other of tables) {
    if (other.looksUp?.includes(name)) return true;
    if (other.madeFrom?.includes(name) && (await needsEveryRow(tables, other))) return true;
  }
  return false;
}

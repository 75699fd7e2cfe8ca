import type { Lineage } from '@rowmill/core/advanced';
import type { TablePlan } from './plan.js';
import { PROCESSORS } from '../rows/stages.js';

/**
 * Follows a column that the sink gets back through the table's processors. It gives the column's name before the first
 * of them, or what it was added from, or undefined if a processor doesn't say.
 */
export function lineageOf({ stages }: Pick<TablePlan, 'stages'>, column: string): Lineage | undefined {
  let lineage: Lineage | undefined = { column };
  for (const step of stages.flatMap(({ role, steps }) => (role === PROCESSORS ? steps : [])).reverse())
    if (lineage && 'column' in lineage) lineage = step.lineage?.(lineage.column);
  return lineage;
}

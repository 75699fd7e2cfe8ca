import type { Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { type ColumnEvidence, leavesOf, MOST_CELLS_IN_BATCH, tableWidthOf } from '@rowmill/columns/internal';

/** Rows are capped as well as cells, because each bad row's message stays in memory until its batch is done. */
const MOST_ROWS_IN_BATCH = 2 ** 16;

/**
 * Returns the most rows that a batch may have. A record needn't have every key, so a chunk's bytes alone don't
 * bound its batch.
 *
 * @param objectsInRow For each field, how many objects its lists have in an average row.
 */
export function mostRowsOf(schema: Schema, objectsInRow: readonly (number | undefined)[] = []): number {
  const cells = fieldsOf(schema).reduce(
    (sum, field, index) => sum + leavesOf(field).length * Math.max(objectsInRow[index] ?? 1, 1),
    0,
  );
  return Math.min(Math.ceil(MOST_CELLS_IN_BATCH / Math.max(cells, tableWidthOf(schema))), MOST_ROWS_IN_BATCH);
}

/** Counts the objects at whichever level of a column has the most. */
export function mostObjectsIn({ kinds, items, members }: ColumnEvidence): number {
  const inner = [...(members?.values() ?? []), ...(items ? [items] : [])];
  return Math.max(kinds.object?.count ?? 0, ...inner.map(mostObjectsIn));
}

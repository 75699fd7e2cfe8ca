import { lineageOf } from './lineage.js';
import type { Plan, TablePlan } from './plan.js';

/** Whether a table's source gives some rows again to a sink that would add them again. */
export function appendsVersions({ source, sinkMode }: TablePlan): boolean {
  return source.increments === 'overlapping' && source.versions !== undefined && sinkMode === 'append';
}

/**
 * The key for a source that has none of its own: the declared primary key, or else the sink's. It has the names that
 * the columns have before the processors. A part that is added with a fixed value tells no rows apart, and is left out.
 */
export function fallbackKeyOf(table: TablePlan): readonly string[] | undefined {
  if (table.rules?.primaryKey?.length) return table.rules.primaryKey;
  const key: string[] = [];
  for (const name of table.output?.sink.replay?.key ?? []) {
    const lineage = lineageOf(table, name);
    if (lineage && 'column' in lineage) key.push(lineage.column);
    else if (lineage?.from !== 'value') return undefined;
  }
  return key.length > 0 ? key : undefined;
}

/** Why an overlapping source can't be loaded into this table's sink, if it can't. */
export function problemWithOverlap(table: TablePlan, { maxRecords }: Plan): string | undefined {
  const { source, sinkMode } = table;
  if (source.versions?.isKeyGiven && sinkMode === 'upsert')
    return 'key under incremental is for an append. This mode matches rows by the key of its sink.';
  if (source.increments !== 'overlapping' || sinkMode === 'upsert') return undefined;
  if (!appendsVersions(table))
    return `incremental reads some rows again, so it needs a database sink with mode: upsert${source.versions ? ', or a table or a folder with mode: append' : ''}`;
  if (!source.versions?.mayHaveKey && !fallbackKeyOf(table))
    return 'incremental into an append needs a key, to know the rows that it reads again. Set key under incremental, or use mode: upsert.';
  if (maxRecords !== undefined)
    return '--limit saves no cursor, so the next run would append the same rows again. Use preview or check.';
  return undefined;
}

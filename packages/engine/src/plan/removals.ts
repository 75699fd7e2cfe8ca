// A sink that removes rows by what the source lacks must be shown all that the source has.
import { quoted, type Sink, type Source } from '@rowmill/core';
import { lineageOf } from './lineage.js';
import type { TablePlan } from './plan.js';
import { PROCESSORS } from '../rows/stages.js';

/** Whether each file that this source reads takes the place of its earlier rows in this sink. */
export function replacesFiles({ increments }: Source, sink?: Sink): boolean {
  return increments !== undefined && sink?.mode === 'replace';
}

/** Says why a source that reads only what is new can't go into a sink that removes rows, if it can't. */
export function problemWithRemovals(table: TablePlan): string | undefined {
  const { increments, listsUnread } = table.source;
  const { removesAbsent, partitionBy, replay } = table.output?.sink ?? {};
  if (!increments) return undefined;
  if (removesAbsent) {
    if (increments === 'disjoint')
      return 'only_new skips files, and this mode would take their rows for deleted. Use mode upsert, or replace_partitions.';
    if (!listsUnread)
      return "this incremental source can't list the keys of the rows that it doesn't read, so this mode would take them for deleted. Use mode upsert.";
    const lost = [...(replay?.key ?? []), ...(partitionBy ?? [])].find((name) => !lineageOf(table, name));
    const isOpaque = table.stages.some(
      ({ role, steps }) => role === PROCESSORS && steps.some((step) => !step.lineage),
    );
    return lost !== undefined || isOpaque
      ? `with incremental, this mode lists the source's keys, but ${lost === undefined ? 'the key' : quoted(lost)} can't be followed through the processors. Compute it in the source's query, or use mode upsert.`
      : undefined;
  }
  if (!partitionBy) return undefined;
  if (increments === 'overlapping')
    return 'incremental reads only some rows of a partition, and mode replace_partitions would drop the others. Use mode sync or upsert.';
  const isFile = (name: string) => {
    const lineage = lineageOf(table, name);
    return lineage !== undefined && 'from' in lineage && lineage.from === 'file';
  };
  return partitionBy.some(isFile)
    ? undefined
    : "only_new with mode replace_partitions needs a column of partition_by that add_columns fills from: file, after any processor that runs your own code. Otherwise a new file would drop other files' rows.";
}

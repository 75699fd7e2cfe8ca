import { declaredKey } from '@rowmill/columns/internal';
import type { Batch, Place, Processor, Sink } from '@rowmill/core';
import type { TablePlan } from '../plan/plan.js';
import { replacesFiles } from '../plan/removals.js';
import type { LatestRun } from '../state/latest-run.js';
import { EVERYTHING, markOf, partitionMarks } from './replaced-rows.js';

/** Where and when a row was rejected. */
export type Rejected = Place & { readonly run: string; readonly ref?: string };

/**
 * Rejects the rows that a later run may have given, as it replaced their table, their partition or their file's rows.
 * @param entryOf Gives undefined for a row that is not to be checked.
 * @param remedy Says how to load the row all the same.
 */
export function rejectReplaced(
  { source, output }: TablePlan,
  entryOf: (batch: Batch, row: number) => Rejected | undefined,
  latest: () => Promise<LatestRun | undefined>,
  remedy: string,
): Processor {
  const sink = output?.sink as Sink;
  const isByFile = replacesFiles(source, sink);
  const isReadBack = sink.contents?.() !== undefined;
  const what = isByFile ? 'file' : sink.partitionBy ? 'partition' : 'table';
  const message = `this row's ${what} has been loaded again since, and that run may have given the row. If it has, delete this entry. If not, ${remedy}.`;
  return {
    async process(batch, context) {
      // A key tells for certain.
      if (!isByFile && isReadBack && declaredKey(batch.schema).length > 0) return batch;
      const runs = await latest();
      const partitions = !isByFile && sink.partitionBy ? partitionMarks(batch, sink.partitionBy) : [];
      for (let row = 0; runs && row < batch.numRows; row++) {
        const entry = entryOf(batch, row);
        if (!entry) continue;
        const marks = isByFile ? [markOf(entry.file)] : [EVERYTHING, ...partitions.slice(row, row + 1)];
        if (runs.mayHaveGiven(entry.run, marks, entry.ref))
          context.reject(batch, row, { code: 'STALE_REPLAY', message });
      }
      return batch;
    },
  };
}

import type { Processor } from '@rowmill/core';
import type { Replay } from '@rowmill/core/advanced';
import type { LatestRun } from '../state/latest-run.js';

const STALE = {
  code: 'STALE_REPLAY',
  message:
    "this row's file has been loaded again since, and may have given the row. If it has, delete this entry. If not, replay with --force.",
};

/** Rejects the replayed rows of files whose rows a later run has replaced. */
export function rejectResent(letters: Replay, latest: () => LatestRun | undefined): Processor {
  return {
    process(batch, context) {
      for (let row = 0; row < batch.numRows; row++) {
        const file = batch.origin?.place(row).file;
        const run = file === undefined ? undefined : latest()?.ofFile(file);
        if (run !== undefined && run !== letters.runOf(batch, row)) context.reject(batch, row, STALE);
      }
      return batch;
    },
  };
}

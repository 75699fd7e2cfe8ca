import type { DeadLetter, Sink } from '@rowmill/core';
import { closingSinks } from './execute/close-sinks.js';
import { Run } from './execute/run.js';
import type { RejectsOptions } from './options.js';
import { RunResult } from './run-result.js';

/**
 * Writes one table's dead letters as their file had them, with a last column `rowmill_problems`. Once mended, that file
 * loads through the same pipeline, and only adds rows. With no dead letters, the sink is left as it was.
 *
 * @example
 * await writeRowsToFix(deadLetter.letters, new FileSink('fix.xlsx', storage, new XlsxWriter()));
 */
export async function writeRowsToFix(
  letters: readonly DeadLetter[],
  to: Sink,
  { table, signal }: RejectsOptions = {},
): Promise<RunResult> {
  const run = import('./mended/plan-rejects.js')
    .then(({ planRowsToFix }) => planRowsToFix(letters, to, table))
    .then(
      (plan) => new Run(plan, { signal }).execute(),
      (error: unknown) => RunResult.ofFailure(error),
    );
  return closingSinks([to], run);
}

// The combinations that a run refuses. Each would lose or repeat rows, so none is left to fail halfway.
import { RowmillError } from '@rowmill/core';
import type { Plan, TablePlan } from './plan.js';
import { problemWithRemovals } from './removals.js';
import { problemWithOverlap } from './version-key.js';

export function refusal(message: string, table?: string): RowmillError {
  return new RowmillError('CONFIG_INVALID', message, { table });
}

/** Refuses tables that can't be run together, or with this limit. */
export function refuseShape({ tables, settings, relate, maxRecords }: Plan): void {
  if (!tables.some(({ output }) => output)) throw refusal('no table has a sink');
  if (tables.some(({ spills }) => spills) && !settings.workspace)
    throw refusal(
      `${relate ? 'a foreign key' : tables.length > 1 ? 'a table that depends on the others' : 'widen_columns'} needs a workspace for the rows to wait in`,
    );
  if (relate && maxRecords !== undefined)
    throw refusal('--limit would leave rows without their parents or children. Use preview or check.');
  for (const { name, output, sinkMode } of tables) {
    if ((sinkMode === 'replace' || output?.sink.removesAbsent) && maxRecords !== undefined)
      throw refusal('this mode would swap the rows that are there for the few that --limit reads', name);
    if (output?.wants?.batchCommits && (relate || (tables.length > 1 && !settings.checkpoint)))
      throw refusal("commit must be run, since a pipeline's tables are published together", name);
  }
}

/** Refuses a checkpoint or a cursor that the pipeline could not keep its promises with. */
export function refuseState(plan: Plan): void {
  const related = plan.relate?.().tables;
  for (const table of plan.tables.filter(({ state }) => state)) {
    const problem =
      problemWithRemovals(table) ?? problemWithState(table, plan, related?.has(table.name) ?? false);
    if (problem) throw refusal(problem, table.name);
  }
}

function problemWithState(table: TablePlan, plan: Plan, isRelated: boolean): string | undefined {
  const { source, output, sinkMode } = table;
  const { checkpoint, name, workspace } = plan.settings;
  const sink = output?.sink;
  const what = checkpoint ? 'checkpoint' : source.increments === 'disjoint' ? 'only_new' : 'incremental';
  const cannotResume = (role: string, resumes?: true | string) =>
    resumes === true ? undefined : `checkpoint can't resume this ${role}${resumes ? `: ${resumes}` : ''}`;

  if (isRelated)
    return `${what} is not for a table with a foreign key or one that is referred to, since related tables are loaded whole`;
  if (name === undefined)
    return `${what} needs the pipeline to have a name, which identifies its saved state`;
  if (!workspace && !sink?.openState) return `${what} needs a workspace to keep its state in`;
  const unresumable =
    checkpoint && (cannotResume('source', source.resumes) ?? cannotResume('sink', sink?.resumes));
  if (unresumable) return unresumable;
  const overlap = problemWithOverlap(table, plan);
  if (overlap) return overlap;
  if (source.increments && sinkMode !== 'append' && sinkMode !== 'upsert' && !sink?.partitionBy)
    return 'only_new needs a sink that adds rows, such as a database with mode append or upsert';
  if (source.increments && sink?.wants?.batchCommits && sinkMode === 'append' && !checkpoint)
    return `${what} with commit: batch would repeat rows after a failure. Set checkpoint: true.`;
  return undefined;
}

import type { Relations } from '@rowmill/core/advanced';
import type { Definition, RunOptions, TableOptions } from '../options.js';
import { PROCESSORS, READ } from '../rows/stages.js';
import { refuseSplitCommits } from './commit-order.js';
import { refusePartialInputs, withDependencies } from './dependencies.js';
import { hashOf } from './hash.js';
import { outputOf, type Plan, type StagePlan, type TablePlan } from './plan.js';
import { refuseOverwriting } from './refuse-overwriting.js';
import { refuseShape, refuseState } from './refusals.js';

/** The plan of an ordinary run. It fails with `CONFIG_INVALID` if that run could only do harm, and opens no data. */
export async function planRun(definition: Definition, options: RunOptions): Promise<Plan> {
  const plan = await withDependencies(draftPlan(definition, options));
  refuseShape(plan);
  refuseState(plan);
  refusePartialInputs(plan);
  refuseSplitCommits(plan.tables);
  await refuseOverwriting(plan);
  return plan;
}

/** The plan that a definition asks for, before any refusal but those of its foreign keys. */
export function draftPlan(definition: Definition, { maxRecords }: Pick<RunOptions, 'maxRecords'> = {}): Plan {
  const { tables, settings } = definition;
  const relations = relationsOf(definition);
  const isAlone = tables.size === 1;
  const sinks = [...tables.values()].flatMap(({ sink }) => sink ?? []);
  const name = settings.name ?? settings.defaultName;
  const planTable = ([table, options]: [string, TableOptions]): TablePlan => {
    const { source, rules, sink, fingerprint = settings.fingerprint } = options;
    const keepsState =
      source.increments !== undefined || (settings.checkpoint === true && sink !== undefined);
    const isReadOnly = maxRecords !== undefined;
    const isCheckpointed = settings.checkpoint === true && !isReadOnly;
    const looksAhead = sink?.wants?.rowsAhead === true && !sink.wants.batchCommits && !settings.checkpoint;
    const dependsOnOthers =
      sink?.wants?.earlyOpen === true ||
      sinks.some((other) => other !== sink && source.seesWritesOf?.(other));
    const fixed = options.processors?.flatMap(({ fixedValues }) => fixedValues ?? []) ?? [];
    return {
      name: table,
      source,
      rules,
      stages: stagesOf(options),
      output: sink && outputOf(sink),
      sinkMode: sink?.mode,
      destination: hashOf(sink?.destination ?? [table]).slice(0, 16),
      fixed: fixed.length > 0 ? hashOf(fixed).slice(0, 16) : undefined,
      // With a checkpoint, each table is committed before the next is begun, so none waits for another.
      spills:
        looksAhead ||
        relations?.tables.has(table) === true ||
        (dependsOnOthers && !isAlone && !settings.checkpoint),
      state: keepsState
        ? { name: settings.name ?? '', purpose: 'run', isCheckpointed, isReadOnly, fingerprint }
        : undefined,
      latestRun:
        (sink?.mode === 'upsert' || (sink?.mode === 'replace' && sink.replay)) && settings.deadLetter
          ? name
          : undefined,
      owner: keepsState && !isReadOnly ? settings.name : undefined,
    };
  };
  return {
    tables: [...tables].map(planTable),
    writeOrder: relations?.order ?? [...tables.keys()],
    relate: relations && (() => relationsOf(definition) as Relations),
    settings,
    lock: isAlone ? settings.name : name,
    journal: isAlone ? undefined : name,
    deadLetter: settings.deadLetter,
    omit: settings.deadLetter?.omit ?? [],
    omitMatches: [...tables.keys()],
    maxRecords,
  };
}

/** The foreign keys of a definition, with no rows seen yet, if it has any. */
export function relationsOf({ tables, settings }: Definition): Relations | undefined {
  const related = Array.from(tables, ([name, { rules, sink }]) => ({
    name,
    rules,
    hasSink: sink !== undefined,
  }));
  return related.find(({ rules }) => rules?.relate)?.rules?.relate?.(related, settings.cascade ?? false);
}

function stagesOf({ rules, processors = [] }: TableOptions): StagePlan[] {
  const ofRules = rules?.stages.map(({ name, steps, dropsBadRows, isPure }) => ({
    role: { name, dropsBadRows, logsBadRows: dropsBadRows },
    steps,
    isPure: isPure === true || steps.every((step) => step.isPure),
  }));
  // The first stage also takes out the rows that the source rejected, so there must be one.
  return [
    ...(ofRules ?? [{ role: READ, steps: [], isPure: true }]),
    ...processors.map((step) => ({ role: PROCESSORS, steps: [step], isPure: step.isPure === true })),
  ];
}

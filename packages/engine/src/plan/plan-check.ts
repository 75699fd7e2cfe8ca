import type { Sink } from '@rowmill/core';
import type { CheckOptions, Definition } from '../options.js';
import { withDependencies } from './dependencies.js';
import { draftPlan } from './make-plan.js';
import { outputOf, type Plan } from './plan.js';
import { refuseOverwriting } from './refuse-overwriting.js';
import { refuseShape } from './refusals.js';

const nothing = () => Promise.resolve();
const NOWHERE: Sink = { open: () => Promise.resolve({ write: nothing, commit: nothing, abort: nothing }) };

/** A mended file must be refused where the table's own sink would refuse it. */
function standInFor({ replay }: Sink): Sink {
  return { ...NOWHERE, replay: replay && { sink: () => NOWHERE } };
}

/** A pipeline with no sink at all is checked as if every table had one that takes whatever `rows` does. */
function withAnySink({ tables, settings }: Definition): Definition {
  if ([...tables.values()].some(({ sink }) => sink)) return { tables, settings };
  const sink: Sink = { ...NOWHERE, mode: 'append', replay: { sink: () => NOWHERE } };
  return { tables: new Map([...tables].map(([name, table]) => [name, { ...table, sink }])), settings };
}

/** The plan of a run that reads everything and reports every problem, but writes nothing and keeps no state. */
export async function planCheck(definition: Definition, options: CheckOptions): Promise<Plan> {
  const plan = draftPlan(withAnySink(definition), options);
  refuseShape(plan);
  await refuseOverwriting(plan);
  const related = plan.relate?.().tables;
  const checking: Plan = {
    ...plan,
    tables: plan.tables.map((table) => ({
      ...table,
      output: table.output && outputOf(options.sinkFor?.(table.name) ?? standInFor(table.output.sink)),
      spills: related?.has(table.name) ?? false,
      enoughRows: options.enoughRows,
      ...{ state: undefined, latestRun: undefined, owner: undefined },
    })),
    ...{ lock: undefined, journal: undefined, deadLetter: undefined },
    readsOn: true,
  };
  return withDependencies(checking);
}

import type { Processor } from '@rowmill/core';
import type { SurveyedTable } from '@rowmill/core/advanced';
import { orderTables, writtenBefore } from '../plan/order.js';
import type { TablePlan } from '../plan/plan.js';
import type { Ledger } from '../rows/ledger.js';
import { PROCESSORS } from '../rows/stages.js';
import { Contexts, type RunScope } from './scope.js';

/** Lets the sinks look at their destinations before anything is read, and gives the order that they then ask for. */
export async function survey(ledgers: readonly Ledger[], scope: RunScope): Promise<string[]> {
  const tables = ledgers.flatMap(({ table }) => surveyed(table) ?? []);
  const commitsBatches = ledgers.some(
    ({ table }) => table.state?.isCheckpointed === true || table.output?.wants?.batchCommits === true,
  );
  const earlier = new Map<string, string[]>();
  for (const ledger of ledgers) {
    const { name, output } = ledger.table;
    const context = { ...new Contexts(scope, ledger).forSink(), tables, commitsBatches };
    const parents = await ledger.answerFor(async () => output?.sink.survey?.(context));
    earlier.set(name, [...writtenBefore(ledger.table), ...(parents ?? [])]);
  }
  // If the destination contradicts what the tables need of each other, the rest keep the plan's order.
  return orderTables([...earlier.keys()], (name) => earlier.get(name) ?? []).order;
}

function surveyed({ name, source, rules, stages, output }: TablePlan): SurveyedTable | undefined {
  const processors = stages.flatMap(({ role, steps }) => (role === PROCESSORS ? steps : []));
  const hasProcessors = processors.length > 0;
  const inputOf = (column: string) => processors.reduceRight(inputOfStep, column);
  return output && { name, source, rules, sink: output.sink, hasProcessors, inputOf };
}

function inputOfStep(column: string | undefined, processor: Processor): string | undefined {
  if (column === undefined || !processor.lineage) return column;
  const lineage = processor.lineage(column);
  return lineage && 'column' in lineage ? lineage.column : undefined;
}

import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import type { Batch, Context, Sink } from '@rowmill/core';
import { orderTables, withNeeded } from '../plan/order.js';
import { outputOf, type Plan } from '../plan/plan.js';
import type { ThreadPool } from '../thread-pool.js';
import { Run } from './run.js';

/**
 * Yields all the good rows of a table of which the run has only some, as a replay or a resumed run does. They come
 * from a run of their own, which writes nothing and keeps no state. Only its failure is passed on, since the run
 * that loads the table accounts for its rows.
 */
export async function* readWhole(plan: Plan, name: string, context: Context): AsyncGenerator<Batch> {
  const rows = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const nothing = () => Promise.resolve();
  const sink: Sink = {
    open: (_, { signal }) =>
      Promise.resolve({
        write: async (batch) => void (rows.write(batch) || (await once(rows, 'drain', { signal }))),
        commit: nothing,
        abort: nothing,
      }),
  };
  const stop = new AbortController();
  const signal = AbortSignal.any([context.signal, stop.signal]);
  const run = new Run(planOfOne(plan, name, sink), { signal }, { workers: context.workers as ThreadPool })
    .execute()
    .finally(() => rows.end());
  // A bug is thrown below, once the rows before it have been taken.
  const ended = run.catch(() => undefined);
  try {
    yield* rows as AsyncIterable<Batch>;
    const { raised } = await run;
    if (raised) throw raised;
  } finally {
    stop.abort();
    await ended;
  }
}

function planOfOne({ tables, writeOrder, relate, settings, omit }: Plan, name: string, sink: Sink): Plan {
  const related = [...(relate?.().tables ?? [])];
  const needed = withNeeded(tables, [name]);
  const spilling = withNeeded(tables, related.some((each) => needed.has(each)) ? related : []);
  const chosen = new Set([...needed, ...spilling]);
  return {
    tables: tables
      .filter((table) => chosen.has(table.name))
      .map((table) => ({
        ...table,
        output: table.name === name ? outputOf(sink) : undefined,
        spills: spilling.has(table.name),
        ...{ state: undefined, latestRun: undefined, owner: undefined, enoughRows: undefined },
      })),
    writeOrder: orderTables(
      writeOrder.filter((each) => chosen.has(each)),
      (each) => tables.find((table) => table.name === each)?.needs ?? [],
    ).order,
    relate: spilling.size > 0 ? relate : undefined,
    settings: { ...settings, logger: undefined },
    omit,
    isPartial: true,
  };
}

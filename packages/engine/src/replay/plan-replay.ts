import { type Batch, quoted, type Sink, type SinkWriter } from '@rowmill/core';
import type { Replay } from '@rowmill/core/advanced';
import type { ExecutorFactory } from '../execute/executor.js';
import { LocalExecutor } from '../execute/local-executor.js';
import type { Definition, ReplayOptions, Settings } from '../options.js';
import { refuseSplitCommits } from '../plan/commit-order.js';
import { withDependencies } from '../plan/dependencies.js';
import { passesAllRows } from '../plan/passes-all-rows.js';
import { draftPlan } from '../plan/make-plan.js';
import { orderTables } from '../plan/order.js';
import { outputOf, type Plan, type TablePlan } from '../plan/plan.js';
import { refuseOverwriting } from '../plan/refuse-overwriting.js';
import { refusal } from '../plan/refusals.js';
import { appendsVersions } from '../plan/version-key.js';
import { PROCESSORS } from '../rows/stages.js';
import { type LatestRun, readLatestRun } from '../state/latest-run.js';
import { reportTables } from '../state/report.js';
import {
  followersOf,
  following,
  isPassedOn,
  refuseHalfFinished,
  refusingPassedRows,
  reportLeftBehind,
} from './followers.js';
import { KnownKeys } from './known-keys.js';
import { withRevealedFiles } from './revealed-files.js';
import { rejectReplaced } from './stale-rows.js';

/**
 * The plan of a run whose sources are the dead letter, and the executor that then takes out the entries that went
 * through. It fails with `CONFIG_INVALID` if no table can be replayed.
 */
export async function planReplay(
  definition: Definition,
  options: ReplayOptions,
): Promise<{ plan: Plan; executor: ExecutorFactory }> {
  const original = await withDependencies(draftPlan(definition), true);
  const { settings } = original;
  const { deadLetter, workspace, name = settings.defaultName } = settings;
  const asked = replayableTables(original, options);
  const chosen = options.to ? asked : followersOf(original, asked);
  if (!deadLetter?.replay) throw refusal('there is no dead_letter to replay');
  if (name === undefined)
    throw refusal('a replay needs the pipeline to have a name, which identifies its saved state');
  const letters = deadLetter.replay(chosen.map((table) => ({ ...table, pipeline: settings.name })));
  const latestRuns = new Map<string, LatestRun | undefined>();
  const tables = chosen.map((table) =>
    following(
      replayOf(table, name, letters, latestRuns, options, settings),
      table.source,
      chosen,
      asked.includes(table),
    ),
  );
  if (!workspace && tables.some(({ output, needs }) => !output?.sink.openState || needs?.length))
    throw refusal('a replay needs a workspace to keep its state in');

  const plan: Plan = {
    tables,
    writeOrder: orderTables(
      original.writeOrder,
      (each) => tables.find((table) => table.name === each)?.needs ?? [],
    ).order,
    settings: { ...settings, deadLetter: letters.store },
    lock: name,
    deadLetter: refusingPassedRows(letters.store),
    omit: original.omit,
    isPartial: true,
  };
  refuseSplitCommits(tables);
  await refuseOverwriting(plan);
  const executor: ExecutorFactory = (runs, scope) => ({
    async execute() {
      const saved = settings.checkpoint ? await reportTables({ ...original, tables: chosen }) : [];
      if ([...saved.values()].some(({ isFinished }) => !isFinished))
        throw refusal(
          'the last run is not finished, and would reject these rows again. Run it to its end first.',
        );
      for (const { name: table, destination } of chosen)
        latestRuns.set(table, workspace && (await readLatestRun(workspace, name, destination)));
      await refuseHalfFinished(original, plan, name);
      await new LocalExecutor(runs, scope).execute();
      reportLeftBehind(original, runs);
    },
    committed: () => letters.finish(),
  });
  return { plan, executor };
}

/** The tables that can be replayed, of those that were asked for. The others' entries stay in the dead letter. */
function replayableTables(plan: Plan, { table: wanted, to, contents }: ReplayOptions): TablePlan[] {
  const asked = plan.tables.filter(({ name }) => wanted === undefined || name === wanted);
  if (asked.length === 0) throw refusal(`the pipeline has no table ${quoted(wanted ?? '')}`);
  const related = plan.relate?.().tables;
  const unrelated = asked.filter(
    ({ name, output }) => output && !related?.has(name) && passesAllRows(plan.tables, name),
  );
  if (unrelated.length === 0 && asked.some(({ name, output }) => output && !related?.has(name)))
    throw refusal(
      "a query's rows can't be replayed, since each may depend on all the rows that it read. Mend the source and run again.",
    );
  if (unrelated.length === 0)
    throw refusal(
      "related tables can't be replayed, since one row's fate depends on others. Mend the source and run again.",
    );
  if ((to ?? contents) && unrelated.length > 1)
    throw refusal('--to takes the rows of one table. Name it with --table.');
  const replayable = to ? unrelated : unrelated.filter(({ output }) => output?.sink.replay);
  if (replayable.length === 0)
    throw refusal(
      "a replay only adds rows, which can't be done to this sink. Give --to PATH for a new file.",
    );
  return replayable;
}

function replayOf(
  table: TablePlan,
  name: string,
  letters: Replay,
  latestRuns: ReadonlyMap<string, LatestRun | undefined>,
  { to, contents, force }: ReplayOptions,
  { redactor }: Settings,
): TablePlan {
  const source = withRevealedFiles(letters.sourceOf(table.name), redactor?.reveal);
  if (!table.output) return { ...table, source, spills: false };
  const own = table.output.sink;
  const sink = to ? whenNeeded(to) : (own.replay?.sink() as Sink);
  // In an upsert, a key that the sink has is only a problem if the row would overwrite a newer one there.
  // A sink of versions has each key many times.
  const checksKeys = own.mode === 'upsert' ? !(to ?? force) : !appendsVersions(table);
  const isStale = (...row: Parameters<Replay['runOf']>) =>
    !isPassedOn(row[0]) && letters.runOf(...row) !== latestRuns.get(table.name)?.id;
  const knownKeys = new KnownKeys(own, contents ?? own.contents?.(), isStale);
  const entryOf = (batch: Batch, row: number) =>
    isPassedOn(batch)
      ? undefined
      : { ...batch.origin?.place(row), run: letters.runOf(batch, row), ref: letters.refOf?.(batch, row) };
  const latest = () => Promise.resolve(latestRuns.get(table.name));
  const checksRuns = own.mode === 'replace' && !(to ?? force);
  const checks = [
    ...(checksRuns ? [rejectReplaced(table, entryOf, latest, 'replay with --force')] : []),
    ...(checksKeys ? [knownKeys] : []),
  ];
  return {
    ...table,
    source,
    stages: [
      ...table.stages,
      ...checks.map((check) => ({ role: PROCESSORS, steps: [check], isPure: false })),
    ],
    output: outputOf(sink),
    sinkMode: sink.mode,
    spills: false,
    state: { name, purpose: 'replay', isCheckpointed: false, isReadOnly: false },
    latestRun: undefined,
    owner: `${name} replay`,
  };
}

/** A sink that makes no file unless some row goes through. */
function whenNeeded(sink: Sink): Sink {
  return {
    mode: 'append',
    identify: sink.identify?.bind(sink),
    committer: sink.committer,
    open(schema, context) {
      let writer: SinkWriter | undefined;
      return Promise.resolve({
        async write(batch) {
          if (batch.numRows > 0) await (writer ??= await sink.open(schema, context)).write(batch);
        },
        prepare: async () => writer?.prepare?.(),
        commit: async () => writer?.commit(),
        abort: async () => writer?.abort(),
      });
    },
  };
}

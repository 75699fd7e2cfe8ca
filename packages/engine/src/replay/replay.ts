import type { Replay, Sink, SinkWriter } from '@rowmill/core';
import type { ReplayOptions, Settings, Table } from '../options.js';
import { Run } from '../run.js';
import { RunResult } from '../run-result.js';
import { LatestRun, reportState } from '../state/stores.js';
import { refusal, relationsOf } from '../verify.js';
import { KnownKeys } from './known-keys.js';

/** Fails with `CONFIG_INVALID` if there can be no replay. Gives the sink that would take its rows. */
export function replaySink(tables: readonly Table[], settings: Settings, { to }: ReplayOptions): Sink {
  if (tables.length > 1 || relationsOf(tables, settings))
    throw refusal(
      "related tables can't be replayed, since one row's fate depends on others. Mend the source and run again.",
    );
  if (!settings.deadLetter?.replay) throw refusal('there is no dead_letter to replay');
  const sink = to ? whenNeeded(to) : tables[0].sink?.forReplay?.();
  if (!sink)
    throw refusal(
      "a replay only adds rows, which can't be done to this sink. Give --to PATH for a new file.",
    );
  return sink;
}

/** A run whose source is the dead letter, and which then takes out the entries that went through. */
export async function replay(
  tables: readonly Table[],
  settings: Settings,
  options: ReplayOptions,
): Promise<RunResult> {
  const [table] = tables;
  let sink: Sink, letters: Replay;
  try {
    sink = replaySink(tables, settings, options);
    letters = settings.deadLetter?.replay?.(table.source, table.name) as Replay;
  } catch (error) {
    return RunResult.ofFailure(error);
  }

  let latest: string | undefined;
  const isStale = (...row: Parameters<Replay['runOf']>) => letters.runOf(...row) !== latest;
  const checked = options.to && table.sink?.overridesRows ? undefined : table.sink;
  const known =
    checked && options.contents && !(options.force && checked.overridesRows)
      ? [new KnownKeys(checked, options.contents, isStale)]
      : [];
  const replayed = {
    ...table,
    source: letters.source,
    processors: [...(table.processors ?? []), ...known],
    sink,
  };
  const own = {
    ...settings,
    checkpoint: false,
    isReplay: true,
    isPartial: true,
    allowsOverlap: false,
    deadLetter: letters.store,
  };
  return new Run([replayed], own, { signal: options.signal, onProgress: options.onProgress }).execute({
    async before() {
      if (settings.checkpoint && (await reportState(tables, settings))?.isFinished === false)
        throw refusal(
          'the last run is not finished, and would reject these rows again. Run it to its end first.',
        );
      latest = await new LatestRun(settings).read();
    },
    afterCommit: () => letters.finish(),
  });
}

/** Makes no file unless some row goes through. */
function whenNeeded(sink: Sink): Sink {
  return {
    addsRows: true,
    identify: sink.identify?.bind(sink),
    publish: sink.publish?.bind(sink),
    open(schema, context) {
      let writer: SinkWriter | undefined;
      return Promise.resolve({
        async write(batch) {
          if (batch.numRows > 0) await (writer ??= await sink.open(schema, context)).write(batch);
        },
        prepare: async () => writer?.prepare?.(),
        receipt: () => writer?.receipt?.(),
        commit: async () => writer?.commit(),
        abort: async () => writer?.abort(),
      });
    },
  };
}

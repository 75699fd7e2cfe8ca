import { startOfRun, withoutPasswords } from '@rowmill/core/advanced';
import type { Definition, Settings } from '../options.js';
import { RunResult, type TableRead } from '../run-result.js';
import type { OpenEntry, RunEntry } from '../state/run-log.js';
import { Attempts } from './attempts.js';
import type { RunSetup } from './run.js';

/** What every attempt at one run is set up with. */
export type Account = Required<Pick<RunSetup, 'attempts' | 'ended' | 'conclude'>>;

/**
 * Makes one run, and adds its id, its time and what it read to its result. A named pipeline also remembers it.
 * @param command A check is not remembered.
 * @param keepsCursor Whether a run that succeeds saves its sources' cursors.
 */
export async function accounted(
  definition: Definition,
  { command, keepsCursor = true }: { command: RunEntry['command'] | 'check'; keepsCursor?: boolean },
  run: (account: Account) => Promise<RunResult>,
): Promise<RunResult> {
  const [attempts, end, began] = [new Attempts(), new AbortController(), performance.now()];
  const { name, workspace, logger, redactor } = definition.settings;
  // The rows matter more than the record, so a folder that can't be written doesn't stop a load into a database.
  const warn = ({ message }: Error) =>
    void logger?.log('warning', `this run can't be recorded: ${redactor?.redact(message) ?? message}`);
  let entry: OpenEntry | undefined;
  if (command !== 'check' && name !== undefined && workspace) {
    const { RunLog } = await import('../state/run-log.js');
    const start = { id: attempts.id, command, startedAt: startOfRun(attempts).toISOString() };
    entry = await new RunLog(workspace, name).begin(start).catch(warn);
  }
  const conclude = async (result?: RunResult) => {
    const { id } = attempts;
    if (result) {
      const seconds = Math.round(performance.now() - began) / 1000;
      result.run = { id, startedAt: startOfRun({ id }).toISOString(), seconds };
      result.reads = readsOf(result, attempts, keepsCursor && result.isSuccess, redactor?.redact);
    }
    await entry?.conclude(result).catch(warn);
  };
  let result: RunResult | undefined;
  try {
    return (result = await run({ attempts, ended: end.signal, conclude }));
  } finally {
    end.abort();
    // A success has been recorded already. A failure may be retried, so it is known to be the end only now.
    if (!result?.run) await conclude(result);
    await entry?.close().catch(warn);
  }
}

/**
 * Enters a run that failed before its pipeline could be made in the record of runs, so that `runs` doesn't go on showing
 * the success before it.
 * @param error A coded error, whose message must hold no secret.
 */
export async function recordFailedStart(
  settings: Pick<Settings, 'name' | 'workspace' | 'logger'>,
  command: RunEntry['command'],
  error: unknown,
): Promise<void> {
  await accounted({ tables: new Map(), settings }, { command }, () =>
    Promise.resolve(RunResult.ofFailure(error)),
  );
}

function readsOf(
  { tables }: RunResult,
  attempts: Attempts,
  isSaved: boolean,
  redact = (text: string) => text,
): Map<string, TableRead> {
  const shown = (text: string | null) => text && withoutPasswords(redact(text));
  return new Map(
    Array.from(tables.keys(), (table) => {
      const { files, cursor } = attempts.of(table);
      const read = {
        ...(files && { files: Array.from(files, shown) as string[] }),
        ...(cursor && {
          cursor: { before: shown(cursor.before), after: shown(isSaved ? cursor.after : cursor.before) },
        }),
      };
      return [table, read];
    }),
  );
}

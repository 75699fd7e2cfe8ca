import { startOfRun, withoutPasswords } from '@rowmill/core/advanced';
import type { Definition, Settings } from '../options.js';
import { RunResult, type TableRead } from '../run-result.js';
import type { RunEntry } from '../state/run-log.js';
import { Attempts } from './attempts.js';

/**
 * Makes one run, and adds its id, its time and what it read to its result. A named pipeline also remembers it.
 * @param command A check is not remembered.
 * @param keepsCursor Whether a run that succeeds saves its sources' cursors.
 */
export async function accounted(
  definition: Definition,
  { command, keepsCursor = true }: { command: RunEntry['command'] | 'check'; keepsCursor?: boolean },
  run: (attempts: Attempts) => Promise<RunResult>,
): Promise<RunResult> {
  const [attempts, began] = [new Attempts(), performance.now()];
  const { name, workspace, logger, redactor } = definition.settings;
  // The rows matter more than the record, so a folder that can't be written doesn't stop a load into a database.
  const warn = ({ message }: Error) =>
    void logger?.log('warning', `this run can't be recorded: ${redactor?.redact(message) ?? message}`);
  let end: ((result?: RunResult) => Promise<void>) | undefined;
  if (command !== 'check' && name !== undefined && workspace) {
    const { RunLog } = await import('../state/run-log.js');
    const entry = { id: attempts.id, command, startedAt: startOfRun(attempts).toISOString() };
    end = await new RunLog(workspace, name).begin(entry).catch(warn);
  }
  let result: RunResult | undefined;
  try {
    result = await run(attempts);
    const { id } = attempts;
    const seconds = Math.round(performance.now() - began) / 1000;
    result.run = { id, startedAt: startOfRun({ id }).toISOString(), seconds };
    result.reads = readsOf(result, attempts, keepsCursor && result.isSuccess, redactor?.redact);
    return result;
  } finally {
    await end?.(result).catch(warn);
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

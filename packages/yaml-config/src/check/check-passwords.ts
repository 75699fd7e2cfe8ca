import { type KeyPath, withoutPasswords } from '@rowmill/core/advanced';
import type { Mapping } from '../mapping.js';
import type { Complain } from './check-options.js';
import type { PipelinePlan } from './check-pipeline.js';

export const hasPassword = (text: unknown) => typeof text === 'string' && withoutPasswords(text) !== text;

/**
 * Refuses a URL with a password in the names and paths that a run would save. A message can mask a password,
 * but saved state must match exactly when it is read again.
 * @param savesPaths Whether the run has a checkpoint, a cursor, a journal or workers.
 */
export function refuseSavedPasswords(plan: PipelinePlan, savesPaths: boolean, complain: Complain): void {
  const problem = 'must not hold a URL with a password, since it would be saved with the state';
  if (hasPassword(plan.settings.name)) complain(['name'], `${problem}. Choose a plain name.`);
  for (const { name, path, source, sink } of plan.tables) {
    if (hasPassword(name)) complain(path, `${problem}. Choose a plain name.`);
    for (const end of savesPaths ? [source, sink] : [])
      if (end && hasPassword((end.options as Mapping | undefined)?.path))
        complain([...end.path, 'path'], `${problem}. Give the storage its password in another way.`);
  }
}

/**
 * Refuses a variable in the one path that a run saves as it is, since a variable's value is never stored. That is the
 * path of a file sink with `overwrite: false`, which is how a replay writes a file that the next one may have to publish.
 * @param savesSinks Whether the run saves what its sinks have prepared.
 */
export function refuseSavedVariables(
  plan: PipelinePlan,
  savesSinks: boolean,
  hasVariable: (path: KeyPath) => boolean,
  complain: Complain,
): void {
  for (const { path: table, sink } of savesSinks ? plan.tables : []) {
    const path = [...table, 'sink', 'path'];
    if (
      sink?.component.usesFiles &&
      (sink.options as Mapping | undefined)?.overwrite === false &&
      hasVariable(path)
    )
      complain(
        path,
        "can't use a variable with overwrite: false, since this run then saves the path, and a variable's value is never stored. Use a param, or put the variable in the base_path of a local storage.",
      );
  }
}

import { RowmillError } from '@rowmill/core';
import type { Dialect } from '../../dialect.js';
import type { SinkSettings } from '../../options.js';
import { bindStatements } from '../statements.js';
import { BASIC_MODES } from './mode-keys.js';

/** A sink's settings, and whether this is its replay, which removes no absent row. */
export type WriterSettings = SinkSettings & { readonly isReplay?: boolean };

/** The settings by which a table is shaped and staged, where all that counts of a mode is whether it has a key. */
export function basicSettings(settings: SinkSettings): SinkSettings {
  return { ...settings, mode: BASIC_MODES[settings.mode] };
}

/** The settings of a sink's replay, which only adds. It runs none of the user's statements, since those may delete. */
export function replaySettings(settings: SinkSettings): SinkSettings {
  const mode = BASIC_MODES[settings.mode] === 'replace' ? 'append' : settings.mode;
  const without = { partitionBy: undefined, before: undefined, after: undefined, parameters: undefined };
  return { ...settings, ...without, mode, commit: 'run', requireEmpty: false };
}

/** Fails with `CONFIG_INVALID` if the database can't do what the settings ask. */
export function checkSupport(settings: SinkSettings, dialect: Dialect): void {
  const { mode, before, after } = settings;
  if (BASIC_MODES[mode] !== mode && !dialect.openEditor)
    throw new RowmillError('CONFIG_INVALID', `mode ${mode} needs a dialect that has openEditor`);
  if ((before ?? after) && !dialect.runStatement)
    throw new RowmillError('CONFIG_INVALID', 'before and after need a dialect that has runStatement');
  bindStatements('before', settings, dialect);
  bindStatements('after', settings, dialect);
}

// Which of a sink's keys go with which mode. The options' schema imports this, so it loads nothing else.

import type { SinkMode } from '@rowmill/core';

/** Each mode, with what it does to an old row as the engine knows that. */
export const BASIC_MODES = {
  append: 'append',
  replace: 'replace',
  upsert: 'upsert',
  sync: 'upsert',
  history: 'upsert',
  replace_partitions: 'replace',
} as const satisfies Record<string, SinkMode>;

export type TableMode = keyof typeof BASIC_MODES;

const MODES_OF_KEYS: Record<string, readonly TableMode[]> = {
  partition_by: ['sync', 'history', 'replace_partitions'],
  max_deleted_percent: ['sync', 'history'],
  deleted_at: ['sync'],
  valid_from: ['history'],
  valid_to: ['history'],
  track: ['history'],
};

/** Whether a mode removes old rows, so that a commit half way would leave the table as no source ever was. */
export function isOneTransaction(mode: TableMode): boolean {
  return mode !== 'append' && mode !== 'upsert';
}

/** Refuses the keys that a mode would ignore or can't honour. Other keys may be wrong too. */
export function checkModeKeys(
  given: Readonly<Record<string, unknown>>,
  context: { addIssue(issue: { code: 'custom'; path: string[]; message: string }): void },
): void {
  const complain = (key: string, message: string) =>
    context.addIssue({ code: 'custom', path: [key], message });
  const mode = given.mode as TableMode;
  if (given.parameters && !given.before && !given.after) complain('parameters', 'go with before or after');
  if (!Object.hasOwn(BASIC_MODES, mode)) return;
  for (const [key, modes] of Object.entries(MODES_OF_KEYS))
    if (given[key] !== undefined && !modes.includes(mode))
      complain(key, `goes with mode ${modes.join(' or ')}`);
  if (given.commit === 'batch' && isOneTransaction(mode))
    complain('commit', `must be run, since mode ${mode} is one transaction`);
  if (mode === 'replace_partitions' && given.partition_by === undefined)
    complain('partition_by', 'is needed for mode replace_partitions');
  if (given.allow_empty === true && mode === 'replace_partitions')
    complain('allow_empty', 'has no effect with mode replace_partitions, where no rows replace no partition');
  const { valid_from: from = 'valid_from', valid_to: to = 'valid_to' } = given;
  if (String(from).toLowerCase() === String(to).toLowerCase())
    complain('valid_to', 'must differ from valid_from');
}

import { quoted, type Relations, RowmillError } from '@rowmill/core';
import type { RunOptions, Settings, Table } from './options.js';

export function refusal(message: string, table?: string): RowmillError {
  return new RowmillError('CONFIG_INVALID', message, { table });
}

/** New ones for a run, if any table has a foreign key. */
export function relationsOf(tables: readonly Table[], { cascade = false }: Settings): Relations | undefined {
  const related = tables.map(({ name, rules, sink }) => ({ name, rules, hasSink: sink !== undefined }));
  return tables.find(({ rules }) => rules?.relate)?.rules?.relate?.(related, cascade);
}

export function keepsState(tables: readonly Table[], { checkpoint }: Settings): boolean {
  return checkpoint === true || tables.some(({ source }) => source.increments);
}

export type Purpose = 'run' | 'check' | 'spread';

/** Fails with `CONFIG_INVALID` if a run could only do harm. It opens no data, and gives the run's relations. */
export async function verify(
  tables: readonly Table[],
  settings: Settings,
  { maxRecords }: RunOptions,
  purpose: Purpose,
): Promise<Relations | undefined> {
  const relations = relationsOf(tables, settings);
  const isAlone = !relations && tables.length === 1;
  if (!tables.some(({ sink }) => sink)) throw refusal('no table has a sink');
  if (purpose === 'spread') verifySpread(tables, settings, relations);
  if (!isAlone && !settings.workspace)
    throw refusal('several tables, or a foreign key, need a workspace for the rows to wait in');
  if (relations && maxRecords !== undefined)
    throw refusal('--limit would leave rows without their parents or children. Use preview or check.');
  for (const { name, sink } of tables) {
    if (sink?.commitsBatches && !isAlone)
      throw refusal("commit must be run, since a pipeline's tables are published together", name);
    try {
      sink?.verify?.({ maxRecords });
    } catch (error) {
      throw Object.assign(error as Error, { table: name });
    }
  }
  if (purpose !== 'check') for (const table of tables) verifyState(table, settings, isAlone);
  await refuseOverwriting(tables, settings);
  return relations;
}

function verifySpread(
  tables: readonly Table[],
  { checkpoint, deadLetter, fingerprint }: Settings,
  relations?: Relations,
): void {
  const refuse = (why: string) => {
    throw refusal(`a run on workers ${why}`);
  };
  const [{ source, sink, rules, processors = [] }] = tables;
  const steps = [...(rules?.stages.flatMap((stage) => stage.steps) ?? []), ...processors];
  const whole = [
    ...(relations?.names.map((name) => `foreign_key (${name})`) ?? []),
    ...steps.flatMap((step) => step.needsWholeTable ?? []),
  ];
  if (whole.length > 0) refuse(`can't have what needs the whole table at once: ${whole.join(', ')}`);
  if (tables.length > 1) refuse("has one table, so it can't have tables");
  if (checkpoint) refuse("can't have checkpoint. It goes on from its finished splits without one.");
  if (source.increments)
    refuse(`can't have ${source.increments === 'disjoint' ? 'only_new' : 'incremental'}`);
  if (source.splits !== true) refuse(`can't split this source${source.splits ? `: ${source.splits}` : ''}`);
  if (sink?.gathers !== true) refuse(`can't write to this sink${sink?.gathers ? `: ${sink.gathers}` : ''}`);
  if (deadLetter && !deadLetter.encoder) refuse("can't use this kind of dead letter");
  if (fingerprint === undefined)
    refuse('needs a fingerprint, by which they know that they have the same pipeline');
}

function verifyState(
  { name: table, source, sink }: Table,
  { checkpoint, name, workspace }: Settings,
  isAlone: boolean,
): void {
  if (!checkpoint && !source.increments) return;
  const what = checkpoint ? 'checkpoint' : source.increments === 'disjoint' ? 'only_new' : 'incremental';
  if (!isAlone)
    throw refusal(
      `${what} is for a pipeline of one table with no foreign key, since related tables are loaded whole`,
      table,
    );
  if (name === undefined)
    throw refusal(`${what} needs the pipeline to have a name, which identifies its saved state`, table);
  if (!workspace && !sink?.openState) throw refusal(`${what} needs a workspace to keep its state in`, table);
  for (const [role, { resumes } = {}] of checkpoint
    ? ([
        ['source', source],
        ['sink', sink],
      ] as const)
    : [])
    if (resumes !== true)
      throw refusal(`checkpoint can't resume this ${role}${resumes ? `: ${resumes}` : ''}`, table);
  if (source.increments === 'overlapping' && !sink?.overridesRows)
    throw refusal('incremental reads some rows again, so it needs a database sink with mode: upsert', table);
  if (source.increments && !sink?.addsRows)
    throw refusal(
      'only_new needs a sink that adds rows, such as a database with mode append or upsert',
      table,
    );
  if (source.increments && sink?.commitsBatches && !sink.overridesRows && !checkpoint)
    throw refusal(
      'only_new with commit: batch would repeat rows after a failure. Set checkpoint: true.',
      table,
    );
}

async function refuseOverwriting(tables: readonly Table[], { deadLetter }: Settings): Promise<void> {
  const of = (name: string) => (tables.length > 1 ? ` of ${quoted(name)}` : '');
  const written = new Map<string, { role: string; table?: string; addsRows?: boolean }>();
  const claim = (identity: string | undefined, role: string, table?: string, addsRows?: boolean) => {
    const other = written.get(identity ?? '');
    if (other) throw refusal(`${role} is also ${other.role}. Write somewhere else.`, table);
    if (identity !== undefined) written.set(identity, { role, table, addsRows });
  };
  for (const { name, sink } of tables)
    claim(await sink?.identify?.(), `the sink${of(name)}`, name, sink?.addsRows);
  claim(await deadLetter?.identify?.(), 'the dead letter');

  for (const { name, source, sink } of tables) {
    for (const identity of [(await source.identify?.()) ?? []].flat()) {
      const writer = written.get(identity);
      // New rows may refer to those that their own table already has.
      if (writer && (sink || !writer.addsRows))
        throw refusal(`${writer.role} is also the source${of(name)}. Write somewhere else.`, writer.table);
    }
  }
}

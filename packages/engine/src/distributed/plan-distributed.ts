import { quoted } from '@rowmill/core';
import type { Splitter, Staging } from '@rowmill/core/advanced';
import type { Definition } from '../options.js';
import { withDependencies } from '../plan/dependencies.js';
import { draftPlan } from '../plan/make-plan.js';
import { outputOf, type Plan, type TablePlan } from '../plan/plan.js';
import { refuseOverwriting } from '../plan/refuse-overwriting.js';
import { refusal, refuseShape, refuseState } from '../plan/refusals.js';
import { appendsVersions } from '../plan/version-key.js';
import { identityOf } from './identity.js';

/** The plan that a distributed run and its workers share. */
export interface DistributedPlan extends Plan {
  /** The hash by which they know that they have the same pipeline. */
  readonly hash: string;
  readonly tables: readonly DistributedTable[];
  /** The tables without a sink that others look up. Workers read them too, but only the starting process accounts for their rows. */
  readonly references: readonly TablePlan[];
}

export interface DistributedTable extends TablePlan {
  readonly splitter: Splitter;
  readonly staging: Staging;
}

/** Plans a run whose splits are done by workers. It fails with `CONFIG_INVALID`, and names what they can't do. */
export async function planDistributed(definition: Definition): Promise<DistributedPlan> {
  const plan = await withDependencies(draftPlan(definition), true);
  const problem = problemWithPipeline(plan, definition);
  if (problem) throw refusal(`a run on workers ${problem}`);
  const { name, hash } = identityOf(definition);
  const owner = name ?? hash;
  const tables: DistributedTable[] = [];
  const references = plan.tables.filter(({ isReadWhole }) => isReadWhole);
  for (const table of plan.tables) if (!table.isReadWhole) tables.push(await distributed(table, owner));
  refuseShape(plan);
  refuseState(plan);
  await refuseOverwriting(plan);
  return {
    ...plan,
    tables,
    references,
    hash,
    lock: owner,
    journal: plan.tables.length > 1 ? owner : undefined,
  };
}

function problemWithPipeline({ tables, settings, relate }: Plan, definition: Definition): string | undefined {
  const whole = [
    ...(relate?.().names.map((name) => `foreign_key (${name})`) ?? []),
    ...tables
      .filter(({ isReadWhole }) => !isReadWhole)
      .flatMap(({ stages }) =>
        stages.flatMap(({ steps }) => steps.flatMap((step) => step.needsWholeTable ?? [])),
      ),
  ];
  if (whole.length > 0) return `can't have what needs the whole table at once: ${whole.join(', ')}`;
  if (settings.checkpoint) return "can't have checkpoint. It goes on from its finished splits without one.";
  if (settings.deadLetter && !settings.deadLetter.encode) return "can't use this kind of dead letter";
  if (
    [...definition.tables.values()].some(
      ({ fingerprint = settings.fingerprint }) => fingerprint === undefined,
    )
  )
    return 'needs a fingerprint, by which they know that they have the same pipeline';
  return undefined;
}

async function distributed(table: TablePlan, owner: string): Promise<DistributedTable> {
  const { source, output } = table;
  const cannot = (what: string, why?: string) =>
    refusal(`a run on workers can't ${what}${why ? `: ${why}` : ''}`, table.name);
  if (typeof source.splitter !== 'function') throw cannot('split this source', source.splitter);
  if (!output) throw cannot('have a table without a sink');
  const { sink } = output;
  if (typeof sink.staging !== 'function') throw cannot('write to this sink', sink.staging);
  const staging = sink.staging(owner);
  const why = appendsVersions(table)
    ? 'it must be checked for rows that have arrived before'
    : sink.wants?.rowsAhead && 'its sink must see all its rows before it takes any';
  return {
    ...table,
    splitter: why ? readHere(table, why) : await source.splitter(),
    staging,
    output: outputOf(sink, (schema, context) => staging.openTarget(schema, context)),
    owner,
  };
}

/** A splitter that leaves a table to the starting process. */
function readHere({ name, source }: TablePlan, why: string): Splitter {
  return {
    list({ logger }) {
      logger.log('warning', `${quoted(name)} is read by this process and not by workers, since ${why}`);
      return Promise.resolve(undefined);
    },
    read: (_split, _shared, context) => source.read(context),
  };
}

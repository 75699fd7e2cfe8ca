// A comparison is a check whose plan has a second table, for B, after each of its own, and a last one for the differences.
import { isTimeZone } from '@rowmill/columns/internal';
import { quoted, type Sink, type Source } from '@rowmill/core';
import type { Definition, TableOptions } from '../options.js';
import { draftPlan } from '../plan/make-plan.js';
import { planCheck } from '../plan/plan-check.js';
import type { Plan } from '../plan/plan.js';
import { refusal } from '../plan/refusals.js';
import { Omissions } from '../rows/omissions.js';
import type { BlankRows } from './blank-rows.js';
import type { Terms } from './column-pairs.js';
import { ComparedTable } from './compared-table.js';
import { DifferenceRows } from './difference-rows.js';
import type { Both } from './match-rows.js';
import type { VerifyOptions } from './options.js';

/** What one of a definition's tables, which is A, is compared with. */
export interface Counterpart {
  readonly terms: Terms;
  readonly sourceOfB: (table: ComparedTable) => Source;
  readonly onlyIn?: 'a' | 'b';
  readonly blanks?: Both<BlankRows>;
}

/** A plan that is good for one run, and what holds that run's findings. */
export interface ComparisonPlan {
  readonly plan: Plan;
  readonly tables: readonly ComparedTable[];
  readonly differences?: DifferenceRows;
}

/** It fails with `CONFIG_INVALID` if the tables can't be compared, and opens no data. */
export async function planComparison(
  definition: Definition,
  counterparts: ReadonlyMap<string, Counterpart>,
  { out }: VerifyOptions,
): Promise<ComparisonPlan> {
  const { settings } = definition;
  const { workspace } = settings;
  if (!workspace) throw refusal('a comparison needs a workspace for the rows to wait in');
  const differences = out && new DifferenceRows(workspace, counterparts.size > 1);
  const shared = {
    workspace,
    out: differences,
    isOmitted: new Omissions(settings.deadLetter?.omit ?? [], []).has,
  };

  const tables = new Map<string, ComparedTable>();
  const added = new Map<string, TableOptions>();
  const add = (name: string, table: TableOptions) => {
    while (definition.tables.has(name) || added.has(name)) name += '_';
    added.set(name, table);
    return name;
  };
  const namesOfB = new Map<string, string>();
  for (const [name, { terms, sourceOfB, onlyIn, blanks }] of counterparts) {
    if (terms.timeZone !== undefined && !isTimeZone(terms.timeZone))
      throw refusal(`${quoted(terms.timeZone)} is not a time zone. Give a name such as UTC or Europe/Oslo.`);
    const table = Object.assign(new ComparedTable(name, terms, shared), { onlyIn, blanks });
    tables.set(name, table);
    namesOfB.set(name, add(`${name} in B`, { source: sourceOfB(table), sink: table.sinkOfB }));
  }
  if (out) await refuseOverwritingInput(out, definition, added.values());
  const last = differences ? [add('differences', { source: differences, sink: out })] : [];

  const check = await planCheck(definition, {
    sinkFor: (name) => (tables.get(name) as ComparedTable).sinkOfA,
  });
  const others = draftPlan({ tables: added, settings: {} }).tables;
  const plan: Plan = {
    ...check,
    tables: [...check.tables, ...others.map((table) => ({ ...table, state: undefined, spills: false }))],
    writeOrder: [...check.writeOrder.flatMap((name) => [name, namesOfB.get(name) ?? []].flat()), ...last],
    readsOn: false,
  };
  return { plan, tables: [...tables.values()], differences };
}

async function refuseOverwritingInput(
  out: Sink,
  { tables, settings }: Definition,
  others: Iterable<TableOptions>,
): Promise<void> {
  const identity = await out.identify?.();
  if (identity === undefined) return;
  for (const input of [settings.deadLetter, ...[...tables.values(), ...others].map(({ source }) => source)])
    if ([await input?.identify?.()].flat().includes(identity))
      throw refusal('the differences would be written over the data itself. Write them somewhere else.');
}

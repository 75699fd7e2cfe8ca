import type { Sink } from '@rowmill/core';
import { Run, type RunSetup } from '../execute/run.js';
import { Speculation } from '../execute/speculation.js';
import type { Definition } from '../options.js';
import { refusal } from '../plan/refusals.js';
import { redactError } from '../rows/redactor.js';
import { RunResult } from '../run-result.js';
import { BlankRows } from './blank-rows.js';
import type { Terms } from './column-pairs.js';
import { DiffResult } from './diff-result.js';
import type { Both } from './match-rows.js';
import type { DiffOptions, DiffSides, VerifyOptions } from './options.js';
import { type ComparisonPlan, type Counterpart, planComparison } from './plan-comparison.js';
import { contentsOf, wholeOf } from './sides.js';

/** A check never opens a table's own sink, but only reads the tables that have one. */
const UNOPENED: Sink = { open: () => Promise.reject(new TypeError('a comparison writes to neither side')) };

/** Does the work of `diff`. */
export function diffSources(options: DiffOptions): Promise<DiffResult> {
  const { workspace, threads, limits, logger, timeZone } = options;
  const sides = sidesOf(options).map(
    ([name, each]) => [name, each, { a: new BlankRows(), b: new BlankRows() }] as const,
  );
  const definition: Definition = {
    tables: new Map(
      sides.map(([name, { a }, blanks]) => [name, { source: wholeOf(a, blanks.a), sink: UNOPENED }]),
    ),
    settings: { workspace, threads, limits, logger },
  };
  const counterpartOf = ({ a, b, key = options.key }: DiffSides, blanks: Both<BlankRows>): Counterpart => ({
    terms: { key, timeZone },
    sourceOfB: () => wholeOf(b, blanks.b),
    blanks,
    onlyIn: !a ? 'b' : !b ? 'a' : undefined,
  });
  return compare(definition, options, () => {
    if (sides.length === 0) throw refusal('there are no tables to compare');
    return new Map(sides.map(([name, each, blanks]) => [name, counterpartOf(each, blanks)]));
  });
}

function sidesOf(options: DiffOptions): [string, DiffSides][] {
  if (!('tables' in options)) return [[options.a.name ?? 'rows', options]];
  return Symbol.iterator in options.tables ? [...options.tables] : Object.entries(options.tables);
}

/** Does the work of `Pipeline.verify`. */
export function verifySinks(definition: Definition, options: VerifyOptions): Promise<DiffResult> {
  return compare(definition, options, () => {
    const counterparts = new Map<string, Counterpart>();
    for (const [name, { sink }] of definition.tables) {
      if (!sink) continue;
      if (!sink.contents)
        throw refusal("this sink can't be read back, so there is nothing to compare the rows with", name);
      if (options.key && sink.mode === 'upsert')
        throw refusal('this sink matches rows by a key of its own, so no other key can be given', name);
      const terms = termsOf(sink, options);
      counterparts.set(name, { terms, sourceOfB: (table) => wholeOf(contentsOf(sink, table)) });
    }
    return counterparts;
  });
}

function termsOf(sink: Sink, { key = sink.replay?.key }: VerifyOptions): Terms {
  const { mode, removesAbsent, partitionBy, timeZone } = sink;
  return {
    ...{ key, partitionBy, timeZone, removesAbsent },
    isSink: true,
    isKeyed: mode === 'upsert',
    allowsOwnColumns: mode !== undefined,
    allowsExtra: mode === 'append' || (mode === 'upsert' && !removesAbsent),
  };
}

async function compare(
  definition: Definition,
  options: VerifyOptions,
  counterparts: () => ReadonlyMap<string, Counterpart>,
): Promise<DiffResult> {
  const plan = async () => planComparison(definition, counterparts(), options);
  let first: ComparisonPlan;
  try {
    first = await plan();
  } catch (error) {
    const failure = redactError(error, definition.settings.redactor);
    return new DiffResult(new Map(), RunResult.ofFailure(failure, [...definition.tables.keys()]));
  }
  const speculation = await Speculation.allowedIn(first.plan, {});
  const running = execute(first, options, { speculate: speculation?.begin });
  await running.catch(() => undefined);
  return speculation?.isOpen && !options.signal?.aborted ? execute(await plan(), options) : running;
}

async function execute(
  { plan, tables, differences }: ComparisonPlan,
  { signal, onProgress }: VerifyOptions,
  setup?: RunSetup,
): Promise<DiffResult> {
  const run = await new Run(plan, { signal, onProgress }, setup)
    .execute()
    .finally(() => differences?.close());
  return new DiffResult(new Map(tables.flatMap(({ name, result }) => (result ? [[name, result]] : []))), run);
}

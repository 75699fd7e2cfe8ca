import type { Source } from '@rowmill/core';
import type { BuiltTable } from '../assembly.js';
import { buildTables } from '../build-tables.js';
import type { PipelineDocument } from '../config-loader.js';
import { isMapping } from '../mapping.js';
import { type Opened, problemsOf, redacting } from '../opened.js';
import { EachTable } from './each-table.js';
import { standInsFor } from './stand-ins.js';

/** Checks `each_table`, and writes it out as `tables`. Without an environment, those are only stand-ins. */
export async function expandEachTable(document: PipelineDocument, opened: Opened) {
  const { runtime, environment, references } = opened;
  const { redact } = references.redactor;
  const { complain, stopAtProblems } = problemsOf(document, redact, opened.problems);
  if (!isMapping(document.content.each_table)) {
    complain(['each_table'], 'must be a mapping with a source');
    return void stopAtProblems();
  }
  const each = new EachTable(document, runtime.params, environment, complain);
  const { built = [] } = (await buildTables(standInsFor(document), opened)) ?? {};
  const first = built.at(0);
  if (first) each.checkStandIn(first.plan, first.source);
  stopAtProblems();
  if (!environment || !first) return { document: standInsFor(document, await neededBy(built)), tables: [] };
  const logger = runtime.logger && redacting(runtime.logger, redact);
  const chosen = await each.choose(first.source as Source, { ...runtime, logger }, redact);
  return { document: each.expanded(chosen), tables: chosen.tables };
}

/** Finds the tables that lookups and queries read. A component that can't say fails again when the pipeline is planned. */
async function neededBy(tables: readonly BuiltTable[]): Promise<string[]> {
  const names = tables.flatMap(({ name }) => name ?? []);
  const components = tables.flatMap(({ source, processors = [] }) => [source, ...processors]);
  const answers = await Promise.allSettled(components.map(async (each) => each?.needs?.(names)));
  return answers.flatMap((answer) => (answer.status === 'fulfilled' && answer.value) || []);
}

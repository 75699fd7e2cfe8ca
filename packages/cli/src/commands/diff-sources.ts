import { quoted, RowmillError, type Source } from '@rowmill/core';
import type { ListedTable, Workspace } from '@rowmill/core/advanced';
import { type DiffSides, TablePattern } from '@rowmill/engine';
import {
  mergedOver,
  type PipelineBuilder,
  type PipelineDocument,
  type RuntimeOptions,
} from '@rowmill/yaml-config';
import { TO_NOWHERE } from './copy.js';
import type { Side } from './diff-sides.js';
import type { Selection } from './selection.js';
import { isDatabase, sinkOf, sourceOf, tablesSourceOf } from './sides.js';

type Sources = ReadonlyMap<string, Source>;

export function documentOf(keys: object): PipelineDocument {
  return { content: { version: 1, ...keys }, folder: process.cwd(), isLiteral: true };
}

/** Builds a side's one source, or the source of each of its tables that the selection takes. */
export async function sourcesOf(
  side: Side,
  selection: Selection | undefined,
  builder: PipelineBuilder,
  { plugins, logger }: Pick<RuntimeOptions, 'logger'> & { plugins?: string[] },
): Promise<{ sources: Sources; workspace?: Workspace }> {
  const runtime = { environment: { ...process.env, ROWMILL_FROM: side.from }, logger, buildsSinks: false };
  const source = selection ? tablesSourceOf(side) : sourceOf(side);
  const listing = documentOf({ plugins, each_table: { ...selection, source } });
  const listed = selection && (await builder.listTables(listing, { ...runtime, mayMatchNothing: true }));
  if (listed?.length === 0) return { sources: new Map() };

  const sourceFor = ({ name, options }: ListedTable) =>
    isDatabase(side.from) ? sourceOf({ ...side, table: name }) : mergedOver(source, options);
  // A description needs a sink, which is never built.
  const sink = sinkOf({ from: '', ...TO_NOWHERE });
  const described = (listed?.map(sourceFor) ?? [source]).map(
    (each, at) => [`table ${at}`, { source: each, sink }] as const,
  );
  const document = documentOf({ plugins, tables: Object.fromEntries(described) });
  const { tables, workspace } = await builder.buildParts(document, runtime);
  const named = [...tables.values()].map(
    (table, at) => [listed?.[at].name ?? table.source.name ?? 'rows', table.source] as const,
  );
  return { sources: new Map(named), workspace };
}

/** Pairs each table of A with B's of that name, or else with the only one whose name differs just in letter case. */
export function pairTables(
  a: Sources,
  b: Sources,
  nameInB: (name: string) => string,
): Map<string, DiffSides> {
  const wanted = new Set([...a.keys()].map(nameInB));
  const left = new Map(b);
  const pairs = new Map<string, DiffSides>();
  for (const [name, source] of a) {
    const own = nameInB(name);
    const alike = () =>
      [...left.keys()].filter((other) => !wanted.has(other) && other.toLowerCase() === own.toLowerCase());
    const [partner, rival] = left.has(own) ? [own] : alike();
    pairs.set(name, { a: source, b: rival ? undefined : left.get(partner) });
    if (!rival) left.delete(partner);
  }
  for (const [name, source] of left) pairs.set(pairs.has(name) ? `${name} of B` : name, { b: source });
  return pairs;
}

/** A misspelt name would otherwise leave its table out of the comparison, and the rest might be called the same. */
export function refuseUnmatched(
  { include }: Selection,
  a: Sources,
  b: Sources,
  nameInB: (name: string) => string,
): void {
  const matches = (text: string, sources: Sources) =>
    [...sources.keys()].some((name) => new TablePattern(text).matches(name));
  const unmatched = include.find((text) => !matches(text, a) && !matches(nameInB(text), b));
  if (unmatched === undefined) return;
  const message = `neither side has a table that matches ${quoted(unmatched)} and is not excluded. Check its spelling and its letter case.`;
  throw new RowmillError('TABLE_NOT_FOUND', message);
}

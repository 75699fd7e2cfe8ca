import { randomUUID } from 'node:crypto';
import { nearestName, repeatedName } from '@rowmill/columns/internal';
import { type Context, type Finding, quoted, RowmillError, type Source } from '@rowmill/core';
import { DEFAULT_LIMITS, type ListedTable, type TableListing, thisThread } from '@rowmill/core/advanced';
import type { RunOptions, Settings } from '../options.js';
import { TablePattern } from './table-pattern.js';

/** What `chooseTables` takes. In a pattern, `*` stands for any characters and `?` for one, unless a backslash is before it. */
export interface TableChoice extends Pick<Settings, 'logger' | 'limits'>, Pick<RunOptions, 'signal'> {
  /** The names or patterns of the tables to take. By default, all of them. */
  readonly include?: readonly string[];
  /** The names or patterns of the tables to leave out, even if they are included. */
  readonly exclude?: readonly string[];
  /** Set this to let an entry of `include` match nothing, which otherwise fails with `TABLE_NOT_FOUND`. */
  readonly mayMatchNothing?: boolean;
}

/** The tables that `chooseTables` took, in the source's order, and the messages about what it left behind. */
export interface ChosenTables {
  readonly tables: readonly ListedTable[];
  readonly findings: readonly Finding[];
}

/**
 * Lists the tables of a source, such as a database or a folder, and takes those that the patterns match.
 *
 * @example
 * const { tables, findings } = await chooseTables(new SqlSource(app, {}), { exclude: ['tmp_*'] });
 * const copy = (name: string) => ({ source: new SqlSource(app, { tableName: name }), sink: new SqlSink(reports, name) });
 * await new Pipeline({ tables: new Map(tables.map(({ name }) => [name, copy(name)])), findings }).run();
 */
export async function chooseTables(source: Source, choice: TableChoice = {}): Promise<ChosenTables> {
  if (!source.tables) throw new RowmillError('CONFIG_INVALID', "this source can't list its tables");
  const [include, exclude] = [choice.include ?? ['*'], choice.exclude ?? []].map((texts) =>
    texts.map((text) => new TablePattern(text)),
  );
  const findings: Finding[] = [];
  const listing = await source.tables(contextFor(choice, findings));
  const isWanted = ({ name }: { name: string }) =>
    include.some((pattern) => pattern.matches(name)) && !exclude.some((pattern) => pattern.matches(name));
  const tables = listing.tables.filter(
    (table) => isWanted(table) && include.some((pattern) => takes(pattern, table)),
  );
  if (!choice.mayMatchNothing) refuseUnmatched(include, listing, tables);
  const twice = repeatedName(tables.map(({ name }) => name));
  if (twice !== undefined) {
    const message = `the source has several tables named ${quoted(twice)}. Rename one, or narrow the path or the format.`;
    throw new RowmillError('AMBIGUOUS_VALUE', message);
  }

  const taken = new Set(tables);
  const passedOver = listing.tables.flatMap((table) =>
    typeof table.onlyByName === 'string' && !taken.has(table)
      ? { name: table.name, reason: table.onlyByName }
      : [],
  );
  for (const { name, reason } of [...passedOver, ...(listing.others ?? [])].filter(isWanted))
    findings.push({ severity: 'warning', code: 'NOT_COPIED', message: `${quoted(name)} ${reason}` });
  return { tables, findings: [...findings, ...idleExclusions(exclude, listing)] };
}

function takes(pattern: TablePattern, { name, onlyByName }: ListedTable): boolean {
  return pattern.matches(name) && !(onlyByName && pattern.name === undefined);
}

function refuseUnmatched(
  include: readonly TablePattern[],
  { tables: all }: TableListing,
  chosen: readonly ListedTable[],
): void {
  const refusal = (message: string) => new RowmillError('TABLE_NOT_FOUND', message);
  const unmatched = include.find((pattern) => !all.some((table) => takes(pattern, table)));
  if (unmatched !== undefined) {
    const names = all.map(({ name }) => name);
    const byName = names.find((name) => unmatched.matches(name));
    const nearest = nearestName(unmatched.name ?? unmatched.text, names);
    const advice =
      byName !== undefined
        ? `${quoted(byName)} is read only if it is named in full.`
        : nearest !== undefined
          ? `Did you mean ${quoted(nearest)}?`
          : names.length === 0
            ? 'The source has no tables. Check its path or schema.'
            : 'Check its spelling and its letter case.';
    const what = unmatched.name === undefined ? 'no table matches' : 'there is no such table as';
    throw refusal(`${what} ${quoted(unmatched.name ?? unmatched.text)}. ${advice}`);
  }
  if (chosen.length === 0) throw refusal('every table that matches is also excluded');
}

/** An excluded table may have been dropped, so this can't fail the run. A misspelt name would copy what was meant to stay. */
function idleExclusions(exclude: readonly TablePattern[], { tables, others = [] }: TableListing): Finding[] {
  // A partition's rows are copied with its parent's, so excluding it does nothing.
  const names = [...tables.filter(({ onlyByName }) => onlyByName !== true), ...others].map(
    ({ name }) => name,
  );
  return exclude
    .filter((pattern) => pattern.name !== undefined && !names.some((name) => pattern.matches(name)))
    .map(({ text }) => {
      const nearest = nearestName(text, names);
      const hint = nearest === undefined ? '' : `. Did you mean ${quoted(nearest)}?`;
      const message = `excluding ${quoted(text)} leaves nothing out, since no listed table has that name${hint}`;
      return { severity: 'info', code: 'TABLE_NOT_FOUND', message };
    });
}

function contextFor({ signal, logger, limits }: TableChoice, findings: Finding[]): Context {
  return {
    signal: signal ?? new AbortController().signal,
    run: { id: randomUUID() },
    logger: logger ?? { log: () => undefined },
    workers: thisThread,
    limits: { ...DEFAULT_LIMITS, ...limits },
    report: (finding) => void findings.push(finding),
    reject: () => true,
  };
}

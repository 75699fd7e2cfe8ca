import type { SurveyContext } from '@rowmill/core/advanced';
import type { DialectSession } from '../dialect.js';
import { targetOf } from '../sink/replacements.js';
import type { RunTransaction } from '../sink/run-transaction.js';
import { breakCircles, type Edge } from './circles.js';
import { groupsOf } from './clauses.js';
import type { ForeignKey, StructureDialect } from './contract.js';
import { CopiedTable, idOf } from './copied-table.js';
import { matchKeyTypes } from './key-types.js';
import { readOriginals, readTableOf } from './read-originals.js';

/** What a run knows of its tables on one database before it reads any. */
export interface Survey {
  readonly tables: readonly CopiedTable[];
  /** The tables to write before each. */
  readonly parents: ReadonlyMap<CopiedTable, ReadonlySet<CopiedTable>>;
  /** The destination's own foreign keys that must wait for the last table's rows. */
  readonly deferred: readonly ForeignKey[];
  /** The tables that are to get a key whose parent is written later, or is the table itself. */
  readonly circular: readonly Edge<CopiedTable>[];
  readonly commitsBatches: boolean;
}

type KeyEdge = Edge<CopiedTable> & { key?: ForeignKey };

/** Looks at the destination and at the sources, creates missing schemas, and orders the tables. */
export async function survey(
  transaction: RunTransaction,
  dialect: StructureDialect<DialectSession>,
  context: SurveyContext,
): Promise<Survey> {
  const { session } = transaction;
  const { commitsBatches } = context;
  const own = context.tables.flatMap((surveyed) => {
    const target = targetOf(surveyed.sink, session.knex);
    const appendsVersions = surveyed.source.versions !== undefined && surveyed.sink.mode === 'append';
    return target ? [{ surveyed, target: appendsVersions ? { ...target, keepsHistory: true } : target }] : [];
  });
  const locations = await dialect.locate(
    session,
    own.map(({ target }) => target.table),
  );
  const tables = own.map(({ surveyed, target }, at) => new CopiedTable(surveyed, target, locations[at]));
  const constrained = tables.filter(({ target }) => target.constraints);
  if (constrained.length > 0) {
    await readOriginals(tables, dialect.hasStrictKeys ?? false, context);
    await matchKeyTypes(session, dialect, tables);
  }
  const missing = constrained.filter(({ location }) => !location.exists);
  for (const schema of new Set(missing.flatMap(({ target }) => target.table.schema ?? []))) {
    if (await dialect.ensureSchema?.(session, schema))
      transaction.onFailure(async (other) => dialect.dropSchemaIfEmpty?.(other, schema));
  }

  const existing: ForeignKey[] = [];
  for (const schema of new Set(locations.filter(({ exists }) => exists).map((each) => each.schema)))
    existing.push(...(await dialect.foreignKeys(session, schema)));
  const edges = edgesOf(existing, tables);
  const wanted = constrained.flatMap((child) =>
    child.keys.flatMap(({ parent }): KeyEdge[] => (parent ? [{ child, parent }] : [])),
  );
  // A run that is resumed must end with the same table as before, whichever keys its tables have got meanwhile.
  const { parents, broken } = breakCircles<CopiedTable, KeyEdge>(
    commitsBatches ? [...wanted, ...edges] : [...edges, ...wanted],
  );
  const deferred = edges.filter((edge) => (broken.includes(edge) ? mayWait(edge, tables) : isSlow(edge)));
  return {
    ...{ tables, parents, commitsBatches },
    deferred: deferred.flatMap(({ key }) => key ?? []),
    circular: broken.filter(({ key }) => !key),
  };
}

/** The keys between the run's tables. Those that can be deferred come last, so that a circle is broken at one of them. */
function edgesOf(keys: readonly ForeignKey[], tables: readonly CopiedTable[]): KeyEdge[] {
  const byId = new Map(
    groupsOf(tables, ({ location }) => idOf(location)).map((all) => [idOf(all[0].location), all]),
  );
  return keys
    .toSorted((a, b) => Number(a.timing !== undefined) - Number(b.timing !== undefined))
    .flatMap((key) =>
      (byId.get(idOf(key.table)) ?? []).flatMap((child) =>
        (byId.get(idOf(key.parent)) ?? [])
          // Two sinks of one table keep their order.
          .filter((parent) => parent === child || idOf(key.parent) !== idOf(key.table))
          .map((parent) => ({ child, parent, key })),
      ),
    );
}

/**
 * While a key waits, an orphan fails the run rather than its own row. A file that refers to itself can put its parents
 * first, and so keeps that check, but a database's table has no such order.
 */
function mayWait({ child, parent }: KeyEdge, tables: readonly CopiedTable[]): boolean {
  return (
    child !== parent ||
    child.target.constraints === true ||
    (tables.length > 1 && readTableOf(child) !== undefined)
  );
}

/** Emptying the parent would take a scan of the child for each of its rows. */
function isSlow({ child, parent, key }: KeyEdge): boolean {
  const isReplaced = ({ surveyed, target }: CopiedTable) =>
    target.constraints && surveyed.sink.mode === 'replace';
  return Boolean(key?.isSlowToCheck && isReplaced(child) && isReplaced(parent));
}

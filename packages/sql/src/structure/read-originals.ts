import type { Knex } from 'knex';
import type { Database } from '../database.js';
import type { TableInfo } from '../contract/catalog.js';
import type { TableName } from '../contract/queries.js';
import type { Surroundings } from '../dialect.js';
import { Session } from '../session.js';
import { groupsOf } from './clauses.js';
import type { ForeignKey, QualifiedName, TableStructure } from './contract.js';
import { type CopiedTable, idOf } from './copied-table.js';
import { withOptionalDates } from './optional-dates.js';

/** The table that a `SqlSource` reads whole, for the run's sinks to see. */
export interface ReadTable {
  readonly database: Database;
  readonly table: TableName;
  readonly zeroDatesAsNull?: boolean;
}

export function readTableOf({ surveyed }: CopiedTable): ReadTable | undefined {
  return (surveyed.source as { readTable?: ReadTable }).readTable;
}

/**
 * Reads the structure of each table's source, and gives each table the foreign keys of its source and of its rules.
 * @param measuresKeys Whether to find the longest text in each unique index, which takes a scan.
 */
export async function readOriginals(
  tables: readonly CopiedTable[],
  measuresKeys: boolean,
  surroundings: Surroundings,
): Promise<void> {
  const byDatabase = new Map<Knex, CopiedTable[]>();
  for (const table of tables) {
    const knex = readTableOf(table)?.database.knex;
    if (knex && !byDatabase.get(knex)?.push(table)) byDatabase.set(knex, [table]);
  }
  for (const some of byDatabase.values()) {
    const session = await Session.open((readTableOf(some[0]) as ReadTable).database, 'reading', surroundings);
    await session
      .awaiting("the structure of the source's tables", () => readFrom(session, some, measuresKeys))
      .finally(() => session.close());
  }
  for (const table of tables) addDeclaredKeys(table, tables);
}

async function readFrom(
  session: Session,
  tables: readonly CopiedTable[],
  measuresKeys: boolean,
): Promise<void> {
  const dialect = await session.dialect.structure?.();
  if (!dialect) return;
  await session.dialect.beginReading(session);
  const locations = await dialect.locate(
    session,
    tables.map((table) => (readTableOf(table) as ReadTable).table),
  );
  const copies = new Map<string, CopiedTable[]>();
  for (const [at, table] of tables.entries()) {
    const location = locations[at];
    // A missing table is reported by its source.
    const info = location.exists && (await session.dialect.describe(session, location));
    if (!info) continue;
    const declared = await dialect.read(session, location);
    const structure = readTableOf(table)?.zeroDatesAsNull ? withOptionalDates(declared, info) : declared;
    const isMeasured = measuresKeys && !dialect.hasStrictKeys && !table.location.exists;
    const longest = isMeasured ? await longestKeys(session, location, info, structure) : new Map();
    table.original = { dialect: dialect.name, info, structure, longest };
    copies.set(idOf(location), [...(copies.get(idOf(location)) ?? []), table]);
  }
  for (const [{ schema }] of groupsOf(locations, (location) => location.schema)) {
    for (const key of await dialect.foreignKeys(session, schema)) addKey(key, copies);
  }
}

/** A table that is copied twice has two candidates for a parent, and the one beside the child is meant. */
function addKey(key: ForeignKey, copies: ReadonlyMap<string, CopiedTable[]>): void {
  const parents = copies.get(idOf(key.parent)) ?? [];
  for (const child of copies.get(idOf(key.table)) ?? []) {
    const beside = parents.filter(({ location }) => location.schema === child.location.schema);
    const [parent] = [parents.filter((each) => each === child), beside, parents].find(
      ({ length }) => length === 1,
    ) ?? [undefined];
    child.keys.push({ ...key, parent, parentName: key.parent.name });
  }
}

function addDeclaredKeys(table: CopiedTable, tables: readonly CopiedTable[]): void {
  for (const { columns, table: parentName, references } of table.surveyed.rules?.constraints?.foreignKeys ??
    []) {
    const parent = tables.find(({ surveyed }) => surveyed.name === parentName);
    const isKnown = table.keys.some(
      (key) =>
        key.parent === parent &&
        key.columns.map((name) => table.declaredName(name)).join() === columns.join(),
    );
    if (!isKnown)
      table.keys.push({
        columns,
        parent,
        parentName,
        references,
        onDelete: 'no action',
        onUpdate: 'no action',
      });
  }
}

async function longestKeys(
  session: Session,
  table: QualifiedName,
  info: TableInfo,
  { indexes }: TableStructure,
): Promise<Map<string, number>> {
  const unique = indexes.flatMap(({ isUnique, parts }) =>
    isUnique ? parts.map(({ column }) => column) : [],
  );
  const texts = info.columns.filter(
    ({ name, capacity }) => capacity.kind === 'text' && unique.includes(name),
  );
  if (texts.length === 0) return new Map();
  const lengths = texts.map(({ name }, at) => `max(length(${session.nameOf({ name })})) as c${at}`);
  const [row] = await session.rows<Record<string, unknown>>(
    `select ${lengths.join(', ')} from ${session.nameOf(table)}`,
  );
  return new Map(texts.map(({ name }, at) => [name, Number(row[`c${at}`])]));
}

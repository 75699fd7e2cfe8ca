import { quoted } from '@rowmill/core';
import type { DialectSession } from '../dialect.js';
import { calledKey } from './clauses.js';
import type { ForeignKey, Index, StructureDialect } from './contract.js';
import { type CopiedTable, placeAll, type WantedKey } from './copied-table.js';
import { columnsOf, type TableDesign } from './design-table.js';

type Placed = string[] | { why: string };

/** Finds the columns of foreign keys in the destination's tables. */
export class KeyPlacer {
  constructor(
    private readonly session: DialectSession,
    private readonly dialect: StructureDialect<DialectSession>,
  ) {}

  /** Gives a key of a table that exists, or reports why it is left out. */
  async added(table: CopiedTable, key: WantedKey): Promise<ForeignKey | undefined> {
    const own = await this.#placeIn(table, key.columns);
    return this.#key(table, key, own, key.parent && (await this.#placeIn(key.parent, key.references)));
  }

  /** Gives a key to declare with its table, or reports why it is left out. Nothing checks such a key until it is used. */
  async declared(table: CopiedTable, design: TableDesign, key: WantedKey): Promise<ForeignKey | undefined> {
    const place = table.placer(design.columns.map(({ name }) => name));
    const own = placeAll(key.columns, place);
    const { parent } = key;
    if (!parent) return this.#key(table, key, own, undefined);
    if (parent.location.schema !== table.location.schema)
      return this.#key(table, key, own, { why: 'its parent is in another database' });
    if (parent === table)
      return this.#key(
        table,
        key,
        own,
        ifUnique(placeAll(key.references, place), design.primaryKey, design.indexes),
      );
    const info = await this.session.dialect.describe(this.session, parent.location);
    if (!info) return this.#key(table, key, own, foreseen(parent, key.references));
    const indexes = parent.indexes ?? (await this.dialect.read(this.session, parent.location)).indexes;
    return this.#key(
      table,
      key,
      own,
      ifUnique(await this.#placeIn(parent, key.references), info.primaryKey, indexes),
    );
  }

  async #placeIn(table: CopiedTable, columns: readonly string[]): Promise<Placed> {
    const info = await this.session.dialect.describe(this.session, table.location);
    if (!info) return { why: `the table ${quoted(table.location.name)} was not created` };
    return placeAll(columns, table.placer(info.columns.map(({ name }) => name)));
  }

  #key(table: CopiedTable, key: WantedKey, columns: Placed, references?: Placed): ForeignKey | undefined {
    const omit = (why: string) => void table.omit({ what: calledKey(key), why });
    if (!key.parent || !references)
      return omit(
        `its parent, ${quoted(key.parentName)}, is not among the tables that are copied to this database`,
      );
    if (table.target.keepsHistory || key.parent.target.keepsHistory)
      return omit('a history keeps rows whose parents are gone, and has several for each key');
    if ('why' in columns) return omit(columns.why);
    if ('why' in references) return omit(references.why);
    return { ...key, table: table.location, parent: key.parent.location, columns, references };
  }
}

function ifUnique(references: Placed, primaryKey: readonly string[], indexes: readonly Index[]): Placed {
  if ('why' in references) return references;
  const keys = [primaryKey, ...indexes.filter(({ isUnique }) => isUnique).map(columnsOf)];
  return keys.some(
    (key) => key.length === references.length && key.every((name) => references.includes(name)),
  )
    ? references
    : { why: 'the columns that it refers to are not a unique key' };
}

/** The columns of a parent that is created later, as in a circle. Its primary key needs no names. */
function foreseen(parent: CopiedTable, references: readonly string[]): Placed {
  const { info, structure } = parent.original ?? {};
  const unique = ifUnique([...references], info?.primaryKey ?? [], structure?.indexes ?? []);
  if ('why' in unique) return unique;
  const names = references.map((name) => parent.declaredName(name));
  if (names.every((name) => parent.surveyed.inputOf(name) === name)) return names;
  return references.join() === info?.primaryKey.join()
    ? []
    : { why: 'its parent is created later, and the columns that it refers to are renamed or left out' };
}

import { createHash } from 'node:crypto';
import type { DialectSession } from '../dialect.js';
import type { NamedKind, QualifiedName, StructureDialect } from './contract.js';
import { idOf } from './copied-table.js';

/** PostgreSQL's limit, which is the lowest. */
const LONGEST_BYTES = 63;
const SUFFIXES = { index: 'idx', unique: 'key', foreignKey: 'fkey', check: 'check' };

/** Gives indexes and constraints names that are free. One keeps its own if it can, and else has its table's before it. */
export class Names {
  readonly #taken = new Map<string, Set<string>>();

  /** @param tables The run's tables, whose names must stay free until they are created. */
  constructor(
    private readonly session: DialectSession,
    private readonly dialect: StructureDialect<DialectSession>,
    private readonly tables: readonly QualifiedName[],
  ) {}

  async take(kind: NamedKind, table: QualifiedName, wanted: string | undefined, columns: readonly string[]) {
    const spaces: Set<string>[] = [];
    for (const space of this.dialect.namespaces[kind]) spaces.push(await this.#space(space, table));
    const isFree = (name: string) => this.#isValid(name) && spaces.every((taken) => !taken.has(fold(name)));
    const long = [table.name, ...(wanted === undefined ? [...columns, SUFFIXES[kind]] : [wanted])].join('_');
    let name = [wanted ?? long, long].find(isFree);
    for (let tries = 0; name === undefined; tries++) {
      const hash = createHash('sha256').update(`${tries} ${long}`).digest('hex').slice(0, 8);
      name = [`${startOf(long, LONGEST_BYTES - 9)}_${hash}`, `${SUFFIXES[kind]}_${hash}`].find(isFree);
    }
    for (const taken of spaces) taken.add(fold(name));
    return name;
  }

  async #space(space: 'schema' | 'table', table: QualifiedName): Promise<Set<string>> {
    const id = space === 'schema' ? JSON.stringify(table.schema) : idOf(table);
    let taken = this.#taken.get(id);
    if (taken) return taken;
    const own = this.tables.flatMap(({ schema, name }) =>
      schema === table.schema ? [name, `${name}_pkey`] : [],
    );
    const names =
      space === 'schema' ? [...own, ...(await this.dialect.namesIn(this.session, table.schema))] : [];
    this.#taken.set(id, (taken = new Set(names.map(fold))));
    return taken;
  }

  #isValid(name: string): boolean {
    try {
      this.session.dialect.quote(name);
      return !/^(primary$|gen_clust_index$|sqlite_)/i.test(name);
    } catch {
      return false;
    }
  }
}

/** MySQL takes names that differ in case or in accents for one. */
function fold(name: string): string {
  return name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

function startOf(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

import { KeyIndex } from '@rowmill/columns/internal';
import { type Batch, type Finding, type Place, type Rejection, RowmillError } from '@rowmill/core';
import type { RelatedTable, Relations } from '@rowmill/core/advanced';
import { cascade, Fate, Fates, type Link } from './cascade.js';
import { nameOfRelation, parentsFirst, relationsIn, typesDiffer } from './foreign-key.js';
import { KeyColumn, NO_KEY } from './key-column.js';
import { problemsWithKeys } from './key-problems.js';
import { Reasons } from './reasons.js';
import { Verdicts } from './verdicts.js';

/** Checks the foreign keys of one run. For each row it keeps only the numbers of its key values and its fate. */
export class ForeignKeys implements Relations {
  readonly order: readonly string[];
  readonly names: readonly string[];
  readonly #tables = new Map<string, { fates: Fates; columns: KeyColumn[]; reasons: Reasons }>();
  readonly #links: Link[];
  #verdicts?: Verdicts;

  constructor(
    tables: readonly RelatedTable[],
    private readonly isCascade: boolean,
  ) {
    const [problem] = problemsWithKeys(tables, isCascade);
    if (problem) throw new RowmillError(problem.code, problem.message, problem);
    const relations = relationsIn(tables);
    this.order = parentsFirst(tables, relations).order;
    this.names = relations.map(nameOfRelation);

    const sideOf = (name: string, names: readonly string[], index: KeyIndex) => {
      const table = this.#tables.get(name) ?? {
        fates: new Fates(name),
        columns: [] as KeyColumn[],
        reasons: new Reasons(),
      };
      this.#tables.set(name, table);
      const keys = new KeyColumn(names, index);
      table.columns.push(keys);
      return { fates: table.fates, keys };
    };
    const parents = new Map<string, Link['parent']>();
    this.#links = relations.map((relation) => {
      const identity = JSON.stringify([relation.table, relation.references]);
      const parent =
        parents.get(identity) ??
        sideOf(relation.table, relation.references, new KeyIndex({ numbersKeys: true }));
      parents.set(identity, parent);
      return { relation, parent, child: sideOf(relation.child, relation.columns, parent.keys.keys) };
    });
  }

  get tables(): ReadonlySet<string> {
    return new Set(this.#tables.keys());
  }

  observe(table: string, batch: Batch, rows: Uint32Array): void {
    for (const keys of this.#tables.get(table)?.columns ?? []) keys.observe(batch.table, rows);
    for (const { relation, parent, child } of this.#links) {
      const message = child.keys.fields
        .map((field, part) => typesDiffer(relation, field, parent.keys.fields[part]))
        .find(Boolean);
      if (message)
        throw new RowmillError('CONFIG_INVALID', message, {
          table: relation.child,
          column: relation.columns[0],
        });
    }
  }

  keep(table: string, rows: Uint32Array): void {
    const fates = this.#tables.get(table)?.fates;
    for (let at = 0; fates && at < rows.length; at++) fates.set(rows[at], Fate.Kept);
  }

  reject(table: string, row: number, reason: Finding): void {
    const related = this.#tables.get(table);
    related?.fates.set(row, Fate.Rejected);
    if (this.isBinding(table)) related?.reasons.set(row, reason);
  }

  resolve(placeOf: (table: string, row: number) => Place | undefined): void {
    cascade(this.#links);
    this.#verdicts = new Verdicts(this.#links, this.isCascade, placeOf, (table, row) =>
      this.#tables.get(table)?.reasons.get(row),
    );
  }

  verdictOn(table: string, row: number): Rejection | undefined {
    const fates = this.#tables.get(table)?.fates;
    return fates && fates.at(row) !== Fate.Kept ? this.#verdicts?.on(fates, row) : undefined;
  }

  isBinding(table: string): boolean {
    return this.#links.some(
      ({ relation }) =>
        relation.table === table ||
        (relation.child === table && (relation.parentRequiresChild || relation.trackPartialLoss)),
    );
  }

  parentsWithin(table: string): ((row: number) => number[]) | undefined {
    const within = this.#links
      .filter(({ relation }) => relation.table === table && relation.child === table)
      .map(({ parent: { fates, keys }, child }) => {
        const rowOf = new Int32Array(keys.keys.size).fill(NO_KEY);
        for (let row = keys.numbers.length - 1; row >= 0; row--)
          if (keys.at(row) !== NO_KEY && fates.at(row) === Fate.Kept) rowOf[keys.at(row)] = row;
        return (row: number) => rowOf[child.keys.at(row)] ?? NO_KEY;
      });
    return within.length > 0
      ? (row) => within.map((parentOf) => parentOf(row)).filter((parent) => parent !== NO_KEY)
      : undefined;
  }
}

import * as z from 'zod';
import { keyFamilyOf, looseName, nameOfType, nearestName } from '@rowmill/columns';
import {
  type CheckedOptionsOf,
  type OptionsOf,
  type Problem,
  quoted,
  type RelatedTable,
} from '@rowmill/core';
import { type DataType, Field } from 'apache-arrow';
import type { TableRules } from '../table-rules.js';

export const cascadeOptions = {
  parent_requires_child: z
    .boolean()
    .default(false)
    .describe('With cascade, whether a parent with no child left is dropped'),
  track_partial_loss: z
    .boolean()
    .default(false)
    .describe('With cascade, whether a parent that lost some of its children is dropped'),
};

const names = z.array(z.string()).min(1);

export const foreignKeyOptions = z
  .strictObject({
    columns: names,
    table: z.string().describe("The parent's table"),
    references: names.describe("The parent's columns, in the same order"),
    ...cascadeOptions,
  })
  .refine(({ columns, references }) => columns.length === references.length, {
    path: ['references'],
    message: 'must have as many names as columns',
  });

export type ForeignKeyOptions = OptionsOf<typeof foreignKeyOptions>;
export type ForeignKey = CheckedOptionsOf<typeof foreignKeyOptions>;

/** A foreign key with the table that has it. */
export interface Relation extends ForeignKey {
  readonly child: string;
}

function rulesOf(table: RelatedTable | undefined): Partial<Pick<TableRules, 'columns' | 'foreignKeys'>> {
  return (table?.rules as TableRules | undefined) ?? {};
}

export function relationsIn(tables: readonly RelatedTable[]): Relation[] {
  return tables.flatMap((table) =>
    (rulesOf(table).foreignKeys ?? []).map((key) => ({ ...key, child: table.name })),
  );
}

/** `orders.product → products.id` */
export function nameOfRelation({ child, columns, table, references }: Relation): string {
  const side = (name: string, parts: readonly string[]) =>
    parts.length === 1 ? `${name}.${parts[0]}` : `${name}(${parts.join(', ')})`;
  return `${side(child, columns)} → ${side(table, references)}`;
}

/** What is wrong with the tables' foreign keys, as far as their declarations show. Each problem has the child's table and column. */
export function problemsWithKeys(tables: readonly RelatedTable[], cascade: boolean): Problem[] {
  const declared = (table: string, name: string) => {
    const column = rulesOf(tables.find((each) => each.name === table)).columns?.find(
      (each) => looseName(each.name) === looseName(name),
    );
    return column && new Field(column.name, column.type);
  };
  const problemWith = (relation: Relation): string | undefined => {
    const { child, columns, table, references, parentRequiresChild, trackPartialLoss } = relation;
    const known = tables.map(({ name }) => name);
    const nearest = nearestName(table, known);
    if (!known.includes(table))
      return `it refers to ${quoted(table)}, which is not among the tables. ${nearest ? `Did you mean ${nearest}?` : `They are: ${known.join(', ')}`}`;
    if (!cascade && (parentRequiresChild || trackPartialLoss))
      return 'parent_requires_child and track_partial_loss need cascade: true';
    return columns
      .map((column, part) =>
        typesDiffer(relation, declared(child, column), declared(table, references[part])),
      )
      .find(Boolean);
  };

  const relations = relationsIn(tables);
  const problems = relations.map((relation) => ({ relation, message: problemWith(relation) }));
  const { circle } = parentsFirst(tables, relations);
  if (circle) {
    const message = `these tables refer to each other in a circle, so none can be written first: ${[...circle.map(({ child }) => child), circle[0].child].join(' → ')}. Leave one of the keys out.`;
    problems.push({ relation: circle[0], message });
  }
  return problems.flatMap(({ relation, message }) =>
    message ? { code: 'CONFIG_INVALID', table: relation.child, column: relation.columns[0], message } : [],
  );
}

export function typesDiffer(
  relation: Relation,
  child: Field<DataType> | undefined,
  parent: Field<DataType> | undefined,
): string | undefined {
  const [own, other] = [child && keyFamilyOf(child), parent && keyFamilyOf(parent)];
  if (!child || !parent || !own || !other || own === other) return undefined;
  const [first, second] = [child, parent].map(({ type }) => nameOfType(type));
  return `the key ${nameOfRelation(relation)} would compare ${first} with ${second}. Declare both columns with one type.`;
}

/** The tables in their own order, but with parents moved before their children. Only tables that are written can make a circle. */
export function parentsFirst(
  tables: readonly RelatedTable[],
  relations: readonly Relation[],
): { order: string[]; circle?: Relation[] } {
  const written = new Set(tables.filter(({ hasSink }) => hasSink).map(({ name }) => name));
  const order = new Set(tables.map(({ name }) => name).filter((name) => !written.has(name)));
  let circle: Relation[] | undefined;
  const visit = (name: string, path: readonly Relation[]) => {
    const start = path.findIndex(({ child }) => child === name);
    if (start >= 0) circle ??= path.slice(start);
    if (circle || order.has(name)) return;
    for (const relation of relations)
      if (relation.child === name && relation.table !== name && written.has(relation.table))
        visit(relation.table, [...path, relation]);
    order.add(name);
  };
  for (const name of written) visit(name, []);
  return { order: [...order], circle };
}

import type { Knex } from 'knex';
import type { TableName } from './dialect.js';

const numbers = new WeakMap<Knex, number>();
let count = 0;

/** The same for one table of one knex instance, which the builder shares among all who name one URL. */
export function identifyTable(knex: Knex, { schema, name }: TableName): string {
  if (!numbers.has(knex)) numbers.set(knex, ++count);
  return `table:${JSON.stringify([numbers.get(knex), schema, name])}`;
}

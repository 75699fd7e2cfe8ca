import path from 'node:path';
import type { Knex } from 'knex';
import type { TableName } from './contract/queries.js';

const numbers = new WeakMap<Knex, number>();
let count = 0;

/** Names a table within this process. Components that name one URL share a knex instance, and so get the same name. */
export function identifyTable(knex: Knex, { schema, name }: TableName): string {
  if (!numbers.has(knex)) numbers.set(knex, ++count);
  const identity = `table:${JSON.stringify([numbers.get(knex), schema, name])}`;
  // SQLite takes names that differ only in the case of ASCII letters for one table.
  const isSqlite = (knex.client as Knex.Client).driverName === 'better-sqlite3';
  return isSqlite ? identity.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : identity;
}

/** A sink's `destination`: the table, in the database of this name. A host, an account or a folder may change. */
export function destinationOf(knex: Knex, { schema, name }: TableName): string {
  const { connection, userParams } = (knex.client as Knex.Client).config as {
    connection?: object;
    userParams?: object;
  };
  const {
    database,
    pathInProject,
    filename = '',
  } = { ...connection, ...userParams } as Record<string, string | undefined>;
  return JSON.stringify([database ?? pathInProject ?? path.basename(filename), schema, name]);
}

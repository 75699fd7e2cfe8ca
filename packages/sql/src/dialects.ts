import type { Knex } from 'knex';
import { RowmillError } from '@rowmill/core';
import type { Dialect } from './dialect.js';
import { mysql } from './mysql/index.js';
import { postgres } from './postgres/index.js';
import { sqlite } from './sqlite/index.js';

const BY_DRIVER: Record<string, Dialect | undefined> = {
  pg: postgres,
  mysql2: mysql,
  'better-sqlite3': sqlite,
};

export function dialectOf(knex: Knex): Dialect {
  const dialect = BY_DRIVER[(knex.client as Knex.Client).driverName];
  if (!dialect)
    throw new RowmillError('CONFIG_INVALID', 'the knex instance must use pg, mysql2 or better-sqlite3');
  return dialect;
}

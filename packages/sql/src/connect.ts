import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Knex } from 'knex';
import { type BuildContext, RowmillError } from '@rowmill/core';
import { type Address, addressOf, problemWithUrl } from './url.js';

const CONNECT_TIMEOUT_MS = 10_000;
const KEEP_ALIVE_MS = 30_000;

/** Knex would print statements and drivers' messages. */
const SILENT = { warn() {}, error() {}, deprecate() {}, debug() {} };

export interface ConnectionOptions {
  readonly connection_url?: string;
  readonly connection_url_env?: string;
}

interface Pool {
  readonly knex: Knex;
  /** Set if anyone who shares it may create its SQLite file. */
  mayCreate: boolean;
}

/** The knex instance for a URL, which the builder shares and closes. It connects only when it is first used. */
export async function connect(
  options: ConnectionOptions,
  context: BuildContext,
  mayCreate = false,
): Promise<Knex> {
  const url = options.connection_url ?? context.environment(options.connection_url_env ?? '');
  const problem = problemWithUrl(url);
  if (problem) throw new RowmillError('CONFIG_INVALID', `the database URL ${problem}`);
  const given = addressOf(url);
  const address = 'file' in given ? { ...given, file: path.resolve(context.folder, given.file) } : given;
  const pool = await context.shared(
    `sql ${JSON.stringify(address)}`,
    () => openPool(address),
    ({ knex }) => knex.destroy(),
  );
  pool.mayCreate ||= mayCreate;
  return pool.knex;
}

async function openPool(address: Address): Promise<Pool> {
  const { default: knex } = await import('knex');
  const connection = () => settingsFor(address, pool.mayCreate);
  let pool: Pool;
  try {
    const size = { min: 0, max: 'file' in address ? 1 : 10 };
    pool = {
      knex: knex({ client: address.driver, connection, pool: size, useNullAsDefault: true, log: SILENT }),
      mayCreate: false,
    };
  } catch {
    const name = address.driver === 'better-sqlite3' ? 'better-sqlite3@12' : address.driver;
    throw new RowmillError(
      'CONFIG_INVALID',
      `this database's driver is not installed. Run: npm install ${name}`,
    );
  }
  return pool;
}

function settingsFor(address: Address, mayCreate: boolean): object {
  if (!('file' in address)) {
    return address.driver === 'pg'
      ? {
          connectionString: address.url,
          connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
          keepAlive: true,
          keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
        }
      : { uri: address.url, connectTimeout: CONNECT_TIMEOUT_MS, keepAliveInitialDelay: KEEP_ALIVE_MS };
  }
  if (mayCreate) mkdirSync(path.dirname(address.file), { recursive: true });
  // The driver would make an empty database of a mistyped name.
  else if (!existsSync(address.file))
    throw Object.assign(new Error('no such file'), { code: 'SQLITE_CANTOPEN' });
  return { filename: address.file };
}

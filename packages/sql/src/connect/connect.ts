import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Database } from 'better-sqlite3';
import type { Knex } from 'knex';
import { type BuildContext, RowmillError } from '@rowmill/core';
import { type DriverError, networkReason } from '../failures.js';
import { type Address, addressOf, databaseIn, problemWithUrl } from './url.js';
import type { Route } from './url-options.js';

/** SQLite's own wait for a busy file blocks the whole process, so it is kept short, and `Session` tries again. */
const BUSY_WAIT_MS = 50;
/** MySQL's error for plain text under `require_secure_transport`. */
const TLS_REQUIRED = 3159;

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
    () => openPool(address, 'file' in given ? pathInProject(given.file, context.folder) : undefined),
    ({ knex }) => knex.destroy(),
  );
  pool.mayCreate ||= mayCreate;
  return pool.knex;
}

/** Spells a SQLite file's path so that it stays the same when the project's folder moves. */
function pathInProject(file: string, folder: string): string {
  const relative = path.relative(folder, path.resolve(folder, file));
  const isOutside = relative.startsWith(`..${path.sep}`) && path.isAbsolute(file);
  return (isOutside ? path.resolve(file) : relative).replaceAll(path.sep, '/');
}

async function openPool(address: Address, pathInProject?: string): Promise<Pool> {
  const { default: knex } = await import('knex');
  const route = await routeTo(address, () => pool.mayCreate);
  const connection = () => route.choices()[0];
  let pool: Pool;
  try {
    const size = { min: 0, max: 'file' in address ? 1 : 10 };
    // The SQLite dialect identifies its database by this path, and a sink names its destination by either.
    const kept = {
      userParams: {
        pathInProject,
        database: 'url' in address ? databaseIn(address.url) : undefined,
        file: 'file' in address ? address.file : undefined,
      },
    };
    pool = {
      knex: knex({
        client: address.driver,
        connection,
        pool: size,
        useNullAsDefault: true,
        log: SILENT,
        ...kept,
      }),
      mayCreate: false,
    };
  } catch {
    const name = address.driver === 'better-sqlite3' ? 'better-sqlite3@12' : address.driver;
    throw new RowmillError(
      'CONFIG_INVALID',
      `this database's driver is not installed. Run: npm install ${name}`,
    );
  }
  follow(route, pool.knex.client as Knex.Client);
  return pool;
}

async function routeTo(address: Address, mayCreate: () => boolean): Promise<Route> {
  if (!('file' in address)) {
    return address.driver === 'pg'
      ? (await import('./postgres-route.js')).postgresRoute(address.url)
      : (await import('./mysql-route.js')).mysqlRoute(address.url);
  }
  return {
    choices: () => [sqliteSettings(address.file, mayCreate())],
    accept: (connection) => void (connection as Database).pragma(`busy_timeout = ${BUSY_WAIT_MS}`),
  };
}

/** Makes knex try each of a route's choices, as psql and mysql try TLS and then plain text. */
function follow(route: Route, client: Knex.Client): void {
  const open = client.acquireRawConnection.bind(client);
  const { driver } = client as { driver: unknown };
  client.driver = route.driver?.(driver) ?? driver;
  let first = 0;
  client.acquireRawConnection = async () => {
    const failures: DriverError[] = [];
    for (const [at, settings] of route.choices().entries()) {
      if (at < first) continue;
      // Knex reads the settings before its first wait, so connections that are opened at once don't mix them up.
      client.connectionSettings = settings;
      const connection: unknown = await open().catch((error: DriverError) => void failures.push(error));
      if (connection) {
        // A server that has no TLS is not asked for it again.
        if (failures.some((error) => networkReason(error) === 'noTls')) first = at;
        await route.accept?.(connection);
        return connection;
      }
      if (!isAboutTls(failures[failures.length - 1])) break;
    }
    throw (failures.find((error) => !isAboutTls(error)) ??
      failures.find((error) => networkReason(error) !== 'noTls') ??
      failures[0]) as Error;
  };
}

/** PostgreSQL's code 28000 is how `pg_hba.conf` refuses a connection for having or lacking TLS. */
function isAboutTls(error: DriverError): boolean {
  return (
    error.code === '28000' ||
    error.errno === TLS_REQUIRED ||
    ['tls', 'noTls'].includes(networkReason(error) ?? '')
  );
}

function sqliteSettings(file: string, mayCreate: boolean): object {
  if (mayCreate) mkdirSync(path.dirname(file), { recursive: true });
  // The driver would make an empty database of a mistyped name.
  else if (!existsSync(file)) throw Object.assign(new Error('no such file'), { code: 'SQLITE_CANTOPEN' });
  return { filename: file };
}

// Each job loads the same empty table as the database's own client does, and then compares the two.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import {
  assertSameTable,
  client,
  inTurn,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
} from './measure.js';

const ROUNDS = 3;
const SERVICES = path.join(import.meta.dirname, '../scripts/services.sh');

const columns = (boolean, timestamp) =>
  `(id bigint, customer_id bigint, sku text, status text, city text, quantity bigint, price double precision,
    paid ${boolean}, ordered_at ${timestamp}, note text)`;

/** Lends the URLs of throwaway servers, so that no database of the user's is touched. */
export async function withServers(use, servers = ['postgres', 'mariadb', 'redis', 'ceph']) {
  const options = { encoding: 'utf8', env: { ...process.env, ROWMILL_SERVICES: `${process.cwd()}-servers` } };
  const exported = execFileSync(SERVICES, ['start', ...servers], options);
  try {
    await use(Object.fromEntries([...exported.matchAll(/(\w+)=(\S*)/g)].map((match) => match.slice(1))));
  } finally {
    execFileSync(SERVICES, ['stop'], options);
  }
}

const totalsOf = (table) =>
  `select count(*), sum(id * quantity), round(sum(price)), max(ordered_at), sum(length(note)), count(distinct sku) from ${table}`;

function compareLoads(what, most, { url, empty, emptyOurs = empty, peerLoad, sql }) {
  const ourLoad = () => (emptyOurs('ours'), measure(rowmill('copy', 'orders.csv', url, '--table', 'ours')));
  const [ours, peer] = inTurn(ROUNDS, ourLoad, () => (empty('peer'), peerLoad()));
  if (sql(totalsOf('ours')).stdout !== sql(totalsOf('peer')).stdout)
    throw new Error(`${what}: the tables differ`);
  reportTime(what, ours, peer, most);
  report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
}

export const psql = (url, statement) =>
  client('psql', url, '-XqAt', '-vON_ERROR_STOP=1', '-cset client_min_messages = error', '-c', statement);

/** Copies the table `ours` to another database of the same server. */
function compareCopies(server) {
  const url = Object.assign(new URL(server), { pathname: 'copied' }).href;
  const totals = new Set([psql(server, totalsOf('ours')).stdout]);
  const checked = (copy) => () => {
    for (const statement of ['create database copied', 'checkpoint']) psql(server, statement);
    const measured = copy();
    totals.add(psql(url, totalsOf('ours')).stdout);
    psql(server, 'drop database copied');
    return measured;
  };
  const dump = 'pg_dump --table ours "$0" | psql -Xq -vON_ERROR_STOP=1 "$1"';
  const [ours, peer] = inTurn(
    ROUNDS,
    checked(() => measure(rowmill('copy', server, url, '--table', 'ours'))),
    checked(() => client('bash', '-o', 'pipefail', '-c', dump, server, url)),
  );
  if (totals.size > 1) throw new Error('PostgreSQL to PostgreSQL: the tables differ');
  reportTime('PostgreSQL to PostgreSQL, time against pg_dump', ours, peer, 1.4);
  report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
}

export function postgres() {
  return withServers(
    ({ TEST_POSTGRES_URL: url }) => {
      const sql = (statement) => psql(url, statement);
      const loads = {
        url,
        sql,
        empty: (table) =>
          sql(
            `drop table if exists ${table}; create table ${table} ${columns('boolean', 'timestamp')}; checkpoint`,
          ),
        peerLoad: () => sql('\\copy peer from orders.csv csv header'),
      };
      compareLoads('CSV to PostgreSQL, time against \\copy', 1.15, loads);
      const emptyOurs = (table) => sql(`drop table ${table}; checkpoint`);
      compareLoads('The same, into a table that Rowmill creates', 1.15, { ...loads, emptyOurs });

      sql('vacuum analyze');
      compareCopies(url);

      const [ours, peer] = inTurn(
        2 * ROUNDS + 1,
        rowmill('copy', url, 'ours.parquet', '--table', 'ours'),
        () => sql('\\copy ours to peer.csv csv header'),
      );
      assertSameTable(
        "(from 'ours.parquet' order by id)",
        "(from read_csv('peer.csv', sample_size = -1) order by id)",
      );
      reportTime('PostgreSQL to Parquet, time against \\copy to', ours, peer, 2);
      report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
    },
    ['postgres'],
  );
}

export function mariadb() {
  return withServers(({ TEST_MYSQL_URL: url }) => {
    const { port, username, password } = new URL(url);
    const login = [
      '--no-defaults',
      '--default-character-set=utf8mb4',
      '--local-infile',
      '-h127.0.0.1',
      `-P${port}`,
      `-u${username}`,
      `-p${password}`,
    ];
    const sql = (statement) => client('mariadb', ...login, '-N', 'test', '-e', statement);
    compareLoads('CSV to MariaDB, time against LOAD DATA', 1.6, {
      url,
      sql,
      empty: (table) =>
        sql(`drop table if exists ${table}; create table ${table} ${columns('boolean', 'datetime(6)')}`),
      peerLoad: () =>
        sql(`load data local infile 'orders.csv' into table peer fields terminated by ',' optionally enclosed by '"' escaped by ''
          ignore 1 lines (id, customer_id, sku, status, city, quantity, price, @paid, ordered_at, note) set paid = @paid = 'true'`),
    });
  });
}

export function sqlite() {
  const sql = (statement) => client('sqlite3', 'orders.db', statement);
  compareLoads('CSV to SQLite, time against .import', 1.5, {
    url: 'sqlite:orders.db',
    sql,
    empty: (table) =>
      sql(`drop table if exists ${table}; create table ${table} ${columns('boolean', 'timestamp')}`),
    peerLoad: () => sql('.import --csv --skip 1 orders.csv peer'),
  });
  rmSync('orders.db');
}

// Each job copies one table, or a whole database with its keys and indexes, into an empty PostgreSQL database, as pgloader does.
import { rmSync } from 'node:fs';
import { psql, withServers } from './databases.js';
import { client, inTurn, measure, MOST_MEBIBYTES, report, reportTime, rowmill } from './measure.js';

const ROUNDS = 3;

/** Splits the flat table `loaded` into customers, products and orders that refer to both. */
const normalised = (id, timestamp) => `
  create table customers (id ${id}, city varchar(60) not null);
  create table products (sku varchar(20) not null primary key, price double precision);
  create table orders (id ${id}, customer_id integer not null, sku varchar(20) not null,
    status varchar(20) default 'new', quantity smallint, price double precision, ordered_at ${timestamp}, note text,
    foreign key (customer_id) references customers (id), foreign key (sku) references products (sku));
  create index by_customer on orders (customer_id);
  create index by_sku on orders (sku);
  insert into customers select customer_id + 1, coalesce(max(city), '') from loaded group by customer_id;
  insert into products select sku, max(price) from loaded group by sku;
  insert into orders select id + 1, customer_id + 1, sku, status, quantity, price, ordered_at, note from loaded;
  drop table loaded`;

const TOTALS = 'count(*), sum(id * quantity::bigint), round(sum(price::numeric)), sum(length(note))';

/** What to copy, the target, and the query whose answer must be the same for both copies. */
const ONE_TABLE = {
  flags: ['--table', 'orders'],
  most: 0.5,
  summary: (schema) => `select ${TOTALS}, count(distinct sku), count(*) filter (where paid),
    max(ordered_at::timestamp) from ${schema}.orders`,
};
const ALL_TABLES = {
  flags: ['--all-tables'],
  most: 0.7,
  summary: (schema) => `select ${TOTALS},
    (select count(*) from ${schema}.customers), (select count(*) from ${schema}.products),
    (select count(*) from pg_constraint where contype = 'f'),
    (select count(*) from pg_indexes where schemaname = '${schema}') from ${schema}.orders`,
};

function compareCopies(
  what,
  server,
  { ours: ourSource, peer: peerSource, peerSchema },
  { flags, most, summary },
) {
  const urlOf = (name) => Object.assign(new URL(server), { pathname: name }).href;
  const emptied = (name) => {
    for (const statement of [`drop database if exists ${name}`, `create database ${name}`, 'checkpoint'])
      psql(server, statement);
    return urlOf(name);
  };
  const [ours, peer] = inTurn(
    ROUNDS,
    () => {
      process.env.ROWMILL_BENCH_FROM = ourSource;
      process.env.ROWMILL_BENCH_TO = emptied('whole_ours');
      return measure(rowmill('copy', 'env:ROWMILL_BENCH_FROM', 'env:ROWMILL_BENCH_TO', ...flags));
    },
    () =>
      client(
        'pgloader',
        '--quiet',
        '--root-dir',
        `${process.cwd()}/pgloader`,
        peerSource,
        emptied('whole_peer'),
      ),
  );
  const contents = (name, schema) => psql(urlOf(name), summary(schema)).stdout;
  const [own, other] = [contents('whole_ours', 'public'), contents('whole_peer', peerSchema)];
  if (own !== other) throw new Error(`${what}: the copies differ:\n${own}${other}`);
  reportTime(what, ours, peer, most);
  report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
  for (const name of ['whole_ours', 'whole_peer']) psql(server, `drop database ${name}`);
}

function wholeSqlite(postgres) {
  measure(rowmill('copy', 'orders.csv', 'sqlite:whole.db', '--table', 'loaded'));
  client('sqlite3', 'whole.db', `${normalised('integer primary key', 'datetime')}; vacuum`);
  const sources = {
    ours: 'sqlite:whole.db',
    peer: `sqlite://${process.cwd()}/whole.db`,
    peerSchema: 'public',
  };
  compareCopies('SQLite to PostgreSQL, time against pgloader', postgres, sources, ALL_TABLES);
  rmSync('whole.db');
}

function wholeMariadb(postgres, mysql) {
  const { port, username, password } = new URL(mysql);
  const login = ['--no-defaults', '-h127.0.0.1', `-P${port}`, `-u${username}`, `-p${password}`];
  const url = Object.assign(new URL(mysql), { pathname: 'whole_source' }).href;
  client('mariadb', ...login, '-e', 'create database whole_source character set utf8mb4');
  measure(rowmill('copy', 'orders.csv', url, '--table', 'orders'));
  const sources = { ours: url, peer: url, peerSchema: 'whole_source' };
  compareCopies('MariaDB to PostgreSQL, one table, time against pgloader', postgres, sources, ONE_TABLE);
  const split = `rename table orders to loaded; ${normalised('integer auto_increment primary key', 'datetime')}`;
  client('mariadb', ...login, 'whole_source', '-e', split);
  compareCopies('MariaDB to PostgreSQL, three tables, time against pgloader', postgres, sources, ALL_TABLES);
  client('mariadb', ...login, '-e', 'drop database whole_source');
}

export function whole() {
  return withServers(
    ({ TEST_POSTGRES_URL: postgres, TEST_MYSQL_URL: mysql }) => {
      wholeMariadb(postgres, mysql);
      wholeSqlite(postgres);
    },
    ['postgres', 'mariadb'],
  );
}
